#pragma once

#include "models/workspace/workspace.h"

#include <QDialog>

class QLabel;

namespace cuestack {

/// Every live figure, twice a second.
class StatisticsDialog final : public QDialog {
    Q_OBJECT

public:
    StatisticsDialog(Workspace& workspace, QWidget* parent);

private:
    void showFigures();

    const Diagnostics& diagnostics_;
    std::vector<QLabel*> values_;
};

} // namespace cuestack
