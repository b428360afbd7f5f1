#include "ui/widgets/row_view.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QLineEdit>
#include <QTableView>
#include <QToolTip>

namespace cuestack {

bool RowDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                            const QModelIndex& index) {
    if (event->type() != QEvent::ToolTip || !index.isValid()) return false;
    QStringList lines;
    if (sizeHint(option, index).width() > option.rect.width()) lines += index.data().toString();
    lines += index.data(Qt::AccessibleDescriptionRole).toString();
    lines.removeAll(QString());
    QToolTip::showText(event->globalPos(), plainToolTip(lines.join('\n')), view->viewport(), option.rect);
    return true;
}

// The view calls this whenever the model changes, which it does by itself while sounds play.
void RowDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    const auto* line = qobject_cast<QLineEdit*>(editor);
    if (!line || (!line->isModified() && line->text() != index.data(Qt::EditRole).toString()))
        QStyledItemDelegate::setEditorData(editor, index);
}

void RowDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const {
    auto* line = qobject_cast<QLineEdit*>(editor);
    if (line && !line->isModified()) return;
    // An edit may ask a question, which takes the focus and would commit it again.
    if (line) line->setModified(false);
    QStyledItemDelegate::setModelData(editor, model, index);
}

void styleAsRows(QTableView& view) {
    view.setShowGrid(false);
    view.setWordWrap(false);
    view.setTabKeyNavigation(false);
    view.setSelectionBehavior(QAbstractItemView::SelectRows);
    view.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view.horizontalHeader()->setHighlightSections(false);
    view.horizontalHeader()->setMinimumSectionSize(rowHeight);
    view.verticalHeader()->hide();
    view.verticalHeader()->setMinimumSectionSize(rowHeight);
    view.verticalHeader()->setDefaultSectionSize(std::max(rowHeight, view.fontMetrics().height() + 4));
    view.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
}

} // namespace cuestack
