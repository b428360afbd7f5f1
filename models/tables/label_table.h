#pragma once

#include "models/tables/rule_table.h"

namespace cuestack {

/// The labels of the selected parameter, in order.
class LabelTable final : public RuleTable {
    Q_OBJECT

public:
    enum Columns { NumberColumn, LabelColumn, AliasColumn };

    explicit LabelTable(Workspace& workspace, QObject* parent = nullptr);

private:
    int countRows() const override;
    Cell cellAt(int row, int column) const override;
    bool enter(int row, int column, const QString& typed) override;
    std::optional<int> rowOf(const Problem& /*problem*/) const override { return std::nullopt; }
    const Parameter* parameter() const;
};

} // namespace cuestack
