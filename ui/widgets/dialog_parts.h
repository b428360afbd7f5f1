#pragma once

#include <QModelIndexList>
#include <QStringList>

#include <optional>

class QDialog;
class QDialogButtonBox;
class QLabel;
class QLayout;
class QTreeView;
class QWidget;

namespace cuestack {

/// Cancel, and an OK button named for what it does, both connected to the dialog.
QDialogButtonBox* makeDialogButtons(QDialog* dialog, const QString& action, const QString& help);

/// A modal question with one line to type in. Nothing when it is cancelled or left empty.
std::optional<QString> askForText(QWidget* parent, const QString& title, const QString& question, const QString& text,
                                  const QStringList& suggestions = {});

/// A line that says what accepting would do or why it cannot be done. A long one wraps rather than widen the dialog.
QLabel* makeStatusLabel();
void showStatus(QLabel* label, const QString& text, const char* role = "dim");

/// Gives a tree the rows of the editor's tables, at a cost that does not grow with their number.
void showAsPreview(QTreeView* tree, QAbstractItemModel* model);
/// The dialog of a batch edit: its rule, over a flat list of what that would do, over the status and the buttons.
void layOutBatchDialog(QDialog* dialog, QLayout* rule, QTreeView* list, QLabel* status, QDialogButtonBox* buttons);
/// Unlike `selectedRows`, linear however scattered the selection is.
QModelIndexList selectedRowsOf(const QTreeView* tree);

} // namespace cuestack
