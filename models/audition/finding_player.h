#pragma once

#include "models/audition/audition.h"
#include "models/problems/audio_finding.h"

namespace cuestack {

/// Plays a finding: from just before its spot, and across the seam for a seam, until a little after. A file that no cue
/// holds is played whole.
class FindingPlayer : public QObject {
public:
    FindingPlayer(const Document& document, Audition& audition);

    /// Its clip must still be in its place.
    bool canPlay(const AudioFinding& finding) const;
    /// Takes the place of what is being auditioned.
    void play(const AudioFinding& finding);

private:
    const Document& document_;
    Audition& audition_;
    std::optional<PlayHandle> play_;
    QTimer end_;
};

} // namespace cuestack
