#include "engine/playback/mixer/voice_pool.h"

#include <utility>

namespace cuestack::playback {

// Every voice can be stopped at once, twice over, before a ramp has to give way.
VoicePool::VoicePool(int physical, bool silent, const Probe& probe)
    : buses_(probe.bus), physical_(physical), reserve_(std::max<std::size_t>(2 * physical_, 32)), silent_(silent),
      probedCues_(probe.cues), voices_(physical_ + reserve_), instances_(voices_.size()) {
    prepareMixing();
    active_.reserve(voices_.size());
    fading_.reserve(voices_.size());
    for (auto voice = voices_.rbegin(); voice != voices_.rend(); ++voice) free_.push_back(&*voice);
}

Voice& VoicePool::take() noexcept {
    active_.push_back(free_.back());
    free_.pop_back();
    return *active_.back();
}

void VoicePool::free(Voice& voice, Frames now) noexcept {
    catchUp(voice, now);
    if (!voice.play) --rampingOut_;
    if (const auto place = static_cast<std::size_t>(&voice - voices_.data()); instances_[place].request().spec) {
        instances_[place] = {};
        std::erase(fading_, place);
    }
    voice.releaseMedia();
    free_.push_back(&voice);
    lastEnd_ = std::max(lastEnd_, now + voice.tuning().bus->route->tailFrames);
    ducksAreStale_ = true;
}

bool VoicePool::probes(std::optional<CueId> cue) const noexcept {
    return std::ranges::find(probedCues_, cue) != probedCues_.end();
}

void VoicePool::catchUp(Voice& voice, Frames now) noexcept {
    if (silent_ || (!probedCues_.empty() && !voice.marks.isProbed))
        voice.skipUntil(now);
    else
        lateStreamFrames_ += voice.mixUntil(now, buses_);
}

void VoicePool::catchUpAll(Frames now) noexcept {
    for (Voice* voice : active_) catchUp(*voice, now);
}

void VoicePool::catchUpBuses(Frames now) noexcept {
    catchUpAll(now);
    if (!silent_) buses_.mixUntil(now);
}

Voice& VoicePool::sound(const Voice& voice) noexcept {
    nextEnd_ = std::min(nextEnd_, voice.endFrame());
    ducksAreStale_ = true;
    return take() = voice;
}

void VoicePool::soundInReserve(const Voice& voice) noexcept {
    if (rampingOut_ >= reserve_) return;
    sound(voice);
    ++rampingOut_;
}

void VoicePool::retune(Voice& voice, const Tuning& tuning, Frames now) noexcept {
    if (tuning == voice.tuning()) return;
    catchUp(voice, now);
    ducksAreStale_ = true;
    const Voice before = voice;
    if (!voice.retune(tuning)) crossfadeFrom(before, voice, now);
    nextEnd_ = std::min(nextEnd_, voice.endFrame());
}

void VoicePool::replace(Voice& voice, const Voice& changed, Frames now) noexcept {
    const Voice before = std::exchange(voice, changed);
    if (before.hasSounded() && !before.isPaused()) crossfadeFrom(before, voice, now);
    nextEnd_ = std::min(nextEnd_, voice.endFrame());
}

/// The sound as it was crossfades into the sound as it is.
void VoicePool::crossfadeFrom(const Voice& before, Voice& voice, Frames now) noexcept {
    makeRoomInReserve(now);
    rampOut(take() = before, glideFrames, now);
    voice.glideFromSilence();
}

void VoicePool::keepInstance(const Voice& voice, const PlayInstance& instance) noexcept {
    instances_[fading_.emplace_back(&voice - voices_.data())] = instance;
}

/// The reserve has no second voice to crossfade with, so a change that would be heard as a step is left out.
void VoicePool::retuneFading(Voice& voice, const Tuning& tuning, Frames now) noexcept {
    if (tuning == voice.tuning()) return;
    catchUp(voice, now);
    if (const Voice before = voice; !voice.retune(tuning)) {
        Tuning smooth = before.tuning();
        smooth.level = tuning.level;
        smooth.gain = tuning.gain;
        smooth.lowpassHz = tuning.lowpassHz;
        (voice = before).retune(smooth);
    }
    nextEnd_ = std::min(nextEnd_, voice.endFrame());
}

void VoicePool::moveToReserve(Voice& voice, Frames now) noexcept {
    catchUp(voice, now);
    if (!voice.play) return;
    makeRoomInReserve(now);
    voice.play = nullptr;
    ++rampingOut_;
    ducksAreStale_ = true;
}

void VoicePool::rampOut(Voice& voice, Frames frames, Frames now, Frames keptFrames) noexcept {
    if (voice.isPaused()) return cut(voice, now);
    moveToReserve(voice, now);
    voice.release(frames, keptFrames);
    nextEnd_ = std::min(nextEnd_, voice.endFrame());
}

void VoicePool::cut(Voice& voice, Frames now) noexcept {
    free(voice, now);
    std::erase(active_, &voice);
}

void VoicePool::crossOutInReserve(Voice& voice, Frames frames, Frames now) noexcept {
    if (voice.isPaused()) return cut(voice, now);
    moveToReserve(voice, now);
    addFades(voice, {.crossOut = {now, frames}}, now);
}

void VoicePool::addFades(Voice& voice, const Envelope::Outer& fades, Frames now) noexcept {
    catchUp(voice, now);
    voice.addFades(fades);
    nextEnd_ = std::min(nextEnd_, voice.endFrame());
}

void VoicePool::pause(Voice& voice, Frames now) noexcept {
    catchUp(voice, now);
    if (voice.hasSounded()) {
        makeRoomInReserve(now);
        rampOut(take() = voice, rampFrames, now);
    }
    voice.pause();
}

void VoicePool::resume(Voice& voice, Frames now) noexcept {
    voice.resume(now);
    nextEnd_ = std::min(nextEnd_, voice.endFrame());
}

void VoicePool::makeRoomInReserve(Frames now) noexcept {
    if (rampingOut_ < reserve_) return;
    const auto quietestRamp = std::ranges::min_element(active_, {}, [&](const Voice* voice) {
        return voice->play ? std::numeric_limits<double>::infinity() : voice->levelAt(now);
    });
    free(**quietestRamp, now);
    active_.erase(quietestRamp);
}

void VoicePool::hastenRamps(const StopPlays& stop, Frames now) noexcept {
    if (rampingOut_ == 0) return;
    for (Voice* voice : active_)
        if (!voice->play && stop.filter.holds(voice->marks))
            rampOut(*voice, stopFrames(stop.fade, voice->tuning().stopFadeFrames), now);
}

void VoicePool::freeEnded(Frames now, std::vector<PlayState*>& plays) noexcept {
    nextEnd_ = never;
    std::size_t kept = 0;
    for (Voice* voice : active_) {
        if (voice->endFrame() <= now && voice->hasTail() && (!voice->play || rampingOut_ < reserve_)) {
            if (voice->play) plays.push_back(voice->play);
            moveToReserve(*voice, now);
            voice->ringOut();
        }
        if (const Frames end = voice->endFrame(); end > now) {
            nextEnd_ = std::min(nextEnd_, end);
            active_[kept++] = voice;
            continue;
        }
        if (voice->play) plays.push_back(voice->play);
        free(*voice, now);
    }
    active_.resize(kept);
}

void VoicePool::findLostStreams(Frames now, std::vector<PlayState*>& plays) noexcept {
    if (silent_) return;
    for (Voice* voice : active_) {
        ducksAreStale_ = voice->takeFeedChange() || ducksAreStale_;
        if (!voice->losesStream()) continue;
        if (voice->play)
            plays.push_back(voice->play);
        else
            rampOut(*voice, rampFrames, now);
    }
}

void VoicePool::finishQuantum(Frames end, StereoFrame* out) noexcept {
    if (silent_) return;
    for (Voice* voice : active_) {
        catchUp(*voice, end);
        voice->prefetch(); // Mixing is bound by memory, which has until the next quantum to answer.
    }
    buses_.finishQuantum(end, out);
}

void VoicePool::describe(EngineStatus& status) noexcept {
    if (silent_) catchUpAll(status.frame);
    status.rampingOut = static_cast<int>(rampingOut_);
    status.lastEndFrame = lastEnd_;
    status.lateStreamFrames = lateStreamFrames_;
    status.buses.clear();
    if (plan_) buses_.takeLevels(*plan_, status.frame, status.buses);
}

void VoicePool::apply(const UpdateBus& update, Frames now) noexcept {
    catchUpBuses(now);
    update.bus->setFader(update.gainDb, update.mute, update.fadeFrames, now);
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
        const Shaping shaping = shapingOfBus(route.curves, now);
        if (shaping == bus.shaping && !bus.isFading()) continue;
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
        if (!voice->play || voice->isPaused() || voice->isDry() || !tuning.bus->feeds(*duck.cause) ||
            tuning.bus->feeds(ducked))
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
