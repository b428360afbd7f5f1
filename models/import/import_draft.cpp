#include "models/import/import_draft.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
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

void ImportDraft::storeCue(CueId id, Cue cue, bool counts) {
    const Cue* before = catalog.cues.find(id);
    if (before) keepCommentsOfGoneClips(before->clips, cue);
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
