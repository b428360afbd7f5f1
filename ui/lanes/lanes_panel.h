#pragma once

#include "engine/catalog/field.h"
#include "models/scenes/adviser.h"
#include "ui/lanes/lanes_view.h"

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

private:
    QLayout* makeButtons();
    QWidget* makeNumber(const FieldInfo& field, double& value);
    void showNote();
    void cureThump();

    Workspace& workspace_;
    Adviser adviser_;
    LaneHistory history_;
    LanesView* view_;
    QLabel* note_;
    QToolButton* cure_;
    QCheckBox* hold_ = nullptr;
    std::optional<StackId> thumpedStack_;
    double plays_ = 30;
    double spreadMs_ = 2000;
};

} // namespace cuestack
