#pragma once

#include "models/document/document.h"
#include "models/problems/audio/audio_report.h"

namespace cuestack {

struct MatchRule {
    enum class Scope {
        Cues,             ///< Sets each cue's own gain, to which its folder's adds.
        Takes,            ///< Sets each clip's gain.
        TakesToEachOther, ///< The same, with the middle take of each cue as the target.
    };

    Scope scope = Scope::Cues;
    double targetLufs = -23;
    double ceilingDb = -1; ///< Of the true peak.
    /// No gain is raised above this. It bounds the result and not the step, so that matching again adds nothing.
    double highestGainDb = 12;
};

/// What matching does to one cue or take.
struct Match {
    enum class Outcome {
        Matched,
        AlreadyThere,
        GainCapped,
        AtCeiling,
        Silent,
        Unreadable,
        Joined,
        HasParts,
        IsPart,
        Unmeasured
    };

    CueId cue{};
    std::optional<std::size_t> clip;
    Outcome outcome = Outcome::Unmeasured;
    std::optional<Level> level; ///< As it plays before the match.
    double oldGainDb = 0;
    double newGainDb = 0;
};

using Matches = std::vector<Match>;

/// Gains come out finite, in range and in tenths of a decibel. When cues are matched, one that is a part of
/// another among them keeps its gain: a change would upset the balance within that other, and make it miss the target.
Matches planMatches(const Catalog& catalog, const AudioReport& report, const std::vector<CueId>& cues,
                    const MatchRule& rule);
/// As one undo step.
bool applyMatches(Document& document, const Matches& matches);

QString outcomeText(Match::Outcome outcome);
/// Such as "12 matched, 2 held at the ceiling, 1 skipped as silent".
QString summaryOf(const Matches& matches);

} // namespace cuestack
