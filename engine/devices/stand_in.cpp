#include "engine/devices/stand_in.h"

#include <utility>

namespace cuestack {

bool StandIn::render(std::span<StereoFrame> out, bool isOutage) noexcept {
    if (isRendering_.exchange(true, std::memory_order_acquire)) return false;
    if (std::exchange(isOutage_, isOutage) != isOutage) {
        outages_ += isOutage ? 1 : 0;
        onOutage_(isOutage);
    }
    render_(out);
    isRendering_.store(false, std::memory_order_release);
    return true;
}

void StandIn::pull(std::span<StereoFrame> out) noexcept {
    const bool isHeard = !isDeviceLost_;
    if (isHeard) pulledFrames_ += std::ssize(out);
    if (!isHeard || !render(out, false)) std::ranges::fill(out, StereoFrame{});
}

void StandIn::look(OutputMs sinceLastLook, OutputMs period) noexcept {
    constexpr OutputMs quantum(OutputStatistics::quantumMs);

    const Frames pulled = pulledFrames_;
    // So that a host whose clock is a little fast does not seem to queue more and more.
    queued_ -= sinceLastLook * clockTolerance;
    queuedLately_ -= sinceLastLook * clockTolerance;
    lately_ += sinceLastLook;
    if (pulled != seenFrames_) {
        const OutputMs taken(1000.0 * static_cast<double>(pulled - seenFrames_) / outputRateHz);
        // Only at a pull, so that a big block counts for as long as it lasts.
        if (lately_ >= burstMemory) {
            queued_ = queuedLately_;
            queuedLately_ = lately_ = {};
        }
        for (OutputMs* queue : {&queued_, &queuedLately_})
            *queue = std::min(std::max(*queue, OutputMs()) + taken, longestQueue);
        seenFrames_ = pulled;
        owed_ = idle_ = {};
        return;
    }
    if (queued_ > OutputMs() && !isDeviceLost_) return;
    queued_ = queuedLately_ = {};
    if (pulled == 0 && !hasBegun_ && !isDeviceLost_) return;

    owed_ += std::min<OutputMs>(sinceLastLook, longestCatchUp);
    idle_ += period;
    if (isDeviceLost_) idle_ = std::max(idle_, StallWatch::runningPatience);
    if (idle_ < StallWatch::runningPatience) return;
    for (OutputQuantum unheard; owed_ >= quantum && pulledFrames_ == pulled && render(unheard, true);) owed_ -= quantum;
}

} // namespace cuestack
