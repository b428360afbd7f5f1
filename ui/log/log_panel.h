#pragma once

#include "models/scenarios/adviser.h"
#include "models/tables/log_model.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QTableView;

namespace cuestack {

/// Each decision of the engine as it is made, with its reason.
class LogPanel final : public QWidget {
    Q_OBJECT

public:
    explicit LogPanel(Workspace& workspace);

private:
    void copyAll() const;
    QWidget* makeSentence();

    Adviser adviser_;
    LogModel* model_;
    QTableView* view_;
    bool followsEnd_ = true;
};

} // namespace cuestack
