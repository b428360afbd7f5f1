#include "engine/media/native_file.h"

#include "engine/media/audio_file.h"

#include <cerrno>
#include <mutex>

namespace cuestack {

SoundFile openSoundFile(const std::filesystem::path& path, int mode, SF_INFO& info) {
    // libsndfile keeps the cause of a failed open in a global.
    static std::mutex opening;
    const std::lock_guard lock(opening);
#ifdef _WIN32
    SoundFile file(sf_wchar_open(path.c_str(), mode, &info));
#else
    SoundFile file(sf_open(path.c_str(), mode, &info));
#endif
    if (file) return file;
    const int error = sf_error(nullptr);
    if (error == SF_ERR_UNRECOGNISED_FORMAT)
        throw AudioFileError("it is not a WAV, AIFF, FLAC, Ogg Vorbis, Opus or MP3 file");
    if (error == SF_ERR_SYSTEM) throw AudioFileError(std::generic_category().message(errno));
    throw AudioFileError(std::string("it is damaged or of an unsupported kind: ") + sf_strerror(nullptr));
}

StdioFile openStdioFile(const std::filesystem::path& path) {
#ifdef _WIN32
    StdioFile file(_wfopen(path.c_str(), L"rb"));
#else
    StdioFile file(std::fopen(path.c_str(), "rb"));
#endif
    if (!file) throw AudioFileError("it cannot be opened: " + std::generic_category().message(errno));
    return file;
}

} // namespace cuestack
