#pragma once

#include "engine/media/codecs/files.h"

#include <string>
#include <string_view>
#include <vector>

/// Reads the parts of a file that lie around its audio.
namespace cuestack {

/// Fewer bytes where the file ends.
std::string bytesAt(InputFile& file, std::int64_t offset, std::size_t count);
/// Bytes past the end count as 0.
std::uint32_t littleEndianAt(std::string_view bytes, std::size_t offset, std::size_t width = 4);

/// Where the content begins, after any ID3 tags.
std::int64_t offsetAfterId3(InputFile& file);

struct RiffChunk {
    std::string id;
    std::int64_t offset = 0; ///< Of its content.
    std::int64_t bytes = 0;  ///< As it claims.
};

/// A WAV's or a CAF's chunks, up to the first thing that is none; or those that a FLAC file kept from its WAV. None for
/// any other file.
std::vector<RiffChunk> riffChunksOf(InputFile& file);
/// Empty for a chunk too large to be notes.
std::string contentOf(InputFile& file, const RiffChunk& chunk);

} // namespace cuestack
