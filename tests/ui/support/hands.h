#pragma once

#include <QAbstractItemView>
#include <QDialog>
#include <QMimeData>
#include <QTimer>

#include <functional>
#include <stdexcept>

/// Drives widgets as a designer would, through mouse and key events.
namespace cuestack::test {

/// The visible descendant with this accessible or object name. Throws when there is none, which fails the test.
template <class Widget = QWidget>
Widget* named(const QWidget* within, const QString& name) {
    for (Widget* widget : within->findChildren<Widget*>())
        if (widget->isVisible() && (widget->accessibleName() == name || widget->objectName() == name)) return widget;
    throw std::runtime_error("no visible control is named " + name.toStdString());
}

/// Shows a window at this size and makes it the one that gets shortcuts.
void showActive(QWidget& window, QSize size = {1366, 740});

void click(QWidget* widget, Qt::KeyboardModifiers modifiers = {});
/// Clicks the visible button with this text or accessible name.
void clickButton(QWidget* within, const QString& text);
void clickCell(QAbstractItemView* view, const QModelIndex& index, Qt::KeyboardModifiers modifiers = {});
void doubleClickCell(QAbstractItemView* view, const QModelIndex& index);
/// Presses, moves in four steps and releases.
void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
/// Enters, moves and drops, as the window system does. Returns whether the drop was taken.
bool drop(QWidget* widget, QPoint at, const QMimeData& data, Qt::KeyboardModifiers modifiers = {});

/// To whichever widget has the focus, shortcuts included.
void press(QKeyCombination keys);
void type(const QString& text);
/// Replaces the focused field's text and presses Return.
void enter(const QString& text);

/// Deals with the next modal dialog that opens while this lives. Progress dialogs are left alone.
class NextDialog {
public:
    explicit NextDialog(std::function<void(QDialog&)> handle);
    /// Clicks the button with this text.
    explicit NextDialog(const char* button);

    bool appeared() const { return appeared_; }
    /// All that its labels said.
    const QString& text() const { return text_; }

private:
    QTimer timer_;
    bool appeared_ = false;
    QString text_;
};

/// For `NextDialog`: types a path into a file dialog and accepts it.
std::function<void(QDialog&)> choosing(const QString& path);

} // namespace cuestack::test
