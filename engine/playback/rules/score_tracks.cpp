#include "engine/playback/rules/score_tracks.h"

namespace cuestack::playback {
namespace {

template <class Visit>
void forEachTopOfTracks(const PlayPool& plays, const Visit& visit) {
    forEachBetween(plays.all(), {0, firstOwnPlayNumber}, {0, UINT64_MAX}, [&](PlayState& play) {
        if (!play.parent && play.request().origin && play.request().origin->step) visit(play);
    });
}

} // namespace

TrackState stateOfTrack(Director& director, std::uint64_t track) noexcept {
    TrackState state{.endFrame = 0};
    director.plays.forEachOfRoot(track, [&](PlayState& play) {
        if (play.isHidden()) return;
        state.isOpen = true;
        state.seeks += play.course.seeks;
        if (play.marks().number == track) state.isPaused = play.course.pausedAt.has_value();
        // Its sound's end takes a part's in.
        if (!play.request().isPart())
            state.endFrame =
                std::max(state.endFrame, play.course.isUnderWay ? director.tree.endOf(play, director.now()) : never);
        if (play.isIn(Phase::Leading) && PartSequencer::repeats(play) && !std::exchange(state.goesRound, true))
            state.isAtSeam = play.instance.cue().mode != ClipMode::Sequence ||
                             (play.lead.turnAt == director.now() && play.lead.turnAt > play.lead.startedAt);
        const Voice* voice = play.timekeeper();
        if (!voice) return;
        // The first keeps the time, unless a later one loops and so outlasts it.
        const ClipPlace place = voice->placeAt(director.now());
        if (state.place && (state.place->loops || !place.loops)) return;
        state.place = place;
        state.keeper = play.marks().number;
        state.isPaused = voice->isPaused();
    });
    return state;
}

void endLoopsOfTrack(Director& director, std::uint64_t track) noexcept {
    director.plays.forEachOfRoot(track, [&](PlayState& play) {
        const auto endsWithItsFade = [](const PlayState& above) { return above.course.ending == Ending::Fade; };
        if (play.course.hasSounded || play.liesIn(endsWithItsFade)) return;
        play.instance.change({.play = play.marks().number, .loop = false}, director.now());
        director.parts.markDirty(play);
    });
}

void replaceTracks(Director& director, Reason reason, Frames crossfadeFrames) noexcept {
    forEachTopOfTracks(director.plays, [&](PlayState& play) {
        director.stops.takeDown(play, {Event::Stop, reason, 0, crossfadeFrames});
    });
}

void stopTracks(Director& director, std::optional<Frames> fade) noexcept {
    director.stops.beginStop();
    forEachTopOfTracks(director.plays, [&](PlayState& play) { director.stops.stop(play, {.fade = fade}); });
}

} // namespace cuestack::playback
