#include "engine/devices/device_feed.h"

namespace cuestack {

static_assert(std::atomic<OutputMs>::is_always_lock_free && std::atomic<OutputClock::time_point>::is_always_lock_free);

DeviceFeed::DeviceFeed(const DeviceFormat& format, RenderGate& gate, DeviceHealth& health)
    : format_(format), gate_(gate), health_(health), meter_(format.buffer) {
    health.buffer = format.buffer;
    if (format.rateHz != outputRateHz) converter_.emplace(outputRateHz, format.rateHz);
}

StereoFrame DeviceFeed::nextFrame() noexcept {
    while (ready_.empty()) {
        gate_.render(quantum_);
        ready_ = converter_ ? converter_->convert(quantum_) : quantum_;
    }
    const StereoFrame frame = ready_.front();
    ready_ = ready_.subspan(1);
    return frame;
}

void DeviceFeed::render(std::span<float> samples) noexcept {
    for (std::size_t at = 0; at < samples.size(); at += format_.channels) {
        const StereoFrame frame = nextFrame();
        if (format_.channels == 1) {
            samples[at] = (frame.left + frame.right) / 2;
        } else {
            samples[at] = frame.left;
            samples[at + 1] = frame.right;
        }
    }
    // Turned into integers, a sample past full scale could wrap round.
    if (!format_.takesFloat)
        for (float& sample : samples) sample = std::clamp(sample, -1.0F, 1.0F);
}

void DeviceFeed::fill(std::span<float> samples, bool isReportedLate) noexcept {
    health_.isFilling = true;
    const bool isAudible = health_.isAudible && !health_.isLost;
    if (isAudible)
        render(samples);
    else
        std::ranges::fill(samples, 0.0F);

    const OutputClock::time_point now = OutputClock::now();
    const OutputMs block(1000.0 * static_cast<double>(samples.size()) / format_.channels / format_.rateHz);
    const OutputMs taken = health_.taken;
    const OutputMs sinceLastBlock = now - health_.lastBlockAt.exchange(now);
    bool ranDry = isReportedLate;
    if (!format_.reportsUnderruns) {
        ranDry = meter_.ranDry(taken > OutputMs() ? sinceLastBlock : OutputMs(), block, isReportedLate);
        health_.buffer = meter_.buffer();
    }
    if (ranDry && isAudible && StallWatch::isRunning(taken, health_.buffer)) gate_.countUnderrun();
    health_.taken = taken + block;
    health_.isFilling = false;
}

} // namespace cuestack
