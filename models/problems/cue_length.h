#pragma once

#include "models/problems/memory_cost.h"

namespace cuestack {

struct CueLength {
    /// Of its longest clip between the cuts. With parts, of one typical pass, as `layOut` has it.
    std::optional<double> seconds;
    bool isEndless = false;
    bool scatters = false; ///< It has no passes, and `seconds` holds one shot.
};

/// Of a cue's own clips.
CueLength lengthOfClips(const Cue& cue, const SoundSizes& sizes);

/// Gives the lengths of one revision's sounds. All three arguments must outlive it.
class LengthGauge {
public:
    LengthGauge(Pruner& pruner, const Catalog& catalog, const SoundSizes& sizes)
        : pruner_(pruner), catalog_(catalog), sizes_(sizes) {}

    CueLength lengthOf(const ResolvedSound& sound);

private:
    SoundSpan measure(const SoundNode& tree, const SoundSpans& pruned) const;

    Pruner& pruner_;
    const Catalog& catalog_;
    const SoundSizes& sizes_;
    std::map<const Branch*, SoundSpan> spans_;
};

// Both are empty while the length is not known.
/// Such as "1.25 s", "3:07" or "endless".
QString lengthText(const CueLength& length);
/// A sentence.
QString describeLength(const CueLength& length);

} // namespace cuestack
