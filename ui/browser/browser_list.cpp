#include "ui/browser/browser_list.h"

#include "models/edits/subjects.h"
#include "models/tables/cue_mime.h"
#include "models/workspace/selection_commands.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dropped_files.h"
#include "ui/widgets/row_view.h"

#include <QDrag>
#include <QDropEvent>
#include <QHeaderView>
#include <QMetaMethod>
#include <QPainter>

namespace cuestack {
namespace {

constexpr int treeIndent = 14;

QRect foldArrowOf(const BrowserModel::Row& row, const QRect& cell) {
    return {cell.left() + 2 + treeIndent * row.depth.value_or(0), cell.top(), treeIndent + 2, cell.height()};
}

class BrowserDelegate final : public RowDelegate {
public:
    using RowDelegate::RowDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        RowDelegate::paint(painter, option, index);
        const BrowserModel::Row& row = static_cast<const BrowserModel*>(index.model())->rowAt(index.row());
        if (index.column() > 0 || !row.isUnfolded) return;
        themedIcon(*row.isUnfolded ? "down" : "right", &ThemeColors::dimText)
            .paint(painter,
                   QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {12, 12}, foldArrowOf(row, option.rect)));
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        RowDelegate::initStyleOption(option, index);
        const BrowserModel::Row& row = static_cast<const BrowserModel*>(index.model())->rowAt(index.row());
        const bool isFigure = index.column() > 0;
        QColor color = isFigure || row.isOpen == false ? colors().dimText : colors().text;
        if (isFigure && row.needsAttention) color = colors().warning;
        option->palette.setColor(QPalette::Text, color);
        option->palette.setColor(QPalette::HighlightedText, color);
        option->state.setFlag(QStyle::State_HasFocus, false);
        if (isFigure || !row.depth) return;
        // An empty icon makes room for the indent and the arrow.
        option->features |= QStyleOptionViewItem::HasDecoration;
        option->decorationSize = {treeIndent * *row.depth + 11, 12};
    }
};

} // namespace

