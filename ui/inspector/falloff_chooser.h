#pragma once

#include "models/workspace/workspace.h"
#include "ui/widgets/field_editor.h"

class QComboBox;

namespace cuestack {

/// Gives the selection no falloff, points of its own or a named one, or names the one that it has. Its value is as
/// `SelectedSettings` gives it.
class FalloffChooser final : public FieldEditor {
    Q_OBJECT

public:
    explicit FalloffChooser(Workspace& workspace);

    void showValue(const std::optional<Value>& value) override;

signals:
    /// The selection now has points to look at.
    void pointsGiven();

private:
    void choose(int row);

    Workspace& workspace_;
    QComboBox* list_;
    std::vector<Value> choices_; ///< The list has one more item, which makes a named falloff.
    std::optional<Value> shown_;
};

} // namespace cuestack
