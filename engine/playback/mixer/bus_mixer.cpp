#include "engine/playback/mixer/bus_mixer.h"

#include <utility>

namespace cuestack::playback {
namespace {

StereoFrame louderOf(StereoFrame a, StereoFrame b) noexcept {
    return {std::max(a.left, b.left), std::max(a.right, b.right)};
}

} // namespace

void BusMixer::activate(BusState& bus) noexcept {
    // Marked first, since a send that is fading out may close a cycle.
    bus.isActive = true;
    if (bus.parent) input(*bus.parent);
    for (const Route::Send& send : bus.route->sends)
        if (!send.gain->isSilentFrom(mixedUntil_)) input(*send.to);
    bus.block = {};
    bus.loudestGain = {};
    bus.nextActive = std::exchange(active_, &bus);
}

void BusMixer::mixUntil(Frames frame) noexcept {
    // Routes change between quanta, so no bus may turn active before a quantum's first frame has passed.
    if (frame == mixedUntil_) return;
    for (; ringing_; ringing_ = ringing_->nextRinging) input(*ringing_);
    for (BusState* bus = active_; bus; bus = bus->nextActive) {
        bus->runEffects(mixedUntil_, frame);
        if (bus->id == probed_ || bus->limiter.isOn() || !bus->route->sends.empty() ||
            bus->automationMoves(mixedUntil_, frame))
            passInFull(*bus, frame);
        else
            pass(*bus, frame);
    }
    mixedUntil_ = frame;
}

/// Straight into its parent, with no block between.
void BusMixer::pass(BusState& bus, Frames until) noexcept {
    const float held = bus.automationAt(mixedUntil_);
    bus.gain.forEachStretch(mixedUntil_, until, [&](Frames first, int count, const MixGains& gains) {
        addBlock(bus.parent ? bus.parent->block : output_, bus.block, offsetInQuantum(first), count,
                 {gains.left * held, gains.right * held, gains.leftStep * held, gains.rightStep * held});
        const StereoFrame loudest = louderOf(bus.gain.at(first), bus.gain.at(first + count));
        bus.loudestGain = louderOf(bus.loudestGain, {loudest.left * held, loudest.right * held});
    });
}

void BusMixer::passInFull(BusState& bus, Frames until) noexcept {
    const int offset = offsetInQuantum(mixedUntil_);
    const auto frames = static_cast<int>(until - mixedUntil_);
    std::array<float, quantumFrames> automation;
    automation.fill(bus.automationAt(mixedUntil_));
    if (bus.automationMoves(mixedUntil_, until))
        for (int frame = 0; frame < frames; ++frame) automation[offset + frame] = bus.automationAt(mixedUntil_ + frame);

    StereoBlock out;
    bus.gain.forEachStretch(mixedUntil_, until, [&](Frames first, int count, MixGains gains) {
        gains.envelope = &automation[offsetInQuantum(first)];
        addBlock(out, bus.block, offsetInQuantum(first), count, gains);
    });
    if (bus.limiter.isOn()) bus.limiter.process(out, offset, frames);
    bus.peak = louderOf(bus.peak, peakOf(out));
    addBlock(bus.parent ? bus.parent->block : output_, out, offset, frames, {});
    if (bus.id == probed_) addBlock(probedOutput_, out, offset, frames, {});
    for (const Route::Send& send : bus.route->sends) {
        if (send.gain->isSilentFrom(mixedUntil_)) continue;
        send.gain->forEachStretch(mixedUntil_, until, [&](Frames first, int count, const MixGains& gains) {
            addBlock(send.to->block, out, offsetInQuantum(first), count, gains);
        });
    }
}

void BusMixer::finishQuantum(Frames end, StereoFrame* out) noexcept {
    mixUntil(end);
    interleave(probed_ ? probedOutput_ : output_, out);
    if (probed_) probedOutput_ = {};
    for (; active_; active_ = active_->nextActive) {
        meter(*active_);
        active_->isActive = false;
        active_->soundedUntil = end;
        if (active_->rings()) active_->nextRinging = std::exchange(ringing_, active_);
    }
    output_ = {};
}

/// Exact for the master. While another bus glides, its meter reads up to one quantum's change too high.
void BusMixer::meter(BusState& bus) noexcept {
    StereoFrame peak = peakOf(bus.parent ? bus.block : output_);
    if (bus.parent) peak = {peak.left * bus.loudestGain.left, peak.right * bus.loudestGain.right};
    bus.peak = louderOf(bus.peak, peak);
    listAsMetered(bus);
}

void BusMixer::listAsMetered(BusState& bus) noexcept {
    if (!std::exchange(bus.isMetered, true)) bus.nextMetered = std::exchange(metered_, &bus);
}

void BusMixer::takeLevels(const MixPlan& plan, Frames now, std::vector<EngineStatus::BusLevel>& levels) noexcept {
    for (BusState* bus : plan.automated)
        if (bus->snapshotGain.at(now) != 1 || bus->duckAt(now) != 1) listAsMetered(*bus);
    for (; metered_; metered_ = metered_->nextMetered) {
        const EngineStatus::BusLevel level{metered_->id, metered_->peak, metered_->snapshotGain.at(now),
                                           metered_->duckAt(now), metered_->limiter.takeLowestGain()};
        if (levels.size() < levels.capacity()) levels.push_back(level);
        metered_->peak = {};
        metered_->isMetered = false;
    }
}

} // namespace cuestack::playback
