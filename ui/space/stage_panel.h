#pragma once

#include "engine/catalog/field.h"
#include "ui/space/stage_view.h"

class QLabel;
class QVBoxLayout;

namespace cuestack {

class FieldForm;
class NumberField;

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
    void showParts();

    Workspace& workspace_;
    StageView* view_;
    QLabel* title_;
    QLabel* why_;
    QLabel* parts_;
    FieldForm* place_;
    QVBoxLayout* side_ = nullptr;

    /// A field for each parameter, with the text that its description points to.
    struct OwnField {
        Parameter parameter;
        std::vector<Choice> labels;
        FieldInfo info;
    };
    FieldForm* ownValues_ = nullptr;
    std::map<ParameterId, NumberField*> ownNumbers_;
    RecordTable<Parameter> shownParameters_;
};

} // namespace cuestack
