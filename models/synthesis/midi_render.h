#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace cuestack {

/// Plays a standard MIDI file into a stereo WAV, up to its end and then until its notes have died away.
/// It stops early once `goesOn` says no. Throws `std::runtime_error` with the cause.
void renderMidi(std::string_view midi, const std::filesystem::path& soundFont, const std::filesystem::path& wav,
                const std::function<bool()>& goesOn);

} // namespace cuestack
