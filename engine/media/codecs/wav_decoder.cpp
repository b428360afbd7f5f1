#include "engine/media/codecs/decoder.h"
#include "engine/media/codecs/riff_chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <climits>

namespace cuestack {
namespace {

struct WavLayout {
    int channels = 0;
    int rateHz = 0;
    int sampleBytes = 0;
    bool isFloat = false;
    RiffChunk data;

    std::int64_t frameBytes() const { return std::int64_t{channels} * sampleBytes; }
};

std::optional<WavLayout> plainLayoutOf(InputFile& file) {
    using namespace std::string_view_literals;
    constexpr std::uint32_t pcmTag = 1;
    constexpr std::uint32_t floatTag = 3;
    constexpr std::uint32_t extensibleTag = 0xFFFE;
    constexpr std::string_view restOfGuid = "\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71"sv;
    if (bytesAt(file, 8, 4) != "WAVE") return std::nullopt;
    const std::vector<RiffChunk> chunks = riffChunksOf(file);
    const auto formatChunk = std::ranges::find(chunks, "fmt ", &RiffChunk::id);
    const auto data = std::ranges::find(chunks, "data", &RiffChunk::id);
    if (data == chunks.end() || formatChunk > data) return std::nullopt;

    const std::string format = contentOf(file, *formatChunk);
    std::uint32_t tag = littleEndianAt(format, 0, 2);
    if (tag == extensibleTag && format.size() >= 40 && format.substr(26, restOfGuid.size()) == restOfGuid)
        tag = littleEndianAt(format, 24, 2);
    const auto bits = static_cast<int>(littleEndianAt(format, 14, 2));
    WavLayout layout{static_cast<int>(littleEndianAt(format, 2, 2)),
                     static_cast<int>(std::min<std::uint32_t>(littleEndianAt(format, 4), INT_MAX)), bits / 8,
                     tag == floatTag, *data};
    const bool isPlain =
        layout.isFloat ? bits == 32 || bits == 64 : tag == pcmTag && bits % 8 == 0 && bits >= 8 && bits <= 32;
    const bool isWhole = data->bytes >= layout.frameBytes() && data->offset + data->bytes <= file.bytes();
    if (!isPlain || !isWhole || layout.channels < 1 || layout.channels > 2 ||
        littleEndianAt(format, 12, 2) != layout.frameBytes())
        return std::nullopt;
    return layout;
}

template <int Bytes, class Convert>
void convertSamples(const unsigned char* bytes, std::span<float> samples, const Convert& convert) {
    for (float& sample : samples) {
        std::uint64_t word = 0;
        for (int index = 0; index < Bytes; ++index) word |= std::uint64_t{bytes[index]} << 8 * index;
        sample = convert(word);
        bytes += Bytes;
    }
}

template <int Bytes>
void convertPcm(const unsigned char* bytes, std::span<float> samples) {
    // Samples of one byte are unsigned.
    constexpr std::uint32_t flippedSign = Bytes == 1 ? 0x80000000 : 0;
    convertSamples<Bytes>(bytes, samples, [](std::uint64_t word) {
        const auto scaled = static_cast<std::uint32_t>(word << (32 - 8 * Bytes)) ^ flippedSign;
        return static_cast<float>(static_cast<std::int32_t>(scaled)) * 0x1p-31F;
    });
}

class WavDecoder final : public Decoder {
public:
    WavDecoder(std::unique_ptr<InputFile> file, WavLayout layout) : file_(std::move(file)), layout_(std::move(layout)) {
        const int bits = 8 * layout_.sampleBytes;
        info.rateHz = layout_.rateHz;
        info.fileChannels = layout_.channels;
        info.frames = layout_.data.bytes / layout_.frameBytes();
        info.fitsSixteenBits = bits <= 16;
        info.format = layout_.isFloat ? fmt::format("WAV, {} bit float", bits)
                                      : fmt::format("WAV, {} {} bit PCM", bits == 8 ? "Unsigned" : "Signed", bits);
    }

    std::size_t read(float* samples, std::size_t frames) override {
        const std::int64_t frameBytes = layout_.frameBytes();
        bytes_.resize(
            static_cast<std::size_t>(std::min(static_cast<Frames>(frames), info.frames - next_) * frameBytes));
        file_->seek(layout_.data.offset + next_ * frameBytes, SEEK_SET);
        frames = file_->read(bytes_.data(), bytes_.size()) / static_cast<std::size_t>(frameBytes);
        next_ += static_cast<Frames>(frames);
        convert({samples, frames * static_cast<std::size_t>(layout_.channels)});
        return frames;
    }

    bool seek(Frames frame) override {
        if (frame > info.frames) return false;
        next_ = frame;
        return true;
    }

private:
    void convert(std::span<float> samples) const {
        const auto single = [](std::uint64_t word) { return std::bit_cast<float>(static_cast<std::uint32_t>(word)); };
        const auto narrowed = [](std::uint64_t word) { return static_cast<float>(std::bit_cast<double>(word)); };
        switch (layout_.sampleBytes) {
        case 1: return convertPcm<1>(bytes_.data(), samples);
        case 2: return convertPcm<2>(bytes_.data(), samples);
        case 3: return convertPcm<3>(bytes_.data(), samples);
        case 4:
            return layout_.isFloat ? convertSamples<4>(bytes_.data(), samples, single)
                                   : convertPcm<4>(bytes_.data(), samples);
        default: return convertSamples<8>(bytes_.data(), samples, narrowed);
        }
    }

    std::unique_ptr<InputFile> file_;
    WavLayout layout_;
    std::vector<unsigned char> bytes_;
    Frames next_ = 0;
};

} // namespace

std::unique_ptr<Decoder> tryWavDecoder(std::unique_ptr<InputFile>& file) {
    std::optional<WavLayout> layout = plainLayoutOf(*file);
    return layout ? std::make_unique<WavDecoder>(std::move(file), std::move(*layout)) : nullptr;
}

} // namespace cuestack
