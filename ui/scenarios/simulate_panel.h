#pragma once

#include "models/scenarios/simulation.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace cuestack {

class ScenarioPlot;

/// The Simulate tab: the project's scenarios, played live, measured, tested and swept.
class SimulatePanel final : public QWidget {
    Q_OBJECT

public:
    explicit SimulatePanel(Workspace& workspace);

    /// Between the project as edited and as saved.
    void flip();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum class Heard { Edited, Saved, Trial };

    QWidget* makeSide();
    QLayout* makeTransport();
    QWidget* makeNumber(const FieldInfo& field);
    void hear(Heard heard, std::function<Catalog()> trial = {});
    void showState();
    void showFigures();

    Simulation& simulation_;
    Heard heard_ = Heard::Edited;
    QToolButton* play_ = nullptr;
    QToolButton* record_ = nullptr;
    std::array<QToolButton*, 3> sides_{}; ///< By `Heard`.
    ScenarioPlot* plot_;
    QLabel* figures_;
};

} // namespace cuestack
