#pragma once

#include "models/workspace/part_activity.h"
#include "models/workspace/part_commands.h"
#include "models/workspace/part_trail.h"

#include <QStackedWidget>

class QScrollArea;

namespace cuestack {

class ParameterControl;
class PartActions;
class PartRows;
class ScatterRing;
class WaveformPanel;

/// The parts of the current cue, or of the part that is open. For one of clips it shows the waveform instead.
class PartsPanel final : public QStackedWidget {
    Q_OBJECT

public:
    /// It takes over the waveform.
    PartsPanel(Workspace& workspace, WaveformPanel* waveform);
    ~PartsPanel() override;
    Q_DISABLE_COPY_MOVE(PartsPanel)

    PartActions& commands() const { return *actions_; }
    void toggleLoop() { toggleLoopOfParts(shown_); }

signals:
    /// A command wants it seen.
    void wanted();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void refresh();
    void showParameters();
    int heightInRows(const QDropEvent& event) const;

    Workspace& workspace_;
    ShownParts shown_;
    PartTrail trail_{shown_};
    PartActivity activity_{shown_};
    WaveformPanel* waveform_;
    PartActions* actions_;
    QWidget* page_;
    PartRows* rows_;
    ScatterRing* ring_;
    QScrollArea* parameters_;
    std::vector<ParameterControl*> controls_;
};

} // namespace cuestack
