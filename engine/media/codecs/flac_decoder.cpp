#include "engine/media/codecs/decoder.h"
#include "engine/media/codecs/riff_chunks.h"

#include <FLAC/stream_decoder.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace cuestack {
namespace {

class PlainFlacDecoder final : public Decoder {
public:
    explicit PlainFlacDecoder(InputFile& file) : file_(file) {}

    /// False when the headers are damaged, or of a kind that is left to other decoders.
    bool readHeaders() {
        if (!flac_) throw std::bad_alloc();
        file_.seek(0, SEEK_SET);
        FLAC__stream_decoder_set_metadata_respond(flac_.get(), FLAC__METADATA_TYPE_VORBIS_COMMENT);
        if (FLAC__stream_decoder_init_stream(flac_.get(), onRead, onSeek, onTell, onLength, onIsAtEnd, onFrame,
                                             onMetadata, onError, this) != FLAC__STREAM_DECODER_INIT_STATUS_OK ||
            FLAC__stream_decoder_process_until_end_of_metadata(flac_.get()) == 0 || metError_ ||
            (bits_ != 8 && bits_ != 16 && bits_ != 24))
            return false;
        info.fitsSixteenBits = bits_ <= 16;
        info.format = fmt::format("FLAC, Signed {} bit PCM", bits_);
        if (info.fileChannels > 2) foldDown = foldDownInWavOrder(info.fileChannels);
        return true;
    }

    void own(std::unique_ptr<InputFile> file) { owned_ = std::move(file); }

    std::size_t read(float* samples, std::size_t frames) override {
        if (info.frames > 0)
            frames = static_cast<std::size_t>(std::min(static_cast<Frames>(frames), info.frames - next_));
        while (frames > 0 && taken_ == block_.size())
            if (FLAC__stream_decoder_get_state(flac_.get()) >= FLAC__STREAM_DECODER_END_OF_STREAM ||
                FLAC__stream_decoder_process_single(flac_.get()) == 0)
                return 0;
        // An error that no audio follows is a tag, or a cut that shows in the length.
        if (std::exchange(metError_, false)) warnOfDamage("a damaged part of it was skipped");
        const auto channels = static_cast<std::size_t>(info.fileChannels);
        if (lostFrames_ > 0) {
            frames = std::min(frames, lostFrames_);
            std::fill_n(samples, frames * channels, 0.0F);
            lostFrames_ -= frames;
        } else {
            frames = std::min(frames, (block_.size() - taken_) / channels);
            std::copy_n(block_.data() + taken_, frames * channels, samples);
            taken_ += frames * channels;
        }
        next_ += static_cast<Frames>(frames);
        return frames;
    }

    bool seek(Frames frame) override {
        block_.clear();
        taken_ = lostFrames_ = 0;
        next_ = frame;
        const bool isThere = FLAC__stream_decoder_seek_absolute(flac_.get(), static_cast<FLAC__uint64>(frame)) != 0;
        metError_ = false;
        return isThere;
    }

private:
    using Flac = FLAC__StreamDecoder;

    static PlainFlacDecoder& of(void* self) { return *static_cast<PlainFlacDecoder*>(self); }

    static FLAC__StreamDecoderReadStatus onRead(const Flac* /*flac*/, FLAC__byte* buffer, std::size_t* bytes,
                                                void* self) {
        *bytes = of(self).file_.read(buffer, *bytes);
        if (*bytes > 0) return FLAC__STREAM_DECODER_READ_STATUS_CONTINUE;
        return onIsAtEnd(nullptr, self) != 0 ? FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM
                                             : FLAC__STREAM_DECODER_READ_STATUS_ABORT;
    }

    static FLAC__StreamDecoderSeekStatus onSeek(const Flac* /*flac*/, FLAC__uint64 offset, void* self) {
        return of(self).file_.seek(static_cast<std::int64_t>(offset), SEEK_SET) < 0
                   ? FLAC__STREAM_DECODER_SEEK_STATUS_ERROR
                   : FLAC__STREAM_DECODER_SEEK_STATUS_OK;
    }

