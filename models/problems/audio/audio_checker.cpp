#include "models/problems/audio/audio_checker.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/references.h"
#include "models/audio/measuring/mix_scan.h"

#include <QCryptographicHash>

namespace cuestack {

bool AudioChecker::plan(const Catalog& catalog, const std::filesystem::path& projectFile,
                        const std::vector<CueId>& favoured, const Progress& progress) {
    forgetPartsChangedIn(catalog);
    clearPlan();
    if (!plan_.store || plan_.store->folder() != projectFile.parent_path()) {
        plan_.store.emplace(projectFile.parent_path(), abandon_);
        plan_.soundsOnDisk.clear();
        rescan();
    }
    plan_.catalog = std::make_shared<Catalog>(catalog);
    names_.update(catalog);
    plan_.resolver.emplace(*plan_.catalog, names_);
    plan_.pruner = std::make_unique<Pruner>(*plan_.resolver);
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

void AudioChecker::clearPlan() {
    plan_.cues.clear();
    plan_.files.clear();
    plan_.branches.clear();
    plan_.pruner.reset();
    branchMixes_.clear();
}

void AudioChecker::forgetCatalog() {
    clearPlan();
    spareParts_.clear();
    plan_.resolver.reset();
    plan_.catalog.reset();
    names_ = {};
}

void AudioChecker::forgetPartsChangedIn(const Catalog& catalog) {
    for (PlannedCue& planned : plan_.cues)
        if (planned.parts && planned.parts->branches.empty()) spareParts_[planned.id] = std::move(planned.parts);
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
    Pruner& pruner = *plan_.pruner;
    if (auto spare = spareParts_.extract(planned.id)) {
        planned.parts = std::move(spare.mapped());
        planned.parts->nodes.clear();
    } else if (const ResolvedSound sound = pruner.soundOf(planned.id);
               sound.hasParts() || (sound.node && !sound.node->tail.empty())) {
        planned.parts = std::make_unique<PlannedParts>(PlannedParts{.tree = sound.node, .branches = sound.branches});
        if (sound.hasParts()) planned.parts->mixRegion = regionOfMix(*sound.node, pruner.resolverOf(planned.id));
    } else {
        planned.own = planClips(sound.settings(), isUrgent);
        return;
    }
    PlannedParts& parts = *planned.parts;
    forEachOwnNode(*parts.tree, [&](const SoundNode& node) {
        parts.nodes.push_back(planClips(node.settings, isUrgent));
        const auto branch = parts.branches.find(&node);
        if (branch == parts.branches.end()) return;
        planBranch(*branch->second, isUrgent);
        if (parts.tree->parts.empty()) return;
        const MeasuredRegion& mix = mixOf(*branch->second->sameMedia);
        parts.mixRegion.mix += mix.mix;
        if (parts.mixRegion.parts.empty()) parts.mixRegion.parts = mix.parts;
    });
    if (parts.mixRegion.parts.empty()) return;
    parts.mix = plan_.store->want(parts.mixRegion, isUrgent, [this, id = planned.id] {
        return std::make_unique<MixScan>(plan_.resolver->treeOf(id), *plan_.resolver, plan_.store->folder());
    });
}

void AudioChecker::planBranch(const Branch& branch, bool isUrgent) {
    const auto [planned, isNew] = plan_.branches.try_emplace(&branch);
    if (!isNew && (planned->second.isUrgent || !isUrgent)) return;
    const SoundNode tree = plan_.pruner->treeAt(branch.firstPlace);
    forEachOwnNode(tree, [&](const SoundNode& node) { planClips(node.settings, isUrgent); });
    planned->second = {isUrgent, plan_.summaryOf(tree, {})};
}

/// Its files' stamps go into its digest, so that each mix that holds it need not list them all.
const MeasuredRegion& AudioChecker::mixOf(const Branch& branch) {
    const auto [known, isNew] = branchMixes_.try_emplace(&branch);
    MeasuredRegion& region = known->second;
    if (!isNew) return region;
    region = regionOfMix(plan_.pruner->treeAt(branch.firstPlace), *plan_.resolver);
    QCryptographicHash digest(QCryptographicHash::Md5);
    digest.addData(region.mix);
    for (const MeasuredRegion::Part& part : region.parts) {
        const FileStamp& stamp = plan_.store->files().at(part.file).stamp;
        digest.addData(QByteArray::number(static_cast<qint64>(stamp.bytes)) + ' ' +
                       QByteArray::number(static_cast<qint64>(stamp.version)) + ' ' +
                       QByteArray::number(static_cast<int>(stamp.permissions)) + ' ');
    }
    region.mix = digest.result();
    if (!region.parts.empty()) region.parts.resize(1);
    return region;
}

PlannedClips AudioChecker::planClips(const Cue& cue, bool isUrgent) {
    return plannedClipsOf(cue, [&](MeasuredRegion region) { return plan_.store->want(std::move(region), isUrgent); });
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

bool AudioChecker::pollFolders() {
    constexpr std::size_t share = 256;
    folders_.lookAtNext(share);
    return !folders_.settled().empty();
}

void AudioChecker::rescan() {
    folders_ = FilePoller();
    if (plan_.store) walk_.emplace(plan_.store->folder().empty() ? "." : plan_.store->folder());
}

bool AudioChecker::measure(const Progress& progress) {
    if (!plan_.store->measure(progress)) return false;
    // The folder around a stack file is the game's, and may hold any sounds.
    if (!walk_ || plan_.catalog->shape == Shape::StackFile) return true;
    if (!walk_->advance(progress)) return false;
    plan_.soundsOnDisk = walk_->takeSounds();
    folders_ = walk_->takeFolders();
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
