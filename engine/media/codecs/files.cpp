#include "engine/media/codecs/files.h"

#include "engine/base/stored_path.h"
#include "engine/media/codecs/audio_file.h"
#include "engine/media/codecs/replaceable_file.h"

#include <algorithm>
#include <cerrno>

namespace cuestack {
namespace {

struct CloseStream {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using OpenStream = std::unique_ptr<std::FILE, CloseStream>;

/// The new position, or -1.
std::int64_t seekStream(std::FILE* stream, std::int64_t offset, int whence) {
#ifdef _WIN32
    return _fseeki64(stream, offset, whence) == 0 ? _ftelli64(stream) : -1;
#else
    return fseeko(stream, offset, whence) == 0 ? ftello(stream) : -1;
#endif
}

class DiskFile final : public InputFile {
public:
    DiskFile(OpenStream stream, std::int64_t bytes) : InputFile(bytes), stream_(std::move(stream)) {}

private:
    std::size_t readAt(std::int64_t offset, char* buffer, std::size_t bytes) noexcept override {
        // A seek empties the stream's buffer.
        if (offset != next_ && seekStream(stream_.get(), offset, SEEK_SET) < 0) return 0;
        const std::size_t count = std::fread(buffer, 1, bytes, stream_.get());
        next_ = count == bytes ? offset + static_cast<std::int64_t>(count) : -1;
        return count;
    }

    OpenStream stream_;
    std::int64_t next_ = -1;
};

class DiskFiles final : public Files {
public:
    std::unique_ptr<InputFile> open(const std::filesystem::path& written) const override {
        const std::filesystem::path path = storedPath(written);
        std::error_code error;
        const std::filesystem::file_type type = std::filesystem::status(path, error).type();
        if (type == std::filesystem::file_type::not_found) throw AudioFileError("there is no such file");
        if (error) throw AudioFileError("it cannot be opened: " + error.message());
        if (type == std::filesystem::file_type::directory) throw AudioFileError("it is a folder");
        // Opening a pipe would wait for ever.
        if (type != std::filesystem::file_type::regular) throw AudioFileError("it is not an ordinary file");

        OpenStream stream(openReplaceable(path));
        if (!stream) throw AudioFileError("it cannot be opened: " + std::generic_category().message(errno));
        const std::int64_t bytes = seekStream(stream.get(), 0, SEEK_END);
        return std::make_unique<DiskFile>(std::move(stream), bytes);
    }

    bool isFile(const std::filesystem::path& path) const override {
        std::error_code absent;
        return std::filesystem::is_regular_file(storedPath(path), absent);
    }

    FileStamp stampOf(const std::filesystem::path& written) const override {
        const std::filesystem::path path = storedPath(written);
        std::error_code ignored;
        return {std::filesystem::file_size(path, ignored),
                static_cast<std::int64_t>(std::filesystem::last_write_time(path, ignored).time_since_epoch().count()),
                std::filesystem::status(path, ignored).permissions()};
    }
};

} // namespace

std::size_t InputFile::read(void* buffer, std::size_t bytes) noexcept {
    const auto wanted = std::min<std::uint64_t>(bytes, std::max<std::int64_t>(bytes_ - position_, 0));
    std::size_t done = 0;
    while (done < wanted) {
        const std::size_t count = readAt(position_, static_cast<char*>(buffer) + done, wanted - done);
        if (count == 0) break;
        done += count;
        position_ += static_cast<std::int64_t>(count);
    }
    return done;
}

std::int64_t InputFile::seek(std::int64_t offset, int whence) noexcept {
    const std::int64_t from = whence == SEEK_CUR ? position_ : whence == SEEK_END ? bytes_ : 0;
    if (offset < -from || offset > INT64_MAX - from) return -1;
    return position_ = from + offset;
}

const Files& diskFiles() {
    // Never destroyed, since a game may leave its engine open as it exits.
    static const Files& files = *new DiskFiles;
    return files;
}

} // namespace cuestack
