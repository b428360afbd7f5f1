#include "engine/packs/zip_directory.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/media/codecs/riff_chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

// The records are those of PKWARE's APPNOTE. The minizip of Debian 12 misreads ZIP64, so it does not read them.
namespace cuestack {
namespace {

constexpr const char* damagedDirectory = "its list of files is damaged";

bool leadsOutside(const std::string& name) {
    return name.starts_with('/') || (name.size() > 1 && name[1] == ':') ||
           ('/' + name + '/').find("/../") != std::string::npos;
}

/// A field that holds this is in a ZIP64 record instead.
constexpr std::int64_t inZip64 = 0xFFFFFFFF;

/// One too large for any file stays small enough to add to another.
std::int64_t wideNumberAt(std::string_view bytes, std::size_t offset) {
    constexpr std::uint32_t highest = 1U << 28;
    return std::int64_t{std::min(littleEndianAt(bytes, offset + 4), highest)} << 32 | littleEndianAt(bytes, offset);
}

struct DirectoryPlace {
    std::int64_t entries = 0;
    std::int64_t bytes = 0;
    std::int64_t offset = 0;
};

DirectoryPlace findDirectory(InputFile& file) {
    constexpr std::size_t endBytes = 22;
    constexpr std::int64_t locatorBytes = 20;
    constexpr std::size_t longestTail = endBytes + 0xFFFF;
    const std::int64_t tailOffset = std::max<std::int64_t>(file.bytes() - std::int64_t{longestTail}, 0);
    const std::string tail = bytesAt(file, tailOffset, longestTail);
    if (tailOffset + std::ssize(tail) < file.bytes()) throw PackError("it could not be read to its end");
    const std::size_t at = tail.size() < endBytes ? std::string::npos : tail.rfind("PK\5\6", tail.size() - endBytes);
    if (at == std::string::npos)
        throw PackError(tail.empty()                  ? "the file is empty"
                        : bytesAt(file, 0, 2) == "PK" ? "it is cut short, or the list of files at its end is damaged"
                                                      : "it is not a pack, which is a ZIP file");

    DirectoryPlace place{littleEndianAt(tail, at + 10, 2), littleEndianAt(tail, at + 12),
                         littleEndianAt(tail, at + 16)};
    std::uint32_t disk = littleEndianAt(tail, at + 4, 2);
    const std::string locator = bytesAt(file, tailOffset + static_cast<std::int64_t>(at) - locatorBytes, locatorBytes);
    if (locator.starts_with("PK\6\7")) {
        const std::string end = bytesAt(file, wideNumberAt(locator, 8), 56);
        if (!end.starts_with("PK\6\6")) throw PackError(damagedDirectory);
        place = {wideNumberAt(end, 32), wideNumberAt(end, 40), wideNumberAt(end, 48)};
        disk = littleEndianAt(end, 16);
    }
    if (disk != 0) throw PackError("it is one part of a split ZIP; zip it as one file");
    if (place.offset + place.bytes > file.bytes()) throw PackError(damagedDirectory);
    if (place.entries > std::int64_t{limits::packFiles} || place.bytes > std::int64_t{limits::packListBytes})
        throw PackError(fmt::format("its list of files is over the limit of {} files or {} MiB", limits::packFiles,
                                    limits::packListBytes >> 20));
    return place;
}

void takeZip64Fields(std::string_view extra, ZipEntry& entry) {
    constexpr std::uint32_t zip64Tag = 1;
    while (extra.size() >= 4) {
        const std::string_view content = extra.substr(4, littleEndianAt(extra, 2, 2));
        std::size_t at = 0;
        if (littleEndianAt(extra, 0, 2) == zip64Tag)
            for (std::int64_t* field : {&entry.bytes, &entry.storedBytes, &entry.offset})
                if (*field == inZip64) *field = wideNumberAt(content, std::exchange(at, at + 8));
        extra.remove_prefix(4 + content.size());
    }
}

/// Takes the first record off `list`. Nothing for a folder. Files end before `contentEnd`.
std::optional<ZipEntry> takeEntry(std::string_view& list, InputFile& file, std::int64_t contentEnd) {
    constexpr std::size_t recordBytes = 46;
    constexpr std::size_t headerBytes = 30;
    constexpr std::uint32_t encryptedFlag = 1;
    constexpr std::uint32_t deflate = 8;
    const std::size_t nameBytes = littleEndianAt(list, 28, 2);
    const std::size_t extraBytes = littleEndianAt(list, 30, 2);
    const std::size_t allBytes = recordBytes + nameBytes + extraBytes + littleEndianAt(list, 32, 2);
    if (!list.starts_with("PK\1\2") || nameBytes == 0 || list.size() < allBytes) throw PackError(damagedDirectory);
    const std::string_view record = list.substr(0, allBytes);
    list.remove_prefix(allBytes);

    const std::uint32_t method = littleEndianAt(record, 10, 2);
    ZipEntry entry{.name = std::string(record.substr(recordBytes, nameBytes)),
                   .offset = littleEndianAt(record, 42),
                   .storedBytes = littleEndianAt(record, 20),
                   .bytes = littleEndianAt(record, 24),
                   .crc = littleEndianAt(record, 16),
                   .isDeflated = method == deflate};
    takeZip64Fields(record.substr(recordBytes + nameBytes, extraBytes), entry);
    std::ranges::replace(entry.name, '\\', '/'); // As some tools on Windows write them.
    if (leadsOutside(entry.name)) throw PackError("the name " + inQuotes(entry.name) + " leads outside it");
    if (entry.name.ends_with('/')) return std::nullopt;

    const auto refuse = [&](const char* cause) { throw PackError(inQuotes(entry.name) + cause); };
    if ((littleEndianAt(record, 8, 2) & encryptedFlag) != 0) refuse(" is encrypted; zip it with no password");
    if (method != 0 && !entry.isDeflated)
        refuse(" is compressed in a way that cannot be read; zip it with no compression, or with deflate");
    const std::string header = bytesAt(file, entry.offset, headerBytes);
    if (!header.starts_with("PK\3\4") || littleEndianAt(header, 8, 2) != method ||
        littleEndianAt(header, 26, 2) != nameBytes)
        refuse(" is damaged: its header does not agree with the list of files");
    entry.offset += static_cast<std::int64_t>(headerBytes + nameBytes + littleEndianAt(header, 28, 2));
    if (entry.offset + entry.storedBytes > contentEnd || (!entry.isDeflated && entry.storedBytes != entry.bytes))
        refuse(" is damaged: it claims a size that it does not have");
    return entry;
}

/// A small archive could otherwise hold any amount.
void refuseOverlaps(const std::vector<ZipEntry>& entries) {
    std::map<std::int64_t, const ZipEntry*> byOffset;
    const auto refuse = [](const ZipEntry& entry) {
        throw PackError(inQuotes(entry.name) + " is damaged: it overlaps another file");
    };
    for (const ZipEntry& entry : entries)
        if (!byOffset.emplace(entry.offset, &entry).second) refuse(entry);
    std::int64_t end = 0;
    for (const auto& [offset, entry] : byOffset) {
        if (offset < end) refuse(*entry);
        end = offset + entry->storedBytes;
    }
}

} // namespace

std::vector<ZipEntry> readZipDirectory(InputFile& file) {
    const DirectoryPlace place = findDirectory(file);
    const std::string records = bytesAt(file, place.offset, static_cast<std::size_t>(place.bytes));
    std::vector<ZipEntry> entries;
    std::int64_t count = 0;
    for (std::string_view list = records; !list.empty(); ++count) {
        if (count == std::int64_t{limits::packFiles}) throw PackError(damagedDirectory);
        if (std::optional<ZipEntry> entry = takeEntry(list, file, place.offset)) entries.push_back(std::move(*entry));
    }
    // With no ZIP64 record, writers give a larger count as 65,535 or as its lowest 16 bits.
    if (count != place.entries && count <= 0xFFFF) throw PackError(damagedDirectory);
    refuseOverlaps(entries);
    return entries;
}

} // namespace cuestack
