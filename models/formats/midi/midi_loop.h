#pragma once

#include <optional>
#include <string_view>

namespace cuestack {

struct MidiLoop {
    double startSeconds = 0;
    double endSeconds = 0;
};

/// From controller 111, controllers 116 and 117, or markers such as `loopStart` and `loopEnd`. With no end marked, the
/// loop ends with the song. Nothing for a file that marks none, or that is damaged before it does.
std::optional<MidiLoop> loopOfMidi(std::string_view midi);

} // namespace cuestack
