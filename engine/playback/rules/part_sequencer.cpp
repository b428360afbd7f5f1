#include "engine/playback/rules/part_sequencer.h"

#include "engine/playback/rules/director.h"

namespace cuestack::playback {
namespace {

/// After this many rounds running that took no time, each further one waits a second, so that none spins.
constexpr int mostEmptyRounds = 8;

bool hasActive(const PlayState& play) noexcept {
    return play.findChild([](const PlayState& child) { return child.isActive(); }) != nullptr;
}

/// A play keeps the mode that it began in, and one whose cue has lost its parts takes no more.
ClipMode modeOf(const PlayState& play) noexcept {
    const bool chooses = play.course.ending != Ending::Tail && !play.instance.spec().parts.empty() &&
                         !play.request().spec->parts.empty();
    return chooses ? play.request().spec->cue.mode : ClipMode::Together;
}

bool follows(const PlayState& play) noexcept {
    return modeOf(play) == ClipMode::Switch && play.instance.cue().follow && play.course.ending == Ending::None;
}

Frames overlapOf(const Cue& sequence) noexcept {
    return sequence.gapMs > 0 ? 0 : framesFromMs(sequence.crossfadeMs);
}

bool hasPartsLeft(const PlayState& play) noexcept {
    return modeOf(play) == ClipMode::Sequence && play.lead.next < play.instance.spec().parts.size();
}

/// The longest of its own and those of the cues that it is a part of.
Frames fadeOutOver(const PlayState& play) noexcept {
    const Frames own = framesFromMs(play.instance.cue().fadeOutMs);
    return play.parent && play.request().role == Role::Part ? std::max(own, fadeOutOver(*play.parent)) : own;
}

} // namespace

Frames PartSequencer::framesBetweenParts(const Cue& sequence) noexcept {
    return framesFromMs(sequence.gapMs) - overlapOf(sequence);
}

PlayState* PartSequencer::abuttingPartOf(const PlayState& play) noexcept {
    PlayState* next = framesBetweenParts(play.instance.cue()) == 0 ? play.nextPart() : nullptr;
    return next && (!next->course.opensRound || repeats(play)) ? next : nullptr;
}

bool PartSequencer::repeats(const PlayState& play) noexcept {
    const PlayInstance& instance = play.instance;
    if (instance.isFinishing()) return false;
    if (modeOf(play) == ClipMode::Scatter) return instance.request().trims.loop.value_or(true);
    // One with no case for now waits for one, if it would have looped.
    if (follows(play)) return !play.lead.part && instance.loopsIf(instance.spec().mayLoop);
    return modeOf(play) == ClipMode::Sequence && instance.loopsIf(instance.cue().loop);
}

bool PartSequencer::hasPartsToCome(const PlayState& play) noexcept {
    return play.isIn(Phase::Leading) && modeOf(play) == ClipMode::Sequence &&
           (hasPartsLeft(play) || repeats(play) || play.nextPart());
}

bool PartSequencer::watchesEnd(const PlayState& play) noexcept {
    const Cue& cue = play.instance.cue();
    return play.isIn(Phase::Leading) &&
           (cue.fadeOutMs > 0 || (modeOf(play) == ClipMode::Sequence && overlapOf(cue) > 0));
}

PlayState* PartSequencer::foresee(PlayState& play, std::size_t index) noexcept {
    PlayState* part = director_.tree.foresee(play, play.instance.spec().parts[index], Role::Part);
    ++play.lead.foreseen;
    if (part) part->course.index = static_cast<std::uint32_t>(index);
    return part;
}

void PartSequencer::foreseeInSequence(PlayState& play) noexcept {
    const bool opensRound = !hasPartsLeft(play);
    if (opensRound) play.lead.next = 0;
    if (PlayState* part = foresee(play, play.lead.next++)) part->course.opensRound = opensRound;
}

void PartSequencer::foreseeShot(PlayState& play) noexcept {
    const std::uint64_t shot = play.lead.foreseen;
    PlayState* part = foresee(play, partOfShot(play.instance, shot, play.lead.part));
    const std::optional<Position> place = placeOfShot(play.instance, shot);
    if (part && place) part->forEachWithin([&](PlayState& within) { within.instance.moveAside(*place); });
}

/// False while its sound is loading.
bool PartSequencer::foreseeCase(PlayState& play, const Chosen& chosen) noexcept {
    PlayState* next = play.nextPart();
    if (next && next->course.index != chosen.choice.part) director_.tree.discard(*std::exchange(next, nullptr));
    if (!play.course.isUnderWay) play.lead.foreseen = 0;
    if (!next && chosen.choice.part) next = foresee(play, *chosen.choice.part);
    if (!next || !play.course.isUnderWay) return true;
    director_.tree.grow(*next);
    return director_.waitsForMedia || director_.tree.fetch(*next);
}

void PartSequencer::chooseFirst(PlayState& play) noexcept {
    const ClipMode mode = modeOf(play);
    if (mode == ClipMode::Switch) foreseeCase(play, caseOfSwitch(play.instance, director_.world));
    if (play.course.isGrown) return;
    if (picksOne(mode)) {
        const std::optional<std::size_t> kept = play.course.keptPart;
        foresee(play, kept && *kept < play.instance.spec().parts.size() ? *kept : pickedPart(play.instance));
    }
    if (mode == ClipMode::Scatter) foreseeShot(play);
    // The second too, which a short first part would give no time to load.
    while (play.lead.next < 2 && hasPartsLeft(play)) foreseeInSequence(play);
}

bool PartSequencer::foreseeUnderFade(PlayState& play) noexcept {
    const Frames fadeFrames = modeOf(play) == ClipMode::Sequence && !repeats(play) ? fadeOutOver(play) : 0;
    if (fadeFrames == 0) return true;
    PlayTree& tree = director_.tree;
    const Frames between = framesBetweenParts(play.instance.cue());
    // It looks again as each part starts, so the one that plays first does not count.
    bool isFirst = !play.course.isUnderWay;
    Frames reach = 0;
    for (PlayState* part = play.nextPart(); part; part = part->nextSibling) {
        if (part->isNextPart() && !std::exchange(isFirst, false)) {
            if (!tree.prefetch(*part)) return false;
            const Frames end = tree.endOf(*part, 0);
            if (end == never) break;
            reach += end + between;
            if (reach > fadeFrames) break;
        }
        if (!part->nextSibling && hasPartsLeft(play) && director_.plays.isHalfFree()) {
            foreseeInSequence(play);
            if (play.course.isUnderWay) tree.noteEnd(play);
        }
    }
    return true;
}

bool PartSequencer::passOverPart(PlayState& play) noexcept {
    PlayState& first = *play.nextPart();
    const auto hasAnother = [&] {
        return play.findChild([&](const PlayState& child) { return child.isNextPart() && &child != &first; });
    };
    if (!hasAnother() && (hasPartsLeft(play) || repeats(play)) && !director_.plays.isFull()) foreseeInSequence(play);
    if (!hasAnother()) return false;
    director_.tree.discard(first);
    return true;
}

void PartSequencer::logChoice(const PlayState& play, const Chosen& chosen) noexcept {
    Report line = director_.reportOf(play.instance, Event::Choose, chosen.reason);
    line.spec = play.instance.sharedSpec();
    line.choice = chosen.choice;
    director_.report(std::move(line));
}

void PartSequencer::releaseChosen(PlayState& play, const Chosen& chosen) noexcept {
    logChoice(play, chosen);
    play.lead.part = chosen.choice.part;
    if (PlayState* part = play.nextPart()) director_.tree.releasePart(*part);
}

bool PartSequencer::start(PlayState& play) noexcept {
    PlayInstance& instance = play.instance;
    const CueSpec& spec = instance.spec();
    const ClipMode mode = modeOf(play);
    const Chosen chosen = mode == ClipMode::Switch ? caseOfSwitch(instance, director_.world) : Chosen();
    if (chosen.reason == Reason::NoCase && !repeats(play)) {
        Report line = director_.reportOf(instance, Event::Missing, Reason::NoCase);
        line.spec = instance.sharedSpec();
        line.choice = chosen.choice;
        director_.closeWith(play, std::move(line), [this](PlayState& layer) { director_.tree.releaseFixed(layer, 0); });
        return false;
    }
    if (!play.request().notes && !instance.loopsIf(spec.mayLoop) && director_.outage.holdsBack(play)) return false;

    const Frames now = director_.now();
    PlayState::Course& course = play.course;
    course.phase = Phase::Leading;
    course.dueAt = never;
    course.fades.add({.fadeIn = instance.fadeInAt(now), .crossIn = {now, course.crossInFrames}});
    play.lead.startedAt = play.lead.turnAt = play.lead.crossedInAt = play.lead.placedAt = now;
    play.lead.placeMs = instance.startMs();
    play.lead.addedSt = instance.ownPitchSt() - spec.cue.pitchSt;
    followSpeed(play);
    play.onClock.leave();
    if (play.stack()) ++play.stack()->sounding;
    if (course.isSeeking)
        director_.report(instance, Event::Seek);
    else
        director_.report(instance, spec.isOnlyLayers ? Event::Wait : Event::Start,
                         spec.isOnlyLayers ? Reason::LayersOnly : Reason::None);

    PlayState* first = play.nextPart();
    if (mode == ClipMode::Switch) releaseChosen(play, chosen);
    if (mode == ClipMode::Blend) logChoice(play, partsOfBlend(instance, director_.world));
    if (mode == ClipMode::Sequence && first) releaseInSequence(play, *first);
    if (picksOne(mode) && first) {
        if (CueState* state = play.request().cue) state->clipStarted = first->course.index;
        releaseChosen(play, {{.part = first->course.index}});
    }
    if (!hasActive(play) || !play.request().spec->hasFixedParts() || watchesEnd(play) || course.ending == Ending::Fade)
        markDirty(play);
    return true;
}

void PartSequencer::followSpeed(PlayState& play) noexcept {
    if (play.request().isPart() || !play.instance.bus()) return;
    PlayState::Lead& lead = play.lead;
    const Frames clock = director_.clockOf(play);
    lead.placeMs = lead.placeMsAt(clock);
    lead.placedAt = clock;
    lead.msPerFrame = play.instance.speed(director_.world) * 1000 / outputRateHz;
    if (play.instance.followsWhileVirtual()) director_.changes.addFollower(play);
}

void PartSequencer::markDirty(PlayState& play) noexcept {
    if (play.isIn(Phase::Leading)) play.inLine.join(dirty_, {0, play.course.arrival});
}

bool PartSequencer::runNext() noexcept {
    PlayState* play = firstIn(dirty_);
    if (!play) return false;
    play->inLine.leave();
    play->instance.followCue();
    Frames dueAt = never;
    if (!play->course.pausedAt) {
        play->course.isBusy = true;
        if (modeOf(*play) == ClipMode::Sequence) {
            dueAt = runSequence(*play);
            if (!foreseeUnderFade(*play)) dueAt = std::min(dueAt, director_.now() + quantumFrames);
        }
        if (modeOf(*play) == ClipMode::Scatter) dueAt = runScatter(*play);
        if (follows(*play)) dueAt = runSwitch(*play);
        dueAt = std::min(dueAt, runFadeOut(*play));
        play->course.isBusy = false;
    }
    play->course.dueAt = dueAt;
    director_.schedule(*play);
    if (!hasActive(*play) && !hasPartsLeft(*play) && !repeats(*play)) moveOn(*play);
    return true;
}

void PartSequencer::moveOn(PlayState& play) noexcept {
    // The clock closes it on this frame.
    if (play.liesIn([this](const PlayState& above) { return above.hasFadedBy(director_.now()); })) return;
    // A note follows the last of the one before it, and of its layers.
    if (PlayState* first = play.firstChild;
        first && first->request().followsSibling && first->isIn(Phase::AwaitsParent))
        director_.release(*first);
    if (hasActive(play)) return watchesEnd(play) ? markDirty(play) : void();
    PlayState* next = modeOf(play) == ClipMode::Sequence ? play.nextPart() : nullptr;
    if (next && (!next->course.opensRound || repeats(play)))
        releaseInSequence(play, *next);
    else if (repeats(play) || (!next && hasPartsLeft(play)))
        markDirty(play);
    else
        director_.stops.end(play);
}

void PartSequencer::releaseInSequence(PlayState& play, PlayState& next) noexcept {
    PlayState::Lead& lead = play.lead;
    Frames holdFrames = std::exchange(lead.part, next.course.index) ? framesFromMs(play.instance.cue().gapMs) : 0;
    if (next.course.opensRound) {
        lead.emptyRounds = lead.turnAt < director_.now() ? 0 : std::min(lead.emptyRounds + 1, mostEmptyRounds);
        if (lead.emptyRounds == mostEmptyRounds) holdFrames = outputRateHz;
        lead.turnAt = director_.now() + next.instance.scaled(holdFrames);
    }
    director_.tree.releasePart(next, holdFrames);
    markDirty(play);
}

Frames PartSequencer::runSequence(PlayState& play) noexcept {
    PlayTree& tree = director_.tree;
    const Frames now = director_.now();
    PlayState* next = play.nextPart();
    if (next && next->course.opensRound && !repeats(play)) {
        tree.discard(*next);
        play.lead.next = play.instance.spec().parts.size();
        return never;
    }
    // With no logical voice free, it asks again as its part ends.
    if (!next && (hasPartsLeft(play) || repeats(play)) && !(director_.plays.isFull() && hasActive(play))) {
        foreseeInSequence(play);
        next = play.nextPart();
        if (!next) return now + outputRateHz / 4;
        tree.prefetch(*next);
        tree.noteEnd(play);
    }
    if (!next) return never;
    if (!hasActive(play)) {
        releaseInSequence(play, *next);
        return never;
    }

    const Frames overlap = overlapOf(play.instance.cue());
    const Frames end = overlap == 0 || next->instance.delayFrames() > 0 ? never : tree.endOfActive(play, now);
    if (end == never || end <= now) return never;
    // It is cut to fit both, and no more than two parts overlap.
    const Frames nextEnd = tree.endOf(*next, now);
    const Frames from = std::max({end - overlap, play.lead.crossedInAt, nextEnd == never ? 0 : end - (nextEnd - now)});
    if (from > now) return from;
    if (!director_.waitsForMedia && !tree.fetch(*next)) return now + quantumFrames;
    play.forEachChild([&](PlayState& child) {
        if (child.isActive()) tree.crossOut(child, end - now);
    });
    next->course.crossInFrames = end - now;
    play.lead.crossedInAt = end;
    releaseInSequence(play, *next);
    return never;
}

Frames PartSequencer::runScatter(PlayState& play) noexcept {
    PlayState::Lead& lead = play.lead;
    const bool isFirst = !lead.part && lead.foreseen <= 1;
    if (!isFirst && !repeats(play)) return never;
    if (lead.turnAt > director_.now()) return lead.turnAt;
    if (!play.nextPart()) foreseeShot(play);
    if (const PlayState* shot = play.nextPart()) releaseChosen(play, {{.part = shot->course.index}});
    lead.turnAt = director_.now() + play.instance.scaled(framesAfterShot(play.instance, lead.foreseen - 1));
    if (!repeats(play)) return never;
    if (!director_.plays.isFull()) foreseeShot(play);
    if (PlayState* shot = play.nextPart()) director_.tree.prefetch(*shot);
    return lead.turnAt;
}

Frames PartSequencer::runSwitch(PlayState& play) noexcept {
    director_.changes.addFollower(play);
    const Chosen chosen = caseOfSwitch(play.instance, director_.world);
    if (chosen.choice.part == play.lead.part) {
        foreseeCase(play, {});
        return never;
    }
    if (!foreseeCase(play, chosen)) return director_.now() + quantumFrames;
    const Frames frames = std::max(framesFromMs(play.instance.cue().followMs), rampFrames);
    if (PlayState* next = play.nextPart()) next->course.crossInFrames = frames;
    play.forEachChild([&](PlayState& child) {
        if (child.isActive()) director_.stops.takeDown(child, {Event::Stop, Reason::Switched, 0, frames});
    });
    releaseChosen(play, chosen);
    return never;
}

Frames PartSequencer::runFadeOut(PlayState& play) noexcept {
    if (play.course.ending == Ending::Fade) return play.course.fades.end();
    const Frames frames = framesFromMs(play.instance.cue().fadeOutMs);
    if (frames == 0 || play.course.ending != Ending::None) return never;
    const Frames now = director_.now();
    const Frames end = endOf(play, now);
    if (end == never || end <= now || play.lead.isFadingOut) return never;
    if (end - frames > now) return end - frames;
    // One that is longer than the sound has begun before it. One that is learnt of late must not step down.
    const Frames from = play.lead.startedAt == now ? end - frames : now;
    play.lead.isFadingOut = true;
    director_.tree.addFades(play, {.fadeOut = {from, end - from}});
    return never;
}

Frames PartSequencer::endOf(PlayState& play, Frames from) noexcept {
    if (repeats(play) || hasPartsLeft(play)) return never;
    Frames end = director_.tree.endOfActive(play, from);
    if (play.course.isUnderWay && modeOf(play) != ClipMode::Sequence) return end;
    const Cue& cue = play.instance.cue();
    bool isFirst = !play.course.isUnderWay;
    play.forEachChild([&](PlayState& part) {
        if (!part.isNextPart() || part.course.opensRound || end == never) return;
        const Frames start =
            std::exchange(isFirst, false) ? from : std::max(from, end + part.instance.scaled(framesBetweenParts(cue)));
        end = std::max(end, director_.tree.endOf(part, start));
    });
    return end;
}

} // namespace cuestack::playback
