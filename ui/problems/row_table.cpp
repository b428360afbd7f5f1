#include "ui/problems/row_table.h"

#include "ui/theme/theme.h"

#include <QHeaderView>

namespace cuestack {

QTableView* makeRowTable(QAbstractItemModel* model) {
    auto* table = new QTableView;
    model->setParent(table);
    table->setModel(model);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setAlternatingRowColors(true);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setDefaultSectionSize(rowHeight);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    // A header that can be clicked or lit asks about every selected row each time it paints.
    table->horizontalHeader()->setSectionsClickable(false);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setSelectionModel(new QItemSelectionModel(model, table));
    return table;
}

} // namespace cuestack
