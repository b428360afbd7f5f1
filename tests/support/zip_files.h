#pragma once

#include <zlib.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// ZIP files written byte by byte, so that they owe nothing to the product's writer, and can lie.
namespace cuestack::test {

struct ZippedFile {
    std::string name;
    std::string content;
    bool isDeflated = false;
    // What its headers claim, where that is not the truth.
    std::optional<std::uint32_t> bytes;
    std::optional<std::uint32_t> storedBytes;
    std::optional<std::uint32_t> method;
    std::uint32_t flags = 0;
};

inline std::string zipNumber(std::uint64_t number, int width) {
    std::string bytes;
    for (int index = 0; index < width; ++index) bytes += static_cast<char>(number >> 8 * index);
    return bytes;
}

inline std::string deflated(const std::string& content) {
    uLongf size = compressBound(content.size());
    std::string wrapped(size, '\0');
    compress(reinterpret_cast<Bytef*>(wrapped.data()), &size, reinterpret_cast<const Bytef*>(content.data()),
             content.size());
    // Without zlib's header and checksum.
    return wrapped.substr(2, size - 6);
}

inline std::string zipOf(const std::vector<ZippedFile>& files) {
    std::string body;
    std::string list;
    for (const ZippedFile& file : files) {
        const std::string stored = file.isDeflated ? deflated(file.content) : file.content;
        const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(file.content.data()), file.content.size());
        const std::string shared =
            zipNumber(20, 2) + zipNumber(file.flags, 2) + zipNumber(file.method.value_or(file.isDeflated ? 8 : 0), 2) +
            zipNumber(0, 4) + zipNumber(crc, 4) + zipNumber(file.storedBytes.value_or(stored.size()), 4) +
            zipNumber(file.bytes.value_or(file.content.size()), 4) + zipNumber(file.name.size(), 2) + zipNumber(0, 2);
        list.append("PK\1\2")
            .append(zipNumber(20, 2))
            .append(shared)
            .append(10, '\0')
            .append(zipNumber(body.size(), 4))
            .append(file.name);
        body.append("PK\3\4").append(shared).append(file.name).append(stored);
    }
    return body + list + "PK\5\6" + zipNumber(0, 4) + zipNumber(files.size(), 2) + zipNumber(files.size(), 2) +
           zipNumber(list.size(), 4) + zipNumber(body.size(), 4) + zipNumber(0, 2);
}

/// As a writer does for a pack of over 4 GiB: every size and place is in a ZIP64 record.
inline std::string zip64Of(const std::vector<ZippedFile>& files) {
    const std::string elsewhere(4, '\xff');
    std::string body;
    std::string list;
    for (const ZippedFile& file : files) {
        std::string alone = zipOf({file});
        const std::size_t record = alone.rfind("PK\1\2");
        const std::string sizes = zipNumber(file.content.size(), 8) + zipNumber(record - 30 - file.name.size(), 8);
        for (const std::size_t field : {20, 24, 42}) alone.replace(record + field, 4, elsewhere);
        alone.replace(record + 30, 2, zipNumber(28, 2));
        list.append(alone, record, 46 + file.name.size())
            .append(zipNumber(0x180001, 4))
            .append(sizes)
            .append(zipNumber(body.size(), 8));
        body.append(alone, 0, record);
    }
    return body + list + "PK\6\6" + zipNumber(44, 8) + std::string(12, '\0') + zipNumber(files.size(), 8) +
           zipNumber(files.size(), 8) + zipNumber(list.size(), 8) + zipNumber(body.size(), 8) + "PK\6\7" +
           zipNumber(0, 4) + zipNumber(body.size() + list.size(), 8) + zipNumber(1, 4) + "PK\5\6" +
           std::string(16, '\xff') + zipNumber(0, 2);
}

/// A 16-bit stereo WAV at 48 kHz that holds one level, so that it reaches the output as it is.
inline std::string flatWav(double level, std::size_t frames) {
    const std::string sample = zipNumber(static_cast<std::uint16_t>(static_cast<std::int16_t>(level * 32768)), 2);
    std::string wav = "RIFF" + zipNumber(36 + 4 * frames, 4) + "WAVEfmt " + zipNumber(16, 4) + zipNumber(1, 2) +
                      zipNumber(2, 2) + zipNumber(48000, 4) + zipNumber(192'000, 4) + zipNumber(4, 2) +
                      zipNumber(16, 2) + "data" + zipNumber(4 * frames, 4);
    for (std::size_t index = 0; index < 2 * frames; ++index) wav += sample;
    return wav;
}

} // namespace cuestack::test
