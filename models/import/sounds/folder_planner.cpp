#include "models/import/sounds/folder_planner.h"

#include "engine/catalog/files/folder_path.h"
#include "models/base/qt_text.h"

namespace cuestack {

FolderPlanner::FolderPlanner(const std::vector<FoundSound>& sounds, const Catalog& catalog, std::string base)
    : base_(std::move(base)) {
    if (!base_.empty()) return;
    for (const FoundSound& sound : sounds)
        for (const auto& [bank, take] : sound.knownIn) {
            const std::optional<std::string>& folder = catalog.cues[take.cue].folder;
            std::filesystem::path onDisk = sound.file.parent_path();
            for (std::filesystem::path inProject = pathFromUtf8(folder.value_or(""));
                 inProject.has_filename() && inProject.filename() == onDisk.filename();
                 inProject = inProject.parent_path(), onDisk = onDisk.parent_path())
                known_.emplace(onDisk, pathToUtf8(inProject));
        }
}

std::string FolderPlanner::folderOf(const std::vector<FoundSound>& sounds) const {
    std::filesystem::path below = sounds.front().belowSource.parent_path();
    std::filesystem::path onDisk = sounds.front().file.parent_path();
    const auto goUp = [&] {
        below = below.parent_path();
        onDisk = onDisk.parent_path();
    };
    for (const FoundSound& sound : sounds)
        while (below.has_filename() && std::ranges::mismatch(below, sound.belowSource).in1 != below.end()) goUp();
    std::string steps;
    for (; below.has_filename() && !known_.contains(onDisk); goUp())
        steps.insert(0, '/' + asCueName(below.filename()).toStdString());
    return cleanFolderPath((below.has_filename() ? known_.at(onDisk) : base_) + steps);
}

} // namespace cuestack
