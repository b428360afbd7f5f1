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

} // namespace

bool placeLateStart(PlayState& play, Director& director) noexcept {
    return play.instance.hasClip() || play.instance.startFrames() == 0 || placeParts(play, director).has_value();
}

} // namespace cuestack::playback
