#pragma once

#include "engine/catalog/queries/cue_parts.h"
#include "models/files/import_memory.h"
#include "models/import/sounds/found_sounds.h"

/// What imports have given to a cue, at any depth of its parts.
namespace cuestack {

/// With the sounds that its parts remember, from when they were cues.
ImportMemory importMemoryOf(const Cue& cue);
/// The cue then remembers for its parts. One that came from a game's file goes on remembering that.
void rememberImport(Cue& cue, const ImportMemory& memory);

/// The patterns of names that it was made from.
std::vector<CueLayout> layoutsRememberedBy(const Cue& cue);
void rememberLayout(const CueLayout& layout, ImportMemory& memory);

/// The cue itself or the first of its parts that has a clip of this file, or null. Const if the cue is.
template <class AnyCue>
AnyCue* partPlaying(AnyCue& cue, const std::string& file) {
    if (std::ranges::count(cue.clips, file, &Clip::file) > 0) return &cue;
    for (auto* list : {&cue.parts, &cue.tail})
        for (auto& inner : *list)
            if (AnyCue* part = partPlaying(inner, file)) return part;
    return nullptr;
}

/// Has each clip of one file play another.
void repointClips(Cue& cue, const std::string& from, const std::string& to);

/// Whether it has nothing to play but placeholders.
inline bool awaitsSound(const Cue& cue) {
    return cue.parts.empty() && cue.layers.empty() && !cue.cue && std::ranges::all_of(cue.clips, &Clip::placeholder);
}

} // namespace cuestack
