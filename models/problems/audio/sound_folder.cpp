#include "models/problems/audio/sound_folder.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/files/export_manifest.h"

namespace cuestack {

bool SoundFolderWalk::advance(const Progress& progress) {
    while (!waiting_.empty() && !progress.isCancelled()) {
        const std::string inner = std::move(waiting_.back());
        waiting_.pop_back();
        list(inner);
    }
    return waiting_.empty();
}

void SoundFolderWalk::list(const std::string& inner) {
    const std::filesystem::path here = folder_ / pathFromUtf8(inner);
    listed_.add(inner);
    std::vector<std::string> folders;
    std::vector<std::string> sounds;
    bool holdsProject = false;
    int exportMarks = 0;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(here, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = pathToUtf8(entry->path().filename());
        std::error_code ignored;
        // A project could not write a name that is not UTF-8.
        if (name.starts_with('.') || toQt(name).toStdString() != name) continue;
        holdsProject = holdsProject || name.ends_with(".cuestack.json");
        if (name == "catalog.json" || name == "cues.h") ++exportMarks;
        if (entry->is_directory(ignored)) {
            // A link may lead in a circle, or out to a library that other projects share.
            if (!entry->is_symlink(ignored)) folders.push_back(inner + name + '/');
        } else if (withoutAudioExtension(name) != name) {
            sounds.push_back(inner + name);
        }
    }
    if (!inner.empty() && (holdsProject || exportMarks == 2)) return;
    for (const auto& [path, digest] : readExportManifest(here).files) exported_.insert(inner + path);
    std::erase_if(sounds, [this](const std::string& path) { return exported_.contains(path); });
    std::ranges::move(sounds, std::back_inserter(sounds_));
    std::ranges::move(folders, std::back_inserter(waiting_));
}

std::vector<std::string> SoundFolderWalk::takeSounds() {
    std::ranges::sort(sounds_);
    return std::move(sounds_);
}

std::string identityOf(const std::string& path, const std::filesystem::path& folder) {
    const bool isPlain = !path.starts_with('/') && path.find(':') == std::string::npos &&
                         path.find("./") == std::string::npos && path.find("//") == std::string::npos;
    if (isPlain) return matchKey(path);
    const std::filesystem::path base = std::filesystem::absolute(folder / ".").lexically_normal();
    return matchKey(pathToUtf8((base / pathFromUtf8(path)).lexically_normal().lexically_proximate(base)));
}

} // namespace cuestack
