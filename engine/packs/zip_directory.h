#pragma once

#include "engine/media/codecs/files.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace cuestack {

/// Says what is wrong with a pack, without repeating its path.
class PackError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file in a ZIP. Its bytes lie within the archive, and no other entry shares them.
struct ZipEntry {
    std::string name; ///< With forward slashes, and leading nowhere outside the archive.
    std::int64_t offset = 0;
    std::int64_t storedBytes = 0;
    std::int64_t bytes = 0;
    std::uint32_t crc = 0;
    bool isDeflated = false;
};

/// In the archive's order, without its folders. Reads none of their content. Throws `PackError`.
std::vector<ZipEntry> readZipDirectory(InputFile& file);

} // namespace cuestack
