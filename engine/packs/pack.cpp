#include "engine/packs/pack.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "engine/media/codecs/audio_file.h"
#include "engine/media/codecs/memory_file.h"
#include "engine/media/codecs/riff_chunks.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

namespace cuestack {
namespace {

constexpr std::int64_t checkedBlockBytes = 16384;

std::uint32_t crcAfter(std::uint32_t before, std::string_view bytes) {
    return static_cast<std::uint32_t>(
        crc32(before, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uInt>(bytes.size())));
}

[[noreturn]] void refuseEntry(const ZipEntry& entry, const std::string& cause) {
    throw PackError(inQuotes(entry.name) + ' ' + cause);
}

constexpr const char* wrongChecksum = "is damaged: it does not match its checksum";
constexpr const char* unreadableEntry = "could not be read";

/// Zipping an unpacked pack often puts its folder around it.
std::string folderOfCatalog(const std::vector<ZipEntry>& entries) {
    std::vector<std::string> folders;
    for (const ZipEntry& entry : entries) {
        const std::size_t nameStart = entry.name.find('/') + 1;
        if (entry.name.substr(nameStart) != packCatalogName) continue;
        if (nameStart == 0) return {};
        folders.push_back(entry.name.substr(0, nameStart));
    }
    if (folders.size() == 1) return folders.front();
    throw PackError(folders.empty()
                        ? fmt::format("it holds no {}, so it is not a pack", packCatalogName)
                        : fmt::format("it holds a {} in each of {}", packCatalogName, listedNames(folders)));
}

void refuseBombs(const std::vector<ZipEntry>& entries, std::int64_t archiveBytes) {
    std::uint64_t total = 0;
    for (const ZipEntry& entry : entries) {
        if (!entry.isDeflated) continue;
        if (static_cast<std::uint64_t>(entry.bytes) > limits::deflatedFileBytes)
            refuseEntry(entry,
                        fmt::format("is compressed, and over the limit of {} MiB for that; zip it with no compression",
                                    limits::deflatedFileBytes >> 20));
        total += static_cast<std::uint64_t>(entry.bytes);
    }
    if (total > limits::deflatedFileBytes && total / limits::packInflation > static_cast<std::uint64_t>(archiveBytes))
        throw PackError(
            fmt::format("it unpacks to over {} times its size; zip it with no compression", limits::packInflation));
}

} // namespace

bool isPackFile(const Files& files, const std::filesystem::path& path) {
    try {
        const std::unique_ptr<InputFile> file = files.open(path);
        return bytesAt(*file, 0, 2) == "PK" || sameName(pathToUtf8(path.extension()), packSuffix);
    } catch (const AudioFileError&) {
        return false;
    }
}

class Pack::StoredFile final : public InputFile {
public:
    StoredFile(std::shared_ptr<const Pack> pack, const Entry& entry)
        : InputFile(entry.bytes), pack_(std::move(pack)), start_(entry.offset), sums_(pack_->sumsOf(entry)),
          block_(static_cast<std::size_t>(std::min(entry.bytes, checkedBlockBytes))) {}

private:
    std::size_t readAt(std::int64_t offset, char* buffer, std::size_t wanted) noexcept override {
        const std::int64_t first = offset / checkedBlockBytes * checkedBlockBytes;
        const auto size = static_cast<std::size_t>(std::min(checkedBlockBytes, bytes() - first));
        if (first != heldFrom_) {
            const auto index = static_cast<std::size_t>(first / checkedBlockBytes);
            const bool isSound =
                pack_->read(start_ + first, block_.data(), size) &&
                crcAfter(index == 0 ? 0 : (*sums_)[index - 1], {block_.data(), size}) == (*sums_)[index];
            heldFrom_ = isSound ? first : -1;
            if (!isSound) return 0;
        }
        const auto skipped = static_cast<std::size_t>(offset - first);
        const std::size_t count = std::min(wanted, size - skipped);
        std::copy_n(block_.data() + skipped, count, buffer);
        return count;
    }

