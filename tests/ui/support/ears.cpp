#include "tests/ui/support/ears.h"

#include <QTest>

namespace cuestack::test {

RenderCallback Ears::tap() {
    return [this](std::span<StereoFrame> block) {
        const std::lock_guard lock(mutex_);
        if (heard_.size() < wanted_) heard_.insert(heard_.end(), block.begin(), block.end());
    };
}

std::vector<StereoFrame> Ears::listen(Frames frames) {
    constexpr Frames settleFrames = 2400;
    std::unique_lock lock(mutex_);
    heard_.clear();
    wanted_ = settleFrames + frames;
    lock.unlock();
    const auto hasHeardEnough = [this] {
        const std::lock_guard held(mutex_);
        return heard_.size() >= wanted_;
    };
    if (!QTest::qWaitFor(hasHeardEnough, 60'000)) throw std::runtime_error("the output has stopped");
    lock.lock();
    return {heard_.begin() + settleFrames, heard_.begin() + settleFrames + frames};
}

StereoFrame Ears::peakOver(Frames frames) {
    StereoFrame peak;
    for (const StereoFrame frame : listen(frames))
        peak = {std::max(peak.left, std::abs(frame.left)), std::max(peak.right, std::abs(frame.right))};
    return peak;
}

} // namespace cuestack::test
