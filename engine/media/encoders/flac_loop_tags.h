#pragma once

#include "engine/media/codecs/audio_file.h"

namespace cuestack {

/// Throws `AudioFileError`.
void writeFlacLoopTags(const std::filesystem::path& path, FrameRange loop);

} // namespace cuestack
