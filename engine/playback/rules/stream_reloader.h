#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// Carries a streaming play over into its file's replacement, or stops it if the file has failed it.
class StreamReloader {
public:
    StreamReloader(Director& director, const VoiceLimits& limits) : director_(director) {
        lost_.reserve(limits.logical);
    }

    /// For the first frame of each quantum.
    void follow() noexcept;
    /// Takes the play on, if its stream's file has been replaced.
    void watch(PlayState& play) noexcept;

private:
    /// False while the new file is still loading.
    bool tryToReload(PlayState& play) noexcept;

    Director& director_;
    PlayQueue reloading_;
    std::vector<PlayState*> lost_; ///< Scratch, with room for every play.
};

} // namespace cuestack::playback
