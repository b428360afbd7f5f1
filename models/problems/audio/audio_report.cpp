#include "models/problems/audio/audio_report.h"

#include "models/audio/layout/resolved_sound.h"
#include "models/audio/measuring/measured_region.h"

namespace cuestack {
namespace {

bool soundAlike(const Cue& then, const Cue& now, const Inheritance& inheritance) {
    if (then.folder != now.folder) return false;
    if (playsParts(then) || playsParts(now)) {
        Cue atOldGain = now;
        fieldOf<Cue>("gain_db").copy(atOldGain, then);
        return atOldGain == then;
    }
    return now.folder ? measureAlike(inheritance.resolved(then), inheritance.resolved(now)) : measureAlike(then, now);
}

} // namespace

double CueLevels::gainDbOf(const Cue& written) const {
    if (std::min(written.gainDb, folderGainDb) <= silenceDb) return silenceDb;
    return std::clamp(written.gainDb + folderGainDb, silenceDb, maxGainDb);
}

double CueLevels::gainDbOfTake(const Cue& written, std::size_t take) const {
    return gainDbOf(written) + (kind == Kind::Clips ? written.clips[take].gainDb : 0);
}

const CueLevels* AudioReport::levelsOf(CueId id, const Cue& now) const {
    const Cue* then = catalog.cues.find(id);
    if (!then || !levels[slotOf(id)] || (then != &now && !soundAlike(*then, now, *inheritance))) return nullptr;
    return &*levels[slotOf(id)];
}

std::optional<Level> AudioReport::levelOf(CueId id, const Cue& now) const {
    const CueLevels* measured = levelsOf(id, now);
    if (!measured) return std::nullopt;
    LevelMean mean;
    for (std::size_t take = 0; take < measured->takes.size(); ++take)
        if (const std::optional<Level>& level = measured->takes[take])
            mean.add(level->withGain(measured->gainDbOfTake(now, take)));
    return mean.level();
}

std::optional<Peaks> AudioReport::outlineOf(CueId id) const {
    if (slotOf(id) >= levels.size() || !levels[slotOf(id)] || !levels[slotOf(id)]->outline) return std::nullopt;
    const PeakLevel& outline = *levels[slotOf(id)]->outline;
    const Frames frames = static_cast<Frames>(outline.bins()) * outline.binFrames;
    return Peaks({.rateHz = outputRateHz, .fileChannels = 1, .frames = frames}, outline, true);
}

} // namespace cuestack
