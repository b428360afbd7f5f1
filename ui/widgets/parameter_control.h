#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QToolButton;

namespace cuestack {

class ParameterSlider;

/// Sets one parameter for listening, with a slider or a list of its labels. For an LFO or an envelope it says how that
/// moves. It keeps itself up to date.
class ParameterControl final : public QWidget {
    Q_OBJECT

public:
    ParameterControl(Workspace& workspace, ParameterId parameter);

    ParameterId parameter() const { return parameter_; }
    /// For its context menu. They act on the selection, which the menu moves to this parameter.
    void addCommands(const QList<QAction*>& commands);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void showLabels(const Parameter& parameter);
    void select();

    Workspace& workspace_;
    ParameterId parameter_;
    ParameterSlider* slider_;
    // In the slider's place.
    QWidget* row_;
    QToolButton* name_;
    QComboBox* labels_;
    QLabel* source_;
    std::vector<std::string> shownLabels_;
};

} // namespace cuestack
