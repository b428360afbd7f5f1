#include "engine/playback/rules/seams.h"

#include "engine/playback/rules/director.h"

namespace cuestack::playback {
namespace {

/// Holds all the ringing of a clip that is read at a quarter of the output's rate or faster.
constexpr Frames leadInFrames = 128;

} // namespace

Frames Seams::dueAt(const PlayState& play) const noexcept {
    if (!play.course.holdsParent && play.course.ending != Ending::Pass) return never;
    const Voice& voice = *play.timekeeper();
    const Frames end = voice.endFrame();
    if (end == never || !voice.endsResampled()) return never;
    const Frames frame = std::max(end - leadInFrames, director_.now() + 1);
    return frame < end && frame >= play.course.bridgedUntil ? frame : never;
}

/// What will start on the frame that this play ends on, or null.
PlayState* Seams::successorOf(PlayState& play, Frames end) noexcept {
    if (play.isIn(Phase::Leading)) {
        if (director_.tree.endOfActive(play, director_.now()) != end) return nullptr;
        if (PartSequencer::hasPartsToCome(play)) return PartSequencer::abuttingPartOf(play);
    }
    if (play.course.ending == Ending::Pass && play.tail()) return play.tail();
    return play.course.holdsParent && play.parent ? successorOf(*play.parent, end) : nullptr;
}

void Seams::bridge(PlayState& play) noexcept {
    const Voice& voice = *play.timekeeper();
    const Seam seam{voice.endFrame(), voice.overshootFrames()};
    const bool isDue = seam.frame - director_.now() <= leadInFrames && voice.endsResampled();
    if (isDue) play.course.bridgedUntil = seam.frame;
    director_.schedule(play);
    PlayState* next = isDue ? successorOf(play, seam.frame) : nullptr;
    if (!next) return;
    if (play.voice) play.voice->ringPastEnd();
    director_.tree.grow(*next);
    const bool isTail = next->request().role == Role::Tail;
    leadInto(*next, seam, isTail ? Envelope::Outer() : next->parent->course.fades, play.voice != nullptr);
}

void Seams::leadInto(PlayState& next, const Seam& seam, const Envelope::Outer& fades, bool isHeard) noexcept {
    PlayInstance& instance = next.instance;
    if (instance.fault() != Reason::None || instance.losesChance() || instance.delayFrames() > 0 ||
        instance.cue().fadeInMs > 0 || instance.cue().startRandomMs > 0)
        return;
    if (!instance.hasClip())
        return next.forEachOpeningPart([&](PlayState& part) { leadInto(part, seam, fades, isHeard); });
    // Each of the clips that end together asks.
    if (next.course.seam.frame != seam.frame) next.course.seam = seam;
    if (!isHeard || std::exchange(next.course.seam.hasLeadIn, true)) return;
    if (!instance.fetch(director_.waitsForMedia) || instance.fault() != Reason::None) return;

    Voice leadIn;
    instance.startIn(leadIn, instance.tuning(director_.world), director_.now());
    if (!leadIn.leadUpTo(next.course.seam)) return;
    leadIn.addFades(fades);
    leadIn.marks = next.marks();
    director_.mixer.soundInReserve(leadIn);
}

} // namespace cuestack::playback
