#include "engine/media/held_files.h"

#include "engine/media/codecs/audio_file.h"

#include <algorithm>

namespace cuestack {
namespace {

class HeldFile final : public InputFile {
public:
    explicit HeldFile(const std::vector<char>& content) : InputFile(std::ssize(content)), content_(content) {}

private:
    std::size_t readAt(std::int64_t offset, char* buffer, std::size_t bytes) noexcept override {
        std::copy_n(content_.begin() + static_cast<std::ptrdiff_t>(offset), bytes, buffer);
        return bytes;
    }

    const std::vector<char>& content_;
};

} // namespace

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
    return std::make_unique<HeldFile>(found->second);
}

} // namespace cuestack
