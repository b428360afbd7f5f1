#pragma once

#include "engine/devices/live/live_output.h"

#include <mutex>

namespace cuestack::test {

/// Records what a workspace sends to its output. Give it `tap()`, with a silent output choice.
class Ears {
public:
    RenderCallback tap();

    /// Lets every command so far land and every glide finish, then returns the next `frames`. Events keep running.
    std::vector<StereoFrame> listen(Frames frames);
    StereoFrame peakOver(Frames frames);

private:
    std::mutex mutex_;
    std::vector<StereoFrame> heard_;
    std::size_t wanted_ = 0;
};

} // namespace cuestack::test
