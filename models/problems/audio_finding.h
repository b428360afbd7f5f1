#pragma once

#include "engine/base/frames.h"
#include "engine/base/part_path.h"
#include "engine/base/problem.h"
#include "engine/catalog/catalog.h"

#include <memory>

namespace cuestack {

enum class AudioFixKind { MoveMarkers, Fade, SetGain, SetPartGain, HighPass, UseDuplicate, RemoveClip, MakeCue };

/// One way to be rid of a finding without touching its file. What is not set stays as it is.
struct AudioRemedy {
    AudioFixKind kind = AudioFixKind::MoveMarkers;
    std::optional<Frames> startFrame;
    std::optional<Frames> endFrame;
    std::optional<Frames> nextStartFrame; ///< Of the chunk that follows in a join.
    std::optional<FrameRange> loop;
    std::optional<double> gainDb; ///< The clip's. For `SetPartGain`, that of the cue or part in the problem's place.
    double fadeInMs = 0;          ///< Of the cue or part that holds the clip, at least.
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
    /// The cue or part that holds the clip, as it plays. Null for a file that no cue holds.
    std::shared_ptr<const Cue> cue;
    std::shared_ptr<const Catalog> judged; ///< A finding lags behind edits.
    CuePart source;                        ///< Where the clip is written, which may be a cue that a part names.
    PartPath place;                        ///< Within the problem's cue, and on through such names.
    std::size_t clip = 0;
    bool isOfWhole = false; ///< It is in the sum of a cue's parts, and in no clip. Its spot counts the output's frames.
    std::optional<Spot> spot;
    std::vector<AudioRemedy> remedies;
};

using AudioFindings = std::vector<AudioFinding>;

} // namespace cuestack
