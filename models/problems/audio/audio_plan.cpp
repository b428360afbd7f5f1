#include "models/problems/audio/audio_plan.h"

#include "engine/base/text.h"
#include "models/problems/audio/checks.h"
#include "models/problems/audio/sound_folder.h"

#include <deque>

namespace cuestack {
namespace {

SoundLayout layoutOf(const PlannedParts& planned, const Catalog& catalog, const SoundSpans& pruned = {}) {
    std::unordered_map<std::string_view, SoundSize> sizes;
    for (const PlannedClips& node : planned.nodes)
        for (const RegionStore::Entry* clip : node.clips)
            if (clip->found)
                sizes[clip->region->parts[0].file] = {clip->found->print.shape.frames, clip->found->rateHz};
    const auto sizeOfFile = [&](const std::string& file) {
        const auto known = sizes.find(file);
        return known == sizes.end() ? std::nullopt : std::optional(known->second);
    };
    return layOut(*planned.tree, catalog, sizeOfFile, pruned);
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

std::optional<CueLevels> levelsOfParts(const PlannedParts& planned, const AudioPlan& plan) {
    if (planned.tree->parts.empty()) return levelsOfClips(planned.nodes.front());
    CueLevels levels{CueLevels::Kind::Parts};
    if (!planned.mix) return levels;
    if (!planned.mix->isDone) return std::nullopt;
    levels.takes = {levelFoundIn(planned.mix)};
    if (planned.mix->found) levels.outline = planned.mix->found->outline;
    PartsSummary summary = plan.summaryOf(*planned.tree, planned.branches);
    levels.highestPartGainDb = std::max(summary.highestGainDb, 0.0);
    levels.namedCues = std::move(summary.namedCues);
    return levels;
}

double gainDbOfRoot(const PlannedCue* planned) {
    return planned->parts->tree->settings.gainDb;
}

class Hearing {
public:
    Hearing(const AudioPlan& plan, std::size_t mostOfAKind)
        : plan_(plan), catalog_(*plan.catalog), store_(*plan.store),
          findings_(plan.catalog, plan.projectFileName, mostOfAKind) {
        for (const PlannedCue& planned : plan.cues)
            if (planned.parts)
                for (const CueId named : plan.summaryOf(*planned.parts->tree, planned.parts->branches).namedCues)
                    findings_.markNamed(named);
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
        const std::optional<Heard> heard = hearTree(planned, {});
        if (!heard || !planned.mix || !planned.mix->found || heard->clipsAlone) return;
        const SoundNode& root = *planned.tree;
        checkSum(findings_, {{planned.tree, &root.settings}, root.source, root.place}, *planned.mix->found,
                 {heard->quietestRouteDb, heard->hasLimiter});
    }

    /// For once a cue has been heard.
    void close(CueId cue) { findings_.close(cue); }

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
    /// What the parts of a tree come to.
    struct Heard {
        double quietestRouteDb = HUGE_VAL;
        bool hasLimiter = false;
        bool clipsAlone = false; ///< Some part clips the output by itself.
        std::size_t clips = 0;   ///< That are neither muted nor silent.

        void add(const Heard& more) {
            *this = {std::min(quietestRouteDb, more.quietestRouteDb), hasLimiter || more.hasLimiter,
                     clipsAlone || more.clipsAlone, clips + more.clips};
        }
        bool operator==(const Heard&) const = default;
    };
    /// A branch gave no finding at either gain, and came to the same. Gain only makes a fault of a clip that is heard
    /// worse, so there is none between them either.
    struct SoundGains {
        double lowestDb = 0;
        double highestDb = 0;
        Heard heard;
    };
    /// With its pan, and the four flags of its surroundings.
    using PlacedBranch = std::tuple<const Branch*, double, bool, bool, bool, bool>;

    /// Nothing until all of it is measured, since what covers an edge depends on the other parts' lengths.
    std::optional<Heard> hearTree(const PlannedParts& planned, const Surroundings& around) {
        if (!std::ranges::all_of(planned.nodes, &PlannedClips::isMeasured)) return std::nullopt;
        SoundSpans pruned;
        for (const auto& [node, branch] : planned.branches) {
            const std::optional<SoundSpan>& span = spanOfBranch(*branch);
            if (!span) return std::nullopt;
            pruned[node] = *span;
        }
        const std::vector<Surroundings> surroundings = surroundingsIn(layoutOf(planned, catalog_, pruned), around);
        std::deque<ClipHolder> holders;
        std::map<PartPath, std::vector<ClipUnderCheck>> takesByChoice;
        Heard heard;
        std::size_t next = 0;
        forEachOwnNode(*planned.tree, [&](const SoundNode& node) {
            const std::size_t index = next++;
            if (const auto branch = planned.branches.find(&node); branch != planned.branches.end())
                heard.add(hearBranch(*branch->second, node, surroundings[index]));
            if (node.settings.clips.empty()) return;
            holders.push_back({{planned.tree, &node.settings}, node.source, node.place, surroundings[index]});
            const SoundNode* choice = surroundings[index].choice;
            heard_ = {routeOf(node.settings.bus).gainDb, routeOf(node.settings.bus).hasLimiter};
            hearClips(holders.back(), planned.nodes[index], takesByChoice[(choice ? choice : &node)->place.path]);
            heard.add(heard_);
        });
        for (const auto& [choice, takes] : takesByChoice) checkTakes(takes);
        return heard;
    }

    Heard hearBranch(const Branch& branch, const SoundNode& node, const Surroundings& around) {
        const double gainDb = node.settings.gainDb;
        std::vector<SoundGains>& known = soundGains_[{&branch, node.settings.pan, around.hidesStart, around.hidesEnd,
                                                      around.keepsTime, around.mayBeRest}];
        for (const SoundGains& gains : known)
            if (gainDb >= gains.lowestDb && gainDb <= gains.highestDb) return gains.heard;
        const std::size_t findings = findings_.countAdded();
        const std::optional<PlannedParts> parts = measuredPartsAt(node.place);
        const std::optional<Heard> heard = parts ? hearTree(*parts, around) : std::nullopt;
        if (!heard || findings_.countAdded() != findings) return heard.value_or(Heard());
        if (const auto gains = std::ranges::find(known, *heard, &SoundGains::heard); gains != known.end())
            *gains = {std::min(gains->lowestDb, gainDb), std::max(gains->highestDb, gainDb), *heard};
        else
            known.push_back({gainDb, gainDb, *heard});
        return *heard;
    }

    const std::optional<SoundSpan>& spanOfBranch(const Branch& branch) {
        const auto [span, isNew] = spans_.try_emplace(&branch);
        if (isNew)
            if (const std::optional<PlannedParts> parts = measuredPartsAt(branch.firstPlace))
                span->second = spanOf(layoutOf(*parts, catalog_));
        return span->second;
    }

    std::optional<PlannedParts> measuredPartsAt(const CuePart& place) const {
        PlannedParts parts{std::make_shared<const SoundNode>(plan_.pruner->treeAt(place))};
        bool isMeasured = true;
        forEachOwnNode(*parts.tree, [&](const SoundNode& node) {
            parts.nodes.push_back(plannedClipsOf(node.settings, [&](const MeasuredRegion& region) {
                const RegionStore::Entry* entry = store_.find(region);
                isMeasured = isMeasured && entry && entry->isDone;
                return entry;
            }));
        });
        return isMeasured ? std::optional(std::move(parts)) : std::nullopt;
    }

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
        heard_.add({.clipsAlone = checkLevels(sound, routeOf(bus)), .clips = 1});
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
    std::map<const Branch*, std::optional<SoundSpan>> spans_;
    std::map<PlacedBranch, std::vector<SoundGains>> soundGains_;
    Heard heard_; ///< Of the part at hand.
};

} // namespace

PartsSummary AudioPlan::summaryOf(const SoundNode& tree, const Branches& pruned) const {
    PartsSummary summary;
    forEachOwnNode(tree, [&](const SoundNode& node) {
        const double gainDb = node.settings.gainDb - tree.settings.gainDb;
        if (node.isNamed() && &node != &tree) summary.namedCues.push_back(node.source.cue);
        for (const Clip& clip : node.settings.clips)
            summary.highestGainDb = std::max(summary.highestGainDb, gainDb + clip.gainDb);
        if (!pruned.contains(&node)) return;
        const PartsSummary& below = branches.at(pruned.at(&node)).summary;
        summary.highestGainDb = std::max(summary.highestGainDb, gainDb + below.highestGainDb);
        summary.namedCues.insert(summary.namedCues.end(), below.namedCues.begin(), below.namedCues.end());
    });
    return summary;
}

AudioReport AudioPlan::report(const Progress& progress, std::size_t mostOfAKind) const {
    AudioReport report{.catalog = *catalog,
                       .inheritance = std::make_shared<const Inheritance>(resolver->inheritance()),
                       .regionsLeft = store->regionsLeft(),
                       .regionsDecoded = store->regionsDecoded()};
    report.levels.resize(slotOf(catalog->cues.nextId()));
    Hearing hearing(*this, mostOfAKind);
    std::vector<const PlannedCue*> branched;
    for (const PlannedCue& planned : cues) {
        if (progress.isCancelled()) return report;
        if (planned.parts && !planned.parts->branches.empty())
            branched.push_back(&planned);
        else if (planned.parts)
            hearing.hear(*planned.parts);
        else
            hearing.hear(resolver->soundOf(planned.id), planned.own);
        std::optional<CueLevels>& levels = report.levels[slotOf(planned.id)];
        levels = planned.parts ? levelsOfParts(*planned.parts, *this) : levelsOfClips(planned.own);
        if (const Cue* folder = report.inheritance->passedDownBy(catalog->cues[planned.id].folder); folder && levels)
            levels->folderGainDb = folder->gainDb;
    }
    // These come after the cues that they name, whose own findings they leave out.
    if (!branched.empty())
        for (const PlannedCue& planned : cues)
            if (!planned.parts || planned.parts->branches.empty()) hearing.close(planned.id);
    // The loudest and the quietest go first, so that most of the others lie between gains that were heard.
    for (const bool isLoudest : {false, true})
        if (const auto [low, high] = std::ranges::minmax_element(branched, {}, gainDbOfRoot); !branched.empty())
            std::rotate(branched.begin(), isLoudest ? high : low, std::next(isLoudest ? high : low));
    for (const PlannedCue* planned : branched) {
        if (progress.isCancelled()) return report;
        hearing.hear(*planned->parts);
    }
    for (const PlannedFile& file : files) hearing.hear(file);
    hearing.listUnused();
    report.findings = std::make_shared<AudioFindings>(hearing.takeFindings());
    return report;
}

} // namespace cuestack
