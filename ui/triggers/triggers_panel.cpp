#include "ui/triggers/triggers_panel.h"

#include "models/base/qt_text.h"
#include "models/edits/trigger_edits.h"
#include "models/workspace/selection_commands.h"
#include "ui/triggers/trial_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/rule_view.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QSortFilterProxyModel>

namespace cuestack {

TriggersPanel::TriggersPanel(Workspace& workspace)
    : workspace_(workspace), triggers_(new TriggerTable(workspace, this)), shown_(new QSortFilterProxyModel(this)),
      view_(new RuleView(shown_, workspace.document)), filter_(new QLineEdit), note_(makeLabel({}, "dim")) {
    shown_->setSourceModel(triggers_);
    shown_->setFilterKeyColumn(-1);
    shown_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    view_->setObjectName("triggers");
    describeControl(view_, tr("Triggers"), tr("Double-click a cell, or press Return, to change it"));
    view_->setColumnWidths({9, 11, 0, 22, 18, 10, 12});
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    showWhenEmpty(view_, [this] {
        return triggers_->rowCount() > 0
                   ? tr("No trigger holds this text.")
                   : tr("The game reports what happened, and a trigger decides what is heard. Add one above.");
    });
    setFocusProxy(view_);
    note_->setObjectName("triggerNote");
    note_->setContentsMargins(10, 3, 8, 0);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* trial = new TrialBox(workspace);
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(makeButtons());
    layout->addWidget(view_, 1);
    layout->addWidget(note_);
    layout->addWidget(trial, 1);

    connect(view_, &RuleView::removeRequested, this, &TriggersPanel::remove);
    connect(view_, &RuleView::duplicateRequested, this, &TriggersPanel::duplicate);
    connect(view_, &RuleView::moveRequested, this, &TriggersPanel::shift);
    connect(view_, &RuleView::patternFaultChanged, this, [this](const QString& fault) {
        typedFault_ = fault;
        showNote();
    });
    const auto select = [this](const QModelIndex& index) {
        if (index.isValid() && view_->hasFocus()) workspace_.selection.select(TriggerId(rowOf(index)));
        showNote();
    };
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, select);
    // Taking the focus makes the first row current, and so the inspector's, without marking it.
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index, const QModelIndex& before) {
                if (index.isValid() && !before.isValid() && view_->hasFocus() &&
                    !view_->selectionModel()->hasSelection())
                    view_->selectionModel()->select(index, QItemSelectionModel::Select | QItemSelectionModel::Rows);
            });
    connect(view_, &RuleView::pressed, this, select);
    connect(triggers_, &TriggerTable::dataChanged, this, &TriggersPanel::showNote);
    connect(trial, &TrialBox::won, this, [this](std::optional<TriggerId> trigger) {
        trigger ? choose(static_cast<int>(*trigger)) : view_->selectionModel()->clear();
    });
    connect(&workspace.selection, &Selection::revealed, this, [this](const Subject& subject) {
        if (const auto* trigger = std::get_if<TriggerId>(&subject)) choose(static_cast<int>(*trigger));
    });
    showNote();
}

QLayout* TriggersPanel::makeButtons() {
    filter_->setPlaceholderText(tr("Filter triggers"));
    filter_->setClearButtonEnabled(true);
    describeControl(filter_, tr("Filter triggers"), tr("Lists only the triggers that hold this text"));
    connect(filter_, &QLineEdit::textChanged, shown_, &QSortFilterProxyModel::setFilterFixedString);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 8, 8, 4);
    row->setSpacing(4);
    row->addWidget(filter_, 1);
    row->addStretch(1);
    row->addWidget(
        makeTextButton(tr("Add message"), tr("Adds a trigger that matches a message's text"), [this] { add(false); }));
    row->addWidget(
        makeTextButton(tr("Add event"), tr("Adds a trigger that matches an event's name"), [this] { add(true); }));
    row->addWidget(makeIconButton("remove", tr("Remove trigger"), [this] { remove(); }));
    row->addWidget(makeIconButton("up", tr("Move trigger up"), [this] { shift(-1); }));
    row->addWidget(makeIconButton("down", tr("Move trigger down"), [this] { shift(1); }));
    return row;
}

int TriggersPanel::rowOf(const QModelIndex& shown) const {
    return shown_->mapToSource(shown).row();
}

std::vector<int> TriggersPanel::selectedRows() const {
    std::set<int> rows;
    for (const QItemSelectionRange& range : view_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row) rows.insert(rowOf(shown_->index(row, 0)));
    return {rows.begin(), rows.end()};
}

void TriggersPanel::choose(int row) {
    const QModelIndex source = triggers_->index(row, TriggerTable::MatchColumn);
    if (!source.isValid()) return;
    if (!shown_->mapFromSource(source).isValid()) filter_->clear();
    view_->selectionModel()->setCurrentIndex(shown_->mapFromSource(source),
                                             QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    workspace_.selection.select(TriggerId(row));
}

void TriggersPanel::insert(const QString& undoText, const std::vector<Trigger>& added) {
    const std::vector<int> selected = selectedRows();
    const int place = selected.empty() ? triggers_->rowCount() : selected.back() + 1;
    const auto change = [&](Catalog& draft) { insertTriggers(draft, place, added); };
    if (!added.empty() && workspace_.document.edit(undoText, change)) choose(place);
}

void TriggersPanel::add(bool isEvent) {
    const int before = triggers_->rowCount();
    insert(tr("Add trigger"), {startingTrigger(workspace_, isEvent)});
    if (triggers_->rowCount() > before) editMatch();
}

void TriggersPanel::editMatch() {
    if (const auto* trigger = std::get_if<TriggerId>(&workspace_.selection.subject()))
        choose(static_cast<int>(*trigger));
    view_->setFocus();
    if (view_->currentIndex().isValid()) view_->edit(view_->currentIndex());
}

void TriggersPanel::duplicate() {
    insert(tr("Duplicate triggers"), copiesOfTriggers(workspace_.catalog(), selectedRows()));
}

void TriggersPanel::remove() {
    const std::vector<int> rows = selectedRows();
    const auto change = [&](Catalog& draft) { removeTriggers(draft, rows); };
    if (rows.empty() || !workspace_.document.edit(tr("Remove triggers"), change)) return;
    view_->selectionModel()->clear();
    if (filter_->text().isEmpty()) choose(std::min(rows.front(), triggers_->rowCount() - 1));
}

void TriggersPanel::shift(int places) {
    const int row = rowOf(view_->currentIndex());
    const int target = row + places;
    if (row < 0 || target < 0 || target >= triggers_->rowCount()) return;
    if (workspace_.document.edit(tr("Move trigger"), [&](Catalog& draft) { swapTriggers(draft, row, target); }))
        choose(target);
}

void TriggersPanel::showNote() {
    const int row = rowOf(view_->currentIndex());
    const Problem* problem = triggers_->problemOf(row);
    if (!typedFault_.isEmpty())
        note_->setText(tr("Bad pattern: %1").arg(typedFault_));
    else if (problem)
        note_->setText(tr("Trigger %1: %2").arg(QString::number(row + 1), toQt(problem->message)));
    else
        note_->setText(tr("The last trigger that matches wins, so put general ones above particular ones."));
    const bool isError = !typedFault_.isEmpty() || (problem && problem->severity == Severity::Error);
    setRole(note_, isError ? "error" : problem ? "warning" : "dim");
}

} // namespace cuestack
