#pragma once

#include "engine/catalog/field.h"
#include "ui/space/stage_view.h"

class QLabel;
class QVBoxLayout;

namespace cuestack {

class FieldForm;

/// The stage, with its buttons and the numbers of whatever is chosen on it.
class StagePanel final : public QWidget {
    Q_OBJECT

public:
    explicit StagePanel(Workspace& workspace);

    void addSelected();

private:
    QLayout* makeButtons();
    QWidget* makeSide();
    void addNumber(FieldForm& form, const FieldInfo& field, const std::function<Value()>& read,
                   const std::function<void(const Value&)>& write);
    void rebuildOwnValues();
    void refresh();

    Workspace& workspace_;
    StageView* view_;
    QLabel* title_;
    QLabel* why_;
    FieldForm* place_;
    QVBoxLayout* side_ = nullptr;

    /// A field for each parameter, with the text that its description points to.
    struct OwnField {
        std::string label;
        FieldInfo info;
    };
    FieldForm* ownValues_ = nullptr;
    RecordTable<Parameter> shownParameters_;
};

} // namespace cuestack
