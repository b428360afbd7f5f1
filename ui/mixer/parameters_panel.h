#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QScrollArea;
class QVBoxLayout;

namespace cuestack {

class ParameterControl;

/// A control for each parameter.
class ParametersPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ParametersPanel(Workspace& workspace);

    /// For each control's context menu.
    void setRowCommands(const QList<QAction*>& commands);

signals:
    void newParameterRequested();

private:
    void refresh();
    void scrollTo(ParameterControl* control);

    Workspace& workspace_;
    QScrollArea* scroller_;
    QVBoxLayout* rows_;
    QLabel* advice_;
    std::vector<ParameterControl*> controls_;
    QList<QAction*> commands_;
};

} // namespace cuestack
