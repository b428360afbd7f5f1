#pragma once

#include <filesystem>
#include <functional>

namespace cuestack {

/// Decodes M4A, WMA and the like with Qt Multimedia, into a float WAV of the same rate and channels.
/// It stops early once `goesOn` says no. Returns a warning, or nothing. Throws `std::runtime_error` with the cause.
std::string decodeForeignAudio(const std::filesystem::path& source, const std::filesystem::path& wav,
                               const std::function<bool()>& goesOn);

} // namespace cuestack
