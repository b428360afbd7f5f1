#include "models/audition/master_loudness.h"

#include <readerwriterqueue.h>

#include <vector>

namespace cuestack {
namespace {

/// Past the short-term window more silence changes no reading, and an idle editor should measure nothing.
constexpr Frames mostSilentFrames = 4 * outputRateHz;

} // namespace

struct MasterLoudness::Queue {
    moodycamel::ReaderWriterQueue<StereoFrame> frames{2 * outputRateHz};
};

MasterLoudness::MasterLoudness() : queue_(std::make_unique<Queue>()), silentFrames_(mostSilentFrames) {
    reset();
}

MasterLoudness::~MasterLoudness() = default;

void MasterLoudness::hear(std::span<const StereoFrame> frames) noexcept {
    for (const StereoFrame& frame : frames) {
        silentFrames_ = frame == StereoFrame() ? silentFrames_ + 1 : 0;
        if (silentFrames_ < mostSilentFrames) queue_->frames.try_enqueue(frame);
    }
}

void MasterLoudness::catchUp() {
    std::vector<StereoFrame> heard;
    for (StereoFrame frame; queue_->frames.try_dequeue(frame);) heard.push_back(frame);
    if (!heard.empty()) meter_->add(heard);
}

void MasterLoudness::reset() {
    while (queue_->frames.pop()) {
    }
    meter_.emplace(2, outputRateHz, LoudnessMeter::Wants{.isEndless = true});
}

} // namespace cuestack
