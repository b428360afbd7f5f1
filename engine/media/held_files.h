#pragma once

#include "engine/media/codecs/files.h"

#include <map>
#include <vector>

namespace cuestack {

/// Copies of files in memory, so that a sound can be decoded as it plays with no look at the disk.
class HeldFiles final : public Files {
public:
    /// Reads on in this file, for at most a block. True once all of it is held. Throws `AudioFileError`, also if its
    /// stamp is not this one by then.
    bool readOn(const std::filesystem::path& path, const Files& source, const FileStamp& stamp);
    std::size_t bytes() const { return bytes_; }

    /// What is opened must not outlive this.
    std::unique_ptr<InputFile> open(const std::filesystem::path& path) const override;
    bool isFile(const std::filesystem::path& path) const override { return contents_.contains(path.native()); }
    FileStamp stampOf(const std::filesystem::path& /*path*/) const override { return {}; }

private:
    std::map<std::filesystem::path::string_type, std::vector<char>> contents_;
    std::size_t bytes_ = 0;
    std::unique_ptr<InputFile> unfinished_;
};

} // namespace cuestack
