#include "engine/playback/bus_mixer.h"

#include <utility>

namespace cuestack::playback {
namespace {

StereoFrame louderOf(StereoFrame a, StereoFrame b) noexcept {
    return {std::max(a.left, b.left), std::max(a.right, b.right)};
}

} // namespace

void BusState::follow(Frames now) noexcept {
    level = mute ? 0 : gainFromDb(gainDb + shaping.gainDb);
    const StereoFrame sides = panGains(shaping.pan, /*stereo=*/true);
    const StereoFrame target{level * sides.left, level * sides.right};
    if (now == 0)
        gain = Glide(target);
    else
        gain.moveTo(target, now);
    const bool hasSound = isActive || soundedUntil + quantumFrames > now;
    lowpass.moveTo(shaping.lowpassHz, hasSound ? glideFrames : 0);
}

void BusMixer::activate(BusState& bus) noexcept {
    if (bus.parent && !bus.parent->isActive) activate(*bus.parent);
    bus.block = {};
    bus.loudestGain = {};
    bus.isActive = true;
    bus.nextActive = std::exchange(active_, &bus);
}

void BusMixer::mixUntil(Frames frame) noexcept {
    // Routes change between quanta, so no bus may turn active before a quantum's first frame has passed.
    if (frame == mixedUntil_) return;
    for (; ringing_; ringing_ = ringing_->nextRinging) input(*ringing_);
    for (BusState* bus = active_; bus; bus = bus->nextActive) {
        if (bus->lowpass.isOn())
            bus->lowpass.process(bus->block, offsetInQuantum(mixedUntil_), static_cast<int>(frame - mixedUntil_), true);
        StereoBlock& destination = bus->parent ? bus->parent->block : output_;
        bus->gain.forEachStretch(mixedUntil_, frame, [&](Frames first, int count, const MixGains& gains) {
            addBlock(destination, bus->block, offsetInQuantum(first), count, gains);
            bus->loudestGain = louderOf(bus->loudestGain, louderOf(bus->gain.at(first), bus->gain.at(first + count)));
        });
    }
    mixedUntil_ = frame;
}

void BusMixer::finishQuantum(Frames end, StereoFrame* out) noexcept {
    mixUntil(end);
    interleave(output_, out);
    for (; active_; active_ = active_->nextActive) {
        meter(*active_);
        active_->isActive = false;
        active_->soundedUntil = end;
        if (active_->lowpass.rings()) active_->nextRinging = std::exchange(ringing_, active_);
    }
    output_ = {};
}

/// Exact for the master. While another bus glides, its meter reads up to one quantum's change too high.
void BusMixer::meter(BusState& bus) noexcept {
    StereoFrame peak = peakOf(bus.parent ? bus.block : output_);
    if (bus.parent) peak = {peak.left * bus.loudestGain.left, peak.right * bus.loudestGain.right};
    bus.peak = louderOf(bus.peak, peak);
    if (!std::exchange(bus.isMetered, true)) bus.nextMetered = std::exchange(metered_, &bus);
}

void BusMixer::takeLevels(std::vector<EngineStatus::BusLevel>& levels) noexcept {
    for (; metered_; metered_ = metered_->nextMetered) {
        if (levels.size() < levels.capacity()) levels.push_back({metered_->id, metered_->peak});
        metered_->peak = {};
        metered_->isMetered = false;
    }
}

} // namespace cuestack::playback
