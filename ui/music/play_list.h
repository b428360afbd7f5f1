#pragma once

#include "models/workspace/workspace.h"

#include <QTreeWidget>

namespace cuestack {

/// Scores or instruments by name, each with a button that plays it. Choosing one makes it the selection's subject.
class PlayList final : public QTreeWidget {
    Q_OBJECT

public:
    using Members = std::function<std::vector<Subject>()>;

    PlayList(Workspace& workspace, Members members);

    void editName();
    bool holdsSubject() const { return !selectedItems().isEmpty(); }

private:
    enum Columns { ButtonColumn, NameColumn, StateColumn, ColumnCount };

    void refresh();
    void showStates();

    Workspace& workspace_;
    Members members_;
    std::vector<Subject> subjects_; ///< By row.
    bool isRefreshing_ = false;
};

} // namespace cuestack
