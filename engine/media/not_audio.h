#pragma once

#include <filesystem>

namespace cuestack {

/// Throws `AudioFileError` for what is often mistaken for a playable file, and says what it is instead:
/// nothing, a folder, an empty file, a Git LFS pointer, or a format such as M4A.
void refuseWhatIsNotAudio(const std::filesystem::path& path);

} // namespace cuestack
