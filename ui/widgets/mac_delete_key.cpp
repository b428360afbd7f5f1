#include "ui/widgets/mac_delete_key.h"

#include <QApplication>
#include <QKeyEvent>
#include <QWidget>

namespace cuestack {

MacDeleteKey::MacDeleteKey() {
    qApp->installEventFilter(this);
}

bool MacDeleteKey::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || !watched->isWidgetType()) return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    QWidget* focus = QApplication::focusWidget();
    // Holding the key down to clear a field must not go on to delete records.
    if (key.key() != Qt::Key_Backspace || key.isAutoRepeat() || !focus) return false;
    if (focus->testAttribute(Qt::WA_InputMethodEnabled) && focus->inputMethodQuery(Qt::ImCursorPosition).isValid())
        return false;
    // A key reaches the window only once every widget on the way has ignored it.
    const bool isUnused = key.modifiers() == Qt::NoModifier && watched == focus->window();
    if (!isUnused && key.modifiers() != Qt::ControlModifier) return false;
    QKeyEvent asDelete(QEvent::KeyPress, Qt::Key_Delete, Qt::NoModifier);
    QApplication::sendEvent(focus, &asDelete);
    return true;
}

} // namespace cuestack