BrowserList::BrowserList(Workspace& workspace, BrowserModel* model, const QString& name)
    : workspace_(workspace), model_(model) {
    model->setParent(this);
    setAccessibleName(name);
    setModel(model);
    setItemDelegate(new BrowserDelegate(this));
    styleAsRows(*this);
    setSelectionMode(SingleSelection);
    setEditTriggers(DoubleClicked);
    setDragEnabled(true);
    setAcceptDrops(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    horizontalHeader()->setMinimumSectionSize(0);
    horizontalHeader()->setResizeContentsPrecision(0);
    connect(model, &QAbstractItemModel::modelReset, this, [this] {
        updateGeometry();
        highlight(highlighted_);
    });
}

QSize BrowserList::sizeHint() const {
    return {200, std::max(model_->rowCount(), 2) * verticalHeader()->defaultSectionSize()};
}

QSize BrowserList::minimumSizeHint() const {
    return {120, std::clamp(model_->rowCount(), 2, 3) * verticalHeader()->defaultSectionSize()};
}

void BrowserList::highlight(const std::optional<Subject>& subject) {
    highlighted_ = subject;
    const int row = subject ? model_->rowOf(*subject) : -1;
    if (row < 0)
        selectionModel()->clear();
    else
        selectionModel()->setCurrentIndex(model_->index(row, 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

bool BrowserList::editName(const Subject& subject) {
    const int row = model_->rowOf(subject);
    if (row < 0) return false;
    setFocus();
    edit(model_->index(row, 0));
    return true;
}

bool BrowserList::foldsAt(const QMouseEvent& event) {
    const QModelIndex index = indexAt(event.pos());
    if (!index.isValid() || index.column() > 0 || event.button() != Qt::LeftButton) return false;
    const BrowserModel::Row& row = model_->rowAt(index.row());
    if (!row.isUnfolded || !foldArrowOf(row, visualRect(index)).contains(event.pos())) return false;
    model_->setUnfolded(index.row(), !*row.isUnfolded);
    return true;
}

void BrowserList::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!foldsAt(*event)) QTableView::mouseDoubleClickEvent(event);
}

void BrowserList::mousePressEvent(QMouseEvent* event) {
    if (foldsAt(*event)) return;
    QTableView::mousePressEvent(event);
    const QModelIndex index = indexAt(event->pos());
    if (index.isValid() && selectionModel()->isSelected(index))
        emit chosen(Subject(model_->rowAt(index.row()).subject));
    highlight(highlighted_);
}

void BrowserList::keyPressEvent(QKeyEvent* event) {
    if (state() == EditingState) return;
    const QModelIndex before = currentIndex().siblingAtColumn(0);
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
        before.flags().testFlag(Qt::ItemIsUserCheckable)) {
        model_->setData(before, model_->rowAt(before.row()).isOpen == true ? Qt::Unchecked : Qt::Checked,
                        Qt::CheckStateRole);
        return;
    }
    if ((event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) && before.isValid() &&
        model_->rowAt(before.row()).isUnfolded)
        return model_->setUnfolded(before.row(), event->key() == Qt::Key_Right);
    QTableView::keyPressEvent(event);
    if (const int row = currentIndex().row(); row >= 0 && (row != before.row() || event->key() == Qt::Key_Return))
        emit chosen(Subject(model_->rowAt(row).subject));
}

void BrowserList::startDrag(Qt::DropActions /*actions*/) {
    if (!currentIndex().isValid()) return;
    auto* drag = new QDrag(this);
    drag->setMimeData(new RowMimeData(model_->rowAt(currentIndex().row()).subject));
    drag->setPixmap(viewport()->grab(visualRect(currentIndex().siblingAtColumn(0))));
    drag->setHotSpot({-12, -12});
    drag->exec(Qt::MoveAction);
}

int BrowserList::targetOf(const QDropEvent& event) const {
    const int row = rowAt(event.position().toPoint().y());
    if (row < 0) return -1;
    const Subject& target = model_->rowAt(row).subject;
    if (const auto* moved = qobject_cast<const RowMimeData*>(event.mimeData())) {
        const bool takesIt = isRanked(target) || std::holds_alternative<FolderId>(target);
        return takesIt && moved->subject().index() == target.index() ? row : -1;
    }
    const auto isHeard = [this](auto signal) { return isSignalConnected(QMetaMethod::fromSignal(signal)); };
    if (qobject_cast<const CueMimeData*>(event.mimeData()))
        return target != Subject() && isHeard(&BrowserList::cuesDropped) ? row : -1;
    return isHeard(&BrowserList::filesDropped) && !draggedFiles(event.mimeData()).isEmpty() ? row : -1;
}

void BrowserList::markTarget(int row) {
    if (std::exchange(targetRow_, row) != row) viewport()->update();
}

void BrowserList::dragEnterEvent(QDragEnterEvent* event) {
    event->accept();
}

void BrowserList::dragMoveEvent(QDragMoveEvent* event) {
    QTableView::dragMoveEvent(event); // For its scrolling near the edges.
    markTarget(targetOf(*event));
    if (event->mimeData()->hasUrls()) event->setDropAction(Qt::CopyAction);
    event->setAccepted(targetRow_ >= 0);
}

void BrowserList::dragLeaveEvent(QDragLeaveEvent* event) {
    QTableView::dragLeaveEvent(event);
    markTarget(-1);
}

void BrowserList::dropEvent(QDropEvent* event) {
    const int row = targetOf(*event);
    stopAutoScroll();
    markTarget(-1);
    if (row < 0) return;
    const Subject target = model_->rowAt(row).subject;
    if (const auto* moved = qobject_cast<const RowMimeData*>(event->mimeData())) {
        moveSubjectOnto(workspace_.document, moved->subject(), target);
    } else if (const QStringList files = draggedFiles(event->mimeData()); !files.isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        afterDrop(this, [this, target, files] { emit filesDropped(target, files); });
    } else {
        emit cuesDropped(target, CueMimeData::cuesIn(event->mimeData(), workspace_.catalog()),
                         event->modifiers().testFlag(Qt::ControlModifier));
    }
    event->accept();
}

void BrowserList::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (targetRow_ < 0) return;
    QPainter painter(viewport());
    painter.setPen(colors().accent);
    painter.drawRect(0, rowViewportPosition(targetRow_), viewport()->width() - 1, rowHeight(targetRow_) - 1);
}

} // namespace cuestack
