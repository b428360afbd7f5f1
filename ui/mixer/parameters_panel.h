#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QScrollArea;
class QVBoxLayout;

namespace cuestack {

class ParameterSlider;

/// A slider for each parameter.
class ParametersPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ParametersPanel(Workspace& workspace);

    /// For each slider's context menu.
    void setRowCommands(const QList<QAction*>& commands);

signals:
    void newParameterRequested();

private:
    void refresh();
    void scrollTo(ParameterSlider* slider);

    Workspace& workspace_;
    QScrollArea* scroller_;
    QVBoxLayout* rows_;
    QLabel* advice_;
    std::vector<ParameterSlider*> sliders_;
    QList<QAction*> commands_;
};

} // namespace cuestack
