#include "models/lint/passage.h"

#include "engine/playback/rules.h"

#include <QHashFunctions>

namespace cuestack {
namespace {

void setFades(Passage& passage, const Cue& cue, double speed) {
    passage.fadeInMs = cue.fadeInMs * speed;
    passage.fadeOutMs = passage.loops ? 0 : cue.fadeOutMs * speed;
}

} // namespace

std::size_t PassageHash::operator()(const Passage& passage) const {
    std::size_t hash = qHashMulti(0, passage.loopStartFrame.value_or(0), passage.loopEndFrame.value_or(0),
                                  passage.fadeInMs, passage.fadeOutMs);
    for (const auto& [file, settings] : passage.parts)
        hash = qHashMulti(hash, std::hash<std::string>()(file), settings.startFrame, settings.endFrame.value_or(0),
                          settings.gain);
    return hash;
}

Passage passageOfFile(const std::string& file) {
    return {.parts = {{file}}};
}

Passage passageOfClip(const Cue& cue, const Clip& clip) {
    Passage passage{.parts = {{clip.file, {clip.startFrame, clip.endFrame}}}};
    if (isJoined(cue)) return passage;
    passage.loops = clip.loop.value_or(cue.loop);
    if (passage.loops) {
        passage.loopStartFrame = clip.loopStartFrame;
        passage.loopEndFrame = clip.loopEndFrame;
    }
    setFades(passage, cue, speedOf(cue, clip));
    return passage;
}

Passage passageOfJoin(const Cue& cue) {
    Passage passage{.isJoin = true, .loops = cue.loop};
    for (const Clip& clip : cue.clips)
        passage.parts.push_back(
            {clip.file, {clip.startFrame, clip.endFrame, playback::gainFromDb(clip.gainDb), clip.pitchSt}});
    setFades(passage, cue, speedOf(cue, Clip()));
    return passage;
}

bool measureAlike(const Cue& a, const Cue& b) {
    if (isJoined(a) || isJoined(b)) return isJoined(a) == isJoined(b) && passageOfJoin(a) == passageOfJoin(b);
    return std::ranges::equal(a.clips, b.clips, [&](const Clip& ofA, const Clip& ofB) {
        return passageOfClip(a, ofA) == passageOfClip(b, ofB);
    });
}

double speedOf(const Cue& cue, const Clip& clip) {
    return std::exp2(std::clamp(cue.pitchSt + clip.pitchSt, -maxPitchSt, maxPitchSt) / 12);
}

} // namespace cuestack
