#include "models/export/project_inputs.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/references.h"

namespace cuestack {
namespace {

std::filesystem::path realPath(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(file, error);
    const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, error);
    return error ? absolute : real;
}

} // namespace

ProjectInputs::ProjectInputs(const Catalog& catalog, const std::filesystem::path& projectFile) {
    std::set<std::string> paths;
    if (catalog.shape == Shape::StackFile) paths.insert("catalog.json");
    catalog.banks.forEach([&](BankId, const Bank& bank) {
        if (bank.file) paths.insert(*bank.file);
    });
    catalog.cues.forEach(
        [&](CueId, const Cue& cue) { forEachClip(cue, [&](const Clip& clip) { paths.insert(clip.file); }); });
    forEachSoundUse(catalog, [&](const Use& use) { paths.insert(use.name); });
    add(projectFile);
    for (const std::string& path : paths) add(storedPath(projectFile.parent_path() / pathFromUtf8(path)));
}

void ProjectInputs::add(const std::filesystem::path& file) {
    files_.insert(realPath(file));
}

bool ProjectInputs::contains(const std::filesystem::path& file) const {
    return files_.contains(realPath(file));
}

} // namespace cuestack
