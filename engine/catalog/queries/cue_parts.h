#pragma once

#include "engine/base/part_path.h"
#include "engine/catalog/cue_records.h"

/// Walks the parts that are written in one cue. A part that names another cue leads no further here.
namespace cuestack {

/// Null when there is none such. Const if the cue is.
template <class AnyCue>
AnyCue* partAt(AnyCue& cue, const PartPath& path) {
    AnyCue* part = &cue;
    for (const std::size_t step : path.steps()) {
        auto& list = step == PartPath::tail ? part->tail : part->parts;
        const std::size_t index = step == PartPath::tail ? 0 : step;
        if (index >= list.size()) return nullptr;
        part = &list[index];
    }
    return part;
}

/// Calls `visit(part, const PartPath&)` for the cue itself, then for its parts and its tail at any depth.
template <class AnyCue, class Visit>
void forEachPart(AnyCue& cue, const Visit& visit, const PartPath& path = {}) {
    visit(cue, path);
    if (path.isFull()) return;
    for (std::size_t index = 0; index < cue.parts.size(); ++index)
        forEachPart(cue.parts[index], visit, path.child(index));
    for (auto& tail : cue.tail) forEachPart(tail, visit, path.child(PartPath::tail));
}

/// Calls `visit(clip)` for each clip of them all.
template <class AnyCue, class Visit>
void forEachClip(AnyCue& cue, const Visit& visit) {
    for (auto& clip : cue.clips) visit(clip);
    for (auto& part : cue.parts) forEachClip(part, visit);
    for (auto& tail : cue.tail) forEachClip(tail, visit);
}

/// Such a cue plays its layers as parts, together.
inline bool isOnlyLayers(const Cue& cue) {
    return !cue.layers.empty() && cue.clips.empty() && cue.parts.empty();
}

/// Whether it is more than its own clips.
inline bool isComposite(const Cue& cue) {
    return !cue.parts.empty() || !cue.tail.empty() || !cue.layers.empty();
}

/// Where a part lies along its blend's parameter. One with no `at` has an even place in the range.
inline double placeInBlend(std::optional<double> at, std::size_t index, std::size_t parts, double min, double max) {
    return at.value_or(parts < 2 ? min
                                 : min + (max - min) * static_cast<double>(index) / static_cast<double>(parts - 1));
}

} // namespace cuestack
