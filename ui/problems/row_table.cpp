#include "ui/problems/row_table.h"

#include "ui/widgets/row_view.h"

#include <QHeaderView>

namespace cuestack {

QTableView* makeRowTable(QAbstractItemModel* model) {
    auto* table = new QTableView;
    model->setParent(table);
    table->setModel(model);
    styleAsRows(*table);
    table->setAlternatingRowColors(true);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    // A header that can be clicked or lit asks about every selected row each time it paints.
    table->horizontalHeader()->setSectionsClickable(false);
    table->horizontalHeader()->setSelectionModel(new QItemSelectionModel(model, table));
    return table;
}

} // namespace cuestack
