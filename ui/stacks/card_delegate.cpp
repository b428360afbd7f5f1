#include "ui/stacks/card_delegate.h"

#include "ui/stacks/card_painter.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cue_completer.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QLineEdit>
#include <QToolTip>

namespace cuestack {

QWidget* CardDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const {
    const StackRows::Row& row = rows_.rowAt(index.row());
    auto* line = new QLineEdit(parent);
    if (index.column() == StackRows::Number) {
        const FieldInfo& field = StackRows::numberFieldOf(row);
        describeControl(line, field.label, field.help);
        line->setPlaceholderText(field.unsetLabel);
    } else if (row.kind == StackRows::Kind::Heading) {
        describeControl(line, tr("Stack name"), tr("The cues that use this stack follow a new name."));
    } else {
        describeControl(line, fieldOf<Track>("target").label, fieldOf<Track>("target").help);
        line->setPlaceholderText(tr("Cue or file"));
        completeCueNames(line, document_);
    }
    return line;
}

void CardDelegate::finish(QWidget* editor) {
    if (!editor->isVisible()) return;
    emit commitData(editor);
    emit closeEditor(editor);
}

bool CardDelegate::eventFilter(QObject* editor, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            finish(static_cast<QWidget*>(editor));
            return true;
        }
    }
    return QStyledItemDelegate::eventFilter(editor, event);
}

void CardDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& index) const {
    editor->setGeometry(cellContent(option.rect, rows_.rowAt(index.row()).kind, index.column()).adjusted(0, -1, 0, 1));
}

// A priority that was only looked at must go on following its cue.
void CardDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const {
    const auto* line = static_cast<QLineEdit*>(editor);
    if (line->isModified() || line->text() != index.data(Qt::EditRole)) model->setData(index, line->text());
}

bool CardDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                             const QModelIndex& index) {
    if (event->type() != QEvent::ToolTip) return false;
    QToolTip::showText(event->globalPos(), plainToolTip(index.data(Qt::ToolTipRole).toString()), view->viewport(),
                       option.rect);
    return true;
}

// The view works the check boxes, which are not where the style would put them.
bool CardDelegate::editorEvent(QEvent* /*event*/, QAbstractItemModel* /*model*/, const QStyleOptionViewItem& /*option*/,
                               const QModelIndex& /*index*/) {
    return false;
}

} // namespace cuestack
