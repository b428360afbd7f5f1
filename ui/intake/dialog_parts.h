#pragma once

#include <QModelIndexList>

class QDialog;
class QDialogButtonBox;
class QLabel;
class QTreeView;

namespace cuestack {

/// Cancel, and an OK button named for what it does, both connected to the dialog.
QDialogButtonBox* makeDialogButtons(QDialog* dialog, const QString& action, const QString& help);

/// A line that says what accepting would do or why it cannot be done. A long one wraps rather than widen the dialog.
QLabel* makeStatusLabel();
void showStatus(QLabel* label, const QString& text, const char* role = "dim");

/// Gives a tree the rows of the editor's tables, at a cost that does not grow with their number.
void showAsPreview(QTreeView* tree, QAbstractItemModel* model);
/// Unlike `selectedRows`, linear however scattered the selection is.
QModelIndexList selectedRowsOf(const QTreeView* tree);

} // namespace cuestack
