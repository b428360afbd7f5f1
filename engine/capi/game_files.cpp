#include "engine/capi/game_files.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/capi/results.h"
#include "engine/catalog/files/project_path.h"
#include "engine/catalog/files/project_reader.h"
#include "engine/media/codecs/audio_file.h"
#include "engine/media/codecs/memory_file.h"

namespace cuestack::library {
namespace {

class HostedFile final : public InputFile {
public:
    HostedFile(const cuestack_files& calls, void* file, std::int64_t bytes)
        : InputFile(bytes), calls_(calls), file_(file) {}
    ~HostedFile() override { calls_.close(calls_.user, file_); }

private:
    std::size_t readAt(std::int64_t offset, char* buffer, std::size_t bytes) noexcept override {
        const std::size_t count = calls_.read(calls_.user, file_, offset, buffer, bytes);
        // Such as the -1 of a failed `pread`.
        return count > bytes ? 0 : count;
    }

    cuestack_files calls_;
    void* file_;
};

class HostedFiles final : public Files {
public:
    HostedFiles(const cuestack_files& calls, const std::string& catalog)
        : calls_(calls), folderAsGiven_(catalog.substr(0, catalog.rfind('/') + 1)),
          normalFolder_(pathToUtf8(pathFromUtf8(folderAsGiven_).lexically_normal())) {}

    std::unique_ptr<InputFile> open(const std::filesystem::path& path) const override {
        std::unique_ptr<InputFile> file = tryToOpen(path);
        if (!file) throw AudioFileError("there is no such file");
        return file;
    }

    bool isFile(const std::filesystem::path& path) const override { return tryToOpen(path) != nullptr; }

    FileStamp stampOf(const std::filesystem::path& path) const override {
        return {.version = calls_.stamp ? calls_.stamp(calls_.user, nameOf(path).c_str()) : 0};
    }

    bool hasStamps() const override { return calls_.stamp != nullptr; }

private:
    /// The game's folder may be no path at all, such as `res://sound/`.
    std::string nameOf(const std::filesystem::path& path) const {
        const std::string name = pathToUtf8(path.lexically_normal());
        if (normalFolder_ == "." && path.is_relative()) return folderAsGiven_ + name;
        return name.starts_with(normalFolder_) ? folderAsGiven_ + name.substr(normalFolder_.size()) : name;
    }

    std::unique_ptr<InputFile> tryToOpen(const std::filesystem::path& path) const {
        std::int64_t bytes = 0;
        void* file = calls_.open(calls_.user, nameOf(path).c_str(), &bytes);
        return file ? std::make_unique<HostedFile>(calls_, file, std::max<std::int64_t>(bytes, 0)) : nullptr;
    }

    cuestack_files calls_;
    std::string folderAsGiven_;
    std::string normalFolder_;
};

/// Any other file, such as a scenario, is on the disk.
class PackInMemory final : public Files {
public:
    PackInMemory(std::string_view bytes, bool borrows, std::filesystem::path name)
        : copy_(borrows ? nullptr : std::make_shared<const std::string>(bytes)), bytes_(borrows ? bytes : *copy_),
          name_(std::move(name)) {}

    std::unique_ptr<InputFile> open(const std::filesystem::path& path) const override {
        return path == name_ ? std::make_unique<MemoryFile>(bytes_, copy_) : diskFiles().open(path);
    }
    bool isFile(const std::filesystem::path& path) const override { return path == name_; }
    FileStamp stampOf(const std::filesystem::path& /*path*/) const override { return {}; }

private:
    std::shared_ptr<const std::string> copy_;
    std::string_view bytes_;
    std::filesystem::path name_;
};

} // namespace

GameFiles::GameFiles(const void* bytes, std::size_t size, bool borrows, const std::string& name) : isMemory_(true) {
    if (!bytes) throw Refusal(CUESTACK_BAD_ARGUMENT, "bytes: it is null");
    hosted_ = std::make_unique<PackInMemory>(std::string_view(static_cast<const char*>(bytes), size), borrows,
                                             pathFromUtf8(name));
}

GameFiles::GameFiles(const cuestack_files* callbacks, const std::string& catalog) {
    if (!callbacks) return;
    if (!callbacks->open || !callbacks->read || !callbacks->close)
        throw Refusal(CUESTACK_BAD_ARGUMENT, "files: open, read and close are all needed");
    hosted_ = std::make_unique<HostedFiles>(*callbacks, catalog);
}

std::filesystem::path GameFiles::pathOf(const std::string& given) const {
    if (given.empty()) throw Refusal(CUESTACK_BAD_ARGUMENT, "the path is empty");
    return hosted_ ? pathFromUtf8(given) : followProjectLink(std::filesystem::absolute(pathFromUtf8(given)));
}

std::string GameFiles::readText(const std::filesystem::path& path) const {
    if (!hosted_) return readJsonFile(path);
    const std::unique_ptr<InputFile> file = hosted_->open(path);
    const auto bytes = static_cast<std::uint64_t>(file->bytes());
    if (bytes > limits::jsonFileBytes)
        throw std::runtime_error("the file is over the limit of " + std::to_string(limits::jsonFileBytes >> 20) +
                                 " MiB");
    std::string text(bytes, '\0');
    if (file->read(text.data(), text.size()) < text.size()) throw std::runtime_error("it could not be read to its end");
    return text;
}

} // namespace cuestack::library
