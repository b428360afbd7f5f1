#include "engine/media/native_file.h"

#include <algorithm>
#include <cerrno>
#include <mutex>

namespace cuestack {
namespace {

template <class Open>
SoundFile opened(const Open& open) {
    // libsndfile keeps the cause of a failed open in a global.
    static std::mutex opening;
    const std::lock_guard lock(opening);
    SoundFile file(open());
    if (file) return file;
    const int error = sf_error(nullptr);
    if (error == SF_ERR_UNRECOGNISED_FORMAT) throw UnrecognisedFormat();
    if (error == SF_ERR_SYSTEM) throw AudioFileError(std::generic_category().message(errno));
    throw AudioFileError(std::string("it is damaged or of an unsupported kind: ") + sf_strerror(nullptr));
}

} // namespace

SoundFile openSoundFile(const std::filesystem::path& path, int mode, SF_INFO& info) {
#ifdef _WIN32
    return opened([&] { return sf_wchar_open(path.c_str(), mode, &info); });
#else
    return opened([&] { return sf_open(path.c_str(), mode, &info); });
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
    return opened([&] { return sf_open_virtual(&calls, SFM_READ, &info, &file); });
}

} // namespace cuestack
