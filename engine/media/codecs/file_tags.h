#pragma once

#include "engine/media/codecs/file_notes.h"

namespace cuestack {

/// Keys are in capitals. None for a file of a kind that has no tags.
Tags readTags(InputFile& input);

/// Throws `AudioFileError`.
void writeFlacLoopTags(const std::filesystem::path& path, FrameRange loop);

} // namespace cuestack
