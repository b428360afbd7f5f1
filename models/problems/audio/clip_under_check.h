#pragma once

#include "engine/catalog/catalog.h"
#include "models/audio/measuring/measurements.h"
#include "models/problems/audio_finding.h"

#include <QString>

#include <map>

namespace cuestack {

/// Where findings are gathered.
struct FindingList {
    const Catalog& catalog;
    std::string projectFileName;
    AudioFindings findings;
    std::size_t mostOfAKind = SIZE_MAX;
    std::map<ProblemKind, std::size_t> counts;
    AudioFinding leftOut; ///< The latest of those past that number.

    AudioFinding& add(AudioFinding finding);
    /// With a warning if some were left out.
    AudioFindings take();
};

/// One use of a sound, to be judged: a clip, or a file that a track or a rule names.
struct ClipUnderCheck {
    FindingList& list;
    Subject subject;
    const Clip& clip;
    const Measurements& heard;
    std::shared_ptr<const Cue> cue; ///< Null for a file that is named directly.
    std::size_t index = 0;          ///< Among the cue's clips.
    std::string part;               ///< Such as `track 2`, when it is no clip.

    double gainDb() const { return clip.gainDb + (cue ? cue->gainDb : 0); }
    /// With a moment's run-up.
    Spot spotAt(Frames frame) const;
    /// The message ends with the file's name. Remedies are dropped where there is no cue to make them in.
    AudioFinding& report(ProblemKind kind, const QString& fault, Spot spot,
                         std::vector<AudioRemedy> remedies = {}) const;
};

} // namespace cuestack
