#include "engine/playback/rules/late_start.h"

#include "engine/base/limits.h"
#include "engine/playback/rules/director.h"

namespace cuestack::playback {
namespace {

/// With its delay, if the play is over by where it would start, and otherwise `never`. Nothing while it is not known.
using PassedLength = std::optional<Frames>;

PassedLength startInto(PlayState& play, Frames frames, Director& director) noexcept;

PassedLength placeInSequence(PlayState& play, Frames from, Director& director) noexcept {
    const Frames between = PartSequencer::framesBetweenParts(play.instance.cue());
    Frames& passed = play.lead.passedFrames;
    // The count bounds a round that takes no time.
    while (play.lead.foreseen <= limits::partsPerSound) {
        PlayState* part = play.nextPart();
        if (!part) break;
        // The rounds after the first are taken to be as long as it was.
        if (part->course.opensRound && passed > 0) passed += std::max<Frames>(from - passed, 0) / passed * passed;
        const PassedLength length = startInto(*part, std::max<Frames>(from - passed, 0), director);
        if (!length || *length == never) return length;
        if (!director.parts.passOverPart(play)) return passed + *length;
        passed += std::max<Frames>(*length + between, 0);
    }
    return never;
}

PassedLength placeParts(PlayState& play, Director& director) noexcept {
    const Frames from = play.instance.startFrames();
    const ClipMode mode = play.request().spec->cue.mode;
    if (mode == ClipMode::Sequence) return placeInSequence(play, from, director);
    PassedLength longest = mode == ClipMode::Scatter ? never : 0;
    play.forEachOpeningPart([&](PlayState& part) {
        const PassedLength length = startInto(part, from, director);
        longest = longest && length ? std::max(longest, length) : std::nullopt;
    });
    return longest;
}

PassedLength startInto(PlayState& play, Frames frames, Director& director) noexcept {
    PlayInstance& instance = play.instance;
    instance.startInto(frames);
    if (instance.fault() != Reason::None || instance.losesChance()) return 0;
    PassedLength length;
    if (!instance.hasClip()) {
        director.tree.growOwn(play);
        length = placeParts(play, director);
    } else if (instance.fetch(director.waitsForMedia)) {
        if (instance.fault() != Reason::None) return 0;
        length = instance.clipFrames();
    }
    if (!length || *length == never) return length;
    const Frames whole = *length + instance.wholeDelayFrames();
    return whole <= frames ? whole : never;
}

/// For a play that has not started: forgets what it chose, and passed over, for another place.
void unplace(PlayState& play, Director& director) noexcept {
    play.forEachChild([&](PlayState& child) {
        if (child.course.isForeseen) return director.tree.discard(child);
        child.instance.startInto(0);
        unplace(child, director);
    });
    play.lead = {};
    play.course.isGrown = false;
}

/// Its voice ramps out, and all below it stops.
void interrupt(PlayState& play, Director& director) noexcept {
    PlayState::Course& course = play.course;
    course.fades.fadeOut = Envelope::Outer().fadeOut;
    if (const Voice* playhead = play.timekeeper()) course.fades.add(playhead->fadesIn());
    course.keptPart = play.lead.part;
    if (play.voice) director.voices.rampOutStolen(play, 0);
    director.voices.takeBack(play);
    if (play.isIn(Phase::Leading) && play.stack()) --play.stack()->sounding;
    for (QueueNode<PlayState>* node : {&play.inLine, &play.onClock, &play.amongFollowers}) node->leave();
    course.phase = Phase::Spent;
    play.forEachChild([&](PlayState& child) {
        if (!child.course.isForeseen) director.stops.takeDown(child, {Event::Stop, Reason::Seek});
    });
    course.isUnderWay = false;
    course.isSeeking = course.ignoresOutage = true;
    course.waitsFor = Reason::None;
    course.expiresAt = never;
    course.crossInFrames = course.bridgedUntil = 0;
    ++course.seeks;
    play.instance.setSought(true);
}

} // namespace

bool seek(PlayState& play, Director& director) noexcept {
    if (!play.request().canSeek() || play.course.ending != Ending::None) return false;
    const bool restarts = play.course.isUnderWay;
    if (restarts) interrupt(play, director);
    unplace(play, director);
    if (restarts) director.tree.enrolAgain(play);
    // At once, so that no play that waits for a voice takes the ones that it has just given up.
    if (restarts || play.isIn(Phase::Loading)) director.tryToStart(play);
    director.admitReleased();
    return true;
}

bool placeLateStart(PlayState& play, Director& director) noexcept {
    if (const Frames frames =
            play.request().fromMs || play.request().role == Role::Layer ? play.instance.askedStartFrames() : 0;
        frames > 0)
        play.forEachChild([&](PlayState& child) {
            if (child.request().role == Role::Layer) child.instance.startInto(frames);
        });
    return play.instance.hasClip() || play.instance.startFrames() == 0 || placeParts(play, director).has_value();
}

} // namespace cuestack::playback
