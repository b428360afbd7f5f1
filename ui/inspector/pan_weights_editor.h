#pragma once

#include "models/workspace/workspace.h"
#include "ui/widgets/field_form.h"

class QLabel;

namespace cuestack {

/// The six pan weights of the selected cue, part or folder, and the two sides that they fold to.
class PanWeightsEditor final : public QWidget {
    Q_OBJECT

public:
    explicit PanWeightsEditor(Workspace& workspace);

    void showList(const Cue& cue);

private:
    void change(const std::function<void(std::vector<double>&)>& change, Gesture gesture);

    Workspace& workspace_;
    std::vector<double> shown_;
    FieldForm* switch_;
    FieldForm* weights_;
    QLabel* fold_;
};

} // namespace cuestack
