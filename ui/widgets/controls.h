#pragma once

#include <QLabel>
#include <QToolButton>

#include <functional>

class QAbstractItemView;

namespace cuestack {

/// A tooltip that shows `text` as it is, markup included.
QString plainToolTip(const QString& text);
/// For a menu item, tab or button, where `&` would mark a shortcut.
QString withoutMnemonic(QString text);

/// Gives a control the accessible name and the tooltip that every control has.
void describeControl(QWidget* control, const QString& name, const QString& help);

/// Always plain text. `role` picks a look from resources/theme.qss: dim, title, heading, warning or error.
QLabel* makeLabel(const QString& text = {}, const char* role = nullptr);
void setRole(QWidget* widget, const char* role);

QToolButton* makeTextButton(const QString& text, const QString& help, const std::function<void()>& onClick);
QToolButton* makeIconButton(const QString& icon, const QString& name, const std::function<void()>& onClick);

/// Paints what to do next over a view while it has no rows.
void showWhenEmpty(QAbstractItemView* view, std::function<QString()> advice);

/// A modal question in plain text, with a Cancel button. Returns the index of the answer, or -1 for Cancel.
/// The first answer is the default.
int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers);
/// A modal message in plain text. A long list is cut short, and shown whole on request.
void tell(QWidget* parent, const QString& headline, const QStringList& lines);

} // namespace cuestack
