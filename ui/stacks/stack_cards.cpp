#include "ui/stacks/stack_cards.h"

#include "ui/stacks/card_delegate.h"
#include "ui/stacks/card_painter.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace cuestack {

StackCards::StackCards(Workspace& workspace, QWidget* parent)
    : QTableView(parent), workspace_(workspace), rows_(new StackRows(workspace, this)),
      edgeScroll_(verticalScrollBar(), [this] { viewport()->update(); }) {
    setModel(rows_);
    setItemDelegate(new CardDelegate(workspace.document, *rows_, this));
    describeControl(this, tr("Stack cards"), tr("Drop cues or audio files on a card to add tracks."));
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setMouseTracking(true);
    setAcceptDrops(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(cardRowHeight);
    verticalHeader()->setDefaultSectionSize(cardRowHeight);
    verticalScrollBar()->setSingleStep(cardRowHeight);
    fitColumns();
    showWhenEmpty(this, [] {
        return tr("No stacks yet.\nA stack limits how many sounds play at once, or plays them in turn.\n"
                  "Click New stack, or drop cues or audio files here.");
    });

    connect(&workspace.selection, &Selection::changed, this, &StackCards::followSelection);
    connect(&workspace.selection, &Selection::revealed, this, [this](const Subject& subject) {
        if (const auto* stack = std::get_if<StackId>(&subject)) bringIntoView(*stack);
    });
    connect(&workspace.document, &Document::aboutToReset, this, &StackCards::endDrag);
    connect(&workspace.peaks, &PeakStore::ready, viewport(), qOverload<>(&QWidget::update));
    // A card's outline and its turns depend on rows other than those that came or went.
    connect(&workspace.document, &Document::changed, this, &StackCards::findCurrentStack);
}

void StackCards::fitColumns() {
    const auto widthOf = [this](const QString& text) { return fontMetrics().horizontalAdvance(text); };
    horizontalHeader()->setSectionResizeMode(StackRows::Name, QHeaderView::Stretch);
    setColumnWidth(StackRows::Sound, widthOf(tr("100 of 100, full")) + 12);
    setColumnWidth(StackRows::Async, widthOf(tr("async")) + 36);
    setColumnWidth(StackRows::Number, widthOf(tr("priority 100")) + 18);
    setColumnWidth(StackRows::State, widthOf(tr("bank closed")) + 20);
    int fixedWidth = 0;
    for (int column = StackRows::Sound; column < StackRows::ColumnCount; ++column) fixedWidth += columnWidth(column);
    constexpr int narrowestName = 100;
    setMinimumWidth(fixedWidth + narrowestName);
}

std::function<void()> StackCards::commandFor(const QKeyEvent& key) {
    if (key.key() == Qt::Key_Escape && carried_ != Carried::Nothing) return [this] { endDrag(); };
    if (!currentIndex().isValid() || state() == EditingState) return {};
    const QKeyCombination keys(key.modifiers() & ~Qt::KeypadModifier, static_cast<Qt::Key>(key.key()));
    const auto is = [&](QKeyCombination wanted) { return keys == wanted; };
    if (is(Qt::Key_Delete)) return [this] { deleteCurrent(); };
    if (is(resetKey) && currentIndex().column() == StackRows::Number && currentRow()->kind != Kind::Adder)
        return [this] { rows_->setNumber(*currentRow(), {}); };
    if (is(Qt::CTRL | Qt::Key_D)) return [this] { duplicateCurrent(); };
    if (is(Qt::ALT | Qt::Key_Up)) return [this] { nudgeCurrent(-1); };
    if (is(Qt::ALT | Qt::Key_Down)) return [this] { nudgeCurrent(1); };
    if (is(Qt::Key_Return) || is(Qt::Key_Enter)) return [this] { activate(currentIndex()); };
    if (is(Qt::Key_F2)) return [this] { startTyping(currentIndex().siblingAtColumn(StackRows::Name)); };
    if (is(Qt::Key_Insert))
        return [this] { startTyping(rows_->index(rows_->adderOf(currentRow()->at.stack), StackRows::Name)); };
    return {};
}

bool StackCards::startsNumberInCell(const QKeyEvent& key) const {
    const QModelIndex cell = currentIndex();
    return state() != EditingState && cell.column() == StackRows::Number && cell.flags().testFlag(Qt::ItemIsEditable) &&
           startsNumber(StackRows::numberFieldOf(*currentRow()), key);
}

bool StackCards::event(QEvent* event) {
    if (event->type() == QEvent::FontChange) fitColumns();
    // A stack chosen while the view was hidden was scrolled to before the view had its size.
    if (event->type() == QEvent::Show && currentStack_) bringIntoView(*currentStack_);
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (!key || !(commandFor(*key) || startsNumberInCell(*key))) return QTableView::event(event);
    event->accept();
    return true;
}

void StackCards::keyPressEvent(QKeyEvent* event) {
    const QModelIndex before = currentIndex();
    if (const std::function<void()> command = commandFor(*event)) {
        command();
    } else if (state() == EditingState) {
        event->ignore();
    } else if (startsNumberInCell(*event)) {
        startTyping(before);
        if (QWidget* editor = indexWidget(before)) QApplication::sendEvent(editor, event);
    } else {
        const QItemSelection selectedBefore = selectionModel()->selection();
        QTableView::keyPressEvent(event);
        if (currentIndex() != before || selectionModel()->selection() != selectedBefore) publishSelection();
    }
}

void StackCards::commitData(QWidget* editor) {
    QTableView::commitData(editor);
    // The track may name another cue now.
    if (const auto row = currentRow(); row && row->kind == Kind::Track && selectionModel()->hasSelection())
        publishSelection();
}

void StackCards::dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles) {
    // The table would put the cell's value back over what is being typed, each time a track starts or ends.
    if (state() == EditingState)
        viewport()->update();
    else
        QTableView::dataChanged(first, last, roles);
}

void StackCards::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    viewport()->update();
}

void StackCards::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    CardPainter(*this, *rows_, workspace_, painter).paint(hovered_, currentStack_);
    paintDropLine(painter);
}

} // namespace cuestack
