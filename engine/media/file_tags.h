#pragma once

#include "engine/media/audio_file.h"

#include <limits>

namespace cuestack {

/// The end of a loop whose tags give only its start.
inline constexpr Frames loopRunsToEnd = std::numeric_limits<Frames>::max();

/// The loop in `LOOPSTART` with `LOOPLENGTH` or `LOOPEND`, not yet checked against the file's length.
std::optional<FrameRange> readLoopTags(InputFile& input, std::vector<std::string>& warnings);

/// Throws `AudioFileError`.
void writeFlacLoopTags(const std::filesystem::path& path, FrameRange loop);

/// What the header of an M4A or a WMA claims. 0 for a damaged one, and for any other file.
int statedLengthMs(const std::filesystem::path& path);

} // namespace cuestack
