#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

namespace cuestack {

/// Enough to tell that a file has changed, appeared or become readable.
struct FileStamp {
    std::uintmax_t bytes = 0;
    std::int64_t version = 0; ///< On disk, when it was written.
    std::filesystem::perms permissions{};

    bool operator==(const FileStamp&) const = default;
};

/// A file that is open for reading, with the calls that C decoders expect. For one thread at a time.
class InputFile {
public:
    explicit InputFile(std::int64_t bytes) : bytes_(bytes) {}
    virtual ~InputFile() = default;
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    /// Fewer than asked only at the end, or after an error.
    std::size_t read(void* buffer, std::size_t bytes) noexcept;
    /// As `lseek`: the new position, or -1.
    std::int64_t seek(std::int64_t offset, int whence) noexcept;
    std::int64_t position() const noexcept { return position_; }
    /// When it was opened.
    std::int64_t bytes() const noexcept { return bytes_; }

private:
    /// Is asked for nothing past the end. May give fewer; 0 is an error.
    virtual std::size_t readAt(std::int64_t offset, char* buffer, std::size_t bytes) noexcept = 0;

    std::int64_t bytes_;
    std::int64_t position_ = 0;
};

/// Where sounds come from: the disk, or a game's own archives. For any thread.
class Files {
public:
    virtual ~Files() = default;

    /// Throws `AudioFileError`.
    virtual std::unique_ptr<InputFile> open(const std::filesystem::path& path) const = 0;
    virtual bool isFile(const std::filesystem::path& path) const = 0;
    virtual FileStamp stampOf(const std::filesystem::path& path) const = 0;
    /// False where a file keeps its stamp however it changes.
    virtual bool hasStamps() const { return true; }
};

const Files& diskFiles();

} // namespace cuestack
