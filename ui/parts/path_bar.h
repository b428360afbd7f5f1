#pragma once

#include "models/workspace/part_trail.h"

#include <QWidget>

class QToolButton;

namespace cuestack {

/// The way from the cue to the part that is open, with a button for each step back.
class PathBar final : public QWidget {
public:
    /// Beside the waveform it shows only where there is a way back, or a tail to go on to.
    PathBar(ShownParts& shown, PartTrail& trail, bool isForWaveform);

private:
    void refresh();

    ShownParts& shown_;
    PartTrail& trail_;
    bool isForWaveform_;
    std::vector<QToolButton*> steps_;
    QToolButton* tail_;
};

} // namespace cuestack
