#pragma once

#include "models/base/progress.h"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace cuestack {

/// Plays a standard MIDI file into a stereo WAV, up to its end and then until its notes have died away.
/// It keeps the file's loop, and returns warnings. It stops early once it is cancelled. Throws `std::runtime_error`
/// with the cause.
std::vector<std::string> renderMidi(std::string_view midi, const std::filesystem::path& soundFont,
                                    const std::filesystem::path& wav, const Progress& progress);

} // namespace cuestack
