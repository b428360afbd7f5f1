#include "models/import/import_draft.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/project_files.h"
#include "models/import/sounds/sound_intake.h"

namespace cuestack {

QString ImportTally::text() const {
    QStringList parts;
    if (added > 0) parts += QObject::tr("%1 new").arg(added);
    if (updated > 0) parts += QObject::tr("%1 updated").arg(updated);
    if (unchanged > 0) parts += QObject::tr("%1 unchanged").arg(unchanged);
    return parts.isEmpty() ? QObject::tr("nothing") : parts.join(", ");
}

ImportDraft::ImportDraft(Catalog& catalog, std::filesystem::path projectFolder, std::string bankName, PlaceSound place)
    : catalog(catalog), folder(std::move(projectFolder)), bankName(std::move(bankName)), place(std::move(place)) {}

BankId ImportDraft::bankNamed(const std::string& name) {
    const std::optional<BankId> bank = catalog.find<Bank>(name);
    return bank ? *bank : addBank(catalog, folder, checkedName(toQt(name)));
}

std::optional<std::string> ImportDraft::folderNamed(const std::string& path) {
    if (path.empty()) return std::nullopt;
    const std::optional<FolderId> id = (folders_ ? *folders_ : folders_.emplace(catalog)).ensure(path);
    return id ? std::optional(catalog.folders[*id].name) : std::nullopt;
}

std::optional<PlacedSound> ImportDraft::placeOnce(const FoundSound& sound, const ImportMemory& memory) const {
    const auto old = std::ranges::find(memory.takes, pathInProject(sound.file, folder), &PlacedSound::key);
    std::error_code ignored;
    if (old != memory.takes.end() && old->digest == sound.digest &&
        std::filesystem::exists(storedPath(folder / pathFromUtf8(old->file)), ignored))
        return *old;
    return place(sound);
}

void ImportDraft::storeCue(CueId id, Cue cue, bool counts) {
    const Cue* before = catalog.cues.find(id);
    if (before && cue.parts.empty()) keepCommentsOfGoneClips(before->clips, cue);
    if (counts && count(before, cue)) outcome.cues.push_back(id);
    areNamesStale_ = areNamesStale_ || !before || before->aliases != cue.aliases || before->bank != cue.bank;
    catalog.cues.set(id, std::move(cue));
}

void ImportDraft::dropNewCue(CueId id) {
    catalog.cues.remove(id);
    std::erase(outcome.cues, id);
    --tallied->added;
    areNamesStale_ = true;
}

void ImportDraft::note(const std::filesystem::path& file, int line, std::string message, Severity severity) {
    outcome.notes.push_back(
        {.severity = severity, .file = pathToUtf8(file), .line = line, .message = std::move(message)});
}

const NameIndex& ImportDraft::names() {
    if (std::exchange(areNamesStale_, false)) names_.update(catalog);
    return names_;
}

} // namespace cuestack
