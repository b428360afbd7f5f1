#pragma once

#include "models/workspace/workspace.h"

#include <QListWidget>

namespace cuestack {

/// The snapshots in a row. A tick switches one on, for listening; a click on its name selects it, for editing.
class SnapshotList : public QListWidget {
    Q_OBJECT

public:
    explicit SnapshotList(Workspace& workspace);

    /// Adds one and opens its name for typing.
    void editName();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void takeChange(QListWidgetItem* item);

    Workspace& workspace_;
    std::vector<SnapshotId> ids_; ///< By row.
    bool isRefreshing_ = false;
};

} // namespace cuestack
