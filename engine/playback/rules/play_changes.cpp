#include "engine/playback/rules/play_changes.h"

#include "engine/playback/rules/director.h"
#include "engine/playback/rules/late_start.h"

namespace cuestack::playback {

PlayChanges::PlayChanges(Director& director, const VoiceLimits& limits) : director_(director) {
    chosen_.reserve(limits.logical);
}

void PlayChanges::noteMovement(Frames until) noexcept {
    if (until > director_.now()) movingUntil_ = std::max(movingUntil_, until);
}

void PlayChanges::apply(const UpdatePlay& update) noexcept {
    const Filter filter{.play = update.play};
    Reason refusal = Reason::PlayOver;
    const auto change = [&](PlayInstance& instance, std::optional<Frames> pausedAt = {}) {
        if (!filter.holds(instance.request().marks)) return false;
        if (refusal == Reason::PlayOver) refusal = Reason::None;
        if (!instance.change(update, director_.now(), pausedAt)) refusal = Reason::TooManyParameters;
        noteMovement(instance.settledAt());
        return true;
    };
    director_.plays.forEach(filter, [&](PlayState& play) {
        if (change(play.instance, play.course.pausedAt)) director_.voices.retune(play);
    });
    director_.mixer.changeFading(director_.world, change);
    if (update.paused && refusal == Reason::None) followPause(filter);
    if (update.paused.value_or(false)) director_.mixer.hastenRamps({filter, 0}, director_.now());
    if (update.fromMs && refusal == Reason::None) {
        PlayState* play = director_.plays.find(update.play);
        if (!play || !seek(*play, director_)) refusal = Reason::CannotSeek;
    }
    if (refusal != Reason::None)
        director_.report({.frame = director_.now(), .event = Event::Ignored, .reason = refusal, .target = update.play});
}

void PlayChanges::restate(const AddPlay& request) noexcept {
    forEachOfRank(director_.plays.byEmitter(), request.marks.emitter, [&](PlayState& play) {
        const int priorityBefore = play.request().priority;
        play.instance.restate(request, director_.now());
        noteMovement(play.instance.settledAt());
        director_.plays.refile(play);
        if (play.request().priority != priorityBefore) {
            director_.voices.followPriority(play);
            director_.stacks.followPriority(play);
        }
        director_.voices.retune(play);
    });
}

void PlayChanges::silence(Tag emitter, Reason reason) noexcept {
    forEachOfRank(director_.plays.byEmitter(), emitter, [&](PlayState& play) {
        play.course.silencedFor = reason;
        if (reason != Reason::None && play.voice)
            director_.voices.loseVoice(play, reason, 0);
        else if (reason != Reason::None && play.isIn(Phase::AwaitsVoice))
            director_.close(play, Event::Drop, reason);
        else if (play.isIn(Phase::Virtual))
            director_.schedule(play);
    });
}

void PlayChanges::apply(const UpdateBus& update) noexcept {
    director_.mixer.apply(update, director_.now());
    noteMovement(update.bus->fader.end());
}

void PlayChanges::apply(const ScaleTime& change) noexcept {
    const Frames now = director_.now();
    for (const Route& route : director_.mixer.routes()) {
        BusState& bus = *route.bus;
        // A game may state a fade again every frame.
        if (!bus.feeds(*change.bus) || (bus.wantedTimeScale == change.scale && change.fadeFrames > 0)) continue;
        bus.timeTween = {bus.timeTween.at(now, bus.wantedTimeScale), now, change.fadeFrames};
        bus.wantedTimeScale = change.scale;
    }
    noteMovement(now + change.fadeFrames);
    followTimeScales();
}

void PlayChanges::followTimeScales() noexcept {
    const auto scaleOf = [now = director_.now()](const BusState& bus) {
        return bus.timeTween.at(now, bus.wantedTimeScale);
    };
    const auto hasChanged = [&](const Route& route) { return scaleOf(*route.bus) != route.bus->timeScale; };
    if (std::ranges::none_of(director_.mixer.routes(), hasChanged)) return;
    for (const auto& [key, play] : director_.plays.all()) {
        const BusState* bus = play->instance.bus();
        if (!bus) continue;
        const auto stretch = [&, clock = director_.clockOf(*play),
                              factor = bus->timeScale / scaleOf(*bus)](Frames due) {
            return due <= clock ? due
                                : clock + std::max<Frames>(std::llround(static_cast<double>(due - clock) * factor), 1);
        };
        PlayState::Course& course = play->course;
        if (play->isIn(Phase::Leading) && play->instance.cue().mode == ClipMode::Scatter)
            play->lead.turnAt = stretch(play->lead.turnAt);
        if (!play->isIn(Phase::Delayed) && !play->isIn(Phase::Held)) continue;
        const Frames dueBefore = std::exchange(course.dueAt, stretch(course.dueAt));
        if (course.dueAt == dueBefore) continue;
        course.expiresAt = laterBy(course.expiresAt, course.dueAt - dueBefore);
        director_.schedule(*play);
    }
    for (const Route& route : director_.mixer.routes()) {
        route.bus->timeScale = scaleOf(*route.bus);
        route.bus->timeScaleSt = 12 * std::log2(route.bus->timeScale);
    }
    ++timeRevision_;
    ++director_.world.revision;
    mustFollowAll_ = true;
}

bool PlayChanges::isAskedToPause(const PlayState& play) noexcept {
    // One that is missing has no bus.
    const BusState* bus = play.instance.bus();
    return bus && (play.request().isPaused || (bus->isPaused && !play.request().isPreview));
}

void PlayChanges::followPause(const Filter& filter) noexcept {
    director_.plays.forEach(filter, [&](PlayState& play) {
        if (play.isIn(Phase::AwaitsParent)) return;
        const bool isAsked = isAskedToPause(play);
        if (!isAsked || !director_.stops.endFadeAround(play)) setPaused(play, isAsked);
    });
}

void PlayChanges::apply(const PauseBus& pause) noexcept {
    director_.mixer.apply(pause, director_.now());
    director_.plays.forEach({}, [&](PlayState& play) {
        // A held note that is missing has no bus.
        if (play.isIn(Phase::AwaitsParent) || !play.instance.bus()) return;
        if (play.instance.bus()->isPaused && director_.stops.endFadeAround(play)) return;
        // By the bus's own state, in case the play was moved off a paused bus.
        if (play.instance.bus()->isPaused == pause.paused) setPaused(play, pause.paused || play.request().isPaused);
    });
}

void PlayChanges::setPaused(PlayState& play, bool paused) noexcept {
    PlayState::Course& course = play.course;
    const Frames now = director_.now();
    if (paused == course.pausedAt.has_value()) return;
    const bool isLogged = play.timekeeper() || (play.isIn(Phase::Leading) && !play.instance.spec().isOnlyLayers);
    if (isLogged) director_.report(play.instance, paused ? Event::Pause : Event::Resume);
    pausedPlays_ += paused ? 1 : -1;
    if (paused) {
        course.pausedAt = now;
        if (play.voice) director_.mixer.pause(*play.voice, now);
        if (play.isIn(Phase::Virtual)) {
            play.playhead.skipUntil(now);
            play.playhead.pause();
        }
    } else {
        const Frames pausedFrames = now - *std::exchange(course.pausedAt, std::nullopt);
        for (Frames* frame : {&course.dueAt, &course.expiresAt, &play.lead.startedAt, &play.lead.turnAt,
                              &play.lead.crossedInAt, &play.lead.placedAt})
            *frame = laterBy(*frame, pausedFrames);
        course.fades.postpone(pausedFrames);
        play.instance.postpone(pausedFrames);
        noteMovement(play.instance.settledAt());
        // Its envelopes, LFOs and fades were read meanwhile as if its time ran on.
        if (play.instance.followsTime()) director_.voices.retune(play);
        if (play.voice) director_.mixer.resume(*play.voice, now);
        if (play.isIn(Phase::Virtual)) play.playhead.resume(now);
        if (play.stack()) director_.stacks.markDirty(*play.stack());
        director_.parts.markDirty(play);
        director_.tree.noteEnd(play);
    }
    // A delay that is over is served on this frame, once and in its turn.
    if (play.isIn(Phase::Delayed)) play.inLine.leave();
    director_.schedule(play);
    if (play.isIn(Phase::Delayed) && !paused && course.dueAt <= now) director_.wake(play);
}

void PlayChanges::apply(const UpdateListener& update) noexcept {
    Listener& listener = director_.world.listener;
    listener = {update.position.value_or(listener.position), update.right.value_or(listener.right)};
    ++director_.world.revision;
}

void PlayChanges::apply(const UpdateParameter& update) noexcept {
    ParameterState& parameter = *update.parameter;
    const Frames now = director_.now();
    const double value = update.value.value_or(parameter.value);
    // A value that comes with an edit is there at once.
    const Frames fade = update.fade.value_or(ParameterState::atOwnRates);
    if (update.rules || value != parameter.value || fade != parameter.fade)
        parameter = {update.rules.value_or(parameter.rules),
                     value,
                     update.rules && update.value ? value : parameter.at(now),
                     now,
                     update.rules ? update.labelPlaces : parameter.labelPlaces,
                     fade};
    noteMovement(parameter.settledAt());
    hasModulators_ = hasModulators_ || parameter.rules.isModulator();
    ++director_.world.revision;
}

void PlayChanges::apply(const UpdateCue& update) noexcept {
    update.cue->latest = update.spec;
    ++director_.world.revision;
    mustFollowAll_ = true;
}

void PlayChanges::apply(const RouteBuses& tree) noexcept {
    director_.mixer.apply(tree, director_.now());
    ++director_.world.revision;
    mustFollowAll_ = true;
}

/// A waiting play follows when its turn comes, and a virtual one need follow only what changes its speed.
void PlayChanges::follow(bool beginsQuantum) noexcept {
    World& world = director_.world;
    const bool followsTime = beginsQuantum && (hasModulators_ || movingUntil_ >= 0);
    if (beginsQuantum && movingUntil_ >= 0) {
        followTimeScales();
        // Emitters and limits judge by levels too, and need them less often than the ear does.
        constexpr Frames judgedEveryFrames = 16 * quantumFrames;
        if (world.now >= movingUntil_ || world.now % judgedEveryFrames == 0) ++world.revision;
        if (world.now >= movingUntil_) movingUntil_ = -1;
    }
    const bool hasChanged = std::exchange(followedRevision_, world.revision) != world.revision;
    if (!hasChanged && !followsTime) return;

    const bool busPitchChanged = director_.mixer.reshapeBuses(world.now);
    const bool followsAll = std::exchange(mustFollowAll_, false) || busPitchChanged;
    const auto isReached = [&](const PlayInstance& instance) {
        return followsAll || (hasChanged ? instance.followsWorld() : instance.followsTime());
    };
    chosen_.clear();
    for (const Voice* voice : director_.mixer.active())
        if (voice->play && isReached(voice->play->instance)) chosen_.push_back(voice->play);
    for (const auto& [key, play] : followsAll ? director_.plays.all() : followers_)
        if ((play->isIn(Phase::Virtual) || play->isIn(Phase::Leading)) && isReached(play->instance))
            chosen_.push_back(play);
    for (PlayState* play : chosen_) {
        if (followsAll) director_.streams.watch(*play);
        play->instance.followCue();
        director_.voices.retune(*play);
    }
    director_.mixer.changeFading(world, isReached);
}

} // namespace cuestack::playback
