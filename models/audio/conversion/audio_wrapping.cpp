#include "models/audio/conversion/audio_wrapping.h"

#include "engine/media/codecs/riff_chunks.h"

#include <algorithm>
#include <optional>
#include <set>

namespace cuestack {
namespace {

/// Whether what follows the last chunk is audio, and not padding or a tag.
bool holdsAudioFrom(InputFile& file, std::int64_t offset) {
    constexpr std::size_t blockBytes = 1 << 16;
    constexpr std::int64_t fewestBytes = 256;
    const std::string start = bytesAt(file, offset, 8);
    if (file.bytes() - offset < fewestBytes || start.starts_with("ID3") || start.starts_with("TAG") ||
        start.starts_with("APETAGEX"))
        return false;
    for (std::string block; !(block = bytesAt(file, offset, blockBytes)).empty(); offset += blockBytes)
        if (block.find_first_not_of('\0') != std::string::npos) return true;
    return false;
}

void unwrapWav(InputFile& file, AudioWrapping& wrapping) {
    constexpr std::uint32_t msAdpcm = 0x02, imaAdpcm = 0x11, gsm = 0x31, mp2 = 0x50, mp3 = 0x55;
    const std::vector<RiffChunk> chunks = riffChunksOf(file);
    const auto content = [&](const char* id) {
        const auto chunk = std::ranges::find(chunks, id, &RiffChunk::id);
        return chunk == chunks.end() ? std::string() : contentOf(file, *chunk);
    };
    const auto data = std::ranges::find(chunks, "data", &RiffChunk::id);
    if (data == chunks.end()) return;
    const std::string format = content("fmt ");
    const std::uint32_t codec = littleEndianAt(format, 0, 2);
    const Frames factFrames = littleEndianAt(content("fact"), 0);
    const std::int64_t dataBytes = std::min(data->bytes, file.bytes() - data->offset);

    // Silence can pass for a chunk of no bytes, but its name is never printable.
    if (std::next(data) == chunks.end() &&
        (data->bytes == 0 ? file.bytes() > data->offset
                          : holdsAudioFrom(file, data->offset + data->bytes + data->bytes % 2))) {
        wrapping.flaw = "its header says that it ends before its audio does";
        wrapping.hasStaleSizes = true;
    } else if (codec == mp2 || codec == mp3) {
        wrapping.flaw = "it is MP3 inside a WAV";
        wrapping.streams = {{wrapping.content.offset + data->offset, dataBytes}};
    } else if (codec == msAdpcm || codec == imaAdpcm || codec == gsm) {
        const Frames blockBytes = std::max<Frames>(littleEndianAt(format, 12, 2), 1);
        const Frames blockFrames = littleEndianAt(format, 18, 2);
        const Frames paddingFrames = (dataBytes + blockBytes - 1) / blockBytes * blockFrames - factFrames;
        // Some writers count both channels, or leave an old length behind.
        if (factFrames == 0 || paddingFrames <= 0 || paddingFrames > 2 * blockFrames) return;
        wrapping.flaw = "its last block is padded with " + std::to_string(paddingFrames) + " frames";
        wrapping.statedFrames = factFrames;
    }
}

struct OggPage {
    std::int64_t offset = 0;
    std::size_t bytes = 0;
    std::uint32_t serial = 0;
    bool beginsStream = false;
    std::string kind; ///< Its first bytes. In Vorbis, those of the first page hold the channels and the rate.

