#include "ui/stacks/card_delegate.h"

#include "engine/catalog/text.h"
#include "models/qt_text.h"
#include "ui/stacks/card_painter.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QHelpEvent>
#include <QLineEdit>
#include <QStringListModel>
#include <QToolTip>

namespace cuestack {
namespace {

/// Those that start with the text come first.
QStringList cueNamesHolding(const Catalog& catalog, const QString& typed) {
    constexpr qsizetype mostSuggested = 50;
    const std::string wanted = foldCase(typed.trimmed().toStdString());
    QStringList starting;
    QStringList holding;
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        if (starting.size() == mostSuggested) return;
        const std::size_t at = foldCase(cue.name).find(wanted);
        QStringList& names = at == 0 ? starting : holding;
        if (at != std::string::npos && names.size() < mostSuggested) names << toQt(cue.name);
    });
    starting.sort(Qt::CaseInsensitive);
    holding.sort(Qt::CaseInsensitive);
    QStringList names = starting + holding;
    names.removeDuplicates();
    return names;
}

} // namespace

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
        const_cast<CardDelegate*>(this)->suggestCues(line);
    }
    return line;
}

// The list is made for each key, since a completer that held every cue would take too long to fill.
void CardDelegate::suggestCues(QLineEdit* line) {
    auto* names = new QStringListModel(line);
    auto* completer = new QCompleter(names, line);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    line->setCompleter(completer);
    completer->popup()->setObjectName("cueSuggestions");
    completer->popup()->setAccessibleName(tr("Matching cues"));
    connect(line, &QLineEdit::textEdited, this,
            [this, names](const QString& typed) { names->setStringList(cueNamesHolding(document_.catalog(), typed)); });
    // While the list is open, keys reach the field without passing `eventFilter`.
    connect(line, &QLineEdit::returnPressed, this, [this, line] { finish(line); });
    connect(completer, qOverload<const QString&>(&QCompleter::activated), this, [this, line](const QString& name) {
        line->setText(name);
        finish(line);
    });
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
