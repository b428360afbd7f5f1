#pragma once

#include "engine/catalog/record_table.h"
#include "models/audio/measuring/level.h"
#include "models/problems/audio_finding.h"

namespace cuestack {

/// What has been heard of a project so far.
struct AudioReport {
    /// A level for each clip, or one for a join, before the cue's gain. Nothing for one that cannot be read.
    using Takes = std::vector<std::optional<Level>>;

    /// Null until all of the cue, as it now is, has been measured. The clips' gains are not in them, but a join's are.
    const Takes* takesOf(CueId id, const Cue& now) const;
    /// With its clips' gains and its own. Nothing while it is unmeasured, or has no clip that can be read.
    std::optional<Level> levelOf(CueId id, const Cue& now) const;

    RecordTable<Cue> cues;
    std::vector<std::optional<Takes>> takes; ///< By id.
    std::shared_ptr<const AudioFindings> findings = std::make_shared<AudioFindings>();
    std::size_t regionsLeft = 0;
    std::size_t regionsDecoded = 0; ///< Since the project was opened.
};

/// The gain on one of `AudioReport::Takes` as it plays.
double gainDbOfTake(const Cue& cue, std::size_t take);

} // namespace cuestack
