#include "models/problems/audio/audio_plan.h"

#include "engine/base/text.h"
#include "models/problems/audio/checks.h"
#include "models/problems/audio/sound_folder.h"

namespace cuestack {
namespace {

SoundLayout layoutOf(const PlannedParts& planned, const Catalog& catalog) {
    std::unordered_map<std::string_view, SoundSize> sizes;
    for (const PlannedClips& node : planned.nodes)
        for (const RegionStore::Entry* clip : node.clips)
            if (clip->found)
                sizes[clip->region->parts[0].file] = {clip->found->print.shape.frames, clip->found->rateHz};
    return layOut(*planned.tree, catalog, [&](const std::string& file) {
        const auto known = sizes.find(file);
        return known == sizes.end() ? std::nullopt : std::optional(known->second);
    });
}

std::optional<Level> levelFoundIn(const RegionStore::Entry* entry) {
    return entry->found ? std::optional(entry->found->level) : std::nullopt;
}

std::optional<CueLevels> levelsOfClips(const PlannedClips& planned) {
    if (!planned.isMeasured()) return std::nullopt;
    if (planned.join) return CueLevels{CueLevels::Kind::Join, {levelFoundIn(planned.join)}};
    CueLevels levels;
    std::ranges::transform(planned.clips, std::back_inserter(levels.takes), levelFoundIn);
    return levels;
}

std::optional<CueLevels> levelsOfParts(const PlannedParts& planned) {
    if (planned.tree->parts.empty()) return levelsOfClips(planned.nodes.front());
    CueLevels levels{CueLevels::Kind::Parts};
    if (!planned.mix) return levels;
    if (!planned.mix->isDone) return std::nullopt;
    levels.takes = {levelFoundIn(planned.mix)};
    if (planned.mix->found) levels.outline = planned.mix->found->outline;
    forEachOwnNode(*planned.tree, [&](const SoundNode& node) {
        if (node.isNamed() && &node != planned.tree.get()) levels.namedCues.push_back(node.source.cue);
        for (const Clip& clip : node.settings.clips)
            levels.highestPartGainDb =
                std::max(levels.highestPartGainDb, node.settings.gainDb - planned.tree->settings.gainDb + clip.gainDb);
    });
    return levels;
}

class Hearing {
public:
    Hearing(const AudioPlan& plan, std::size_t mostOfAKind)
        : plan_(plan), catalog_(*plan.catalog), store_(*plan.store),
          findings_(plan.catalog, plan.projectFileName, mostOfAKind) {
        std::vector<PrintedFile> printed;
        for (const auto& [path, file] : store_.files())
            if (file.whole->found) printed.push_back({&path, file.stamp.bytes, &file.whole->found->print});
        duplicates_ = findDuplicates(std::move(printed), store_.folder());
    }

    void hear(const ResolvedSound& sound, const PlannedClips& planned) {
        const ClipHolder holder{sound.node ? std::shared_ptr<const Cue>(sound.node, &sound.settings())
                                           : std::shared_ptr<const Cue>(plan_.catalog, sound.written),
                                {sound.id},
                                {sound.id}};
        std::vector<ClipUnderCheck> takes;
        hearClips(holder, planned, takes);
        if (planned.isMeasured()) checkTakes(takes);
    }

    void hear(const PlannedParts& planned) {
        // What covers an edge depends on the other parts' lengths.
        if (!std::ranges::all_of(planned.nodes, &PlannedClips::isMeasured)) return;
        const std::vector<Surroundings> surroundings = surroundingsIn(layoutOf(planned, catalog_));
        std::vector<ClipHolder> holders;
        forEachOwnNode(*planned.tree, [&](const SoundNode& node) {
            holders.push_back({{planned.tree, &node.settings}, node.source, node.place, surroundings[holders.size()]});
        });
        clipsAlone_ = false;
        std::map<PartPath, std::vector<ClipUnderCheck>> takesByChoice;
        Route quietest{.gainDb = HUGE_VAL};
        for (std::size_t index = 0; index < holders.size(); ++index) {
            const ClipHolder& holder = holders[index];
            if (holder.settings->clips.empty()) continue;
            const SoundNode* choice = holder.around.choice;
            hearClips(holder, planned.nodes[index], takesByChoice[choice ? choice->place.path : holder.place.path]);
            const Route& route = routeOf(holder.settings->bus);
            quietest = {std::min(quietest.gainDb, route.gainDb), quietest.hasLimiter || route.hasLimiter};
        }
        for (const auto& [choice, takes] : takesByChoice) checkTakes(takes);
        if (planned.mix && planned.mix->found && !clipsAlone_)
            checkSum(findings_, holders.front(), *planned.mix->found, quietest);
    }

