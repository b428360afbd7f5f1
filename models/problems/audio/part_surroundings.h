#pragma once

#include "models/audio/layout/sound_layout.h"

namespace cuestack {

/// What the rest of a sound does for one of its parts. The defaults are those of a cue that plays alone.
struct Surroundings {
    bool hidesStart = false; ///< A parent's fade covers it, or it is joined to what comes before.
    bool hidesEnd = false;
    bool keepsTime = false;            ///< Silence at its start places it among the other parts.
    bool mayBeRest = false;            ///< It is one of a sequence, where silence is a rest.
    const SoundNode* choice = nullptr; ///< Its parent, if that plays either it or another part.
};

/// One for each node, in the order of `forEachOwnNode`.
std::vector<Surroundings> surroundingsIn(const SoundLayout& sound, const Surroundings& around = {});

} // namespace cuestack
