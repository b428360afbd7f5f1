#pragma once

#include "engine/catalog/catalog.h"
#include "models/base/progress.h"

#include <functional>
#include <map>

namespace cuestack {

struct SilenceTrim {
    std::map<CueId, std::vector<Clip>> clips; ///< Of the cues that change.
    int trimmedClips = 0;
    int skippedClips = 0; ///< Loops, chunks of a join, music with a tempo, and what cannot be read or is all silent.

    void applyTo(Catalog& draft) const {
        for (const auto& cut : clips) draft.cues.update(cut.first, [&](Cue& cue) { cue.clips = cut.second; });
    }
};

/// Moves each clip's Start to just before its attack, and its End to where it has died away. It only ever narrows a
/// cut. Nothing once it is cancelled.
std::optional<SilenceTrim> planSilenceTrim(const Catalog& catalog, const std::filesystem::path& folder,
                                           const std::vector<CueId>& cues, const Progress& progress);

} // namespace cuestack
