#include "models/workspace/part_activity.h"

#include "engine/playback/shared/sound_laws.h"

namespace cuestack {

std::vector<ClipSpan> spansOf(const SoundLayout& layout, Workspace& workspace, std::optional<std::size_t> take) {
    const Cue& cue = layout.node->settings;
    const bool isJoin = cue.mode == ClipMode::Join;
    std::vector<ClipSpan> spans;
    double start = layout.startSeconds;
    for (std::size_t index = 0; index < cue.clips.size(); ++index) {
        if (!isJoin && index != take.value_or(layout.clip)) continue;
        const Clip& clip = cue.clips[index];
        PeaksPtr peaks = workspace.peaks.outline(workspace.document.resolve(clip.file));
        const auto region = peaks && peaks->error().empty() ? playback::regionOf(clip, peaks->info()) : std::nullopt;
        if (!region) continue;
        const FrameRange frames{region->start, !isJoin && clip.loop.value_or(cue.loop) ? region->loopEnd : region->end};
        const double seconds =
            static_cast<double>(frames.end - frames.start) / peaks->info().rateHz / speedOf(cue, clip);
        spans.push_back({index, std::move(peaks), frames, start, seconds});
        start += seconds;
    }
    return spans;
}

PartActivity::PartActivity(ShownParts& shown) : shown_(shown) {
    connect(&shown.workspace().audition, &Audition::ticked, this, &PartActivity::follow);
    connect(&shown, &ShownParts::replaced, this, &PartActivity::follow);
}

std::optional<PartActivity::Voice> PartActivity::voiceOf(const EngineStatus::Voice& voice) const {
    const CuePart& holder = *shown_.holder();
    const bool isPartOfIt = voice.partOf && voice.partOf->cue == holder.cue;
    const PartPath& path = isPartOfIt ? voice.partOf->path : voice.writtenAt;
    if ((!isPartOfIt && voice.cue != holder.cue) || !path.startsWith(holder.path) || voice.level <= 0)
        return std::nullopt;
    PartPath below;
    for (const std::size_t step : path.steps().subspan(holder.path.steps().size())) below = below.child(step);
    Voice found{.step = below.empty() ? ShownParts::ownClips : below.steps().front(), .offset = voice.offset};
    if (const SoundLayout* layout = partAt(shown_.layout(), below))
        for (const ClipSpan& span : spansOf(*layout, shown_.workspace(), voice.clip))
            if (span.clip == voice.clip)
                found.seconds = span.startSeconds + span.seconds *
                                                        static_cast<double>(voice.position - span.frames.start) /
                                                        static_cast<double>(span.frames.end - span.frames.start);
    return found;
}

void PartActivity::follow() {
    std::vector<Voice> now;
    if (shown_.showsRows())
        for (const EngineStatus::Voice& voice : shown_.workspace().audition.status().voices)
            if (const std::optional<Voice> own = voiceOf(voice)) now.push_back(*own);
    if (std::exchange(voices_, now) != now) emit moved();
}

} // namespace cuestack
