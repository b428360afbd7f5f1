#pragma once

#include "engine/media/audio_file.h"

#include <limits>

namespace cuestack {

/// The end of a loop whose tags give only its start.
inline constexpr Frames loopRunsToEnd = std::numeric_limits<Frames>::max();

/// The loop in `LOOPSTART` with `LOOPLENGTH` or `LOOPEND`, not yet checked against the file's length.
std::optional<FrameRange> readLoopTags(const std::filesystem::path& path, std::vector<std::string>& warnings);

} // namespace cuestack
