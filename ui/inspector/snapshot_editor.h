#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace cuestack {

class FieldEditor;

/// What the selected snapshot does to each bus.
class SnapshotEditor final : public QWidget {
public:
    explicit SnapshotEditor(Workspace& workspace);

    /// While a snapshot is selected.
    void refresh();

private:
    struct Row {
        BusId bus{};
        QLabel* name = nullptr;
        std::vector<FieldEditor*> editors; ///< One for each field of a level.
    };

    void addRow();

    Workspace& workspace_;
    QGridLayout* grid_;
    std::vector<Row> rows_; ///< Kept once made, and hidden when there are fewer buses.
};

} // namespace cuestack
