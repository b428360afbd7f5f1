#include "models/problems/audio/audio_plan.h"

#include "engine/base/text.h"
#include "models/problems/audio/checks.h"
#include "models/problems/audio/sound_folder.h"

namespace cuestack {
namespace {

class Hearing {
public:
    Hearing(const AudioPlan& plan, std::size_t mostOfAKind)
        : plan_(plan), catalog_(*plan.catalog), store_(*plan.store), findings_{catalog_, plan.projectFileName} {
        findings_.mostOfAKind = mostOfAKind;
        std::vector<PrintedFile> printed;
        for (const auto& [path, file] : store_.files())
            if (file.whole->found) printed.push_back({&path, file.stamp.bytes, &file.whole->found->print});
        duplicates_ = findDuplicates(std::move(printed), store_.folder());
    }

    void hear(const PlannedCue& planned) {
        const std::shared_ptr<const Cue> cue(plan_.catalog, &catalog_.cues[planned.id]);
        std::vector<ClipUnderCheck> chunks;
        std::vector<ClipUnderCheck> takes;
        for (std::size_t index = 0; index < planned.clips.size(); ++index) {
            if (!planned.clips[index]->found) continue;
            const ClipUnderCheck sound{findings_, planned.id, cue->clips[index], *planned.clips[index]->found,
                                       cue,       index};
            if (planned.join) chunks.push_back(sound);
            if (!checkSound(sound, cue->bus) || planned.join) continue;
            checkEdges(sound);
            takes.push_back(sound);
        }
        if (isMeasured(planned)) checkTakes(takes);
        if (planned.join && planned.join->found && chunks.size() == cue->clips.size())
            checkJoinEdges(chunks, *planned.join->found);
    }

    void hear(const PlannedFile& file) {
        if (file.entry->found)
            checkSound({findings_, file.subject, file.clip, *file.entry->found, nullptr, 0, file.part}, masterBusName);
    }

    void listUnused() {
        // What a bank that cannot be read uses is not known.
        bool isKnown = catalog_.shape == Shape::Project;
        catalog_.banks.forEach([&](BankId, const Bank& bank) { isKnown = isKnown && !bank.unreadable; });
        // A project with nothing in it yet, such as one begun on a folder of sounds, has left none of them behind.
        if (!isKnown || (catalog_.cues.size() == 0 && store_.files().empty())) return;
        std::unordered_set<std::string> used;
        for (const std::string& path : plan_.soundsOnDisk) {
            if (store_.files().contains(path)) continue;
            if (used.empty())
                for (const auto& [written, file] : store_.files()) used.insert(identityOf(written, store_.folder()));
            if (used.contains(identityOf(path, store_.folder()))) continue;
            findings_.add({.problem = {.severity = Severity::Warning,
                                       .kind = ProblemKind::UnusedSound,
                                       .file = findings_.projectFileName,
                                       .message = "nothing in the project uses " + inQuotes(path),
                                       .value = path},
                           .remedies = {{AudioFixKind::MakeCue}}});
        }
    }

    AudioFindings takeFindings() { return findings_.take(); }

    static bool isMeasured(const PlannedCue& planned) {
        return planned.join ? planned.join->isDone : std::ranges::all_of(planned.clips, &RegionStore::Entry::isDone);
    }

private:
    /// False for one that is not heard.
    bool checkSound(const ClipUnderCheck& sound, const std::string& bus) {
        if (sound.gainDb() <= silenceDb || checkSilence(sound)) return false;
        const auto [route, isNew] = routes_.try_emplace(bus);
        if (isNew) route->second = routeFrom(catalog_, catalog_.find<Bus>(bus).value_or(masterBusId));
        if (recordings_.insert(&sound.heard).second) checkRecording(sound);
        checkLevels(sound, route->second);
        checkDuplicate(sound, duplicates_);
        return true;
    }

    const AudioPlan& plan_;
    const Catalog& catalog_;
    const RegionStore& store_;
    FindingList findings_;
    DuplicateSounds duplicates_;
    std::unordered_map<std::string, Route> routes_;
    std::unordered_set<const Measurements*> recordings_;
};

} // namespace

AudioReport AudioPlan::report(const Progress& progress, std::size_t mostOfAKind) const {
    AudioReport report{
        .cues = catalog->cues, .regionsLeft = store->regionsLeft(), .regionsDecoded = store->regionsDecoded()};
    report.takes.resize(slotOf(report.cues.nextId()));
    Hearing hearing(*this, mostOfAKind);
    for (const PlannedCue& planned : cues) {
        if (progress.isCancelled()) return report;
        hearing.hear(planned);
        if (!Hearing::isMeasured(planned)) continue;
        AudioReport::Takes& takes = report.takes[slotOf(planned.id)].emplace();
        for (const RegionStore::Entry* entry : planned.join ? std::span(&planned.join, 1) : std::span(planned.clips))
            takes.push_back(entry->found ? std::optional(entry->found->level) : std::nullopt);
    }
    for (const PlannedFile& file : files) hearing.hear(file);
    hearing.listUnused();
    report.findings = std::make_shared<AudioFindings>(hearing.takeFindings());
    return report;
}

} // namespace cuestack
