#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/project_files.h"
#include "models/formats/sound_group/sound_group.h"
#include "models/import/package_readers.h"

#include <QDir>

namespace cuestack {
namespace {

/// `written` is from the mod's root. A group that was taken out of its mod may have its files anywhere above it.
std::optional<std::filesystem::path> findGroupSound(const std::filesystem::path& group, const QString& written,
                                                    FileFinder& finder) {
    if (const auto audio = audioFolderAbove(group))
        if (auto file = finder.find(audio->parent_path(), written)) return file;
    const QString belowAudio = written.section('/', 1);
    for (std::filesystem::path folder = group.parent_path(); folder.has_relative_path(); folder = folder.parent_path())
        for (const QString& path : {written, belowAudio})
            if (auto file = path.contains('/') ? finder.find(folder, path) : std::nullopt) return file;
    return finder.find(group.parent_path(), written.section('/', -1));
}

} // namespace

std::optional<std::filesystem::path> audioFolderAbove(const std::filesystem::path& file) {
    for (std::filesystem::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path())
        if (sameName(pathToUtf8(folder.filename()), "audio")) return folder;
    return std::nullopt;
}

void readGroupPackage(Package& package, ScanContext& context) {
    constexpr int limitMib = 1;
    const SoundGroup group = readSoundGroup(readSourceFile(package.source, limitMib));
    package.format = soundGroupFormat;
    package.kind = QObject::tr("0 A.D. group");

    std::vector<Remark> remarks;
    IncomingCue cue{{cueOfGroup(group, remarks)}, {}, package.source, package.format};
    const auto audio = audioFolderAbove(package.source);
    std::filesystem::path name = audio ? package.source.lexically_relative(*audio) : package.belowSource;
    cue.record.name = checkedName(asCueName(name.replace_extension()));
    for (const Remark& remark : remarks) context.note(package.source, remark);
    for (const QString& unused : unusedElementsOf(group))
        context.noteOnce(package.source,
                         {group.find(unused)->line,
                          unused.toStdString() + " has no effect here, and is kept for an export to 0 A.D."});
    for (const SoundGroup::Element& element : group.elements)
        cue.kept.push_back(keptMember(element.name, element.text));

    const SoundGroup::Element* folder = group.find("Path");
    if (!folder) context.note(package.source, {0, "it has no Path, so its sounds are looked for beside it"});
    if (group.sounds.empty()) context.note(package.source, {0, "it names no sounds"});
    std::vector<std::string> missing;
    for (const SoundGroup::Element& sound : group.sounds) {
        const QString written =
            QDir::cleanPath(QString("./" + (folder ? folder->text : QString()) + '/' + sound.text).replace('\\', '/'));
        const auto file = findGroupSound(package.source, written, context.finder);
        cue.clips.push_back({sound.text.toStdString(), file ? context.claim(*file, written) : std::nullopt});
        if (!file) missing.push_back(sound.text.toStdString());
    }
    if (!missing.empty())
        context.note(package.source, {group.sounds.front().line, std::to_string(missing.size()) + " of its " +
                                                                     std::to_string(group.sounds.size()) +
                                                                     " sounds are missing: " + listedNames(missing)});
    // A project that was imported from the export has no edits in it.
    if (const Cue* own = context.findCue(cue.record.name);
        own && importMemoryIn(own->unknown).source != pathInProject(package.source, context.target.folder())) {
        const auto isExported = [&](const IncomingClip& clip) {
            return !clip.sound || context.isUntouchedExport(clip.sound->file);
        };
        cue.keepsSettings = context.isUntouchedExport(package.source);
        cue.keepsClips = missing.size() < cue.clips.size() && std::ranges::all_of(cue.clips, isExported);
    }
    package.cues.push_back(std::move(cue));
}

} // namespace cuestack
