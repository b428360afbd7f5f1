#include "engine/playback/api/peak_hold.h"

#include <algorithm>
#include <utility>

namespace cuestack {

void PeakHold::note(const EngineStatus& status) {
    if (std::exchange(notedFrame_, status.frame) == status.frame) return;
    for (const EngineStatus::BusLevel& level : status.buses) {
        StereoFrame& peak = peaks_[level.bus];
        peak = {std::max(peak.left, level.peak.left), std::max(peak.right, level.peak.right)};
    }
}

StereoFrame PeakHold::take(BusId bus) {
    return std::exchange(peaks_[bus], {});
}

} // namespace cuestack
