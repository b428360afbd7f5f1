#pragma once

#include "models/tables/rule_table.h"

namespace cuestack {

class TriggerTable final : public RuleTable {
    Q_OBJECT

public:
    enum Columns { NumberColumn, KindColumn, MatchColumn, WhenColumn, CueColumn, GainColumn, ScoreColumn };

    explicit TriggerTable(Workspace& workspace, QObject* parent = nullptr);

private:
    int countRows() const override;
    Cell cellAt(int row, int column) const override;
    bool enter(int row, int column, const QString& typed) override;
    std::optional<int> rowOf(const Problem& problem) const override;
};

} // namespace cuestack
