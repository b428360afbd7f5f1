#include "models/problems/audio/audio_checker.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/references.h"

namespace cuestack {

bool AudioChecker::plan(const Catalog& catalog, const std::filesystem::path& projectFile,
                        const std::vector<CueId>& favoured, const Progress& progress) {
    cues_.clear();
    files_.clear();
    if (!store_ || store_->folder() != projectFile.parent_path()) {
        store_.emplace(projectFile.parent_path(), abandon_);
        soundsOnDisk_.clear();
        rescan();
    }
    catalog_ = std::make_shared<Catalog>(catalog);
    projectFileName_ = pathToUtf8(projectFile.filename());
    const std::unordered_set<CueId> urgent(favoured.begin(), favoured.end());
    store_->beginRound();
    for (const CueId id : catalog.cues.ids()) {
        if (progress.isCancelled()) return false;
        const Cue& cue = catalog.cues[id];
        PlannedCue& planned = cues_.emplace_back(PlannedCue{id});
        for (const Clip& clip : cue.clips)
            planned.clips.push_back(store_->want(regionOfClip(cue, clip), urgent.contains(id)));
        if (isJoined(cue)) planned.join = store_->want(regionOfJoin(cue), urgent.contains(id));
    }
    planFiles();
    store_->endRound();
    return true;
}

void AudioChecker::planFiles() {
    names_.update(*catalog_);
    const std::vector<BankId> banks = banksOpenFirst(*catalog_);
    forEachSoundUse(*catalog_, [&](const Use& use) {
        if (!names_.find(use.name, banks))
            files_.push_back(
                {use.user, use.part(), {.file = use.name, .line = {use.line}}, store_->want(regionOfFile(use.name))});
    });
}

void AudioChecker::rescan() {
    if (store_) walk_.emplace(store_->folder().empty() ? "." : store_->folder());
}

bool AudioChecker::measure(const Progress& progress) {
    if (!store_->measure(progress)) return false;
    // The folder around a stack file is the game's, and may hold any sounds.
    if (!walk_ || catalog_->shape == Shape::StackFile) return true;
    if (!walk_->advance(progress)) return false;
    soundsOnDisk_ = walk_->takeSounds();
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
