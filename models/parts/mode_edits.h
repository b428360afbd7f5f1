#pragma once

#include "models/parts/part_access.h"

namespace cuestack {

constexpr bool followsParameter(ClipMode mode) {
    return mode == ClipMode::Switch || mode == ClipMode::Blend;
}

constexpr bool usesWeights(ClipMode mode) {
    return mode == ClipMode::Random || mode == ClipMode::Scatter;
}

/// The mode that is heard, or that an empty group will have. `sound` is `written` as it plays.
ClipMode modeOf(const Cue& written, const SoundNode& sound);

/// Gives it what the new mode needs to be heard, and drops what only the old one used. Clips become parts, or parts
/// clips, where the mode asks for that. A switch or a blend follows the parameter with the name of `wanted`, which is
/// added if there is none. Without `wanted` it keeps one that suits, or gets a new one.
void changeMode(Catalog& draft, const NameIndex& names, const CuePart& holder, ClipMode mode,
                const std::optional<Parameter>& wanted = {});
/// A new parameter that suits these parts, under a free form of the name.
Parameter proposedParameter(const Catalog& catalog, const std::string& name, ClipMode mode,
                            const std::vector<Cue>& parts);
/// Unsets what only this mode reads, in a holder and in its parts.
void forgetMode(Cue& holder, ClipMode mode);

/// Makes a part of each clip. It sounds as before.
void clipsToParts(Catalog& draft, const NameIndex& names, const CuePart& holder);
/// Takes the clips out of its parts. Refuses a part that has more than a clip can hold.
void partsToClips(Catalog& draft, const NameIndex& names, const CuePart& holder);

} // namespace cuestack
