#pragma once

#include <QStyledItemDelegate>

class QTableView;

namespace cuestack {

/// Shows a cell's accessible description, or else text that was cut short, as a plain tooltip. Its text editor
/// writes back only what was typed.
class RowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;
};

/// The editor's look for a table of rows: one height, no grid, whole rows selected.
void styleAsRows(QTableView& view);

} // namespace cuestack
