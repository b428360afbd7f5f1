#pragma once

#include "engine/base/frames.h"
#include "engine/base/problem.h"
#include "engine/catalog/records.h"

#include <memory>

namespace cuestack {

enum class AudioFixKind { MoveMarkers, Fade, SetGain, HighPass, UseDuplicate, RemoveClip, MakeCue };

/// One way to be rid of a finding without touching its file. What is not set stays as it is.
struct AudioRemedy {
    AudioFixKind kind = AudioFixKind::MoveMarkers;
    std::optional<Frames> startFrame;
    std::optional<Frames> endFrame;
    std::optional<Frames> nextStartFrame; ///< Of the chunk that follows in a join.
    std::optional<FrameRange> loop;
    std::optional<double> gainDb; ///< The clip's.
    double fadeInMs = 0;          ///< The cue's, at least.
    double fadeOutMs = 0;
};

/// Where a fault is heard, in its file's own frames.
struct Spot {
    Frames frame = 0;
    Frames fromFrame = 0; ///< Where to start listening.
    int rateHz = 0;
    bool isInJoin = false; ///< The frames are then the whole join's.
};

/// What an audio check found.
struct AudioFinding {
    Problem problem;
    /// The cue as it was judged, since a finding lags behind edits. Null for a file that no cue holds.
    std::shared_ptr<const Cue> cue;
    std::size_t clip = 0;
    std::optional<Spot> spot;
    std::vector<AudioRemedy> remedies;
};

using AudioFindings = std::vector<AudioFinding>;

} // namespace cuestack
