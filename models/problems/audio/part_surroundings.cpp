#include "models/problems/audio/part_surroundings.h"

#include "models/audio/measuring/edge_probe.h"

namespace cuestack {
namespace {

/// Edges this near fall together.
constexpr double sameMomentSeconds = 0.001;

Surroundings aroundPart(const SoundLayout& parent, std::size_t index, const Surroundings& outer) {
    const Cue& cue = parent.node->settings;
    const SoundLayout& part = parent.parts[index];
    if (cue.mode == ClipMode::Scatter) return {};
    const bool isAlternative = picksOne(cue.mode) || cue.mode == ClipMode::Switch;
    const bool opens = part.startSeconds - parent.startSeconds < sameMomentSeconds;
    const bool closes =
        isAlternative || (!parent.isEndless && parent.endSeconds() - part.endSeconds() < sameMomentSeconds);
    Surroundings around{.hidesStart = opens && (outer.hidesStart || cue.fadeInMs >= shortestFadeMs),
                        .hidesEnd = closes && (outer.hidesEnd || cue.fadeOutMs >= shortestFadeMs),
                        .keepsTime = outer.keepsTime || cue.fadeInMs > 0 || (!isAlternative && parent.parts.size() > 1),
                        .choice = picksOne(cue.mode) ? parent.node : nullptr};
    if (cue.mode != ClipMode::Sequence) return around;
    const auto isJoinedOn = [&](std::size_t next) {
        return cue.gapMs == 0 && parent.parts[next].node->settings.delayMs == 0;
    };
    if (index > 0) around.hidesStart = isJoinedOn(index);
    if (index + 1 < parent.parts.size() || cue.loop) around.hidesEnd = isJoinedOn((index + 1) % parent.parts.size());
    around.mayBeRest = parent.parts.size() > 1;
    return around;
}

void addSurroundings(const SoundLayout& layout, const Surroundings& around, std::vector<Surroundings>& all) {
    all.push_back(around);
    for (std::size_t index = 0; index < layout.parts.size(); ++index)
        addSurroundings(layout.parts[index], aroundPart(layout, index, around), all);
    for (const SoundLayout& tail : layout.tail) {
        const bool isJoined = layout.node->settings.stopAt == StopAt::LoopEnd && tail.node->settings.delayMs == 0;
        addSurroundings(tail, {.hidesStart = isJoined, .keepsTime = isJoined}, all);
    }
}

} // namespace

std::vector<Surroundings> surroundingsIn(const SoundLayout& sound, const Surroundings& around) {
    std::vector<Surroundings> all;
    addSurroundings(sound, around, all);
    return all;
}

} // namespace cuestack