    bool beginsVorbis() const { return beginsStream && kind.starts_with("\1vorbis"); }
    std::int64_t end() const { return offset + static_cast<std::int64_t>(bytes); }
};

std::optional<OggPage> oggPageAt(InputFile& file, std::int64_t offset) {
    constexpr std::size_t fixedBytes = 27;
    constexpr std::size_t kindBytes = 16;
    const std::string head = bytesAt(file, offset, fixedBytes + 255 + kindBytes);
    const std::size_t headerBytes = fixedBytes + littleEndianAt(head, 26, 1);
    if (!head.starts_with("OggS") || head.size() < headerBytes) return std::nullopt;
    OggPage page{offset, headerBytes, littleEndianAt(head, 14), (head[5] & 2) != 0,
                 head.substr(headerBytes, kindBytes)};
    for (std::size_t at = fixedBytes; at < headerBytes; ++at) page.bytes += littleEndianAt(head, at, 1);
    return page;
}

bool endsInItsFirstStream(InputFile& file) {
    constexpr std::int64_t longestPageBytes = 65'307;
    const std::string tail =
        bytesAt(file, std::max<std::int64_t>(file.bytes() - longestPageBytes, 0), longestPageBytes);
    const std::size_t page = tail.rfind("OggS");
    return page != std::string::npos && littleEndianAt(tail, page + 14) == littleEndianAt(bytesAt(file, 14, 4), 0);
}

void unwrapOgg(InputFile& file, WrappingLook look, AudioWrapping& wrapping) {
    constexpr std::int64_t shortFileBytes = 1 << 18;
    const bool readsThrough =
        look == WrappingLook::Thorough || file.bytes() < shortFileBytes || !endsInItsFirstStream(file);
    std::vector<std::int64_t> links;
    std::set<std::uint32_t> serials;
    std::set<std::string> kinds;
    bool isAmongFirstPages = false;
    for (auto page = oggPageAt(file, 0); page && (page->beginsStream || readsThrough);
         page = oggPageAt(file, page->end())) {
        if (page->beginsStream) {
            if (isAmongFirstPages)
                wrapping.flaw = "it holds another stream, such as cover art, beside its audio";
            else
                links.push_back(page->offset);
            serials.insert(page->serial);
            kinds.insert(page->kind);
        }
        isAmongFirstPages = page->beginsStream;
    }
    const bool isEvenVorbis =
        kinds.size() == 1 && kinds.begin()->starts_with("\1vorbis") && serials.size() == links.size();
    if (links.size() < 2) return;
    if (!isEvenVorbis) wrapping.flaw = "it is a chain of " + std::to_string(links.size()) + " Ogg streams";
    links.push_back(file.bytes());
    wrapping.streams.clear();
    for (std::size_t link = 0; link + 1 < links.size(); ++link)
        wrapping.streams.push_back({wrapping.content.offset + links[link], links[link + 1] - links[link]});
}

} // namespace

std::string vorbisPagesOf(InputFile& file) {
    std::optional<OggPage> page = oggPageAt(file, 0);
    while (page && page->beginsStream && !page->beginsVorbis()) page = oggPageAt(file, page->end());
    if (!page || !page->beginsVorbis()) return {};
    std::string pages;
    std::int64_t end = 0;
    for (const std::uint32_t serial = page->serial; page; page = oggPageAt(file, end)) {
        if (page->serial == serial) pages += bytesAt(file, page->offset, page->bytes);
        end = page->end();
    }
    // The decoder finds its way past damage by itself.
    return pages + bytesAt(file, end, static_cast<std::size_t>(file.bytes()));
}

AudioWrapping wrappingOf(InputFile& file, WrappingLook look) {
    AudioWrapping wrapping{.content = {0, file.bytes()}};
    const std::int64_t start = offsetAfterId3(file);
    const std::string head = bytesAt(file, start, 12);
    // Only MP3 and raw AAC are meant to follow such a tag, and both may after padding.
    if (start > 0 && !head.empty() && head[0] != '\xff' && (head[0] != '\0' || head.find("ftyp") == 4)) {
        wrapping.flaw = "it has an ID3 tag in front";
        wrapping.content = {start, file.bytes() - start};
    }
    wrapping.streams = {wrapping.content};
    FileStretch content(file, wrapping.content);
    if (head.ends_with("WAVE")) unwrapWav(content, wrapping);
    if (head.starts_with("OggS")) unwrapOgg(content, look, wrapping);
    return wrapping;
}

} // namespace cuestack
