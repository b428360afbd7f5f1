#include "models/tables/label_table.h"

#include "models/base/qt_text.h"
#include "models/labels/label_edits.h"

namespace cuestack {

LabelTable::LabelTable(Workspace& workspace, QObject* parent)
    : RuleTable(workspace,
                {{},
                 {tr("Label"), {}},
                 {tr("Aliases"), tr("Other names that find the label, such as those that it had before")}},
                parent) {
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

RuleTable::Cell LabelTable::cellAt(int row, int column) const {
    static const FieldInfo field{.label = "Label", .type = FieldType::Text};
    static const FieldInfo aliasField{.label = "Aliases", .type = FieldType::Text, .unsetLabel = "none"};
    const std::string& label = parameter()->labels[row];
    if (column != AliasColumn) return {toQt(label), toQt(label), &field};
    QStringList aliases;
    for (const LabelAlias& alias : parameter()->labelAliases)
        if (namesMatch(alias.label, label)) aliases += toQt(alias.name);
    return {aliases.join(", "), aliases.join(", "), &aliasField, true};
}

bool LabelTable::enter(int row, int column, const QString& typed) {
    const auto edit = column == AliasColumn ? setLabelAliases : renameLabel;
    return edit(workspace().document, *workspace().selection.single<Parameter>(), row, typed);
}

} // namespace cuestack
