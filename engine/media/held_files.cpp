#include "engine/media/held_files.h"

#include "engine/media/codecs/audio_file.h"
#include "engine/media/codecs/memory_file.h"

#include <algorithm>

namespace cuestack {

bool HeldFiles::readOn(const std::filesystem::path& path, const Files& source, const FileStamp& stamp) {
    constexpr std::size_t blockBytes = 128 << 10;
    const auto [place, isNew] = contents_.try_emplace(path.native());
    std::vector<char>& content = place->second;
    if (isNew) {
        unfinished_ = source.open(path);
        content.reserve(static_cast<std::size_t>(unfinished_->bytes()));
    }
    if (!unfinished_) return true;

    const auto fileBytes = static_cast<std::size_t>(unfinished_->bytes());
    const std::size_t held = content.size();
    const std::size_t count = std::min(blockBytes, fileBytes - held);
    content.resize(held + count);
    if (unfinished_->read(content.data() + held, count) < count)
        throw AudioFileError("it could not be read to its end");
    bytes_ += count;
    if (content.size() < fileBytes) return false;
    unfinished_.reset();
    if (source.stampOf(path) != stamp) throw AudioFileError("it was deleted or changed while it was being read");
    return true;
}

std::unique_ptr<InputFile> HeldFiles::open(const std::filesystem::path& path) const {
    const auto found = contents_.find(path.native());
    if (found == contents_.end()) throw AudioFileError("there is no such file");
    return std::make_unique<MemoryFile>(std::string_view(found->second.data(), found->second.size()));
}

} // namespace cuestack
