#pragma once

#include <QTableView>

namespace cuestack {

/// A table whose rows are selected whole, and cost the same however many there are. It takes the model.
QTableView* makeRowTable(QAbstractItemModel* model);

} // namespace cuestack
