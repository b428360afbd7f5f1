#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
}

namespace cuestack {

#define CUESTACK_FFMPEG_FUNCTIONS(EACH)                                                                                \
    EACH(av_dict_get)                                                                                                  \
    EACH(av_dict_set)                                                                                                  \
    EACH(av_dict_free)                                                                                                 \
    EACH(av_frame_alloc)                                                                                               \
    EACH(av_frame_free)                                                                                                \
    EACH(av_free)                                                                                                      \
    EACH(av_log_set_level)                                                                                             \
    EACH(av_malloc)                                                                                                    \
    EACH(av_channel_layout_channel_from_index)                                                                         \
    EACH(av_packet_alloc)                                                                                              \
    EACH(av_packet_free)                                                                                               \
    EACH(av_packet_unref)                                                                                              \
    EACH(avcodec_alloc_context3)                                                                                       \
    EACH(avcodec_find_decoder)                                                                                         \
    EACH(avcodec_free_context)                                                                                         \
    EACH(avcodec_get_name)                                                                                             \
    EACH(avcodec_open2)                                                                                                \
    EACH(avcodec_parameters_to_context)                                                                                \
    EACH(avcodec_receive_frame)                                                                                        \
    EACH(avcodec_send_packet)                                                                                          \
    EACH(av_probe_input_format3)                                                                                       \
    EACH(av_read_frame)                                                                                                \
    EACH(avformat_alloc_context)                                                                                       \
    EACH(avformat_close_input)                                                                                         \
    EACH(avformat_find_stream_info)                                                                                    \
    EACH(avformat_open_input)                                                                                          \
    EACH(avio_alloc_context)                                                                                           \
    EACH(avio_context_free)                                                                                            \
    EACH(swr_alloc_set_opts2)                                                                                          \
    EACH(swr_convert)                                                                                                  \
    EACH(swr_free)                                                                                                     \
    EACH(swr_init)

/// FFmpeg's functions. Its libraries bring in about a hundred others, which would slow every start of the editor and
/// the command line, so they are loaded when a file first needs them.
struct Ffmpeg {
    // NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define CUESTACK_DECLARE(name) decltype(&::name) name = nullptr;
    // NOLINTNEXTLINE(readability-identifier-naming): they keep the names in FFmpeg's manual.
    CUESTACK_FFMPEG_FUNCTIONS(CUESTACK_DECLARE)
#undef CUESTACK_DECLARE
};

/// Throws `AudioFileError` where the libraries are not installed.
const Ffmpeg& ffmpeg();

} // namespace cuestack
