#include "models/intake/sound_intake.h"

#include "engine/catalog/limits.h"
#include "engine/catalog/text.h"
#include "models/document/file_transaction.h"
#include "models/edits/field_edits.h"
#include "models/intake/file_names.h"
#include "models/qt_text.h"

#include <QFileInfo>

#include <fstream>

namespace cuestack {
namespace {

bool holdSameBytes(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::ifstream first(a, std::ios::binary);
    std::ifstream second(b, std::ios::binary);
    using Bytes = std::istreambuf_iterator<char>;
    return first && second && QFileInfo(pathToQt(a)).size() == QFileInfo(pathToQt(b)).size() &&
           std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

} // namespace

bool liesOutside(const FoundSound& sound, const std::filesystem::path& projectFolder) {
    const std::filesystem::path from = sound.file.lexically_relative(projectFolder);
    return from.empty() || *from.begin() == "..";
}

bool copyIntoProject(std::vector<ProposedCue>& cues, const std::filesystem::path& projectFolder,
                     const IntakeProgress& progress, std::vector<std::filesystem::path>* filesMade) {
    std::vector<ProposedCue> moved = cues;
    std::vector<FoundSound*> outside;
    for (ProposedCue& cue : moved)
        for (FoundSound& sound : cue.sounds)
            if (liesOutside(sound, projectFolder)) outside.push_back(&sound);
    if (outside.empty()) return true;

    FileTransaction transaction(projectFolder);
    std::set<QString> claimed;
    std::vector<std::filesystem::path> made;
    qint64 done = 0;
    for (FoundSound* sound : outside) {
        if (!progress(done++, static_cast<qint64>(outside.size()))) return false;
        const bool isUnderAudio = *sound->belowSource.begin() == "audio";
        const std::filesystem::path wanted =
            (isUnderAudio ? projectFolder : projectFolder / "audio") / sound->belowSource;
        const auto withStem = [&](const std::string& stem) {
            return wanted.parent_path() / pathFromUtf8(stem + pathToUtf8(wanted.extension()));
        };
        const std::filesystem::path target = withStem(freeName(pathToUtf8(wanted.stem()), [&](const std::string& stem) {
            const QString path = pathToQt(withStem(stem));
            return claimed.contains(path.toCaseFolded()) ||
                   (QFileInfo::exists(path) && !holdSameBytes(sound->file, withStem(stem)));
        }));
        claimed.insert(pathToQt(target).toCaseFolded());
        if (!QFileInfo::exists(pathToQt(target))) transaction.copy(sound->file, made.emplace_back(target));
        sound->file = target;
    }
    transaction.commit();
    cues = std::move(moved);
    if (filesMade) *filesMade = std::move(made);
    return true;
}

FoundSound storeTake(const std::filesystem::path& recording, const QString& cueName,
                     const std::filesystem::path& projectFolder) {
    FileTransaction transaction(projectFolder);
    std::filesystem::path file;
    for (int number = 1; file.empty() || QFileInfo::exists(pathToQt(file)); ++number)
        file = projectFolder / "audio" / "takes" /
               pathFromQt(safeFileStem(cueName) + '_' + QString::number(number).rightJustified(2, '0') + ".wav");
    transaction.copy(recording, file);
    transaction.commit();
    return {file, file.filename()};
}

void addClips(Cue& cue, const std::vector<FoundSound>& sounds, const std::filesystem::path& projectFolder) {
    std::set<std::string> held;
    for (const Clip& clip : cue.clips) held.insert(clip.file);
    for (const FoundSound& sound : sounds) {
        const std::string path = pathInProject(sound.file, projectFolder);
        if (held.insert(path).second) setField(cue.clips.emplace_back(), fieldOf<Clip>("file"), {path});
    }
    // A take replaces what stood in for it.
    if (!std::ranges::all_of(cue.clips, &Clip::placeholder)) std::erase_if(cue.clips, std::mem_fn(&Clip::placeholder));
    if (cue.clips.size() > limits::clipsPerCue)
        throw EditRefused(
            Document::tr("%1 would have %2 clips, and the limit is %3.")
                .arg(toQt(cue.name), QString::number(cue.clips.size()), QString::number(limits::clipsPerCue)));
}

std::vector<CueId> addProposedCues(Catalog& draft, BankId bank, const std::vector<ProposedCue>& cues,
                                   const std::filesystem::path& projectFolder) {
    std::unordered_map<std::string, CueId> inBank;
    draft.cues.forEach([&](CueId id, const Cue& cue) {
        if (cue.bank == bank) inBank.emplace(foldCase(cue.name), id);
    });
    draft.cues.forEach([&](CueId id, const Cue& cue) {
        if (cue.bank != bank) return;
        for (const std::string& alias : cue.aliases) inBank.emplace(foldCase(alias), id);
    });
    std::set<CueId> touched;
    for (const ProposedCue& proposed : cues) {
        const std::string name = checkedName(proposed.name);
        const auto [entry, isNew] = inBank.try_emplace(foldCase(name), draft.cues.nextId());
        if (isNew) draft.cues.add({.name = name, .bank = bank});
        draft.cues.update(entry->second, [&](Cue& cue) { addClips(cue, proposed.sounds, projectFolder); });
        touched.insert(entry->second);
    }
    return {touched.begin(), touched.end()};
}

} // namespace cuestack
