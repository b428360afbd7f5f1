#include "models/problems/audio/audio_checker.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/references.h"

namespace cuestack {

bool AudioChecker::plan(const Catalog& catalog, const std::filesystem::path& projectFile,
                        const std::vector<CueId>& favoured, const Progress& progress) {
    plan_.cues.clear();
    plan_.files.clear();
    if (!plan_.store || plan_.store->folder() != projectFile.parent_path()) {
        plan_.store.emplace(projectFile.parent_path(), abandon_);
        plan_.soundsOnDisk.clear();
        rescan();
    }
    plan_.catalog = std::make_shared<Catalog>(catalog);
    plan_.projectFileName = pathToUtf8(projectFile.filename());
    const std::unordered_set<CueId> urgent(favoured.begin(), favoured.end());
    plan_.store->beginRound();
    for (const CueId id : catalog.cues.ids()) {
        if (progress.isCancelled()) return false;
        const Cue& cue = catalog.cues[id];
        PlannedCue& planned = plan_.cues.emplace_back(PlannedCue{id});
        for (const Clip& clip : cue.clips)
            planned.clips.push_back(plan_.store->want(regionOfClip(cue, clip), urgent.contains(id)));
        if (isJoined(cue)) planned.join = plan_.store->want(regionOfJoin(cue), urgent.contains(id));
    }
    planFiles();
    plan_.store->endRound();
    return true;
}

void AudioChecker::planFiles() {
    names_.update(*plan_.catalog);
    const std::vector<BankId> banks = banksOpenFirst(*plan_.catalog);
    forEachSoundUse(*plan_.catalog, [&](const Use& use) {
        if (!names_.find(use.name, banks))
            plan_.files.push_back({use.user,
                                   use.part(),
                                   {.file = use.name, .line = {use.line}},
                                   plan_.store->want(regionOfFile(use.name))});
    });
}

void AudioChecker::rescan() {
    if (plan_.store) walk_.emplace(plan_.store->folder().empty() ? "." : plan_.store->folder());
}

bool AudioChecker::measure(const Progress& progress) {
    if (!plan_.store->measure(progress)) return false;
    // The folder around a stack file is the game's, and may hold any sounds.
    if (!walk_ || plan_.catalog->shape == Shape::StackFile) return true;
    if (!walk_->advance(progress)) return false;
    plan_.soundsOnDisk = walk_->takeSounds();
    walk_.reset();
    return true;
}

AudioFindings checkAudio(const Catalog& catalog, const std::filesystem::path& projectFile) {
    AudioChecker checker;
    checker.plan(catalog, projectFile, {}, {});
    checker.measure({});
    return *checker.report({}).findings;
}

} // namespace cuestack
