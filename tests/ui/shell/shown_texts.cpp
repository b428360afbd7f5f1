#include "tests/ui/shell/shown_texts.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QGroupBox>
#include <QHeaderView>
#include <QHelpEvent>
#include <QLabel>
#include <QMenu>
#include <QPointer>
#include <QRegularExpression>
#include <QTabBar>
#include <QTextDocumentFragment>
#include <QToolTip>

namespace cuestack::test {
namespace {

QString rendered(const QString& text, Qt::TextFormat format = Qt::AutoText) {
    const bool isRich = format == Qt::AutoText ? Qt::mightBeRichText(text) : format != Qt::PlainText;
    return isRich ? QTextDocumentFragment::fromHtml(text).toPlainText() : text;
}

QString lessMnemonics(QString text) {
    static const QRegularExpression mnemonic("&(.)");
    return text.replace(mnemonic, "\\1");
}

void hover(QWidget& widget, QPoint at, std::set<ShownText>& texts) {
    QHelpEvent help(QEvent::ToolTip, at, widget.mapToGlobal(at));
    QApplication::sendEvent(&widget, &help);
    texts.insert({"tooltip", rendered(QToolTip::text())});
}

/// A delegate may escape a tooltip that its model gives as plain text, so the view is asked and not the model.
void collectItems(QAbstractItemView& view, const QModelIndex& parent, std::set<ShownText>& texts) {
    const QAbstractItemModel& model = *view.model();
    const int columns = view.inherits("QListView") ? 1 : model.columnCount(parent);
    for (int row = 0; row < model.rowCount(parent); ++row)
        for (int column = 0; column < columns; ++column) {
            const QModelIndex index = model.index(row, column, parent);
            texts.insert({"item", index.data().toString()});
            if (const QRect cell = view.visualRect(index); cell.isValid())
                hover(*view.viewport(), cell.center(), texts);
            if (view.inherits("QTreeView") && column == 0) collectItems(view, index, texts);
        }
}

/// These paint their own content, and have a tooltip for each part of it.
void hoverAllOver(QAbstractScrollArea& area, std::set<ShownText>& texts) {
    constexpr QSize stride(60, 10);
    for (int y = 0; y < area.viewport()->height(); y += stride.height())
        for (int x = 0; x < area.viewport()->width(); x += stride.width()) hover(*area.viewport(), {x, y}, texts);
}

void collectOwn(QWidget& widget, std::set<ShownText>& texts) {
    texts.insert({"tooltip", rendered(widget.toolTip())});
    texts.insert({"title", widget.windowTitle()});
    for (const QAction* action : widget.actions()) texts.insert({"menu", lessMnemonics(action->text())});
    if (const auto* label = qobject_cast<QLabel*>(&widget)) {
        const QString text = rendered(label->text(), label->textFormat());
        texts.insert({"label", label->buddy() ? lessMnemonics(text) : text});
    } else if (const auto* button = qobject_cast<QAbstractButton*>(&widget)) {
        texts.insert({"button", lessMnemonics(button->text())});
    } else if (const auto* group = qobject_cast<QGroupBox*>(&widget)) {
        texts.insert({"title", lessMnemonics(group->title())});
    } else if (const auto* tabs = qobject_cast<QTabBar*>(&widget)) {
        for (int tab = 0; tab < tabs->count(); ++tab)
            texts.insert({{"title", lessMnemonics(tabs->tabText(tab))}, {"tooltip", rendered(tabs->tabToolTip(tab))}});
    } else if (const auto* box = qobject_cast<QComboBox*>(&widget)) {
        for (int item = 0; item < box->count(); ++item)
            texts.insert({{"item", box->itemText(item)},
                          {"tooltip", rendered(box->itemData(item, Qt::ToolTipRole).toString())}});
    } else if (auto* menu = qobject_cast<QMenu*>(&widget)) {
        for (QAction* action : menu->actions()) hover(*menu, menu->actionGeometry(action).center(), texts);
    } else if (auto* view = qobject_cast<QAbstractItemView*>(&widget)) {
        if (view->model() && !qobject_cast<QHeaderView*>(view)) collectItems(*view, view->rootIndex(), texts);
    } else if (auto* area = qobject_cast<QAbstractScrollArea*>(&widget); area && !area->inherits("QScrollArea")) {
        hoverAllOver(*area, texts);
    }
}

} // namespace

void collectShownTexts(QWidget& root, std::set<ShownText>& texts) {
    collectOwn(root, texts);
    // A tooltip is a child too, and the next one deletes it.
    const QList<QWidget*> children = root.findChildren<QWidget*>();
    for (const QPointer<QWidget>& child : QList<QPointer<QWidget>>(children.begin(), children.end()))
        if (child && child->isVisible() && !child->inherits("QTipLabel")) collectOwn(*child, texts);
}

} // namespace cuestack::test
