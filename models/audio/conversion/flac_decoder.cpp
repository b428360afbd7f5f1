#include "engine/media/codecs/riff_chunks.h"
#include "models/audio/conversion/foreign_decoder.h"

#include <FLAC/stream_decoder.h>

#include <cmath>

namespace cuestack {
namespace {

class FlacDecoder final : public ForeignDecoder {
public:
    FlacDecoder(InputFile& file, bool isOgg) : file_(file) {
        file.seek(0, SEEK_SET);
        FLAC__stream_decoder_set_metadata_respond(flac_.get(), FLAC__METADATA_TYPE_VORBIS_COMMENT);
        const auto start = isOgg ? FLAC__stream_decoder_init_ogg_stream : FLAC__stream_decoder_init_stream;
        if (start(flac_.get(), read, nullptr, nullptr, nullptr, nullptr, write, readMetadata, noteDamage, this) !=
                FLAC__STREAM_DECODER_INIT_STATUS_OK ||
            FLAC__stream_decoder_process_until_end_of_metadata(flac_.get()) == 0)
            throw AudioFileError("its FLAC headers are damaged");
    }

    bool next(DecodedBlock& block) override {
        block_ = &block;
        block.samples.clear();
        while (block.samples.empty())
            if (FLAC__stream_decoder_get_state(flac_.get()) == FLAC__STREAM_DECODER_END_OF_STREAM ||
                FLAC__stream_decoder_process_single(flac_.get()) == 0)
                return false;
        return true;
    }

private:
    static FlacDecoder& of(void* self) { return *static_cast<FlacDecoder*>(self); }

    static FLAC__StreamDecoderReadStatus read(const FLAC__StreamDecoder* /*flac*/, FLAC__byte* buffer,
                                              std::size_t* bytes, void* self) {
        *bytes = of(self).file_.read(buffer, *bytes);
        return *bytes > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
    }

    static FLAC__StreamDecoderWriteStatus write(const FLAC__StreamDecoder* /*flac*/, const FLAC__Frame* frame,
                                                const FLAC__int32* const* planes, void* self) {
        if (!of(self).block_) return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
        DecodedBlock& block = *of(self).block_;
        const FLAC__FrameHeader& header = frame->header;
        block.rateHz = static_cast<int>(header.sample_rate);
        block.channels = static_cast<int>(header.channels);
        block.fitsSixteenBits = header.bits_per_sample <= 16;
        if (block.channels > 2) block.foldDown = foldDownOfMask(speakerMaskIn(of(self).tags), block.channels);
        const float scale = std::ldexp(1.0F, 1 - static_cast<int>(header.bits_per_sample));
        for (unsigned index = 0; index < header.blocksize; ++index)
            for (int channel = 0; channel < block.channels; ++channel)
                block.samples.push_back(scale * static_cast<float>(planes[channel][index]));
        return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
    }

    static void readMetadata(const FLAC__StreamDecoder* /*flac*/, const FLAC__StreamMetadata* metadata, void* self) {
        if (const auto& info = metadata->data.stream_info;
            metadata->type == FLAC__METADATA_TYPE_STREAMINFO && info.sample_rate > 0)
            of(self).statedSeconds = static_cast<double>(info.total_samples) / info.sample_rate;
        if (metadata->type != FLAC__METADATA_TYPE_VORBIS_COMMENT) return;
        const auto& comments = metadata->data.vorbis_comment;
        for (const auto& comment : std::span(comments.comments, comments.num_comments)) {
            const std::string text(comment.entry, comment.entry + comment.length);
            if (const std::size_t equals = text.find('='); equals != std::string::npos)
                of(self).tags.emplace(text.substr(0, equals), text.substr(equals + 1));
        }
    }

    static void noteDamage(const FLAC__StreamDecoder* /*flac*/, FLAC__StreamDecoderErrorStatus status, void* self) {
        // A tag after the last frame loses the sync too, and a real loss shows in the length.
        if (status != FLAC__STREAM_DECODER_ERROR_STATUS_LOST_SYNC) of(self).metDamage = true;
    }

    InputFile& file_;
    DecodedBlock* block_ = nullptr;
    std::unique_ptr<FLAC__StreamDecoder, decltype(&FLAC__stream_decoder_delete)> flac_{FLAC__stream_decoder_new(),
                                                                                       FLAC__stream_decoder_delete};
};

} // namespace

std::unique_ptr<ForeignDecoder> openFlacDecoder(InputFile& file) {
    const std::string head = bytesAt(file, 0, 33);
    const bool isOgg = head.starts_with("OggS") && head.ends_with("\177FLAC");
    return isOgg || head.starts_with("fLaC") ? std::make_unique<FlacDecoder>(file, isOgg) : nullptr;
}

} // namespace cuestack
