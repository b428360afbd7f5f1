#pragma once

#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>
#include <QTest>

namespace cuestack::test {

/// The item of the open menu with this text, less its indent and its shortcut. Throws when there is none.
inline QAction* menuItem(const QString& text) {
    if (const QWidget* menu = QApplication::activePopupWidget())
        for (QAction* action : menu->actions())
            if (action->text().section('\t', 0, 0).trimmed() == text) return action;
    throw std::runtime_error("no open menu offers " + text.toStdString());
}

inline void clickMenuItem(const QString& text) {
    QAction* item = menuItem(text);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(item).center());
}

inline void openContextMenu(QWidget* widget, QPoint at) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, widget->mapToGlobal(at));
    QApplication::sendEvent(widget, &event);
}

} // namespace cuestack::test
