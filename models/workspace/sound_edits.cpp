#include "models/workspace/sound_edits.h"

#include "engine/base/text.h"
#include "models/audio/conversion/audio_conversion.h"
#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/project_files.h"
#include "models/import/sounds/sound_intake.h"
#include "models/parts/part_edits.h"
#include "models/problems/problem_fixes.h"

#include <QFile>

namespace cuestack {
namespace {

FoundSound soundToConvert(const Document& document, const std::string& path) {
    const std::filesystem::path file = document.resolve(path);
    FoundSound sound{file, pathFromUtf8(path)};
    if (liesOutside(sound, document.folder()) || sound.belowSource.is_absolute()) sound.belowSource = file.filename();
    sound.convert = std::bind_front(convertToWav, file);
    return sound;
}

CuePart placeForClips(const Selection& selection, CueId cue) {
    return {cue, selection.currentCue() == cue ? selection.partPath() : PartPath()};
}

void addSounds(Catalog& draft, const Document& document, const CuePart& place,
               const std::vector<std::filesystem::path>& files) {
    // A cue of only layers takes clips, and keeps its layers.
    if (const Cue& written = *findPart(draft, place); written.cue || (holdsParts(written) && !isOnlyLayers(written)))
        addParts(draft, document.names(), place, partsOfFiles(document, files));
    else
        updatePart(draft, place, [&](Cue& part) { addClips(part, files, document.folder()); });
}

} // namespace

std::vector<Cue> partsOfFiles(const Document& document, const std::vector<std::filesystem::path>& files) {
    std::vector<Cue> parts;
    parts.reserve(files.size());
    for (const std::filesystem::path& file : files) parts.push_back(partOfFile(pathInProject(file, document.folder())));
    return parts;
}

std::string freeTakeName(const Document& document) {
    return freeName("take", [&](const std::string& name) { return !document.names().named(name).empty(); });
}

bool addTake(Workspace& workspace, std::optional<CueId> cue, const QString& name, const std::filesystem::path& take) {
    Document& document = workspace.document;
    const bool isAdded = document.edit(QObject::tr("Record take"), [&](Catalog& draft) {
        if (!cue)
            cue = addCue(draft, document.names(), bankForNewCues(draft, document.folder(), workspace.selection.bank()),
                         name.toStdString());
        addSounds(draft, document, placeForClips(workspace.selection, *cue), {take});
    });
    if (!isAdded) {
        QFile::remove(pathToQt(take));
        return false;
    }
    Selection& selection = workspace.selection;
    if (placeForClips(selection, *cue).path.empty()) selection.reveal(*cue);
    if (!selection.part()->clips.empty()) selection.selectClip(selection.part()->clips.size() - 1);
    return true;
}

void addStoredClips(Workspace& workspace, CueId cue, const std::vector<std::filesystem::path>& clips,
                    const StoredSounds& stored) {
    Document& document = workspace.document;
    const CuePart place = placeForClips(workspace.selection, cue);
    if (!findPart(document.catalog(), place)) return stored.removeFilesMade();
    const std::size_t clipsBefore = findPart(document.catalog(), place)->clips.size();
    const auto add = [&](Catalog& draft) { addSounds(draft, document, place, clips); };
    if (!document.edit(QObject::tr("Add clips"), add))
        stored.removeFilesMade();
    else if (workspace.selection.currentCue() == cue && workspace.selection.part()->clips.size() > clipsBefore)
        workspace.selection.selectClip(clipsBefore);
}

bool adoptImport(Document& document, const Catalog& before, const Catalog& after) {
    return document.edit(QObject::tr("Import"), [&](Catalog& draft) {
        if (draft != before) throw EditRefused(QObject::tr("Nothing was imported: the project changed meanwhile."));
        draft = after;
    });
}

std::vector<FoundSound> soundsToConvert(const Document& document, const std::set<std::string>& paths) {
    std::vector<FoundSound> sounds;
    sounds.reserve(paths.size());
    for (const std::string& path : paths) sounds.push_back(soundToConvert(document, path));
    return sounds;
}

void useConversions(Document& document, const std::set<std::string>& paths, const StoredSounds& stored) {
    Relinks relinks;
    for (const std::string& path : paths)
        if (const auto place = stored.byIdentity.find(soundToConvert(document, path).identity());
            place != stored.byIdentity.end())
            relinks[path] = pathInProject(place->second.file, document.folder());
    if (!relinks.empty() && !relinkSounds(document, relinks)) stored.removeFilesMade();
}

} // namespace cuestack
