#include "ui/widgets/rule_view.h"

#include "engine/catalog/queries/message_patterns.h"
#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cue_completer.h"
#include "ui/widgets/field_editor.h"
#include "ui/widgets/row_view.h"

#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>

namespace cuestack {
namespace {

QIcon iconOfMark(RuleTable::Mark mark) {
    switch (mark) {
    case RuleTable::Mark::Playing: return themedIcon("play", &ThemeColors::accent);
    case RuleTable::Mark::Next: return themedIcon("right", &ThemeColors::accent);
    case RuleTable::Mark::Warning: return themedIcon("warning", &ThemeColors::warning);
    case RuleTable::Mark::Error: return themedIcon("error", &ThemeColors::error);
    case RuleTable::Mark::Passed: return themedIcon("check", &ThemeColors::good);
    case RuleTable::Mark::None: break;
    }
    return {};
}

class RuleDelegate final : public RowDelegate {
public:
    RuleDelegate(RuleView* view, const Document& document) : RowDelegate(view), view_(view), document_(document) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        const FieldInfo& field = *index.data(RuleTable::FieldRole).value<const FieldInfo*>();
        if (field.type == FieldType::Choice || field.target == &kindOf<Score>) return makeList(parent, field, index);
        auto* line = new QLineEdit(parent);
        line->setAccessibleName(field.label);
        if (field.target == &kindOf<Cue>)
            completeCueNames(line, document_,
                             index.data(RuleTable::IsListRole).toBool() ? CueNames::List : CueNames::One);
        if (index.data(RuleTable::IsPatternRole).toBool()) markFaultsIn(line);
        return line;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (!qobject_cast<QComboBox*>(editor)) RowDelegate::setEditorData(editor, index);
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        const auto* list = qobject_cast<QComboBox*>(editor);
        if (!list) return RowDelegate::setModelData(editor, model, index);
        if (list->currentIndex() >= 0 && list->currentData() != index.data(Qt::EditRole))
            model->setData(index, list->currentData());
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        RowDelegate::initStyleOption(option, index);
        const auto mark = index.data(RuleTable::MarkRole).value<RuleTable::Mark>();
        if (index.column() == 0) {
            option->features |= QStyleOptionViewItem::HasDecoration;
            option->decorationSize = {14, 14};
            option->icon = iconOfMark(mark);
        }
        const bool isFaulty = mark == RuleTable::Mark::Error && index.data(RuleTable::IsPatternRole).toBool();
        const QColor& color = isFaulty                                      ? colors().error
                              : index.data(RuleTable::RecedesRole).toBool() ? colors().dimText
                                                                            : colors().text;
        option->palette.setColor(QPalette::Text, color);
        option->palette.setColor(QPalette::HighlightedText, color);
    }

private:
    QWidget* makeList(QWidget* parent, const FieldInfo& field, const QModelIndex& index) const {
        auto* list = new QComboBox(parent);
        list->setAccessibleName(field.label);
        list->setMaxVisibleItems(24);
        for (const Value& choice : choicesOf(field, document_.catalog()))
            list->addItem(cuestack::displayText(field, choice), exactText(field, choice));
        list->view()->setMinimumWidth(list->sizeHint().width()); // Its column may be narrower than a choice.
        list->setCurrentIndex(list->findData(index.data(Qt::EditRole)));
        auto* self = const_cast<RuleDelegate*>(this);
        connect(list, &QComboBox::activated, self, [self, list] {
            emit self->commitData(list);
            emit self->closeEditor(list);
        });
        QMetaObject::invokeMethod(list, &QComboBox::showPopup, Qt::QueuedConnection);
        return list;
    }

    void markFaultsIn(QLineEdit* line) const {
        connect(line, &QLineEdit::textChanged, view_, [view = view_, line](const QString& text) {
            const std::optional<std::string> fault = faultOf(Pattern{text.toStdString()});
            setRole(line, fault ? "error" : "");
            line->setAccessibleDescription(toQt(fault.value_or("")));
            emit view->patternFaultChanged(line->accessibleDescription());
        });
        connect(this, &QAbstractItemDelegate::closeEditor, line,
                [view = view_] { emit view->patternFaultChanged({}); });
    }

    RuleView* view_;
    const Document& document_;
};

bool isRowKey(const QKeyEvent& event) {
    const QKeyCombination keys(event.modifiers() & ~Qt::KeypadModifier, Qt::Key(event.key()));
    return keys == QKeyCombination(Qt::Key_Delete) || keys == QKeyCombination(Qt::Key_F2) ||
           keys == (Qt::CTRL | Qt::Key_D) || keys == (Qt::ALT | Qt::Key_Up) || keys == (Qt::ALT | Qt::Key_Down);
}

} // namespace

RuleView::RuleView(QAbstractItemModel* model, const Document& document) {
    setModel(model);
    setItemDelegate(new RuleDelegate(this, document));
    styleAsRows(*this);
    setEditTriggers(DoubleClicked);
    // Qt widens the scroll range only later, so a new last row could not be scrolled to as it is made.
    connect(model, &QAbstractItemModel::rowsInserted, this, &RuleView::updateGeometries);
}

void RuleView::setColumnWidths(std::initializer_list<int> widths) {
    int column = 0;
    for (const int characters : widths) {
        if (characters == 0) horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
        setColumnWidth(column++, characters * fontMetrics().horizontalAdvance('0'));
    }
}

std::vector<std::size_t> RuleView::selectedRows() const {
    std::vector<std::size_t> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows()) rows.push_back(index.row());
    std::ranges::sort(rows);
    return rows;
}

void RuleView::insertRows(int columnToFocus, const std::function<bool(int)>& change) {
    const std::vector<std::size_t> selected = selectedRows();
    const int place = selected.empty() ? model()->rowCount() : static_cast<int>(selected.back()) + 1;
    if (!change(place)) return;
    setFocus();
    setCurrentIndex(model()->index(place, columnToFocus));
}

void RuleView::removeSelectedRows(const std::function<bool(const std::vector<std::size_t>&)>& change) {
    const std::vector<std::size_t> selected = selectedRows();
    if (!selected.empty() && change(selected))
        selectRow(std::min(static_cast<int>(selected.front()), model()->rowCount() - 1));
}

void RuleView::shiftCurrentRow(int places, const std::function<bool(int, int)>& change) {
    const QModelIndex target = currentIndex().siblingAtRow(currentIndex().row() + places);
    if (target.isValid() && change(currentIndex().row(), target.row()))
        selectionModel()->setCurrentIndex(target, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

bool RuleView::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !isRowKey(*static_cast<QKeyEvent*>(event)))
        return QTableView::event(event);
    event->accept();
    return true;
}

void RuleView::keyPressEvent(QKeyEvent* event) {
    const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (state() == EditingState || !(isReturn || isRowKey(*event))) return QTableView::keyPressEvent(event);
    switch (event->key()) {
    case Qt::Key_Delete: emit removeRequested(); break;
    case Qt::Key_D: emit duplicateRequested(); break;
    case Qt::Key_Up: emit moveRequested(-1); break;
    case Qt::Key_Down: emit moveRequested(1); break;
    default:
        if (currentIndex().flags().testFlag(Qt::ItemIsEditable)) edit(currentIndex());
    }
}

} // namespace cuestack
