#include "models/import/sounds/project_templates.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/base/qt_text.h"
#include "models/document/stored_project.h"
#include "models/files/file_transaction.h"
#include "models/import/sounds/sound_store.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cuestack {

std::vector<ProjectTemplate> templatesIn(const std::filesystem::path& installedFolder) {
    QFile index(pathToQt(installedFolder / "index.json"));
    std::vector<ProjectTemplate> templates;
    if (!index.open(QIODevice::ReadOnly)) return templates;
    for (const auto& entry : QJsonDocument::fromJson(index.readAll()).array()) {
        const QJsonObject object = entry.toObject();
        templates.push_back({installedFolder / pathFromQt(object["folder"].toString()), object["title"].toString(),
                             object["summary"].toString()});
    }
    return templates;
}

Content unpackTemplate(const ProjectTemplate& chosen, const std::filesystem::path& projectFolder,
                       const Progress& progress) {
    const std::filesystem::path file = chosen.folder / "template.cuestack.json";
    const StoredProject read = StoredProject::read(file, progress);
    if (hasErrors(read.problems())) throw UnreadableProject(errorsAmong(read.problems()));
    Catalog catalog = relocated(read.content().catalog, projectFolder, projectFolder);

    // Templates share the demo's sounds and each other's; a project gathers its own in one folder. The program
    // itself may be installed below that project.
    const auto soundOf = [&](const Clip& clip) {
        return FoundSound{.file = storedPath(chosen.folder / pathFromUtf8(clip.file)).lexically_normal(),
                          .belowSource = pathFromQt(toQt(clip.file).section("audio/", 1)),
                          .isAlwaysCopied = true};
    };
    std::vector<FoundSound> sounds;
    catalog.cues.forEach(
        [&](CueId, const Cue& cue) { forEachClip(cue, [&](const Clip& clip) { sounds.push_back(soundOf(clip)); }); });
    const std::optional<StoredSounds> stored = storeSounds(sounds, projectFolder, true, progress);
    if (!stored) throw Cancelled();
    if (!stored->notes.empty()) {
        stored->removeFilesMade();
        throw FileError("read", pathFromUtf8(stored->notes.front().file), "the template is not whole");
    }
    for (const CueId id : catalog.cues.ids())
        catalog.cues.update(id, [&](Cue& cue) {
            forEachClip(cue, [&](Clip& clip) {
                clip.file = pathInProject(stored->byIdentity.at(soundOf(clip).identity()).file, projectFolder);
            });
        });

    FileTransaction transaction(projectFolder);
    for (QDirIterator files(pathToQt(chosen.folder / "scripts"), QDir::Files); files.hasNext();) {
        const std::filesystem::path source = pathFromQt(files.next());
        const std::filesystem::path target = projectFolder / "scripts" / source.filename();
        if (!QFileInfo::exists(pathToQt(target))) transaction.copy(source, target);
    }
    transaction.commit();
    return {catalog, read.content().scenarios};
}

} // namespace cuestack
