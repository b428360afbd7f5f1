#include "models/tables/label_table.h"

#include "models/base/qt_text.h"
#include "models/labels/label_edits.h"

namespace cuestack {

LabelTable::LabelTable(Workspace& workspace, QObject* parent) : RuleTable(workspace, {{}, {tr("Label"), {}}}, parent) {
    connect(&workspace.selection, &Selection::changed, this, [this] {
        // What was being typed was meant for another parameter.
        beginResetModel();
        endResetModel();
        refresh();
    });
    refresh();
}

const Parameter* LabelTable::parameter() const {
    const std::optional<ParameterId> id = workspace().selection.single<Parameter>();
    return id ? workspace().catalog().parameters.find(*id) : nullptr;
}

int LabelTable::countRows() const {
    return parameter() ? static_cast<int>(parameter()->labels.size()) : 0;
}

RuleTable::Cell LabelTable::cellAt(int row, int /*column*/) const {
    static const FieldInfo field{.label = "Label", .type = FieldType::Text};
    const QString label = toQt(parameter()->labels[row]);
    return {label, label, &field};
}

bool LabelTable::enter(int row, int /*column*/, const QString& typed) {
    return renameLabel(workspace().document, *workspace().selection.single<Parameter>(), row, typed);
}

} // namespace cuestack
