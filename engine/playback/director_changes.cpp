#include "engine/playback/director.h"

namespace cuestack::playback {

void Director::apply(const StopPlays& stop) noexcept {
    const Filter& filter = stop.filter;
    if (filter.scope && filter == Filter{.scope = filter.scope}) gate_.forgetIdentities(*filter.scope);
    endPlaylists(filter);
    voices_.hastenRamps(stop, now_);
    roster_.forEach(filter, [&](PlayState& play) {
        const std::uint64_t number = play.marks().number;
        const std::uint64_t lastDescendant = play.request().lastDescendant();
        stopPlay(play, stop);
        roster_.forEachLayer(number, lastDescendant, [&](PlayState& layer) { stopPlay(layer, stop); });
    });
}

void Director::stopPlay(PlayState& play, const StopPlays& stop) noexcept {
    if (play.voice) {
        const Frames frames = stopFrames(stop.fade, play.voice->tuning().fadeOutFrames);
        if (frames > rampFrames) voices_.keepTake(*play.voice, play.take);
        voices_.rampOut(*play.voice, frames, now_);
    }
    close(play, Event::Stop, stop.reason);
}

void Director::apply(const UpdatePlay& update) noexcept {
    const Filter filter{.play = update.play};
    Reason refusal = Reason::PlayOver;
    const auto change = [&](Take& take) {
        if (!filter.holds(take.request().marks)) return false;
        if (refusal == Reason::PlayOver) refusal = Reason::None;
        if (!take.change(update)) refusal = Reason::TooManyParameters;
        return true;
    };
    roster_.forEach(filter, [&](PlayState& play) {
        if (change(play.take)) retune(play);
    });
    voices_.changeFading(scene_.listener, now_, change);
    if (refusal != Reason::None)
        reports_.take({.frame = now_, .event = Event::Ignored, .reason = refusal, .target = update.play});
}

bool Director::holdsPlayOf(Tag emitter) const noexcept {
    const auto first = roster_.byEmitter().lower_bound({emitter, 0});
    return first != roster_.byEmitter().end() && first->first.first == emitter;
}

void Director::restate(const AddPlay& request) noexcept {
    forEachOfRank(roster_.byEmitter(), request.marks.emitter, [&](PlayState& play) {
        const int priorityBefore = play.request().priority;
        play.take.restate(request);
        roster_.refile(play);
        if (play.request().priority != priorityBefore) followPriority(play);
        retune(play);
    });
}

void Director::followPriority(PlayState& play) noexcept {
    if (play.isIn(Phase::Sounding)) play.inLine.join(voiced_, play.byWeakness());
    if (play.isIn(Phase::Virtual) || play.isIn(Phase::AwaitsVoice)) schedule(play);
    if (!play.isIn(Phase::AwaitsTurn)) return;
    play.inLine.join(play.stack()->waiting, play.byImportance());
    stir(*play.stack());
}

void Director::hush(Tag emitter, Reason reason) noexcept {
    forEachOfRank(roster_.byEmitter(), emitter, [&](PlayState& play) {
        play.course.hush = reason;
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
    roster_.forEach({}, [&](PlayState& play) {
        // A held note that is missing has no bus.
        if (play.isIn(Phase::AwaitsParent) || !play.take.bus()) return;
        // By the bus's own state, in case the play was moved off a paused bus.
        const bool paused = play.take.bus()->isPaused;
        if (paused == pause.paused && paused != play.course.pausedAt.has_value()) setPaused(play, paused);
    });
}

void Director::setPaused(PlayState& play, bool paused) noexcept {
    PlayState::Course& course = play.course;
    if (play.voice || play.isIn(Phase::Virtual)) report(play.take, paused ? Event::Pause : Event::Resume);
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
        if (play.stack()) stir(*play.stack());
    }
    // A delay that is over is served on this frame, once and in its turn.
    if (play.isIn(Phase::Delayed)) play.inLine.leave();
    schedule(play);
    if (play.isIn(Phase::Delayed) && !paused && course.dueAt <= now_) wake(play);
}

void Director::apply(const UpdateListener& update) noexcept {
    Listener& listener = scene_.listener;
    listener = {update.position.value_or(listener.position), update.right.value_or(listener.right)};
    ++scene_.revision;
}

void Director::apply(const UpdateParameter& update) noexcept {
    ParameterState& parameter = *update.parameter;
    parameter = {update.rules.value_or(parameter.rules), update.value.value_or(parameter.value)};
    ++scene_.revision;
}

void Director::apply(const UpdateCue& update) noexcept {
    update.cue->latest = update.spec;
    ++scene_.revision;
    mustFollowAll_ = true;
}

void Director::apply(const RouteBuses& tree) noexcept {
    voices_.apply(tree, now_);
    ++scene_.revision;
    mustFollowAll_ = true;
}

/// Once a frame, however many commands changed the scene. A waiting play follows when its turn comes, and a virtual
/// one need follow only what changes its speed.
void Director::followChanges() noexcept {
    if (std::exchange(followedRevision_, scene_.revision) == scene_.revision) return;
    const bool busPitchChanged = voices_.reshapeBuses(now_);
    const bool followsAll = std::exchange(mustFollowAll_, false) || busPitchChanged;
    chosen_.clear();
    for (const Voice* voice : voices_.active())
        if (voice->play && (followsAll || voice->play->take.followsScene())) chosen_.push_back(voice->play);
    for (const auto& [key, play] : followsAll ? roster_.all() : bent_)
        if (play->isIn(Phase::Virtual)) chosen_.push_back(play);
    for (PlayState* play : chosen_) {
        if (followsAll) watchForReload(*play);
        play->take.followCue();
        retune(*play);
    }
    voices_.changeFading(scene_.listener, now_, [&](const Take& take) { return followsAll || take.followsScene(); });
}

} // namespace cuestack::playback
