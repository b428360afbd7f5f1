#include "models/problems/audio/audio_checker.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/references.h"
#include "models/audio/measuring/mix_scan.h"

namespace cuestack {

bool AudioChecker::plan(const Catalog& catalog, const std::filesystem::path& projectFile,
                        const std::vector<CueId>& favoured, const Progress& progress) {
    forgetPartsChangedIn(catalog);
    plan_.cues.clear();
    plan_.files.clear();
    if (!plan_.store || plan_.store->folder() != projectFile.parent_path()) {
        plan_.store.emplace(projectFile.parent_path(), abandon_);
        plan_.soundsOnDisk.clear();
        rescan();
    }
    plan_.catalog = std::make_shared<Catalog>(catalog);
    names_.update(catalog);
    plan_.resolver.emplace(*plan_.catalog, names_);
    plan_.projectFileName = pathToUtf8(projectFile.filename());
    const std::unordered_set<CueId> urgent(favoured.begin(), favoured.end());
    plan_.store->beginRound();
    for (const CueId id : catalog.cues.ids()) {
        if (progress.isCancelled()) return false;
        planCue(plan_.cues.emplace_back(PlannedCue{id}), urgent.contains(id));
    }
    planFiles();
    plan_.store->endRound();
    return true;
}

void AudioChecker::forgetPartsChangedIn(const Catalog& catalog) {
    for (PlannedCue& planned : plan_.cues)
        if (planned.parts) spareParts_[planned.id] = std::move(planned.parts);
    if (spareParts_.empty()) return;
    const Catalog& before = *plan_.catalog;
    bool reachesAny = catalog.banks != before.banks || catalog.folders != before.folders ||
                      catalog.falloffs != before.falloffs || catalog.parameters != before.parameters;
    std::unordered_set<CueId> changed;
    catalog.cues.forEachChange(before.cues, [&](CueId id, const Cue* old, const Cue* now) {
        changed.insert(id);
        // A name may now find another cue.
        reachesAny = reachesAny || !old || !now || old->name != now->name || old->aliases != now->aliases ||
                     old->bank != now->bank;
    });
    std::erase_if(spareParts_, [&](const auto& spare) {
        bool isReached = reachesAny;
        forEachNode(*spare.second->tree,
                    [&](const SoundNode& node) { isReached = isReached || changed.contains(node.source.cue); });
        return isReached;
    });
}

void AudioChecker::planCue(PlannedCue& planned, bool isUrgent) {
    const SoundResolver& resolver = *plan_.resolver;
    if (auto spare = spareParts_.extract(planned.id)) {
        planned.parts = std::move(spare.mapped());
        planned.parts->nodes.clear();
    } else if (const ResolvedSound sound = resolver.soundOf(planned.id); sound.hasParts()) {
        planned.parts = std::make_unique<PlannedParts>(PlannedParts{sound.node, regionOfMix(*sound.node, resolver)});
    } else if (sound.node && !sound.node->tail.empty()) {
        planned.parts = std::make_unique<PlannedParts>(PlannedParts{sound.node});
    } else {
        planned.own = planClips(sound.settings(), isUrgent);
        return;
    }
    PlannedParts& parts = *planned.parts;
    forEachOwnNode(*parts.tree,
                   [&](const SoundNode& node) { parts.nodes.push_back(planClips(node.settings, isUrgent)); });
    if (parts.mixRegion.parts.empty()) return;
    parts.mix = plan_.store->want(parts.mixRegion, isUrgent, [this, &tree = *parts.tree] {
        return std::make_unique<MixScan>(tree, *plan_.resolver, plan_.store->folder());
    });
}

PlannedClips AudioChecker::planClips(const Cue& cue, bool isUrgent) {
    PlannedClips planned;
    for (const Clip& clip : cue.clips) planned.clips.push_back(plan_.store->want(regionOfClip(cue, clip), isUrgent));
    if (isJoined(cue)) planned.join = plan_.store->want(regionOfJoin(cue), isUrgent);
    return planned;
}

void AudioChecker::planFiles() {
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
