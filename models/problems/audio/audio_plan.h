#pragma once

#include "models/audio/layout/pruner.h"
#include "models/audio/measuring/region_store.h"
#include "models/base/progress.h"
#include "models/problems/audio/audio_report.h"

#include <cmath>

namespace cuestack {

/// Those of one cue, part or tail.
struct PlannedClips {
    std::vector<const RegionStore::Entry*> clips;
    const RegionStore::Entry* join = nullptr;

    bool isMeasured() const { return join ? join->isDone : std::ranges::all_of(clips, &RegionStore::Entry::isDone); }
};

/// `entryOf(MeasuredRegion)` gives each entry.
template <class EntryOf>
PlannedClips plannedClipsOf(const Cue& cue, const EntryOf& entryOf) {
    PlannedClips planned;
    for (const Clip& clip : cue.clips) planned.clips.push_back(entryOf(regionOfClip(cue, clip)));
    if (isJoined(cue)) planned.join = entryOf(regionOfJoin(cue));
    return planned;
}

/// What the parts below a node hold.
struct PartsSummary {
    double highestGainDb = -HUGE_VAL; ///< That they add to a clip, with the clip's own.
    std::vector<CueId> namedCues;
};

struct PlannedBranch {
    bool isUrgent = false;
    PartsSummary summary;
};

/// What a cue with parts or a tail has besides.
struct PlannedParts {
    // These two are slow to work out, and outlast the revisions that do not touch them.
    std::shared_ptr<const SoundNode> tree;
    MeasuredRegion mixRegion;

    Branches branches;                       ///< With any, nothing outlasts the revision.
    std::vector<PlannedClips> nodes;         ///< In the order of `forEachOwnNode`.
    const RegionStore::Entry* mix = nullptr; ///< Null unless some part has a clip.
};

struct PlannedCue {
    CueId id{};
    PlannedClips own;
    std::unique_ptr<PlannedParts> parts;
};

/// A file that a track or a rule names in place of a cue.
struct PlannedFile {
    Subject subject;
    std::string use;
    Clip clip;
    const RegionStore::Entry* entry = nullptr;
};

/// The sounds of one revision, and what has been measured of them so far.
struct AudioPlan {
    std::shared_ptr<const Catalog> catalog;
    std::optional<SoundResolver> resolver;
    std::unique_ptr<Pruner> pruner;
    std::map<const Branch*, PlannedBranch> branches;
    std::string projectFileName;
    std::optional<RegionStore> store;
    std::vector<PlannedCue> cues;
    std::vector<PlannedFile> files;
    std::vector<std::string> soundsOnDisk;

    PartsSummary summaryOf(const SoundNode& tree, const Branches& pruned) const;
    /// Puts each measured sound through the checks. If it is stopped, the report is incomplete.
    AudioReport report(const Progress& progress, std::size_t mostOfAKind) const;
};

} // namespace cuestack
