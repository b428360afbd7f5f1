#include "engine/media/codecs/riff_chunks.h"

#include <algorithm>
#include <optional>

namespace cuestack {
namespace {

constexpr std::size_t mostChunks = 1024;
constexpr std::size_t chunkHeaderBytes = 8;

bool isChunkHeader(std::string_view header) {
    return header.size() == chunkHeaderBytes &&
           std::ranges::all_of(header.substr(0, 4), [](char c) { return c >= ' ' && c <= '~'; });
}

RiffChunk chunkAt(const std::string& header, std::int64_t offset) {
    return {header.substr(0, 4), offset + std::int64_t{chunkHeaderBytes}, littleEndianAt(header, 4)};
}

std::vector<RiffChunk> chunksOfWav(InputFile& file) {
    std::vector<RiffChunk> chunks;
    std::optional<std::int64_t> longDataBytes;
    for (std::int64_t offset = 12; chunks.size() < mostChunks;) {
        std::string header = bytesAt(file, offset, chunkHeaderBytes);
        // Some writers leave out the byte that pads an odd chunk.
        if (!isChunkHeader(header) && !chunks.empty() && chunks.back().bytes % 2 == 1)
            header = bytesAt(file, --offset, chunkHeaderBytes);
        if (!isChunkHeader(header)) break;
        RiffChunk chunk = chunkAt(header, offset);
        if (chunk.id == "ds64") {
            const std::string sizes = contentOf(file, chunk);
            longDataBytes = std::int64_t{littleEndianAt(sizes, 12, 3)} << 32 | littleEndianAt(sizes, 8);
        }
        if (chunk.id == "data") chunk.bytes = longDataBytes.value_or(chunk.bytes);
        if (chunk.id != "data" && chunk.offset + chunk.bytes > file.bytes() + 1) break;
        offset = chunk.offset + chunk.bytes + chunk.bytes % 2;
        chunks.push_back(std::move(chunk));
    }
    return chunks;
}

std::vector<RiffChunk> chunksOfCaf(InputFile& file) {
    constexpr std::int64_t headerBytes = 12;
    std::vector<RiffChunk> chunks;
    for (std::int64_t offset = 8; chunks.size() < mostChunks;) {
        const std::string header = bytesAt(file, offset, headerBytes);
        if (header.size() < headerBytes) break;
        // Audio of unknown length has a size of -1, and is the last chunk.
        std::int64_t bytes = 0;
        for (const char part : header.substr(4)) bytes = std::min(bytes << 8 | (part & 0xff), file.bytes());
        chunks.push_back({header.substr(0, 4), offset + headerBytes, bytes});
        offset += headerBytes + bytes;
    }
    return chunks;
}

/// `flac --keep-foreign-metadata` puts each in an application block named "riff".
std::vector<RiffChunk> chunksOfFlac(InputFile& file) {
    constexpr unsigned applicationBlock = 2;
    constexpr unsigned lastBlockFlag = 0x80;
    std::vector<RiffChunk> chunks;
    std::int64_t offset = 4;
    for (std::size_t count = 0; count < mostChunks; ++count) {
        const std::string block = bytesAt(file, offset, 8 + chunkHeaderBytes);
        if (block.size() < 8 + chunkHeaderBytes) break;
        const auto byte = [&](std::size_t index) { return littleEndianAt(block, index, 1); };
        if ((byte(0) & ~lastBlockFlag) == applicationBlock && block.substr(4, 4) == "riff")
            chunks.push_back(chunkAt(block.substr(8), offset + 8));
        if ((byte(0) & lastBlockFlag) != 0) break;
        offset += 4 + (byte(1) << 16 | byte(2) << 8 | byte(3));
    }
    return chunks;
}

} // namespace

std::string bytesAt(InputFile& file, std::int64_t offset, std::size_t count) {
    if (offset < 0 || offset >= file.bytes() || file.seek(offset, SEEK_SET) < 0) return {};
    std::string bytes(std::min(count, static_cast<std::size_t>(file.bytes() - offset)), '\0');
    bytes.resize(file.read(bytes.data(), bytes.size()));
    return bytes;
}

std::uint32_t littleEndianAt(std::string_view bytes, std::size_t offset, std::size_t width) {
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < width && offset + index < bytes.size(); ++index)
        number |= std::uint32_t{static_cast<std::uint8_t>(bytes[offset + index])} << 8 * index;
    return number;
}

std::int64_t offsetAfterId3(InputFile& file) {
    constexpr std::size_t headerBytes = 10;
    constexpr int hasFooter = 0x10;
    std::int64_t offset = 0;
    for (std::string tag; (tag = bytesAt(file, offset, headerBytes)).size() == headerBytes && tag.starts_with("ID3");) {
        std::int64_t bytes = 0;
        for (const char part : tag.substr(6)) bytes = bytes << 7 | (part & 0x7f);
        offset += bytes + std::int64_t{headerBytes} * ((tag[5] & hasFooter) != 0 ? 2 : 1);
    }
    return offset;
}

std::vector<RiffChunk> riffChunksOf(InputFile& file) {
    const std::string head = bytesAt(file, 0, 12);
    if (head.starts_with("fLaC")) return chunksOfFlac(file);
    if (head.starts_with("caff")) return chunksOfCaf(file);
    const bool isWav = (head.starts_with("RIFF") || head.starts_with("RF64")) && head.ends_with("WAVE");
    return isWav ? chunksOfWav(file) : std::vector<RiffChunk>();
}

std::string contentOf(InputFile& file, const RiffChunk& chunk) {
    constexpr std::int64_t largestBytes = 1 << 20;
    return chunk.bytes > largestBytes ? std::string()
                                      : bytesAt(file, chunk.offset, static_cast<std::size_t>(chunk.bytes));
}

} // namespace cuestack
