#pragma once

#include "models/tables/stack_rows.h"

#include <QStyledItemDelegate>

namespace cuestack {

/// The text fields and tooltips of the cards' cells.
class CardDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    CardDelegate(const Document& document, const StackRows& rows, QObject* parent)
        : QStyledItemDelegate(parent), document_(document), rows_(rows) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;
    bool eventFilter(QObject* editor, QEvent* event) override;

private:
    void finish(QWidget* editor);

    const Document& document_;
    const StackRows& rows_;
};

} // namespace cuestack
