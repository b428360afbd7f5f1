#include "engine/playback/mixer/voice_pool.h"

#include <utility>

// What commands and plays do to the buses.
namespace cuestack::playback {

void VoicePool::apply(const UpdateBus& update, Frames now) noexcept {
    catchUpBuses(now);
    BusState& bus = *update.bus;
    bus.gainDb = update.gainDb.value_or(bus.gainDb);
    bus.mute = update.mute.value_or(bus.mute);
    bus.follow(now);
    ducksAreStale_ = true;
}

void VoicePool::apply(const RouteBuses& tree, Frames now) noexcept {
    catchUpBuses(now);
    for (const Route& route : tree.plan->routes) route.bus->followRoute(route, now);
    plan_ = tree.plan;
    for (Voice* voice : active_) voice->followTuning();
    ducksAreStale_ = true;
}

void VoicePool::apply(const SwitchSnapshot& change, Frames now) noexcept {
    if (!plan_) return;
    catchUpBuses(now);
    const auto& grouped = plan_->groupedSnapshots;
    const auto own = std::ranges::find(grouped, change.snapshot, &MixPlan::GroupMember::snapshot);
    if (change.isOn && own != grouped.end())
        for (const MixPlan::GroupMember& member : grouped)
            if (member.group == own->group) member.snapshot->isOn = false;
    change.snapshot->isOn = change.isOn;
    for (BusState* bus : plan_->automated) bus->followSnapshots(change.fadeFrames, now);
    ducksAreStale_ = true;
}

void VoicePool::apply(const PauseBus& pause, Frames now) noexcept {
    if (!plan_) return;
    for (const Route& route : plan_->routes)
        if (route.bus->feeds(*pause.bus)) route.bus->isPaused = pause.paused;
    for (Voice* voice : active_)
        if (!voice->play && voice->tuning().bus->isPaused) rampOut(*voice, rampFrames, now);
    ducksAreStale_ = true;
}

bool VoicePool::reshapeBuses(Frames now) noexcept {
    if (!plan_) return false;
    bool pitchChanged = false;
    bool hasCaughtUp = false;
    for (const Route& route : plan_->routes) {
        BusState& bus = *route.bus;
        const Shaping shaping = shapingOfBus(route.curves);
        if (shaping == bus.shaping) continue;
        if (!std::exchange(hasCaughtUp, true)) catchUpBuses(now);
        pitchChanged = pitchChanged || shaping.pitchSt != bus.shaping.pitchSt;
        bus.shaping = shaping;
        bus.follow(now);
        ducksAreStale_ = true;
    }
    return pitchChanged;
}

/// By computed gain, never by samples, so that a breath between two words lets nothing up.
bool VoicePool::hasCause(const Route::Duck& duck, const BusState& ducked) const noexcept {
    if (!duck.cause || duck.cause->levelToOutput() == 0) return false;
    return std::ranges::any_of(active_, [&](const Voice* voice) {
        const Tuning& tuning = voice->tuning();
        if (!voice->play || voice->isPaused() || !tuning.bus->feeds(*duck.cause) || tuning.bus->feeds(ducked))
            return false;
        float level = tuning.level;
        for (const BusState* bus = tuning.bus; bus != duck.cause->parent; bus = bus->parent) level *= bus->level;
        return level > 0 && level >= duck.threshold;
    });
}

void VoicePool::followDucks(Frames now) noexcept {
    if (!std::exchange(ducksAreStale_, false) || !plan_) return;
    for (const BusState* bus : plan_->automated)
        for (const Route::Duck& duck : bus->route->ducks) {
            if (hasCause(duck, *bus) == duck.gain->hasCause()) continue;
            catchUpBuses(now);
            duck.gain->setCause(!duck.gain->hasCause(), duck.rules, now);
        }
}

} // namespace cuestack::playback
