#pragma once

#include "engine/catalog/queries/inheritance.h"
#include "models/audio/measuring/level.h"
#include "models/audio/peaks/peaks.h"
#include "models/problems/audio_finding.h"

namespace cuestack {

/// The levels of one cue before its own gain, so that a change of that needs no measuring.
struct CueLevels {
    enum class Kind : std::uint8_t { Clips, Join, Parts };

    Kind kind = Kind::Clips;
    /// One for each clip, without its gain, or else one for the whole. Nothing for one that cannot be read.
    std::vector<std::optional<Level>> takes;
    double folderGainDb = 0;
    double highestPartGainDb = 0;             ///< That its parts add to a clip, with the clip's own.
    std::vector<CueId> namedCues;             ///< That its parts name, at any depth.
    std::shared_ptr<const PeakLevel> outline; ///< Of a cue with parts, at the output's rate.

    /// The cue's own with its folder's.
    double gainDbOf(const Cue& written) const;
    /// The gain on a take as it plays.
    double gainDbOfTake(const Cue& written, std::size_t take) const;
};

/// What has been heard of a project so far.
struct AudioReport {
    /// Null until all of the cue, as it now is, has been measured. Its folder and the cues that it names are those of
    /// `catalog`.
    const CueLevels* levelsOf(CueId id, const Cue& now) const;
    /// With all its gains. Nothing while it is unmeasured, or has no clip that can be read.
    std::optional<Level> levelOf(CueId id, const Cue& now) const;
    /// The wave of a cue with parts, as it was last measured.
    std::optional<Peaks> outlineOf(CueId id) const;

    Catalog catalog;
    std::shared_ptr<const Inheritance> inheritance;
    std::vector<std::optional<CueLevels>> levels; ///< By id.
    std::shared_ptr<const AudioFindings> findings = std::make_shared<AudioFindings>();
    std::size_t regionsLeft = 0;
    std::size_t regionsDecoded = 0; ///< Since the project was opened.
};

} // namespace cuestack