    static FLAC__StreamDecoderTellStatus onTell(const Flac* /*flac*/, FLAC__uint64* offset, void* self) {
        *offset = static_cast<FLAC__uint64>(of(self).file_.position());
        return FLAC__STREAM_DECODER_TELL_STATUS_OK;
    }

    static FLAC__StreamDecoderLengthStatus onLength(const Flac* /*flac*/, FLAC__uint64* bytes, void* self) {
        *bytes = static_cast<FLAC__uint64>(of(self).file_.bytes());
        return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
    }

    static FLAC__bool onIsAtEnd(const Flac* /*flac*/, void* self) {
        return of(self).file_.position() >= of(self).file_.bytes() ? 1 : 0;
    }

    static FLAC__StreamDecoderWriteStatus onFrame(const Flac* /*flac*/, const FLAC__Frame* frame,
                                                  const FLAC__int32* const* planes, void* self) {
        PlainFlacDecoder& decoder = of(self);
        const FLAC__FrameHeader& header = frame->header;
        if (static_cast<int>(header.channels) != decoder.info.fileChannels || header.bits_per_sample != decoder.bits_)
            return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
        // One step of the decoder can give several frames: silence for those that were lost, and then the next.
        std::vector<float>& block = decoder.block_;
        if (decoder.taken_ == block.size()) {
            block.clear();
            decoder.taken_ = 0;
            // libFLAC gives no silence for frames that were lost before the first sound one.
            const auto start = static_cast<Frames>(header.number.sample_number);
            if (decoder.metError_ && start > decoder.next_ && start < decoder.info.frames)
                decoder.lostFrames_ = static_cast<std::size_t>(start - decoder.next_);
        }
        const std::size_t first = block.size();
        block.resize(first + std::size_t{header.blocksize} * header.channels);
        const float scale = std::ldexp(1.0F, 1 - static_cast<int>(decoder.bits_));
        for (std::size_t channel = 0; channel < header.channels; ++channel) {
            float* samples = &block[first + channel];
            for (std::size_t index = 0; index < header.blocksize; ++index)
                samples[index * header.channels] = scale * static_cast<float>(planes[channel][index]);
        }
        return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
    }

    static void onMetadata(const Flac* /*flac*/, const FLAC__StreamMetadata* metadata, void* self) {
        PlainFlacDecoder& decoder = of(self);
        if (metadata->type == FLAC__METADATA_TYPE_STREAMINFO) {
            const FLAC__StreamMetadata_StreamInfo& stream = metadata->data.stream_info;
            decoder.info.rateHz = static_cast<int>(stream.sample_rate);
            decoder.info.fileChannels = static_cast<int>(stream.channels);
            decoder.info.frames = static_cast<Frames>(stream.total_samples);
            decoder.bits_ = stream.bits_per_sample;
        } else if (metadata->type == FLAC__METADATA_TYPE_VORBIS_COMMENT) {
            const auto& comments = metadata->data.vorbis_comment;
            for (const auto& comment : std::span(comments.comments, comments.num_comments))
                if (comment.entry) decoder.addTag({reinterpret_cast<const char*>(comment.entry), comment.length});
        }
    }

    static void onError(const Flac* /*flac*/, FLAC__StreamDecoderErrorStatus /*status*/, void* self) {
        of(self).metError_ = true;
    }

    InputFile& file_;
    std::unique_ptr<InputFile> owned_;
    std::unique_ptr<Flac, decltype(&FLAC__stream_decoder_delete)> flac_{FLAC__stream_decoder_new(),
                                                                        FLAC__stream_decoder_delete};
    unsigned bits_ = 0;
    std::vector<float> block_;   ///< Interleaved.
    std::size_t taken_ = 0;      ///< Of its samples.
    std::size_t lostFrames_ = 0; ///< The silence that comes before it.
    Frames next_ = 0;
    bool metError_ = false;
};

} // namespace

std::unique_ptr<Decoder> tryFlacDecoder(std::unique_ptr<InputFile>& file) {
    if (bytesAt(*file, 0, 4) != "fLaC") return nullptr;
    auto decoder = std::make_unique<PlainFlacDecoder>(*file);
    if (!decoder->readHeaders()) return nullptr;
    decoder->own(std::move(file));
    return decoder;
}

} // namespace cuestack
