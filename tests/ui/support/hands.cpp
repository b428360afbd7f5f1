#include "tests/ui/support/hands.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QProgressDialog>
#include <QTest>

namespace cuestack::test {
namespace {

QWidget* focused() {
    QCoreApplication::processEvents();
    // With no window manager, nothing hands the focus to a dialog or back from one.
    QWidget* window = QApplication::activeModalWidget();
    for (QWidget* candidate : QApplication::topLevelWidgets())
        if (!window && !QApplication::activeWindow() && candidate->isVisible()) window = candidate;
    if (window && !window->isActiveWindow()) {
        window->activateWindow();
        if (!QTest::qWaitForWindowActive(window)) throw std::runtime_error("no window takes the focus");
    }
    if (QWidget* popup = QApplication::activePopupWidget()) return popup->focusWidget() ? popup->focusWidget() : popup;
    return QApplication::focusWidget() ? QApplication::focusWidget() : QApplication::activeWindow();
}

QPoint centreOf(QAbstractItemView* view, const QModelIndex& index) {
    view->scrollTo(index);
    return view->visualRect(index).center();
}

/// A click through `QTest` does not move the focus as a real one does.
void focusAsClicked(QWidget* widget) {
    focused();
    if ((widget->focusPolicy() & Qt::ClickFocus) != 0) widget->setFocus(Qt::MouseFocusReason);
}

} // namespace

void showActive(QWidget& window, QSize size) {
    window.resize(size);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) throw std::runtime_error("the window did not become active");
}

void click(QWidget* widget, Qt::KeyboardModifiers modifiers) {
    focusAsClicked(widget);
    // A check box answers only on its box and its text.
    const QPoint at = widget->inherits("QCheckBox") ? QPoint(7, widget->height() / 2) : widget->rect().center();
    QTest::mouseClick(widget, Qt::LeftButton, modifiers, at);
}

void clickButton(QWidget* within, const QString& text) {
    QCoreApplication::processEvents();
    for (QAbstractButton* button : within->findChildren<QAbstractButton*>())
        if (button->isVisible() && (button->text().remove('&') == text || button->accessibleName() == text))
            return click(button);
    throw std::runtime_error("no visible button says " + text.toStdString());
}

void clickCell(QAbstractItemView* view, const QModelIndex& index, Qt::KeyboardModifiers modifiers) {
    focusAsClicked(view);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers, centreOf(view, index));
}

void doubleClickCell(QAbstractItemView* view, const QModelIndex& index) {
    clickCell(view, index);
    QTest::mouseDClick(view->viewport(), Qt::LeftButton, {}, centreOf(view, index));
}

void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    constexpr int steps = 4;
    focusAsClicked(widget);
    QTest::mousePress(widget, Qt::LeftButton, modifiers, from);
    for (int step = 1; step <= steps; ++step) {
        const QPoint at = from + (to - from) * step / steps;
        QMouseEvent move(QEvent::MouseMove, at, widget->mapToGlobal(at), Qt::NoButton, Qt::LeftButton, modifiers);
        QApplication::sendEvent(widget, &move);
    }
    QTest::mouseRelease(widget, Qt::LeftButton, modifiers, to);
}

bool drop(QWidget* widget, QPoint at, const QMimeData& data, Qt::KeyboardModifiers modifiers) {
    const Qt::DropActions actions = Qt::CopyAction | Qt::MoveAction;
    QDragEnterEvent enterEvent(at, actions, &data, Qt::LeftButton, modifiers);
    QApplication::sendEvent(widget, &enterEvent);
    if (!enterEvent.isAccepted()) return false;
    QDragMoveEvent moveEvent(at, actions, &data, Qt::LeftButton, modifiers);
    moveEvent.accept();
    QApplication::sendEvent(widget, &moveEvent);
    if (!moveEvent.isAccepted()) {
        QDragLeaveEvent leaveEvent;
        QApplication::sendEvent(widget, &leaveEvent);
        return false;
    }
    QDropEvent dropEvent(at, actions, &data, Qt::LeftButton, modifiers);
    QApplication::sendEvent(widget, &dropEvent);
    return dropEvent.isAccepted();
}

void press(QKeyCombination keys) {
    QTest::keyClick(focused(), keys.key(), keys.keyboardModifiers());
    QCoreApplication::processEvents();
}

void type(const QString& text) {
    for (const QChar letter : text) {
        if (letter.unicode() < 128)
            QTest::keyClick(focused(), letter.toLatin1());
        else
            QTest::sendKeyEvent(QTest::Click, focused(), Qt::Key_unknown, letter, {});
    }
}

void enter(const QString& text) {
    press(Qt::CTRL | Qt::Key_A);
    if (text.isEmpty()) press(Qt::Key_Backspace);
    type(text);
    press(Qt::Key_Return);
}

NextDialog::NextDialog(std::function<void(QDialog&)> handle) {
    QObject::connect(&timer_, &QTimer::timeout, &timer_, [this, handle = std::move(handle)] {
        const QPointer dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog || qobject_cast<QProgressDialog*>(dialog) || dialog->property("handled").toBool()) return;
        timer_.stop();
        appeared_ = true;
        dialog->setProperty("handled", true);
        for (const QLabel* label : dialog->findChildren<QLabel*>()) text_ += label->text() + '\n';
        try {
            handle(*dialog);
        } catch (const std::runtime_error& error) {
            QTest::qFail(error.what(), __FILE__, __LINE__);
        }
        if (dialog && QTest::currentTestFailed()) dialog->reject();
    });
    timer_.start(5);
}

NextDialog::NextDialog(const char* button) : NextDialog([button](QDialog& dialog) { clickButton(&dialog, button); }) {}

std::function<void(QDialog&)> choosing(const QString& path) {
    return [path](QDialog& dialog) {
        auto* name = named<QLineEdit>(&dialog, "fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    };
}

} // namespace cuestack::test
