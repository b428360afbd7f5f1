#include "engine/playback/rules/play_stops.h"

#include "engine/playback/rules/director.h"

namespace cuestack::playback {
namespace {

bool isGentle(const StopPlays& stop) noexcept {
    return stop.playsTails && (stop.reason == Reason::Requested || stop.reason == Reason::SwitchedOff);
}

/// A command's fade beats the cue's setting.
bool finishesPass(const PlayState& play, const StopPlays& stop) noexcept {
    return play.instance.cue().stopAt == StopAt::LoopEnd && !stop.fade && !play.request().spec->isFeed;
}

bool lingers(const PlayState& play, const StopPlays& stop) noexcept;

bool waitsForParts(const PlayState& play, const StopPlays& stop) noexcept {
    return (isGentle(stop) && finishesPass(play, stop)) ||
           play.findChild([&](const PlayState& child) { return child.isActive() && lingers(child, stop); });
}

/// Whether it stays open after this stop.
bool lingers(const PlayState& play, const StopPlays& stop) noexcept {
    if (!isGentle(stop) || !play.course.isUnderWay || play.course.pausedAt) return false;
    if (play.course.ending == Ending::Fade) return false;
    // A second stop leaves it alone, unless it says how fast to go or nothing else would end it.
    const bool isEndless = play.course.ending == Ending::Tail && play.tail() && play.tail()->instance.spec().mayLoop;
    if (play.course.ending != Ending::None) return !stop.fade && !isEndless;
    return play.tail() || waitsForParts(play, stop);
}

/// Calls `visit(PlayState&)` for its own layers, and for those that its parts have let go.
template <class Visit>
void forEachLayer(const PlayState& play, const Visit& visit) noexcept {
    play.forEachChild([&](PlayState& child) {
        if (child.request().role == Role::Layer) visit(child);
        if (child.request().role == Role::Part && child.course.isUnderWay) forEachLayer(child, visit);
    });
}

/// It falls from as far as the fade-in has got.
Envelope::Fade fadeOfStop(const PlayState& play, const StopPlays& stop, Frames now) noexcept {
    const Frames frames = stopFrames(stop.fade, framesFromMs(play.instance.spec().stopFadeMs));
    return Envelope::Fade::through(now, play.course.fades.fadeIn.shareAt(now), now + frames);
}

/// How the plays below it are logged.
PlayStops::Theft theftBelow(const PlayState::Course& course) noexcept {
    return {course.stopEvent, course.stopEvent == Event::Stop ? course.stopReason : Reason::Parent, course.stoppedBy};
}

} // namespace

void PlayStops::apply(const StopPlays& stop) noexcept {
    const Filter& filter = stop.filter;
    if (filter.scope && filter == Filter{.scope = filter.scope}) director_.admission.forgetIdentities(*filter.scope);
    director_.stacks.endPlaylists(filter);
    director_.mixer.hastenRamps(stop, director_.now());
    beginStop();
    director_.plays.forEach(filter, [&](PlayState& play) {
        const auto isReached = [this](const PlayState& above) {
            return above.course.isForeseen || above.course.lastStop == stops_;
        };
        if (filter.reachesParts && play.liesIn([](const PlayState& above) { return above.course.isForeseen; })) {
            // The play above goes on, and would start it later.
            PlayState& parent = *play.parent;
            director_.tree.discard(play);
            director_.parts.markDirty(parent);
        } else if (!play.liesIn(isReached)) {
            this->stop(play, stop);
        }
    });
}

void PlayStops::stop(PlayState& play, const StopPlays& stop) noexcept {
    if (std::exchange(play.course.lastStop, stops_) == stops_) return;
    if (play.isIn(Phase::Leading) && !play.course.pausedAt && (stop.fade || play.instance.releaseFrames() == 0) &&
        (play.course.ending != Ending::None || !waitsForParts(play, stop)) &&
        playsThrough(play, {.fadeOut = fadeOfStop(play, stop, director_.now())}, {Event::Stop, stop.reason})) {
        forEachLayer(play, [&](PlayState& layer) { this->stop(layer, stop); });
        return play.forEachChild([&](PlayState& child) {
            if (child.request().role != Role::Tail) return;
            if (!isGentle(stop))
                return child.course.isForeseen ? director_.tree.discard(child) : this->stop(child, stop);
            // It plays beside the parts that are still to come, and may outlast them.
            if (std::exchange(child.course.holdsParent, false)) director_.tree.releasePart(child);
        });
    }
    if (lingers(play, stop)) return play.course.ending == Ending::None ? beginEnding(play, stop) : void();
    StopPlays below = stop;
    // What is cut short plays no tail within it either.
    below.playsTails = stop.playsTails && play.course.ending == Ending::None;
    fadeOut(play, stop);
    director_.closeWith(play, director_.reportOf(play.instance, Event::Stop, stop.reason),
                        [&](PlayState& child) { this->stop(child, below); });
}

void PlayStops::fadeOut(PlayState& play, const StopPlays& stop) noexcept {
    if (!play.voice) return;
    const Frames now = director_.now();
    const Frames frames = stopFrames(stop.fade, play.voice->tuning().stopFadeFrames);
    // An envelope's release is heard out, with the fade at its end.
    const Frames releaseFrames = isGentle(stop) && !stop.fade ? play.instance.releaseFrames() : 0;
    if (std::max(frames, releaseFrames) > rampFrames) {
        PlayInstance fading = play.instance;
        fading.times().stop(now);
        director_.mixer.keepInstance(*play.voice, fading);
    }
    const Frames keptFrames = releaseFrames > frames ? now - play.voice->startFrame() + releaseFrames - frames : 0;
    director_.mixer.rampOut(*play.voice, frames, now, keptFrames);
}

void PlayStops::beginEnding(PlayState& play, const StopPlays& stop) noexcept {
    PlayState::Course& course = play.course;
    const bool waits = finishesPass(play, stop);
    // A sequence that goes round plays out its round. One with a part that loops never gets round.
    const bool endsRound =
        waits && play.request().spec->cue.mode == ClipMode::Sequence && PartSequencer::repeats(play) &&
        std::ranges::none_of(play.instance.spec().parts, [](const BoundSpec& part) { return part.spec->mayLoop; });
    course.ending = Ending::Pass;
    course.stopReason = stop.reason;
    director_.report(play.instance, Event::Stopping, waits ? Reason::LoopEnd : Reason::Tail);
    if (waits) play.instance.finishPass();
    if (!endsRound) play.lead.next = SIZE_MAX;

    course.isBusy = true;
    play.forEachChild([&](PlayState& child) {
        const Role role = child.request().role;
        if (role == Role::Tail || (role == Role::Part && endsRound)) return;
        child.course.isForeseen ? director_.tree.discard(child) : this->stop(child, stop);
    });
    course.isBusy = false;

    if (!waits) {
        fadeOut(play, stop);
        beginTail(play);
    } else if (play.isIn(Phase::Leading)) {
        director_.parts.moveOn(play);
    } else {
        director_.voices.retune(play);
    }
}

/// A sequence goes on to its next parts under a fade, or it would break off where its part ends. False when the play
/// must close now.
bool PlayStops::playsThrough(PlayState& play, const Envelope::Outer& fade, const Theft& close) noexcept {
    PlayState::Course& course = play.course;
    const bool isFading = course.ending == Ending::Fade;
    if (isFading && fade.end() >= course.fades.end()) return true;
    const bool crossesTwice = fade.crossOut.start != never && course.fades.crossOut.start != never;
    if ((course.ending != Ending::None && !isFading) || fade.end() <= director_.now() + rampFrames || course.pausedAt ||
        crossesTwice || !PartSequencer::hasPartsToCome(play))
        return false;
    std::tie(course.stopEvent, course.stopReason, course.stoppedBy) = std::tie(close.event, close.reason, close.by);
    if (!isFading) {
        course.ending = Ending::Fade;
        director_.report(play.instance, Event::Stopping);
        director_.vacate(play);
    }
    director_.tree.addFades(play, fade);
    director_.parts.markDirty(play);
    return true;
}

bool PlayStops::endFadeAround(PlayState& play) noexcept {
    if (play.course.ending != Ending::Fade) return play.parent && endFadeAround(*play.parent);
    endFade(play);
    return true;
}

void PlayStops::joinFadeAround(PlayState& layer) noexcept {
    const PlayState* above = layer.parent;
    while (above && above->course.ending != Ending::Fade)
        above = above->request().role == Role::Part ? above->parent : nullptr;
    if (!above) return;
    PlayState::Course& course = layer.course;
    const Theft close = theftBelow(above->course);
    course.ending = Ending::Fade;
    std::tie(course.stopEvent, course.stopReason, course.stoppedBy) = std::tie(close.event, close.reason, close.by);
    course.fades = {.fadeOut = above->course.fades.fadeOut, .crossOut = above->course.fades.crossOut};
}

void PlayStops::endFade(PlayState& play) noexcept {
    const PlayState::Course& course = play.course;
    const Theft below = theftBelow(course);
    if (play.voice) director_.voices.rampOutStolen(play, 0);
    director_.closeWith(play, director_.reportOf(play.instance, course.stopEvent, course.stopReason, course.stoppedBy),
                        [&](PlayState& child) {
                            if (child.request().role == Role::Part) takeDown(child, below);
                        });
}

/// From here it counts toward no limit, like a play that is ramping out.
void PlayStops::beginTail(PlayState& play) noexcept {
    director_.vacate(play);
    PlayState::Course& course = play.course;
    course.ending = Ending::Tail;
    course.phase = Phase::Leading;
    course.dueAt = never;
    play.inLine.leave();
    play.onClock.leave();
    if (PlayState* tail = play.tail()) director_.tree.releasePart(*tail);
    director_.parts.moveOn(play);
}

void PlayStops::end(PlayState& play) noexcept {
    switch (play.course.ending) {
    case Ending::None:
        return director_.close(play, Event::End, play.instance.spec().isOnlyLayers ? Reason::LayersOnly : Reason::None);
    case Ending::Pass:
        if (play.tail()) director_.report(play.instance, Event::Stopping, Reason::Tail);
        return beginTail(play);
    case Ending::Tail: return director_.close(play, Event::Stop, play.course.stopReason);
    case Ending::Fade: endFade(play);
    }
}

void PlayStops::takeDown(PlayState& play, const Theft& theft) noexcept {
    Theft below = theft;
    if (theft.event != Event::Stop) below.reason = Reason::Parent;
    if (theft.crossfadeFrames > 0 &&
        playsThrough(play, {.crossOut = {director_.now(), theft.crossfadeFrames}}, theft)) {
        return forEachLayer(play, [&](PlayState& layer) { takeDown(layer, below); });
    }
    if (play.voice) director_.voices.rampOutStolen(play, theft.crossfadeFrames);
    director_.closeWith(play, director_.reportOf(play.instance, theft.event, theft.reason, theft.by),
                        [&](PlayState& child) { takeDown(child, below); });
}

} // namespace cuestack::playback
