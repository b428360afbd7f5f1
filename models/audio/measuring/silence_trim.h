#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/base/progress.h"

namespace cuestack {

struct SilenceTrim {
    std::vector<std::pair<CuePart, std::vector<Clip>>> clips; ///< Of the cues and parts that change.
    int trimmedClips = 0;
    /// Loops, chunks of a join, music with a tempo, parts that keep time with others, and what cannot be read or is all
    /// silent.
    int skippedClips = 0;

    void applyTo(Catalog& draft) const {
        for (const auto& cut : clips)
            draft.cues.update(cut.first.cue, [&](Cue& cue) {
                if (Cue* part = partAt(cue, cut.first.path)) part->clips = cut.second;
            });
    }
};

/// Moves each clip's Start to just before its attack, and its End to where it has died away. It only ever narrows a
/// cut. Nothing once it is cancelled.
std::optional<SilenceTrim> planSilenceTrim(const Catalog& catalog, const std::filesystem::path& folder,
                                           const std::vector<CueId>& cues, const Progress& progress);

} // namespace cuestack
