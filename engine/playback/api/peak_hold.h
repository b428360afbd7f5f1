#pragma once

#include "engine/playback/api/engine.h"

#include <map>

namespace cuestack {

/// Keeps each bus's highest peak until it is asked for, so that one who asks seldom misses none.
class PeakHold {
public:
    /// After every poll. A status that it has seen adds nothing.
    void note(const EngineStatus& status);
    /// The highest since it was last taken.
    StereoFrame take(BusId bus);

private:
    std::map<BusId, StereoFrame> peaks_;
    Frames notedFrame_ = 0;
};

} // namespace cuestack
