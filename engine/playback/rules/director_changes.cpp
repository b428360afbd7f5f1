#include "engine/playback/rules/director.h"

namespace cuestack::playback {

void Director::apply(const StopPlays& stop) noexcept {
    const Filter& filter = stop.filter;
    if (filter.scope && filter == Filter{.scope = filter.scope}) admission_.forgetIdentities(*filter.scope);
    endPlaylists(filter);
    voices_.hastenRamps(stop, now_);
    plays_.forEach(filter, [&](PlayState& play) {
        const std::uint64_t number = play.marks().number;
        const std::uint64_t lastDescendant = play.request().lastDescendant();
        stopPlay(play, stop);
        plays_.forEachLayer(number, lastDescendant, [&](PlayState& layer) { stopPlay(layer, stop); });
    });
}

void Director::stopPlay(PlayState& play, const StopPlays& stop) noexcept {
    if (play.voice) {
        const Frames frames = stopFrames(stop.fade, play.voice->tuning().fadeOutFrames);
        if (frames > rampFrames) voices_.keepInstance(*play.voice, play.instance);
        voices_.rampOut(*play.voice, frames, now_);
    }
    close(play, Event::Stop, stop.reason);
}

void Director::apply(const UpdatePlay& update) noexcept {
    const Filter filter{.play = update.play};
    Reason refusal = Reason::PlayOver;
    const auto change = [&](PlayInstance& instance) {
        if (!filter.holds(instance.request().marks)) return false;
        if (refusal == Reason::PlayOver) refusal = Reason::None;
        if (!instance.change(update)) refusal = Reason::TooManyParameters;
        return true;
    };
    plays_.forEach(filter, [&](PlayState& play) {
        if (change(play.instance)) retune(play);
    });
    voices_.changeFading(listenerState_.listener, now_, change);
    if (refusal != Reason::None)
        reports_.take({.frame = now_, .event = Event::Ignored, .reason = refusal, .target = update.play});
}

bool Director::holdsPlayOf(Tag emitter) const noexcept {
    const auto first = plays_.byEmitter().lower_bound({emitter, 0});
    return first != plays_.byEmitter().end() && first->first.first == emitter;
}

void Director::restate(const AddPlay& request) noexcept {
    forEachOfRank(plays_.byEmitter(), request.marks.emitter, [&](PlayState& play) {
        const int priorityBefore = play.request().priority;
        play.instance.restate(request);
        plays_.refile(play);
        if (play.request().priority != priorityBefore) followPriority(play);
        retune(play);
    });
}

void Director::followPriority(PlayState& play) noexcept {
    if (play.isIn(Phase::Sounding)) play.inLine.join(voiced_, play.byWeakness());
    if (play.isIn(Phase::Virtual) || play.isIn(Phase::AwaitsVoice)) schedule(play);
    if (!play.isIn(Phase::AwaitsTurn)) return;
    play.inLine.join(play.stack()->waiting, play.byImportance());
    markDirty(*play.stack());
}

void Director::silence(Tag emitter, Reason reason) noexcept {
    forEachOfRank(plays_.byEmitter(), emitter, [&](PlayState& play) {
        play.course.silencedFor = reason;
        if (reason != Reason::None && play.voice)
            loseVoice(play, reason, 0);
        else if (reason != Reason::None && play.isIn(Phase::AwaitsVoice))
            close(play, Event::Drop, reason);
        else if (play.isIn(Phase::Virtual))
            schedule(play);
    });
}

void Director::apply(const PauseBus& pause) noexcept {
    voices_.apply(pause, now_);
    plays_.forEach({}, [&](PlayState& play) {
        // A held note that is missing has no bus.
        if (play.isIn(Phase::AwaitsParent) || !play.instance.bus()) return;
        // By the bus's own state, in case the play was moved off a paused bus.
        const bool paused = play.instance.bus()->isPaused;
        if (paused == pause.paused && paused != play.course.pausedAt.has_value()) setPaused(play, paused);
    });
}

void Director::setPaused(PlayState& play, bool paused) noexcept {
    PlayState::Course& course = play.course;
    if (play.voice || play.isIn(Phase::Virtual)) report(play.instance, paused ? Event::Pause : Event::Resume);
    pausedPlays_ += paused ? 1 : -1;
    if (paused) {
        course.pausedAt = now_;
        if (play.voice) voices_.pause(*play.voice, now_);
        if (play.isIn(Phase::Virtual)) {
            play.playhead.skipUntil(now_);
            play.playhead.pause();
        }
    } else {
        const Frames pausedFrames = now_ - *std::exchange(course.pausedAt, std::nullopt);
        course.dueAt += pausedFrames;
        course.expiresAt = laterBy(course.expiresAt, pausedFrames);
        if (play.voice) voices_.resume(*play.voice, now_);
        if (play.isIn(Phase::Virtual)) play.playhead.resume(now_);
        if (play.stack()) markDirty(*play.stack());
    }
    // A delay that is over is served on this frame, once and in its turn.
    if (play.isIn(Phase::Delayed)) play.inLine.leave();
    schedule(play);
    if (play.isIn(Phase::Delayed) && !paused && course.dueAt <= now_) wake(play);
}

void Director::apply(const UpdateListener& update) noexcept {
    Listener& listener = listenerState_.listener;
    listener = {update.position.value_or(listener.position), update.right.value_or(listener.right)};
    ++listenerState_.revision;
}

void Director::apply(const UpdateParameter& update) noexcept {
    ParameterState& parameter = *update.parameter;
    parameter = {update.rules.value_or(parameter.rules), update.value.value_or(parameter.value)};
    ++listenerState_.revision;
}

void Director::apply(const UpdateCue& update) noexcept {
    update.cue->latest = update.spec;
    ++listenerState_.revision;
    mustFollowAll_ = true;
}

void Director::apply(const RouteBuses& tree) noexcept {
    voices_.apply(tree, now_);
    ++listenerState_.revision;
    mustFollowAll_ = true;
}

/// Once a frame, however many commands changed the scenario. A waiting play follows when its turn comes, and a virtual
/// one need follow only what changes its speed.
void Director::followChanges() noexcept {
    if (std::exchange(followedRevision_, listenerState_.revision) == listenerState_.revision) return;
    const bool busPitchChanged = voices_.reshapeBuses(now_);
    const bool followsAll = std::exchange(mustFollowAll_, false) || busPitchChanged;
    chosen_.clear();
    for (const Voice* voice : voices_.active())
        if (voice->play && (followsAll || voice->play->instance.followsScenario())) chosen_.push_back(voice->play);
    for (const auto& [key, play] : followsAll ? plays_.all() : pitchFollowers_)
        if (play->isIn(Phase::Virtual)) chosen_.push_back(play);
    for (PlayState* play : chosen_) {
        if (followsAll) watchForReload(*play);
        play->instance.followCue();
        retune(*play);
    }
    voices_.changeFading(listenerState_.listener, now_,
                         [&](const PlayInstance& instance) { return followsAll || instance.followsScenario(); });
}

} // namespace cuestack::playback
