#include "models/audio/conversion/ffmpeg.h"
#include "models/audio/conversion/foreign_decoder.h"

#include <cmath>
#include <sstream>

namespace cuestack {
namespace {

/// Frees through one of FFmpeg's functions that take the pointer's address.
template <class Object>
auto ownedByFfmpeg(Object* object, void (*release)(Object**)) {
    if (!object) throw std::bad_alloc();
    return std::shared_ptr<Object>(object, [release](Object* owned) { release(&owned); });
}

FoldDown foldDownOfLayout(const AVChannelLayout& layout) {
    if (layout.order == AV_CHANNEL_ORDER_AMBISONIC) return foldDownOfAmbiX(layout.nb_channels);
    if (layout.order == AV_CHANNEL_ORDER_UNSPEC) return foldDownOfMask(0, layout.nb_channels);
    FoldDown gains;
    // FFmpeg numbers the speakers as a WAV's mask does.
    for (int channel = 0; channel < layout.nb_channels; ++channel)
        gains.push_back(gainsOfMaskBit(ffmpeg().av_channel_layout_channel_from_index(&layout, channel)));
    return gains;
}

class FfmpegDecoder final : public ForeignDecoder {
public:
    FfmpegDecoder(InputFile& file, bool ignoresSizes) : file_(file) {
        openContainer(ignoresSizes ? "ignore_length" : nullptr);
        for (AVStream* stream : std::span(format_->streams, format_->nb_streams)) {
            const AVMediaType type = stream->codecpar->codec_type;
            if (type == AVMEDIA_TYPE_AUDIO && !stream_)
                stream_ = stream;
            else
                stream->discard = AVDISCARD_ALL;
            hasVideo =
                hasVideo || (type == AVMEDIA_TYPE_VIDEO && (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0);
        }
        if (!stream_) throw AudioFileError("it is damaged, or holds no audio");
        for (const AVDictionary* dictionary : {stream_->metadata, format_->metadata})
            for (const AVDictionaryEntry* tag = nullptr;
                 (tag = av_.av_dict_get(dictionary, "", tag, AV_DICT_IGNORE_SUFFIX));)
                tags.emplace(tag->key, tag->value);
        if (format_->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE && stream_->duration > 0 &&
            !ignoresSizes)
            statedSeconds = static_cast<double>(stream_->duration) * av_q2d(stream_->time_base);
        // Most containers count the encoder's lead-in and padding.
        constexpr double mostPaddingSeconds = 0.12;
        spareSeconds = isWma() ? 0 : mostPaddingSeconds;
        openCodec();
    }

    bool next(DecodedBlock& block) override {
        for (int result = 0; (result = av_.avcodec_receive_frame(codec_.get(), frame_.get())) != AVERROR_EOF;) {
            if (result == 0 && frame_->nb_samples > 0 && !std::exchange(dropsNextFrame_, false)) return take(block);
            if (result == 0) continue;
            metDamage = metDamage || result != AVERROR(EAGAIN);
            if (!sendPacket()) break;
        }
        findExactLength();
        return false;
    }

private:
    /// With one of the demuxer's options switched on, or none.
    void openContainer(const char* option) {
        constexpr int bufferBytes = 1 << 16;
        const auto read = [](void* input, std::uint8_t* buffer, int bytes) {
            const auto count = static_cast<int>(static_cast<InputFile*>(input)->read(buffer, bytes));
            return count > 0 ? count : AVERROR_EOF;
        };
        const auto seek = [](void* opaque, std::int64_t offset, int whence) {
            auto* input = static_cast<InputFile*>(opaque);
            return whence == AVSEEK_SIZE ? input->bytes() : input->seek(offset, whence & ~AVSEEK_FORCE);
        };
        format_.reset();
        file_.seek(0, SEEK_SET);
        auto* buffer = static_cast<std::uint8_t*>(av_.av_malloc(bufferBytes));
        input_ = ownedByFfmpeg<AVIOContext>(av_.avio_alloc_context(buffer, bufferBytes, 0, &file_, read, nullptr, seek),
                                            [](AVIOContext** input) {
                                                ffmpeg().av_free((*input)->buffer);
                                                ffmpeg().avio_context_free(input);
                                            });
        AVFormatContext* format = av_.avformat_alloc_context();
        format->pb = input_.get();
        AVDictionary* options = nullptr;
        // A playlist must not lead it to other files, or to the network.
        av_.av_dict_set(&options, "protocol_whitelist", "none", 0);
        if (option) av_.av_dict_set(&options, option, "1", 0);
        const int result = av_.avformat_open_input(&format, "", nullptr, &options);
        av_.av_dict_free(&options);
        if (result < 0) throw AudioFileError("it is damaged, or of no known audio format");
        format_ = ownedByFfmpeg(format, av_.avformat_close_input);
        av_.avformat_find_stream_info(format, nullptr);
    }

    bool isWma() const {
        return stream_->codecpar->codec_id == AV_CODEC_ID_WMAV1 || stream_->codecpar->codec_id == AV_CODEC_ID_WMAV2;
    }

    void openCodec() {
        const AVCodec* decoder = av_.avcodec_find_decoder(stream_->codecpar->codec_id);
        if (!decoder) throw AudioFileError("it is protected, or no decoder knows its codec");
        codec_ = ownedByFfmpeg(av_.avcodec_alloc_context3(decoder), av_.avcodec_free_context);
        av_.avcodec_parameters_to_context(codec_.get(), stream_->codecpar);
        codec_->pkt_timebase = stream_->time_base;
        // The decoder drops the two frames that Microsoft's encoder leads in with. FFmpeg's own has only one.
        dropsNextFrame_ = isWma() && tags.contains("encoder") && tags["encoder"].starts_with("Lavf");
        if (dropsNextFrame_) codec_->flags2 |= AV_CODEC_FLAG2_SKIP_MANUAL;
        if (av_.avcodec_open2(codec_.get(), decoder, nullptr) < 0)
            throw AudioFileError(std::string("its ") + av_.avcodec_get_name(decoder->id) + " headers are damaged");
    }

    /// False once there is nothing more to send, not even the end.
    bool sendPacket() {
        if (hasSentEnd_) return false;
        for (;; av_.av_packet_unref(packet_.get())) {
            hasSentEnd_ = av_.av_read_frame(format_.get(), packet_.get()) < 0;
            if (hasSentEnd_ || packet_->stream_index == stream_->index) break;
        }
        if (!hasSentEnd_ && packet_->pts != AV_NOPTS_VALUE) {
            firstTime_ = std::min(firstTime_, packet_->pts);
            endTime_ = packet_->pts + packet_->duration;
        }
        metDamage = av_.avcodec_send_packet(codec_.get(), hasSentEnd_ ? nullptr : packet_.get()) < 0 || metDamage;
        av_.av_packet_unref(packet_.get());
        return true;
    }

    bool take(DecodedBlock& block) {
        const auto format = static_cast<AVSampleFormat>(frame_->format);
        const int channels = frame_->ch_layout.nb_channels;
        block.rateHz = rateHz_ = frame_->sample_rate;
        block.channels = channels;
        block.fitsSixteenBits = format == AV_SAMPLE_FMT_U8 || format == AV_SAMPLE_FMT_U8P ||
                                format == AV_SAMPLE_FMT_S16 || format == AV_SAMPLE_FMT_S16P;
        if (channels > 2) block.foldDown = foldDownOfLayout(frame_->ch_layout);
        if (const std::pair kind(format, channels); std::exchange(convertedKind_, kind) != kind) {
            AVChannelLayout layout{.order = AV_CHANNEL_ORDER_UNSPEC, .nb_channels = channels};
            SwrContext* converter = nullptr;
            const int status = av_.swr_alloc_set_opts2(&converter, &layout, AV_SAMPLE_FMT_FLT, outputRateHz, &layout,
                                                       format, outputRateHz, 0, nullptr);
            toFloat_ = ownedByFfmpeg(converter, av_.swr_free);
            if (status < 0 || av_.swr_init(converter) < 0)
                throw AudioFileError("its " + std::to_string(channels) + " channels cannot be converted");
        }
        block.samples.resize(static_cast<std::size_t>(frame_->nb_samples) * channels);
        auto* out = reinterpret_cast<std::uint8_t*>(block.samples.data());
        av_.swr_convert(toFloat_.get(), &out, frame_->nb_samples,
                        const_cast<const std::uint8_t**>(frame_->extended_data), frame_->nb_samples);
        return true;
    }

    /// FFmpeg drops an M4A's lead-in, but decodes its last packet whole.
    void findExactLength() {
        if (!stream_ || !std::string_view(format_->iformat->name).starts_with("mov")) return;
        const std::int64_t startTime = stream_->start_time == AV_NOPTS_VALUE ? 0 : stream_->start_time;
        const double tickSeconds = av_q2d(stream_->time_base);
        const bool isAtOwnRate = stream_->codecpar->sample_rate == rateHz_;
        // An edit list is rounded to milliseconds, so the track's own length is truer where the two agree.
        const int index = std::exchange(stream_, nullptr)->index;
        openContainer("ignore_editlist");
        const std::int64_t trackEnd = format_->streams[index]->duration + firstTime_;
        const bool agree = static_cast<double>(std::abs(trackEnd - endTime_)) * tickSeconds < 0.001;
        if (endTime_ > startTime)
            exactFrames =
                std::llround(static_cast<double>((agree ? trackEnd : endTime_) - startTime) * tickSeconds * rateHz_);
        // Apple's encoders give the length as the fourth number of this tag.
        Frames count = 0;
        std::istringstream gapless(tags.contains("iTunSMPB") ? tags["iTunSMPB"] : std::string());
        for (int field = 0; field < 4; ++field) gapless >> std::hex >> count;
        if (gapless && count > 0 && isAtOwnRate) exactFrames = count;
    }

    InputFile& file_;
    const Ffmpeg& av_ = ffmpeg();
    std::shared_ptr<AVIOContext> input_;
    std::shared_ptr<AVFormatContext> format_;
    AVStream* stream_ = nullptr;
    std::shared_ptr<AVCodecContext> codec_;
    std::shared_ptr<AVPacket> packet_ = ownedByFfmpeg(av_.av_packet_alloc(), av_.av_packet_free);
    std::shared_ptr<AVFrame> frame_ = ownedByFfmpeg(av_.av_frame_alloc(), av_.av_frame_free);
    std::shared_ptr<SwrContext> toFloat_;
    std::pair<AVSampleFormat, int> convertedKind_{AV_SAMPLE_FMT_NONE, 0};
    int rateHz_ = 0;
    std::int64_t firstTime_ = 0; ///< Below 0 by the encoder's lead-in.
    std::int64_t endTime_ = 0;
    bool dropsNextFrame_ = false;
    bool hasSentEnd_ = false;
};

} // namespace

std::unique_ptr<ForeignDecoder> openFfmpegDecoder(InputFile& file, bool ignoresSizes) {
    return std::make_unique<FfmpegDecoder>(file, ignoresSizes);
}

bool isKnownToFfmpeg(std::string head) {
    const auto bytes = static_cast<int>(head.size());
    head.append(AVPROBE_PADDING_SIZE, '\0');
    const AVProbeData probe{.filename = "", .buf = reinterpret_cast<unsigned char*>(head.data()), .buf_size = bytes};
    int score = 0;
    const AVInputFormat* format = ffmpeg().av_probe_input_format3(&probe, 1, &score);
    return format && score > AVPROBE_SCORE_RETRY && !std::string_view(format->name).ends_with("_pipe");
}

} // namespace cuestack
