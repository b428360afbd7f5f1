#pragma once

#include "engine/catalog/field.h"
#include "models/scenarios/adviser.h"
#include "models/scenarios/crowd_steps.h"
#include "ui/log/lanes_view.h"

class QCheckBox;
class QLabel;
class QToolButton;

namespace cuestack {

/// The lanes, a way to fire a crowd at them, and a line that says why.
class LanesPanel final : public QWidget {
    Q_OBJECT

public:
    explicit LanesPanel(Workspace& workspace);

    /// The selected cues, or those that use the selected stack.
    void fire();

signals:
    void scenarioSaved(const QString& message);

private:
    QLayout* makeButtons();
    QWidget* makeNumber(const FieldInfo& field, double& value);
    void showNote();
    void cureThump();
    void saveScenario();

    Workspace& workspace_;
    Adviser adviser_;
    LaneHistory history_;
    LanesView* view_;
    QLabel* note_;
    QToolButton* cure_;
    QToolButton* save_ = nullptr;
    QCheckBox* hold_ = nullptr;
    std::optional<StackId> thumpedStack_;
    std::vector<CueId> firedCues_;
    Crowd fired_; ///< Its cues are named when it is saved, since they may be renamed until then.
    double plays_ = 30;
    double spreadMs_ = 2000;
};

} // namespace cuestack