    std::shared_ptr<const Pack> pack_;
    std::int64_t start_;
    std::shared_ptr<const BlockSums> sums_;
    std::vector<char> block_;
    std::int64_t heldFrom_ = -1;
};

Pack::Pack(std::unique_ptr<InputFile> archive, PackCheck check) : archive_(std::move(archive)) {
    const std::vector<ZipEntry> listed = readZipDirectory(*archive_);
    refuseBombs(listed, archive_->bytes());
    const std::string folder = folderOfCatalog(listed);
    for (const ZipEntry& file : listed) {
        if (!file.name.starts_with(folder)) continue;
        const auto [entry, isNew] = entries_.try_emplace(composed(file.name.substr(folder.size())), Entry{file});
        if (!isNew) refuseEntry(file, "is in it twice");
        if (check == PackCheck::AtFirstUse) continue;
        if (file.isDeflated)
            inflated(entry->second);
        else
            sumsOf(entry->second);
    }
}

const Pack::Entry* Pack::find(const std::string& name) const {
    const auto entry = entries_.find(composed(pathToUtf8(pathFromUtf8(name).lexically_normal())));
    return entry == entries_.end() ? nullptr : &entry->second;
}

FileStamp Pack::stampOf(const std::string& name) const {
    const Entry* entry = find(name);
    // The permissions tell an empty file from none.
    return entry ? FileStamp{static_cast<std::uintmax_t>(entry->bytes), entry->crc, std::filesystem::perms::owner_read}
                 : FileStamp();
}

std::unique_ptr<InputFile> Pack::open(const std::string& name) const {
    const Entry* entry = find(name);
    if (!entry) throw PackError("there is no such file in the pack");
    if (!entry->isDeflated) return std::make_unique<StoredFile>(shared_from_this(), *entry);
    const std::shared_ptr<const std::string> content = inflated(*entry);
    return std::make_unique<MemoryFile>(*content, content);
}

void Pack::close() noexcept {
    const std::lock_guard lock(archiveMutex_);
    archive_.reset();
}

bool Pack::read(std::int64_t offset, char* buffer, std::size_t bytes) const noexcept {
    const std::lock_guard lock(archiveMutex_);
    return archive_ && archive_->seek(offset, SEEK_SET) == offset && archive_->read(buffer, bytes) == bytes;
}

std::shared_ptr<const Pack::BlockSums> Pack::sumsOf(const Entry& entry) const {
    if (const std::lock_guard lock(cacheMutex_); entry.sums) return entry.sums;
    auto sums = std::make_shared<BlockSums>();
    std::vector<char> block(static_cast<std::size_t>(std::min(entry.bytes, checkedBlockBytes)));
    std::uint32_t crc = 0;
    for (std::int64_t done = 0; done < entry.bytes; done += checkedBlockBytes) {
        const auto size = static_cast<std::size_t>(std::min(checkedBlockBytes, entry.bytes - done));
        if (!read(entry.offset + done, block.data(), size)) refuseEntry(entry, unreadableEntry);
        crc = sums->emplace_back(crcAfter(crc, {block.data(), size}));
    }
    if (crc != entry.crc) refuseEntry(entry, wrongChecksum);
    const std::lock_guard lock(cacheMutex_);
    return entry.sums = sums;
}

std::shared_ptr<const std::string> Pack::inflated(const Entry& entry) const {
    if (const std::lock_guard lock(cacheMutex_); std::shared_ptr<const std::string> held = entry.inflated.lock())
        return held;
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
    // With a byte to spare, in which a file that is longer than it claims shows.
    auto content = std::make_shared<std::string>(static_cast<std::size_t>(entry.bytes) + 1, '\0');
    stream.next_out = reinterpret_cast<Bytef*>(content->data());
    stream.avail_out = static_cast<uInt>(content->size());
    std::vector<char> block(checkedBlockBytes);
    int status = Z_OK;
    for (std::int64_t done = 0; done < entry.storedBytes && status == Z_OK && stream.avail_out > 0;
         done += checkedBlockBytes) {
        stream.next_in = reinterpret_cast<Bytef*>(block.data());
        stream.avail_in = static_cast<uInt>(std::min(checkedBlockBytes, entry.storedBytes - done));
        if (!read(entry.offset + done, block.data(), stream.avail_in)) refuseEntry(entry, unreadableEntry);
        status = inflate(&stream, Z_NO_FLUSH);
    }
    if (status != Z_STREAM_END || stream.avail_out != 1)
        refuseEntry(entry, "is damaged: it does not unpack to the size that it claims");
    content->pop_back();
    if (crcAfter(0, *content) != entry.crc) refuseEntry(entry, wrongChecksum);
    const std::lock_guard lock(cacheMutex_);
    entry.inflated = content;
    return content;
}

} // namespace cuestack
