#include "models/audio/measuring/measured_region.h"

#include "engine/playback/shared/sound_laws.h"

#include <QHashFunctions>

namespace cuestack {
namespace {

void setFades(MeasuredRegion& region, const Cue& cue, double speed) {
    region.fadeInMs = cue.fadeInMs * speed;
    region.fadeOutMs = region.loops ? 0 : cue.fadeOutMs * speed;
}

} // namespace

std::size_t RegionHash::operator()(const MeasuredRegion& region) const {
    std::size_t hash = qHashMulti(0, region.loopStartFrame.value_or(0), region.loopEndFrame.value_or(0),
                                  region.fadeInMs, region.fadeOutMs, region.mix);
    for (const auto& [file, settings] : region.parts)
        hash = qHashMulti(hash, std::hash<std::string>()(file), settings.startFrame, settings.endFrame.value_or(0),
                          settings.gain);
    return hash;
}

MeasuredRegion regionOfFile(const std::string& file) {
    return {.parts = {{file}}};
}

MeasuredRegion regionOfClip(const Cue& cue, const Clip& clip) {
    MeasuredRegion region{.parts = {{clip.file, {clip.startFrame, clip.endFrame}}}};
    if (isJoined(cue)) return region;
    region.loops = clip.loop.value_or(cue.loop);
    if (region.loops) {
        region.loopStartFrame = clip.loopStartFrame;
        region.loopEndFrame = clip.loopEndFrame;
    }
    setFades(region, cue, speedOf(cue, clip));
    return region;
}

MeasuredRegion regionOfJoin(const Cue& cue) {
    MeasuredRegion region{.isJoin = true, .loops = cue.loop};
    for (const Clip& clip : cue.clips)
        region.parts.push_back(
            {clip.file, {clip.startFrame, clip.endFrame, playback::gainFromDb(clip.gainDb), clip.pitchSt}});
    setFades(region, cue, speedOf(cue, Clip()));
    return region;
}

bool measureAlike(const Cue& a, const Cue& b) {
    if (isJoined(a) || isJoined(b)) return isJoined(a) == isJoined(b) && regionOfJoin(a) == regionOfJoin(b);
    return std::ranges::equal(a.clips, b.clips, [&](const Clip& ofA, const Clip& ofB) {
        return regionOfClip(a, ofA) == regionOfClip(b, ofB);
    });
}

} // namespace cuestack
