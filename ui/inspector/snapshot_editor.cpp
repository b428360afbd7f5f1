#include "ui/inspector/snapshot_editor.h"

#include "models/base/qt_text.h"
#include "models/edits/bus_edits.h"
#include "models/edits/snapshot_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_form.h"
#include "ui/widgets/number_field.h"

#include <QGridLayout>

namespace cuestack {

SnapshotEditor::SnapshotEditor(Workspace& workspace) : workspace_(workspace), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins(inspectorMargin, 2, inspectorMargin, 10);
    grid_->setSpacing(4);
    grid_->setColumnStretch(0, 1);
    for (const Field<SnapshotLevel>& field : fieldsOf<SnapshotLevel>())
        grid_->addWidget(makeLabel(field.label, "dim"), 0, grid_->columnCount(), Qt::AlignRight);
}

void SnapshotEditor::addRow() {
    const int index = static_cast<int>(rows_.size());
    Row& row = rows_.emplace_back(Row{.name = makeLabel()});
    row.name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    grid_->addWidget(row.name, index + 1, 0);
    for (const Field<SnapshotLevel>& field : fieldsOf<SnapshotLevel>()) {
        auto* editor = new NumberField(field);
        row.editors.push_back(editor);
        grid_->addWidget(editor, index + 1, static_cast<int>(row.editors.size()));
        connect(editor, &NumberField::refused, &workspace_.document, &Document::refused);
        connect(editor, &FieldEditor::entered, this, [this, &field, index](const Entry& entry, Gesture gesture) {
            const auto* snapshot = std::get_if<SnapshotId>(&workspace_.selection.subject());
            const BusId bus = rows_[index].bus;
            if (!snapshot || !workspace_.catalog().buses.find(bus)) return;
            workspace_.document.edit(
                tr("Set snapshot"), [&](Catalog& draft) { setSnapshotLevel(draft, *snapshot, bus, field, entry); },
                gesture);
        });
    }
}

void SnapshotEditor::refresh() {
    const Catalog& catalog = workspace_.catalog();
    const Snapshot& snapshot = catalog.snapshots[std::get<SnapshotId>(workspace_.selection.subject())];
    const std::vector<BusInTree> buses = busTree(catalog);
    while (rows_.size() < buses.size()) addRow();
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        Row& row = rows_[index];
        const bool isShown = index < buses.size();
        row.name->setVisible(isShown);
        for (FieldEditor* editor : row.editors) editor->setVisible(isShown);
        if (!isShown) continue;
        row.bus = buses[index].bus;
        const SnapshotLevel level = levelIn(catalog, snapshot, row.bus);
        row.name->setText(toQt(catalog.buses[row.bus].name));
        row.name->setToolTip(plainToolTip(row.name->text()));
        row.name->setIndent(6 * std::min(buses[index].depth, 4));
        const auto isNeutral = [&](const Field<SnapshotLevel>& field) {
            return field.get(level) == field.defaultValue;
        };
        setRole(row.name, std::ranges::all_of(fieldsOf<SnapshotLevel>(), isNeutral) ? "dim" : "");
        for (std::size_t column = 0; column < row.editors.size(); ++column) {
            const Field<SnapshotLevel>& field = fieldsOf<SnapshotLevel>()[column];
            row.editors[column]->setAccessibleName(tr("%1 of %2").arg(field.label, row.name->text()));
            row.editors[column]->showValue(field.get(level));
        }
    }
}

} // namespace cuestack
