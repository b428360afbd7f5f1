#include "engine/packs/mounted_files.h"

#include "engine/base/text.h"
#include "engine/media/codecs/audio_file.h"

namespace cuestack {

MountedFiles::MountedFiles(const Files& outside, const std::filesystem::path& folder, PackMounts mounts)
    : outside_(outside), folder_(pathToUtf8(folder / "")), mounts_(std::move(mounts)) {}

void MountedFiles::mount(PackMounts mounts) {
    const std::lock_guard lock(mutex_);
    std::swap(mounts_, mounts);
}

MountedFiles::Place MountedFiles::placeOf(const std::filesystem::path& path) const {
    const std::lock_guard lock(mutex_);
    if (!mounts_.main && mounts_.added.empty()) return {};
    std::string name = pathToUtf8(path);
    if (!name.starts_with(folder_)) return {mounts_.main, {}};
    name.erase(0, folder_.size());
    if (const std::size_t slash = name.find('/'); slash != std::string::npos)
        if (const auto added = mounts_.added.find(name.substr(0, slash)); added != mounts_.added.end())
            return {added->second, name.substr(slash + 1)};
    return {mounts_.main, std::move(name)};
}

std::unique_ptr<InputFile> MountedFiles::open(const std::filesystem::path& path) const {
    const Place place = placeOf(path);
    try {
        return place.pack ? place.pack->open(place.name) : outside_.open(path);
    } catch (const PackError& error) {
        throw AudioFileError(error.what());
    }
}

bool MountedFiles::isFile(const std::filesystem::path& path) const {
    const Place place = placeOf(path);
    return place.pack ? place.pack->has(place.name) : outside_.isFile(path);
}

FileStamp MountedFiles::stampOf(const std::filesystem::path& path) const {
    const Place place = placeOf(path);
    return place.pack ? place.pack->stampOf(place.name) : outside_.stampOf(path);
}

bool MountedFiles::hasStamps() const {
    const std::lock_guard lock(mutex_);
    return mounts_.main || outside_.hasStamps();
}

} // namespace cuestack
