#include "engine/playback/rules/director.h"

namespace cuestack::playback {
namespace {

template <class Visit>
void forEachPartOfTracks(const PlayPool& plays, const Visit& visit) {
    forEachBetween(plays.all(), {0, firstOwnPlayNumber}, {0, UINT64_MAX}, [&](PlayState& play) {
        if (play.request().origin && play.request().origin->step) visit(play);
    });
}

} // namespace

Director::TrackState Director::stateOfTrack(std::uint64_t first, std::uint64_t last) const noexcept {
    TrackState state{.endFrame = 0};
    forEachBetween(plays_.all(), {0, first}, {0, last}, [&](const PlayState& play) {
        state.isOpen = true;
        if (play.isIn(Phase::AwaitsLayers)) return;
        const Voice* voice = play.voice ? play.voice : play.isIn(Phase::Virtual) ? &play.playhead : nullptr;
        state.endFrame = std::max(state.endFrame, voice ? voice->endFrame() : never);
        if (!voice) return;
        // The first part keeps the time, unless a later one loops and so outlasts it.
        const ClipPlace place = voice->placeAt(now_);
        if (state.place && (state.place->loops || !place.loops)) return;
        state.place = place;
        state.keeper = play.marks().number;
        state.isPaused = voice->isPaused();
    });
    return state;
}

void Director::endLoopsOfTrack(std::uint64_t first, std::uint64_t last) noexcept {
    forEachBetween(plays_.all(), {0, first}, {0, last}, [&](PlayState& play) {
        if (!play.course.hasStarted) play.instance.change({.play = play.marks().number, .loop = false});
    });
}

void Director::replaceTracks(Reason reason, Frames crossfadeFrames) noexcept {
    forEachPartOfTracks(plays_, [&](PlayState& play) {
        if (play.voice) rampOutStolen(play, crossfadeFrames);
        close(play, Event::Stop, reason);
    });
}

void Director::stopTracks(std::optional<Frames> fade) noexcept {
    forEachPartOfTracks(plays_, [&](PlayState& play) { stopPlay(play, {.fade = fade}); });
}

} // namespace cuestack::playback
