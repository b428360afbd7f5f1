#include "ui/cues/cues_panel.h"

#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "models/tables/cue_clipboard.h"
#include "ui/import/importing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>

namespace cuestack {

CuesPanel::CuesPanel(Workspace& workspace)
    : workspace_(workspace), table_(new CueTable(workspace)), filter_(new QLineEdit), count_(makeLabel({}, "dim")) {
    filter_->setPlaceholderText(tr("Filter by name, file, folder, stack or bus"));
    filter_->setClearButtonEnabled(true);
    filter_->setMaximumWidth(320);
    filter_->installEventFilter(this);
    describeControl(filter_, tr("Filter cues"), tr("Shows the cues that hold every word (Ctrl+F)"));
    count_->setObjectName("cueCount");
    QToolButton* add = makeTextButton(
        tr("Import…"),
        tr("Makes cues from audio, spreadsheets and games' files. You can also drop files or a folder here."),
        [this] { importSources(this, workspace_, chooseFilesToImport(this), workspace_.selection.bank()); });

    auto* top = new QHBoxLayout;
    top->setContentsMargins(10, 8, 10, 4);
    top->setSpacing(10);
    top->addWidget(filter_, 1);
    top->addStretch();
    top->addWidget(count_);
    top->addWidget(add);
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(top);
    layout->addWidget(table_);
    setFocusProxy(table_);
    showWhenEmpty(table_, [this] { return advice(); });

    connect(filter_, &QLineEdit::textChanged, &table_->cues(), &CueTableModel::setFilter);
    connect(&workspace.document, &Document::aboutToReset, filter_, &QLineEdit::clear);
    connect(&table_->cues(), &QAbstractItemModel::modelReset, this, &CuesPanel::showCount);
    connect(&workspace.selection, &Selection::changed, this, &CuesPanel::showCount);
    connect(&workspace.selection, &Selection::changed, this, &CuesPanel::bringSelectionIntoView);
    showCount();
}

void CuesPanel::focusFilter() {
    filter_->setFocus();
    filter_->selectAll();
}

// Down or Return goes on from the filter to what it found.
bool CuesPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress || table_->cues().rowCount() == 0) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Down && key != Qt::Key_Return && key != Qt::Key_Enter) return false;
    const CueId cue = workspace_.selection.currentCue().value_or(table_->cues().cueAt(0));
    workspace_.selection.select(cue);
    table_->setFocus();
    emit table_->picked(cue);
    return true;
}

void CuesPanel::bringSelectionIntoView() {
    Selection& selection = workspace_.selection;
    const auto isAnyHidden = [&] {
        return std::ranges::any_of(selection.cues(), [&](CueId cue) { return table_->cues().rowOf(cue) < 0; });
    };
    if (!isAnyHidden()) return;
    // Each step narrows the selection to the rows it shows.
    const std::vector<CueId> cues = selection.cues();
    const std::optional<CueId> current = selection.currentCue();
    const auto isBrowsed = [&](CueId cue) { return selection.isBrowsed(workspace_.catalog().cues[cue]); };
    if (!std::ranges::all_of(cues, isBrowsed)) selection.browse(std::nullopt);
    if (std::ranges::any_of(cues, [&](CueId cue) { return table_->cues().rowOf(cue) < 0; })) filter_->clear();
    selection.selectCues(cues, current);
}

void CuesPanel::showCount() {
    QString text = counted(table_->cues().rowCount(), tr("cue"), tr("cues"));
    if (const std::size_t selected = workspace_.selection.cues().size(); selected > 1)
        text = tr("%1 of %2 selected").arg(selected).arg(text);
    else if (const std::optional<FolderId> folder = workspace_.selection.folder())
        text = tr("%1 in %2")
                   .arg(text, fontMetrics().elidedText(nameOf(workspace_.catalog(), *folder), Qt::ElideLeft, 160));
    count_->setText(text);
}

QString CuesPanel::advice() const {
    const std::optional<BankId> bank = workspace_.selection.bank();
    if (bank && workspace_.catalog().banks[*bank].unreadable)
        return tr("This bank's file has errors. Problems lists them; it loads as soon as it is mended.");
    if (workspace_.selection.folder())
        return filter_->text().trimmed().isEmpty()
                   ? tr("No cues in this folder yet.\nDrop audio files here, or choose All cues and drag some onto it.")
                   : tr("No cue in this folder matches. Change the filter, or choose All cues.");
    if (!filter_->text().trimmed().isEmpty())
        return bank ? tr("No cue in this bank matches. Change the filter, or choose All cues.")
                    : tr("No cue matches. Change or clear the filter.");
    if (workspace_.catalog().shape == Shape::StackFile)
        return tr(
            "This is a stack file: its tracks are on the Stacks tab.\nAdding sounds here turns it into a project.");
    return tr("No cues here yet.\nDrop audio files or a folder, or choose Import.");
}

ColumnList CuesPanel::shownColumns(int firstPlace) const {
    const QHeaderView& header = *table_->horizontalHeader();
    ColumnList columns;
    for (int place = firstPlace; place < header.count(); ++place)
        if (const int section = header.logicalIndex(place); !header.isSectionHidden(section))
            columns.push_back(&cueColumns()[section]);
    return columns;
}

void CuesPanel::copy(const ColumnList& columns, bool withHeadings) {
    QApplication::clipboard()->setText(
        gridToText(copyCells(workspace_.catalog(), workspace_.selection.cues(), columns, withHeadings)));
}

void CuesPanel::copyRows() {
    copy(shownColumns(0), true);
}

void CuesPanel::copyColumn() {
    const CueColumn& column = cueColumns()[std::max(table_->currentIndex().column(), 0)];
    copy({column.field || column.kind == CueColumn::Kind::Bank ? &column : &cueColumns()[cueColumnIndex("name")]},
         false);
}

void CuesPanel::paste() {
    const std::vector<CueId>& rows = table_->cues().cues();
    PasteTarget target{.selected = workspace_.selection.cues(), .bank = workspace_.selection.bank()};
    if (!target.selected.empty()) {
        target.rowsFromCursor.assign(rows.begin() + table_->cues().rowOf(target.selected.front()), rows.end());
        target.columnsFromCursor =
            shownColumns(std::max(0, table_->horizontalHeader()->visualIndex(table_->currentIndex().column())));
    }
    Document& document = workspace_.document;
    std::vector<CueId> written;
    QStringList skipped;
    const auto change = [&](Catalog& draft) {
        written =
            pasteCells(draft, document.names(), gridFromText(QApplication::clipboard()->text()), target, &skipped);
    };
    const RecordTable<Cue> before = document.catalog().cues;
    if (!document.edit(tr("Paste"), change)) return;
    if (before == document.catalog().cues && skipped.isEmpty()) {
        emit document.refused(tr(
            "The paste changed nothing. Rows go to the cues they name; to give other cues a value, use Copy column."));
        return;
    }
    workspace_.selection.selectCues(written, workspace_.selection.currentCue());
    if (!skipped.isEmpty())
        emit document.refused(tr("Pasted, but for these columns, which name no setting: %1").arg(skipped.join(", ")));
}

} // namespace cuestack
