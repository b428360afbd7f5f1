#include "ui/inspector/label_editor.h"

#include "models/labels/label_edits.h"
#include "models/tables/label_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_form.h"
#include "ui/widgets/rule_view.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>

namespace cuestack {

LabelEditor::LabelEditor(Workspace& workspace)
    : workspace_(workspace), view_(new RuleView(new LabelTable(workspace, this), workspace.document)),
      typed_(new QLineEdit), up_(makeIconButton("up", tr("Move the label up (Alt+Up)"), [this] { shift(-1); })),
      down_(makeIconButton("down", tr("Move the label down (Alt+Down)"), [this] { shift(1); })),
      remove_(makeIconButton("remove", tr("Remove the selected labels"), [this] { remove(); })) {
    describeControl(view_, tr("Labels"),
                    tr("It starts at the first. Double-click or F2 renames one, and its uses follow"));
    view_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    view_->setColumnHidden(LabelTable::NumberColumn, true);
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    typed_->setPlaceholderText(tr("Add: grass, wood"));
    describeControl(typed_, tr("New label"), tr("With labels, the game sets it by name. Commas part several"));

    auto* last = new QHBoxLayout;
    last->setSpacing(2);
    last->addWidget(typed_, 1);
    for (QToolButton* button : {up_, down_, remove_}) last->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(inspectorMargin, 2, inspectorMargin, 10);
    layout->addWidget(view_);
    layout->addLayout(last);

    connect(typed_, &QLineEdit::returnPressed, this, &LabelEditor::add);
    connect(view_, &RuleView::moveRequested, this, &LabelEditor::shift);
    connect(view_, &RuleView::removeRequested, this, &LabelEditor::remove);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &LabelEditor::enableButtons);
    connect(&workspace.selection, &Selection::changed, typed_, &QLineEdit::clear);
}

void LabelEditor::showList(const Parameter& parameter) {
    constexpr int mostRowsShown = 10;
    const int rows = std::min(static_cast<int>(parameter.labels.size()), mostRowsShown);
    const bool hasAliases = !parameter.labelAliases.empty();
    view_->setColumnHidden(LabelTable::AliasColumn, !hasAliases);
    view_->horizontalHeader()->setVisible(hasAliases);
    const int heading = hasAliases ? view_->horizontalHeader()->sizeHint().height() : 0;
    view_->setFixedHeight(heading + rows * view_->verticalHeader()->defaultSectionSize() + 2 * view_->frameWidth());
    for (QWidget* part : std::initializer_list<QWidget*>{view_, up_, down_, remove_}) part->setVisible(rows > 0);
    enableButtons();
}

void LabelEditor::enableButtons() {
    const std::vector<std::size_t> rows = view_->selectedRows();
    up_->setEnabled(rows.size() == 1 && rows.front() > 0);
    down_->setEnabled(rows.size() == 1 && std::cmp_less(rows.front() + 1, view_->model()->rowCount()));
    remove_->setEnabled(!rows.empty());
}

void LabelEditor::add() {
    const std::optional<ParameterId> id = workspace_.selection.single<Parameter>();
    if (!id || !addLabels(workspace_.document, *id, typed_->text())) return;
    typed_->clear();
    view_->scrollToBottom();
}

void LabelEditor::shift(int places) {
    if (const std::optional<ParameterId> id = workspace_.selection.single<Parameter>())
        view_->shiftCurrentRow(places,
                               [&](int row, int target) { return swapLabels(workspace_.document, *id, row, target); });
}

void LabelEditor::remove() {
    if (const std::optional<ParameterId> id = workspace_.selection.single<Parameter>())
        view_->removeSelectedRows(
            [&](const std::vector<std::size_t>& rows) { return removeLabels(workspace_.document, *id, rows); });
}

} // namespace cuestack