    void hear(const PlannedFile& file) {
        if (file.entry->found)
            checkSound({findings_, file.subject, file.clip, *file.entry->found, nullptr, 0, file.use}, masterBusName);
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
                                       .file = plan_.projectFileName,
                                       .message = "nothing in the project uses " + inQuotes(path),
                                       .value = path},
                           .remedies = {{AudioFixKind::MakeCue}}});
        }
    }

    AudioFindings takeFindings() { return findings_.take(); }

private:
    /// Adds those of its clips that are takes, and are heard.
    void hearClips(const ClipHolder& holder, const PlannedClips& planned, std::vector<ClipUnderCheck>& takes) {
        const Cue& cue = *holder.settings;
        std::vector<ClipUnderCheck> chunks;
        for (std::size_t index = 0; index < planned.clips.size(); ++index) {
            if (!planned.clips[index]->found) continue;
            const ClipUnderCheck sound{
                findings_, holder.place.cue, cue.clips[index], *planned.clips[index]->found, &holder, index};
            if (planned.join) chunks.push_back(sound);
            if (!checkSound(sound, cue.bus) || planned.join) continue;
            checkEdges(sound);
            takes.push_back(sound);
        }
        if (planned.join && planned.join->found && chunks.size() == cue.clips.size())
            checkJoinEdges(chunks, *planned.join->found);
    }

    /// False for one that is not heard.
    bool checkSound(const ClipUnderCheck& sound, const std::string& bus) {
        if (sound.gainDb() <= silenceDb || checkSilence(sound)) return false;
        // What is wrong with a file is told where the file is written.
        const bool isOwn = !sound.holder || !sound.holder->isInNamedCue();
        if (isOwn && recordings_.insert(&sound.heard).second) checkRecording(sound);
        clipsAlone_ = checkLevels(sound, routeOf(bus)) || clipsAlone_;
        if (isOwn) checkDuplicate(sound, duplicates_);
        return true;
    }

    const Route& routeOf(const std::string& bus) {
        const auto [route, isNew] = routes_.try_emplace(bus);
        if (isNew) route->second = routeFrom(catalog_, catalog_.find<Bus>(bus).value_or(masterBusId));
        return route->second;
    }

    const AudioPlan& plan_;
    const Catalog& catalog_;
    const RegionStore& store_;
    FindingList findings_;
    DuplicateSounds duplicates_;
    std::unordered_map<std::string, Route> routes_;
    std::unordered_set<const Measurements*> recordings_;
    bool clipsAlone_ = false; ///< Some part of the cue at hand clips the output by itself.
};

} // namespace

AudioReport AudioPlan::report(const Progress& progress, std::size_t mostOfAKind) const {
    AudioReport report{.catalog = *catalog,
                       .inheritance = std::make_shared<const Inheritance>(resolver->inheritance()),
                       .regionsLeft = store->regionsLeft(),
                       .regionsDecoded = store->regionsDecoded()};
    report.levels.resize(slotOf(catalog->cues.nextId()));
    Hearing hearing(*this, mostOfAKind);
    for (const PlannedCue& planned : cues) {
        if (progress.isCancelled()) return report;
        if (planned.parts)
            hearing.hear(*planned.parts);
        else
            hearing.hear(resolver->soundOf(planned.id), planned.own);
        std::optional<CueLevels>& levels = report.levels[slotOf(planned.id)];
        levels = planned.parts ? levelsOfParts(*planned.parts) : levelsOfClips(planned.own);
        if (const Cue* folder = report.inheritance->passedDownBy(catalog->cues[planned.id].folder); folder && levels)
            levels->folderGainDb = folder->gainDb;
    }
    for (const PlannedFile& file : files) hearing.hear(file);
    hearing.listUnused();
    report.findings = std::make_shared<AudioFindings>(hearing.takeFindings());
    return report;
}

} // namespace cuestack
