#pragma once

#include "models/tables/scenario_tables.h"

#include <QTableView>

namespace cuestack {

/// Keeps the columns of a scenario's steps as wide as what they hold. Those that no step uses get what room is left.
class StepColumns final : public QObject {
    Q_OBJECT

public:
    /// It belongs to the view.
    StepColumns(QTableView& view, const ScenarioStepTable& steps);

    /// With or without room for them.
    void showAll(bool showsAll);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fit();
    int widthFor(int column) const;

    QTableView& view_;
    const ScenarioStepTable& steps_;
    bool showsAll_ = false;
};

} // namespace cuestack
