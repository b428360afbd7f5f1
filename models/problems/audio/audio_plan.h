#pragma once

#include "engine/catalog/catalog.h"
#include "models/audio/measuring/region_store.h"
#include "models/base/progress.h"
#include "models/problems/audio/audio_report.h"

namespace cuestack {

struct PlannedCue {
    CueId id{};
    std::vector<const RegionStore::Entry*> clips;
    const RegionStore::Entry* join = nullptr;
};
/// A file that a track or a rule names in place of a cue.
struct PlannedFile {
    Subject subject;
    std::string part;
    Clip clip;
    const RegionStore::Entry* entry = nullptr;
};

/// The sounds of one revision, and what has been measured of them so far.
struct AudioPlan {
    std::shared_ptr<const Catalog> catalog;
    std::string projectFileName;
    std::optional<RegionStore> store;
    std::vector<PlannedCue> cues;
    std::vector<PlannedFile> files;
    std::vector<std::string> soundsOnDisk;

    /// Puts each measured sound through the checks. If it is stopped, the report is incomplete.
    AudioReport report(const Progress& progress, std::size_t mostOfAKind) const;
};

} // namespace cuestack
