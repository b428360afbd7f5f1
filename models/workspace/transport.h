#pragma once

#include "models/workspace/workspace.h"

namespace cuestack {

/// What Space and its relatives do to the selection: the chosen stack, score, instrument or trigger, or else the
/// current cue, or the part of it that is open. While the Simulate tab shows, Space is for its scenario.
class Transport {
public:
    explicit Transport(Workspace& workspace) : workspace_(workspace) {}

    bool isPlaying() const;
    void playOrStop();
    /// On top of whatever is playing.
    void overlap();
    /// In place of the cue that was being auditioned.
    void play(CueId cue);

private:
    Workspace& workspace_;
};

/// Whether starting it plays anything. When not, the designer is told what to do instead.
bool hasTracksToStart(Document& document, StackId stack);

} // namespace cuestack
