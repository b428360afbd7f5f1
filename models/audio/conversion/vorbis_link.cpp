#include "engine/media/codecs/decoder.h"
#include "models/audio/conversion/audio_wrapping.h"
#include "models/audio/conversion/foreign_decoder.h"

#include <cstring>

namespace cuestack {
namespace {

class BytesFile final : public InputFile {
public:
    explicit BytesFile(std::string bytes) : InputFile(std::ssize(bytes)), content_(std::move(bytes)) {}

private:
    std::size_t readAt(std::int64_t offset, char* buffer, std::size_t bytes) noexcept override {
        std::memcpy(buffer, content_.data() + offset, bytes);
        return bytes;
    }

    std::string content_;
};

class VorbisLink final : public ForeignDecoder {
public:
    explicit VorbisLink(std::string pages) {
        auto file = std::make_unique<BytesFile>(std::move(pages));
        tags = readTags(*file);
        file->seek(0, SEEK_SET);
        vorbis_ = openVorbisDecoder(std::move(file));
        statedSeconds = static_cast<double>(vorbis_->info.frames) / vorbis_->info.rateHz;
    }

    bool next(DecodedBlock& block) override {
        constexpr std::size_t blockFrames = 4096;
        block.rateHz = vorbis_->info.rateHz;
        block.channels = vorbis_->info.fileChannels;
        block.foldDown = vorbis_->foldDown;
        block.foldDown.resize(block.channels, gainsOfMaskBit(-1));
        block.samples.resize(blockFrames * block.channels);
        block.samples.resize(vorbis_->read(block.samples.data(), blockFrames) * block.channels);
        metDamage = !vorbis_->info.damage.empty();
        return !block.samples.empty();
    }

private:
    std::unique_ptr<Decoder> vorbis_;
};

} // namespace

std::unique_ptr<ForeignDecoder> openVorbisLink(InputFile& file) {
    std::string pages = vorbisPagesOf(file);
    return pages.empty() ? nullptr : std::make_unique<VorbisLink>(std::move(pages));
}

} // namespace cuestack
