#include "models/audio/layout/resolved_sound.h"

#include "engine/catalog/queries/shared_folders.h"

namespace cuestack {

const Clip* firstClipOf(const Cue& cue) {
    if (!cue.clips.empty()) return &cue.clips.front();
    for (const Cue& part : cue.parts)
        if (const Clip* clip = firstClipOf(part)) return clip;
    return nullptr;
}

std::size_t countClips(const Cue& cue) {
    std::size_t count = 0;
    forEachClip(cue, [&](const Clip&) { ++count; });
    return count;
}

ResolvedSound SoundResolver::soundOf(CueId id) const {
    const Cue& cue = catalog_.cues[id];
    if (!playsParts(cue) && cue.tail.empty() && !inheritance_.passedDownBy(cue.folder)) return {id, &cue};
    return {id, &cue, std::make_shared<const SoundNode>(treeOf(id))};
}

Cue SoundResolver::flatCueOf(CueId id) const {
    return flattenedCue(catalog_.cues[id], inheritance_, [this](const std::string& name) {
        const std::optional<CueId> named = names_.find(name, banks_);
        return named ? &catalog_.cues[*named] : nullptr;
    });
}

std::string placeOfPart(const PartPath& path) {
    std::string place;
    for (const std::size_t step : path.steps())
        place = within(std::move(place), step == PartPath::tail ? "tail" : "part " + std::to_string(step + 1));
    return place;
}

std::string placeOfClip(const PartPath& path, std::size_t clip) {
    return within(placeOfPart(path), "clip " + std::to_string(clip + 1));
}

} // namespace cuestack
