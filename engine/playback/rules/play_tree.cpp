#include "engine/playback/rules/play_tree.h"

#include "engine/playback/rules/director.h"
#include "engine/playback/rules/late_start.h"

namespace cuestack::playback {

PlayInstance PlayTree::instanceBelow(AddPlay&& request, const PlayInstance& above) const noexcept {
    request.marks.isProbed = request.marks.isProbed || director_.mixer.probes(request.spec->id);
    return {std::move(request), above};
}

void PlayTree::enrolBelow(const PlayInstance& above, PlayState* parent, std::uint64_t& number,
                          Reason silencedFor) noexcept {
    above.request().forEachFixed(number, [&](AddPlay&& request) {
        PlayInstance instance = instanceBelow(std::move(request), above);
        if (director_.plays.isFull()) {
            director_.report(instance, Event::Drop, Reason::LogicalFull);
            return refuseBelow(instance, number, Event::Drop);
        }
        PlayState& play = director_.plays.enrol(std::move(instance), parent);
        play.course.silencedFor = silencedFor;
        play.course.holdsParent = play.request().role != Role::Layer;
        enrolBelow(play.instance, &play, number, silencedFor);
        if (!parent) releaseFixed(play, above.request().crossInFrames);
    });
}

void PlayTree::refuseBelow(const PlayInstance& above, std::uint64_t& number, Event ending) noexcept {
    above.request().forEachFixed(number, [&](AddPlay&& request) {
        const PlayInstance instance(std::move(request));
        director_.report(instance, ending, ending == Event::Stop ? Reason::Requested : Reason::Parent);
        refuseBelow(instance, number, ending);
    });
}

void PlayTree::enrolFixed(PlayState& play) noexcept {
    std::uint64_t number = play.marks().number;
    enrolBelow(play.instance, &play, number, play.course.silencedFor);
}

void PlayTree::enrolAgain(PlayState& play) noexcept {
    std::uint64_t number = director_.takeOwnNumbers(play.request());
    enrolBelow(play.instance, &play, number, play.course.silencedFor);
}

void PlayTree::enrolOrphans(const PlayInstance& missing, Reason silencedFor) noexcept {
    std::uint64_t number = missing.request().marks.number;
    enrolBelow(missing, nullptr, number, silencedFor);
}

void PlayTree::refuseFixed(const PlayInstance& refused, Event ending) noexcept {
    std::uint64_t number = refused.request().marks.number;
    refuseBelow(refused, number, ending);
}

PlayState* PlayTree::foresee(PlayState& parent, const BoundSpec& bound, Role role) noexcept {
    AddPlay request = parent.request().below(bound, role, director_.nextOwnNumber());
    director_.takeOwnNumbers(request);
    PlayInstance instance = instanceBelow(std::move(request), parent.instance);
    if (director_.plays.isFull()) {
        director_.report(instance, Event::Drop, Reason::LogicalFull);
        return nullptr;
    }
    PlayState& play = director_.plays.enrol(std::move(instance), &parent);
    play.course.silencedFor = parent.course.silencedFor;
    play.course.isForeseen = play.course.holdsParent = true;
    enrolFixed(play);
    return &play;
}

void PlayTree::growOwn(PlayState& play) noexcept {
    const CueSpec& spec = play.instance.spec();
    if (!play.instance.hasClip()) director_.parts.chooseFirst(play);
    if (!std::exchange(play.course.isGrown, true) && !spec.tail.empty() && !play.request().clip)
        foresee(play, spec.tail.front(), Role::Tail);
}

bool PlayTree::grow(PlayState& play) noexcept {
    if (play.course.isUnderWay) return true;
    growOwn(play);
    if (!play.firstChild) return true;
    bool isPlaced = placeLateStart(play, director_);
    play.forEachChild([&](PlayState& child) { isPlaced = grow(child) && isPlaced; });
    if (isPlaced) director_.parts.foreseeUnderFade(play);
    return isPlaced;
}

bool PlayTree::fetch(PlayState& play) noexcept {
    PlayInstance& instance = play.instance;
    bool isReady = play.course.isUnderWay || !instance.hasClip() || instance.fetch(director_.waitsForMedia);
    play.forEachChild([&](PlayState& child) { isReady = fetch(child) && isReady; });
    return isReady;
}

bool PlayTree::prefetch(PlayState& play) noexcept {
    const bool isPlaced = grow(play);
    return director_.waitsForMedia || (fetch(play) && isPlaced);
}

void PlayTree::noteStart(PlayState& play) noexcept {
    if (!play.firstChild && !play.parent) return;
    play.forEachChild([&](PlayState& child) {
        if (child.course.isForeseen || !child.isIn(Phase::AwaitsParent) || child.inLine.isTaken()) return;
        // They keep time with it, heard or not. A phrase's notes wait out an outage one by one.
        child.course.ignoresOutage = child.request().role != Role::Note;
        child.request().isPart() ? releasePart(child) : releaseFixed(child, play.course.crossInFrames);
    });
    if (play.request().role != Role::Whole)
        if (const PlayState* root = director_.plays.find(play.marks().root); root && root->request().track)
            root->stack()->roundHasSounded = true;
    noteEnd(play);
}

void PlayTree::releaseFixed(PlayState& child, Frames crossInFrames) noexcept {
    child.course.crossInFrames = crossInFrames;
    if (!child.isIn(Phase::AwaitsParent) || child.request().followsSibling) return;
    if (child.request().role == Role::Layer) PlayStops::joinFadeAround(child);
    director_.release(child, child.request().holdFrames);
}

void PlayTree::releasePart(PlayState& part, Frames holdFrames) noexcept {
    PlayState& parent = *part.parent;
    part.instance.times() = parent.instance.times();
    part.course.ignoresOutage = true;
    if (part.request().role == Role::Part) {
        part.course.fades = parent.course.fades;
        if (parent.instance.isFinishing()) part.instance.finishPass();
    }
    director_.release(part, holdFrames);
}

void PlayTree::discard(PlayState& play) noexcept {
    PlayPool::strike(play);
    play.forEachChild([this](PlayState& child) { discard(child); });
    director_.plays.free(play);
}

void PlayTree::remove(PlayState& play) noexcept {
    PlayState* parent = play.parent;
    const bool heldIt = play.course.holdsParent;
    director_.changes.forget(play);
    director_.plays.free(play);
    if (parent && heldIt && parent->isIn(Phase::Leading) && !parent->course.isBusy) director_.parts.moveOn(*parent);
}

Frames PlayTree::endOfActive(const PlayState& play, Frames from) noexcept {
    Frames end = from;
    play.forEachChild([&](PlayState& child) {
        if (child.isActive()) end = std::max(end, endOf(child, from));
    });
    return end;
}

Frames PlayTree::endOf(PlayState& play, Frames from) noexcept {
    if (const Voice* voice = play.timekeeper()) return voice->endFrame();
    if (play.course.pausedAt) return never;
    if (play.course.isUnderWay) return std::min(director_.parts.endOf(play, director_.now()), play.course.fades.end());

    PlayInstance& instance = play.instance;
    const bool takesItsTurn =
        play.request().followsSibling || (play.stack() && play.isIn(Phase::AwaitsParent) && !play.request().async);
    if (takesItsTurn || play.isIn(Phase::AwaitsVoice) || play.isIn(Phase::AwaitsOutput)) return never;
    if (instance.fault() != Reason::None || instance.losesChance()) return from;
    if (play.isIn(Phase::Delayed) || play.isIn(Phase::Held)) from = play.course.dueAt;
    if (!play.isIn(Phase::Delayed) && !play.isIn(Phase::Loading)) from += instance.delayFrames();
    if (!instance.hasClip()) return director_.parts.endOf(play, from);
    if (!instance.fetch(director_.waitsForMedia)) return never;
    if (instance.fault() != Reason::None) return from;
    Voice trial;
    instance.startIn(trial, instance.tuning(director_.world), from);
    return trial.endFrame();
}

void PlayTree::noteEnd(PlayState& play) noexcept {
    for (PlayState* above = &play; above; above = above->course.holdsParent ? above->parent : nullptr) {
        if (above->stack() && above->stack()->holder == above) director_.stacks.markDirty(*above->stack());
        if (above != &play && PartSequencer::watchesEnd(*above)) director_.parts.markDirty(*above);
    }
}

void PlayTree::addFades(PlayState& play, Envelope::Outer fades) noexcept {
    // One that overtakes another falls from where that has got.
    if (const Envelope::Fade& before = play.course.fades.fadeOut; fades.fadeOut.end() < before.end()) {
        const Frames now = director_.now();
        if (before.start < now && before.shareAt(now) > fades.fadeOut.shareAt(now))
            fades.fadeOut = Envelope::Fade::through(now, 1 - before.shareAt(now), fades.fadeOut.end());
    }
    play.course.fades.add(fades);
    if (play.voice) {
        director_.mixer.addFades(*play.voice, fades, director_.now());
    } else if (play.isIn(Phase::Virtual)) {
        play.playhead.addFades(fades);
        director_.schedule(play);
    }
    play.forEachChild([&](PlayState& child) {
        if (child.request().role == Role::Part && !child.course.isForeseen) addFades(child, fades);
    });
}

void PlayTree::crossOut(PlayState& play, Frames frames) noexcept {
    const Envelope::Fade fade{director_.now(), frames};
    // There is room for one crossfade, so within another it leaves by a straight fade.
    addFades(play, play.course.fades.crossOut.start == never ? Envelope::Outer{.crossOut = fade}
                                                             : Envelope::Outer{.fadeOut = fade});
    crossOutLayers(play, play.stack(), frames);
}

/// A layer that has not begun would outlast the fade, so it is dropped, unless it is queued to follow in that stack.
void PlayTree::crossOutLayers(PlayState& play, const StackState* stack, Frames frames) noexcept {
    play.forEachChild([&](PlayState& child) {
        const bool isPart = child.request().isPart();
        if (child.course.isForeseen) return;
        if (!isPart && child.course.isUnderWay) addFades(child, {.crossOut = {director_.now(), frames}});
        if (isPart || child.course.isUnderWay || child.isIn(Phase::AwaitsParent) || (stack && child.stack() == stack))
            crossOutLayers(child, stack, frames);
        else
            director_.close(child, Event::Drop, Reason::Parent);
    });
}

} // namespace cuestack::playback
