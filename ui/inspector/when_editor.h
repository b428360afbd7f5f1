#pragma once

#include "models/workspace/workspace.h"
#include "ui/widgets/field_editor.h"

class QMenu;
class QPushButton;

namespace cuestack {

/// The labels that the selected part of a switch is for, ticked in a menu.
class WhenEditor final : public FieldEditor {
    Q_OBJECT

public:
    explicit WhenEditor(Workspace& workspace);

    static const FieldInfo& field();
    /// It reads the part itself.
    void showValue(const std::optional<Value>& value) override;

private:
    void fillMenu(QMenu& menu);

    Workspace& workspace_;
    QPushButton* button_;
};

} // namespace cuestack
