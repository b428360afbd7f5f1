#pragma once

#include "engine/base/frames.h"
#include "engine/media/codecs/files.h"

#include <string>
#include <vector>

namespace cuestack {

/// How a file's audio is wrapped, where that is more than the engine's decoders follow.
struct AudioWrapping {
    struct Stretch {
        std::int64_t offset = 0;
        std::int64_t bytes = 0;
    };

    std::string flaw;             ///< Why it would not play as its maker meant. Empty when it would.
    Stretch content;              ///< The file less any tag in front.
    std::vector<Stretch> streams; ///< What to decode, one after another.
    Frames statedFrames = 0;      ///< Where the last block is padded: the true length.
    bool hasStaleSizes = false;   ///< Its audio goes on to the file's end, whatever its header says.
};

enum class WrappingLook {
    Quick,   ///< Reads a long Ogg file through only if its two ends differ.
    Thorough ///< Also finds links that share one serial number.
};

AudioWrapping wrappingOf(InputFile& file, WrappingLook look);

/// The pages of the first Vorbis stream in an Ogg file, without those of any other. Empty where there is none.
std::string vorbisPagesOf(InputFile& file);

/// A stretch of a file as a file of its own. `whole` must outlive it.
class FileStretch final : public InputFile {
public:
    FileStretch(InputFile& whole, AudioWrapping::Stretch stretch)
        : InputFile(stretch.bytes), whole_(whole), offset_(stretch.offset) {}

private:
    std::size_t readAt(std::int64_t offset, char* buffer, std::size_t bytes) noexcept override {
        return whole_.seek(offset_ + offset, SEEK_SET) < 0 ? 0 : whole_.read(buffer, bytes);
    }

    InputFile& whole_;
    std::int64_t offset_;
};

} // namespace cuestack
