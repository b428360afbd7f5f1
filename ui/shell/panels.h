#pragma once

#include "models/workspace/workspace.h"

class QAction;
class QDockWidget;
class QMainWindow;
class QTabWidget;
class QWidget;

namespace cuestack {

class BrowserPanel;
class ConsolePanel;
class CuesPanel;
class CurvesPanel;
class Inspector;
class LanesPanel;
class MixerPanel;
class MusicPanel;
class ParametersPanel;
class PartsPanel;
class ProblemsPanel;
class SimulatePanel;
class StacksPanel;
class StagePanel;
class TriggersPanel;
class WaveformPanel;

/// The window's panels, and where they stand. Nothing is shown until `restore`.
class Panels {
public:
    Panels(Workspace& workspace, QMainWindow& window);

    BrowserPanel* const browser;
    CuesPanel* const cues;
    StacksPanel* const stacks;
    MixerPanel* const mixer;
    StagePanel* const stage;
    MusicPanel* const music;
    TriggersPanel* const triggers;
    SimulatePanel* const simulate;
    ParametersPanel* const parameters;
    Inspector* const inspector;
    WaveformPanel* const waveform;
    PartsPanel* const parts; ///< It holds the waveform.
    CurvesPanel* const curves;
    LanesPanel* const lanes;
    QWidget* const log;
    ProblemsPanel* const problems;
    ConsolePanel* const console;

    /// Brings a panel to the front of its tabs, opening it if it was closed.
    void show(QWidget* panel) const;
    /// A switch for each dock.
    QList<QAction*> toggles() const;
    /// Locked docks have no title bars to drag them by.
    void setLocked(bool isLocked) const;

    void restore();
    void reset() const;
    void remember() const;

private:
    QDockWidget* dockOf(const QWidget* panel) const;

    QMainWindow& window_;
    QTabWidget* tabs_;
    QList<QDockWidget*> docks_;
    bool isShown_ = false;
};

} // namespace cuestack
