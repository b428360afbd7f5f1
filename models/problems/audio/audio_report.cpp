#include "models/problems/audio/audio_report.h"

#include "models/audio/measuring/measured_region.h"

namespace cuestack {

const AudioReport::Takes* AudioReport::takesOf(CueId id, const Cue& now) const {
    const Cue* then = cues.find(id);
    if (!then || !takes[slotOf(id)] || (then != &now && !measureAlike(*then, now))) return nullptr;
    return &*takes[slotOf(id)];
}

std::optional<Level> AudioReport::levelOf(CueId id, const Cue& now) const {
    const Takes* measured = takesOf(id, now);
    if (!measured) return std::nullopt;
    LevelMean mean;
    for (std::size_t take = 0; take < measured->size(); ++take)
        if (const std::optional<Level>& level = (*measured)[take]) mean.add(level->withGain(gainDbOfTake(now, take)));
    return mean.level();
}

double gainDbOfTake(const Cue& cue, std::size_t take) {
    return cue.gainDb + (isJoined(cue) ? 0 : cue.clips[take].gainDb);
}

} // namespace cuestack
