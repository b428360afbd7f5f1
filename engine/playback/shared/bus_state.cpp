#include "engine/playback/shared/bus_state.h"

#include <tuple>
#include <utility>

namespace cuestack::playback {

double BusState::faderTargetDb() const noexcept {
    constexpr double belowEveryCurveDb = -1000;
    return mute ? belowEveryCurveDb : gainDb;
}

void BusState::setFader(std::optional<double> toGainDb, std::optional<bool> toMute, Frames fadeFrames,
                        Frames now) noexcept {
    const double targetBefore = faderTargetDb();
    const Tween next{fader.decibelsAt(now, targetBefore), now, fadeFrames};
    gainDb = toGainDb.value_or(gainDb);
    mute = toMute.value_or(mute);
    // A game may state a fade again every frame.
    if (faderTargetDb() != targetBefore || ((mute ? toMute.has_value() : toGainDb.has_value()) && fadeFrames == 0))
        fader = next;
    follow(now);
}

void BusState::follow(Frames now) noexcept {
    // The glide lands on the fade's line, and so never leaves it.
    const Frames landing = now == 0 ? 0 : now + glideFrames;
    if (fader.isOverBy(landing)) fader = {};
    const float own = mute && !isFading() ? 0 : gainFromDb(fader.decibelsAt(landing, faderTargetDb()) + shaping.gainDb);
    level = own * snapshotGain.to;
    const StereoFrame sides = panGains(shaping.pan, /*stereo=*/true);
    const StereoFrame target{own * sides.left, own * sides.right};
    if (now == 0)
        gain = Glide(target);
    else
        gain.moveTo(target, now);
    moveFilters(hasSound(now) ? glideFrames : 0, now);
}

void BusState::followRoute(const Route& next, Frames now) noexcept {
    if (std::exchange(route, &next) == &plainRoute) {
        // A bus that an edit adds joins the slow motion of the one that it feeds.
        const BusState* above = next.parent;
        if (above)
            std::tie(wantedTimeScale, timeTween, timeScale, timeScaleSt) =
                std::tie(above->wantedTimeScale, above->timeTween, above->timeScale, above->timeScaleSt);
    }
    parent = next.parent;
    isHeard = next.isHeard;
    const bool atOnce = !hasSound(now);
    if (next.reverb) next.reverb->set(next.reverbSettings, atOnce);
    limiter.set(next.limiter, atOnce);
    for (const Route::Send& send : next.sends) {
        if (atOnce)
            *send.gain = Glide({send.level, send.level});
        else
            send.gain->moveTo({send.level, send.level}, now);
    }
    for (const Route::Duck& duck : next.ducks) duck.gain->setDepth(duck.rules.depth, now);
    followSnapshots(0, now);
}

void BusState::followSnapshots(Frames fadeFrames, Frames now) noexcept {
    double addedDb = 0;
    snapshotLowpassHz.reset();
    for (const Route::SnapshotLevel& wish : route->snapshots) {
        if (!wish.snapshot->isOn) continue;
        addedDb += wish.gainDb;
        snapshotLowpassHz = lowerCutoff(snapshotLowpassHz, wish.lowpassHz);
    }
    if (now > 0) fadeFrames = std::max(fadeFrames, glideFrames);
    if (const float target = gainFromDb(addedDb); target != snapshotGain.to)
        snapshotGain = {snapshotGain.at(now), target, now, fadeFrames};
    if (fadeFrames > glideFrames) moveFilters(fadeFrames, now);
    follow(now);
}

void BusState::moveFilters(Frames frames, Frames now) noexcept {
    catchUpFilters(now);
    highpass.moveTo(route->highpassHz, static_cast<int>(frames));
    const std::optional<double> cutoffHz =
        lowerCutoff(lowerCutoff(shaping.lowpassHz, route->lowpassHz), snapshotLowpassHz);
    // A snapshot's fade goes on through changes to the rest.
    if (std::exchange(lowpassHz_, cutoffHz) != cutoffHz) lowpass.moveTo(cutoffHz, static_cast<int>(frames));
}

/// A cutoff moves on while the bus is idle.
void BusState::catchUpFilters(Frames now) noexcept {
    const Frames idleFrames = now - std::exchange(filteredUntil_, now);
    highpass.skip(idleFrames);
    lowpass.skip(idleFrames);
}

void BusState::runEffects(Frames first, Frames until) noexcept {
    const int offset = offsetInQuantum(first);
    const auto count = static_cast<int>(until - first);
    catchUpFilters(first);
    filteredUntil_ = until;
    if (highpass.isOn()) highpass.process(block, offset, count, /*isStereo=*/true);
    if (lowpass.isOn()) lowpass.process(block, offset, count, /*isStereo=*/true);
    if (route->reverb && route->reverb->isOn()) route->reverb->process(block, offset, count);
}

bool BusState::rings() const noexcept {
    return highpass.rings() || lowpass.rings() || limiter.rings() || (route->reverb && route->reverb->rings());
}

float BusState::duckAt(Frames frame) const noexcept {
    float deepest = 1;
    for (const Route::Duck& duck : route->ducks) deepest = std::min(deepest, duck.gain->at(frame));
    return deepest;
}

bool BusState::automationMoves(Frames first, Frames until) const noexcept {
    return snapshotGain.moves(first, until) ||
           std::ranges::any_of(route->ducks, [&](const Route::Duck& duck) { return duck.gain->moves(first, until); });
}

} // namespace cuestack::playback
