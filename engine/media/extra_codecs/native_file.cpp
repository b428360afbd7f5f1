#include "engine/media/extra_codecs/native_file.h"

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <shared_mutex>

namespace cuestack {
namespace {

std::shared_mutex& openingMutex() {
    static auto& mutex = *new std::shared_mutex;
    return mutex;
}

template <class Open>
SoundFile opened(SF_INFO& info, const Open& open) {
    const SF_INFO asked = info;
    if (const std::shared_lock lock(openingMutex()); SoundFile file{open()}) return file;
    // libsndfile keeps the cause in a global, which any other open overwrites.
    const std::lock_guard lock(openingMutex());
    info = asked;
    SoundFile file(open());
    if (file) return file;
    const int error = sf_error(nullptr);
    if (error == SF_ERR_UNRECOGNISED_FORMAT) throw UnrecognisedFormat();
    if (error == SF_ERR_SYSTEM) throw AudioFileError(std::generic_category().message(errno));
    throw AudioFileError(error == SF_ERR_UNSUPPORTED_ENCODING
                             ? "its samples are coded in a way that cannot be played"
                             : "its header is damaged, or of a kind that cannot be played");
}

} // namespace

SoundFile openSoundFile(const std::filesystem::path& path, int mode, SF_INFO& info) {
#ifdef _WIN32
    return opened(info, [&] { return sf_wchar_open(path.c_str(), mode, &info); });
#else
    return opened(info, [&] { return sf_open(path.c_str(), mode, &info); });
#endif
}

SoundFile openSoundFile(InputFile& file, SF_INFO& info) {
    SF_VIRTUAL_IO calls{
        .get_filelen = [](void* input) -> sf_count_t { return static_cast<InputFile*>(input)->bytes(); },
        .seek = [](sf_count_t offset, int whence, void* input) -> sf_count_t {
            return static_cast<InputFile*>(input)->seek(offset, whence);
        },
        .read =
            [](void* buffer, sf_count_t bytes, void* input) {
                return static_cast<sf_count_t>(static_cast<InputFile*>(input)->read(
                    buffer, static_cast<std::size_t>(std::max<sf_count_t>(bytes, 0))));
            },
        .tell = [](void* input) -> sf_count_t { return static_cast<InputFile*>(input)->position(); }};
    return opened(info, [&] {
        file.seek(0, SEEK_SET);
        return sf_open_virtual(&calls, SFM_READ, &info, &file);
    });
}

} // namespace cuestack
