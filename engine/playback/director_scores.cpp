#include "engine/playback/director.h"

namespace cuestack::playback {

Director::TrackState Director::stateOfTrack(std::uint64_t first, std::uint64_t last) const noexcept {
    TrackState state{.endFrame = 0};
    forEachBetween(roster_.all(), {0, first}, {0, last}, [&](const PlayState& play) {
        state.isOpen = true;
        if (play.isIn(Phase::AwaitsLayers)) return;
        const Voice* voice = play.voice ? play.voice : play.isIn(Phase::Virtual) ? &play.playhead : nullptr;
        state.endFrame = std::max(state.endFrame, voice ? voice->endFrame() : never);
        if (!voice) return;
        // The first part keeps the time, unless a later one loops and so outlasts it.
        const ClipPlace place = voice->placeAt(now_);
        if (state.place && (state.place->loops || !place.loops)) return;
        state.place = place;
        state.isPaused = voice->isPaused();
    });
    return state;
}

void Director::replaceTrack(std::uint64_t first, std::uint64_t last, Reason reason, Frames crossfadeFrames) noexcept {
    forEachBetween(roster_.all(), {0, first}, {0, last}, [&](PlayState& play) {
        if (play.voice) rampOutStolen(play, crossfadeFrames);
        close(play, Event::Stop, reason);
    });
}

} // namespace cuestack::playback
