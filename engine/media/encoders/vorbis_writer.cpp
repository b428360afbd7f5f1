#include "engine/media/encoders/vorbis_writer.h"

#include <vorbis/vorbisenc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace cuestack {

struct VorbisWriter::State {
    State() {
        vorbis_info_init(&info);
        vorbis_comment_init(&comments);
        ogg_stream_init(&stream, 1);
    }
    ~State() {
        ogg_stream_clear(&stream);
        vorbis_block_clear(&block);
        vorbis_dsp_clear(&dsp);
        vorbis_comment_clear(&comments);
        vorbis_info_clear(&info);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    void checkFile() const {
        if (!file) throw AudioFileError(std::generic_category().message(errno));
    }

    void writePages(int (*nextPage)(ogg_stream_state*, ogg_page*)) {
        for (ogg_page page; nextPage(&stream, &page) != 0;) {
            file.write(reinterpret_cast<const char*>(page.header), page.header_len);
            file.write(reinterpret_cast<const char*>(page.body), page.body_len);
        }
        checkFile();
    }

    /// 0 frames end the stream.
    void encode(int frames) {
        vorbis_analysis_wrote(&dsp, frames);
        while (vorbis_analysis_blockout(&dsp, &block) == 1) {
            vorbis_analysis(&block, nullptr);
            vorbis_bitrate_addblock(&block);
            for (ogg_packet packet; vorbis_bitrate_flushpacket(&dsp, &packet) == 1;)
                ogg_stream_packetin(&stream, &packet);
            writePages(ogg_stream_pageout);
        }
    }

    std::ofstream file;
    vorbis_info info{};
    vorbis_comment comments{};
    vorbis_dsp_state dsp{};
    vorbis_block block{};
    ogg_stream_state stream{};
};

VorbisWriter::VorbisWriter(const std::filesystem::path& path, int channels, int rateHz, double quality,
                           const std::optional<FrameRange>& loop)
    : state_(std::make_unique<State>()) {
    State& state = *state_;
    if (vorbis_encode_init_vbr(&state.info, channels, rateHz, static_cast<float>(quality / 10)) != 0)
        throw AudioFileError("Ogg Vorbis cannot hold a rate of " + std::to_string(rateHz) + " Hz");
    if (loop) {
        vorbis_comment_add_tag(&state.comments, "LOOPSTART", std::to_string(loop->start).c_str());
        vorbis_comment_add_tag(&state.comments, "LOOPLENGTH", std::to_string(loop->end - loop->start).c_str());
    }
    vorbis_analysis_init(&state.dsp, &state.info);
    vorbis_block_init(&state.dsp, &state.block);
    state.file.open(path, std::ios::binary);
    state.checkFile();
    std::array<ogg_packet, 3> headers{};
    vorbis_analysis_headerout(&state.dsp, &state.comments, headers.data(), &headers[1], &headers[2]);
    for (ogg_packet& header : headers) ogg_stream_packetin(&state.stream, &header);
    // The audio must begin on a page of its own.
    state.writePages(ogg_stream_flush);
}

VorbisWriter::~VorbisWriter() = default;

void VorbisWriter::write(std::span<const float> samples) {
    // libvorbis takes stack space in proportion to its first block.
    constexpr std::size_t blockFrames = 4096;
    const auto channels = static_cast<std::size_t>(state_->info.channels);
    while (const std::size_t frames = std::min(samples.size() / channels, blockFrames)) {
        float** planes = vorbis_analysis_buffer(&state_->dsp, static_cast<int>(frames));
        for (std::size_t at = 0; at < frames * channels; ++at) planes[at % channels][at / channels] = samples[at];
        state_->encode(static_cast<int>(frames));
        samples = samples.subspan(frames * channels);
    }
}

void VorbisWriter::finish() {
    state_->encode(0);
    state_->writePages(ogg_stream_flush);
    state_->file.close();
    state_->checkFile();
}

} // namespace cuestack
