#include "models/audio/conversion/ffmpeg.h"

#include "engine/media/codecs/audio_file.h"

#include <QLibrary>

namespace cuestack {
namespace {

QFunctionPointer findInFfmpeg(const char* symbol) {
    for (const auto& [name, version] : {std::pair{"avutil", LIBAVUTIL_VERSION_MAJOR},
                                        {"swresample", LIBSWRESAMPLE_VERSION_MAJOR},
                                        {"avcodec", LIBAVCODEC_VERSION_MAJOR},
                                        {"avformat", LIBAVFORMAT_VERSION_MAJOR}}) {
#ifdef _WIN32
        const QFunctionPointer found = QLibrary::resolve(QString("%1-%2").arg(name).arg(version), symbol);
#else
        const QFunctionPointer found = QLibrary::resolve(name, version, symbol);
#endif
        if (found) return found;
    }
    throw AudioFileError("converting it needs FFmpeg's libavformat " + std::to_string(LIBAVFORMAT_VERSION_MAJOR) +
                         ", which is not installed");
}

Ffmpeg loadFfmpeg() {
    Ffmpeg loaded;
#define CUESTACK_LOAD(name) loaded.name = reinterpret_cast<decltype(loaded.name)>(findInFfmpeg(#name));
    CUESTACK_FFMPEG_FUNCTIONS(CUESTACK_LOAD)
#undef CUESTACK_LOAD
    loaded.av_log_set_level(AV_LOG_QUIET);
    return loaded;
}

} // namespace

const Ffmpeg& ffmpeg() {
    static const Ffmpeg loaded = loadFfmpeg();
    return loaded;
}

} // namespace cuestack
