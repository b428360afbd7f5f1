#include "models/document/marker_edits.h"

#include "engine/catalog/records.h"
#include "engine/playback/shared/sound_laws.h"
#include "models/document/document.h"
#include "models/edits/field_edits.h"

namespace cuestack {
namespace {

void keepLoopInside(Clip& clip, FrameRange cut) {
    if (clip.loopStartFrame) clip.loopStartFrame = std::max(*clip.loopStartFrame, cut.start);
    if (clip.loopEndFrame) clip.loopEndFrame = std::min(*clip.loopEndFrame, cut.end);
    if (clip.loopStartFrame.value_or(cut.start) >= clip.loopEndFrame.value_or(cut.end))
        clip.loopStartFrame = clip.loopEndFrame = std::nullopt;
}

/// Setting either end of the loop sets the file's own loop aside, and the other end must not jump.
void pinLoop(Clip& clip, const MarkerPlaces& places) {
    if (clip.loopStartFrame || places.loop.start != places.cut.start) clip.loopStartFrame = places.loop.start;
    if (clip.loopEndFrame || places.loop.end != places.cut.end) clip.loopEndFrame = places.loop.end;
}

double fadeMsOver(Frames frames, const MarkerPlaces& places) {
    const auto held = static_cast<double>(std::clamp<Frames>(frames, 0, places.cut.end - places.cut.start));
    return std::min(std::round(held / places.framesPerMs), fieldOf<Cue>("fade_in_ms").max);
}

} // namespace

const FieldInfo& settingOf(Marker marker) {
    switch (marker) {
    case Marker::Start: return fieldOf<Clip>("start_frame");
    case Marker::FadeIn: return fieldOf<Cue>("fade_in_ms");
    case Marker::LoopStart: return fieldOf<Clip>("loop_start_frame");
    case Marker::LoopEnd: return fieldOf<Clip>("loop_end_frame");
    case Marker::FadeOut: return fieldOf<Cue>("fade_out_ms");
    case Marker::End: break;
    }
    return fieldOf<Clip>("end_frame");
}

QString labelOf(Marker marker) {
    return settingOf(marker).label;
}

MarkerPlaces::MarkerPlaces(const Cue& cue, const Clip& clip, const AudioInfo& file)
    : framesPerMs(file.rateHz / 1000.0 * std::exp2((cue.pitchSt + clip.pitchSt) / 12)),
      fadeInFrames(cue.fadeInMs * framesPerMs),
      fadeOutFrames(clip.loop.value_or(cue.loop) ? 0 : cue.fadeOutMs * framesPerMs) {
    cut.end = std::clamp<Frames>(clip.endFrame.value_or(file.frames), 1, file.frames);
    cut.start = std::clamp<Frames>(clip.startFrame, 0, cut.end - 1);
    const Clip held{.startFrame = cut.start,
                    .endFrame = cut.end,
                    .loopStartFrame = clip.loopStartFrame,
                    .loopEndFrame = clip.loopEndFrame};
    const ClipRegion region = *playback::regionOf(held, file);
    loop = {region.loopStart, region.loopEnd};
}

Frames MarkerPlaces::operator[](Marker marker) const {
    switch (marker) {
    case Marker::Start: return cut.start;
    case Marker::FadeIn: return std::min<Frames>(cut.start + std::llround(fadeInFrames), cut.end);
    case Marker::LoopStart: return loop.start;
    case Marker::LoopEnd: return loop.end;
    case Marker::FadeOut: return std::max<Frames>(cut.end - std::llround(fadeOutFrames), cut.start);
    case Marker::End: break;
    }
    return cut.end;
}

double MarkerPlaces::levelAt(double frame) const {
    if (frame < cut.start || frame >= cut.end) return 0;
    const auto rise = [](double passed, double length) { return passed < length ? passed / length : 1; };
    return std::min(rise(frame - cut.start, fadeInFrames), rise(cut.end - frame, fadeOutFrames));
}

void moveMarker(Cue& cue, std::size_t clipIndex, const AudioInfo& file, Marker marker, Frames frame) {
    Clip& clip = cue.clips.at(clipIndex);
    const MarkerPlaces places(cue, clip, file);
    const Clip before = clip;
    switch (marker) {
    case Marker::Start:
        clip.startFrame = std::clamp<Frames>(frame, 0, places.cut.end - 1);
        keepLoopInside(clip, {clip.startFrame, places.cut.end});
        return;
    case Marker::End:
        clip.startFrame = places.cut.start;
        clip.endFrame = std::clamp(frame, places.cut.start + 1, file.frames);
        keepLoopInside(clip, {clip.startFrame, *clip.endFrame});
        // It then follows the file, should that be replaced by a longer take.
        if (clip.endFrame == file.frames) clip.endFrame.reset();
        return;
    case Marker::LoopStart:
        pinLoop(clip, places);
        clip.loopStartFrame = std::clamp(frame, places.cut.start, places.loop.end - 1);
        break;
    case Marker::LoopEnd:
        pinLoop(clip, places);
        clip.loopEndFrame = std::clamp(frame, places.loop.start + 1, places.cut.end);
        break;
    case Marker::FadeIn: cue.fadeInMs = fadeMsOver(frame - places.cut.start, places); return;
    case Marker::FadeOut: cue.fadeOutMs = fadeMsOver(places.cut.end - frame, places); return;
    }
    if (MarkerPlaces(cue, clip, file).loop == places.loop) clip = before;
}

void placeMarker(Cue& cue, std::size_t clipIndex, const AudioInfo& file, Marker marker, Frames frame) {
    const MarkerPlaces places(cue, cue.clips.at(clipIndex), file);
    const auto push = [&](Marker partner, Frames to) { moveMarker(cue, clipIndex, file, partner, to); };
    if (marker == Marker::Start && frame >= places.cut.end) push(Marker::End, file.frames);
    if (marker == Marker::End && frame <= places.cut.start) push(Marker::Start, 0);
    if (marker == Marker::LoopStart && frame >= places.loop.end) push(Marker::LoopEnd, file.frames);
    if (marker == Marker::LoopEnd && frame <= places.loop.start) push(Marker::LoopStart, 0);
    moveMarker(cue, clipIndex, file, marker, frame);
}

void resetMarker(Cue& cue, std::size_t clipIndex, const AudioInfo& file, Marker marker) {
    Clip& clip = cue.clips.at(clipIndex);
    const FrameRange ownLoop = file.loop.value_or(FrameRange{0, file.frames});
    switch (marker) {
    case Marker::Start: clip.startFrame = 0; break;
    case Marker::End: clip.endFrame.reset(); break;
    case Marker::FadeIn: cue.fadeInMs = 0; break;
    case Marker::FadeOut: cue.fadeOutMs = 0; break;
    case Marker::LoopStart:
        placeMarker(cue, clipIndex, file, marker, ownLoop.start);
        if (!file.loop) clip.loopStartFrame.reset();
        break;
    case Marker::LoopEnd:
        placeMarker(cue, clipIndex, file, marker, ownLoop.end);
        if (!file.loop) clip.loopEndFrame.reset();
        break;
    }
    Clip unmarked = clip;
    unmarked.loopStartFrame = unmarked.loopEndFrame = std::nullopt;
    if (isLoop(marker) && MarkerPlaces(cue, unmarked, file).loop == MarkerPlaces(cue, clip, file).loop) clip = unmarked;
}

std::optional<Marker> markerOfSetting(std::string_view key) {
    for (const Marker marker : allMarkers)
        if (settingOf(marker).key == key) return marker;
    return std::nullopt;
}

void enterClipField(Cue& cue, const Cue& origin, std::size_t clipIndex, const std::optional<AudioInfo>& file,
                    const Field<Clip>& field, const Entry& entry, bool isTyped) {
    if (!markerOfSetting(field.key) || !file || file->frames == 0) return setField(cue.clips[clipIndex], field, entry);
    const Marker marker = *markerOfSetting(field.key);
    // A loop that a dragged cut has pushed comes back with the cut.
    if (!entry.isOffset) cue.clips = origin.clips;
    if (entry.value == Value()) return resetMarker(cue, clipIndex, *file, marker);
    const MarkerPlaces places(cue, cue.clips.at(clipIndex), *file);
    const Value value = applied(settingOf(marker), entry, static_cast<double>(places[marker]));
    const Frames frame = std::llround(std::get<double>(value));
    const FrameRange range = isLoop(marker) ? places.loop : places.cut;
    const bool opens = marker == Marker::Start || marker == Marker::LoopStart;
    if (isTyped && !entry.isOffset && (opens ? frame >= range.end : frame <= range.start))
        throw EditRefused(isLoop(marker) ? Document::tr("Loop start must come before Loop end.")
                                         : Document::tr("Start must come before End."));
    moveMarker(cue, clipIndex, *file, marker, frame);
}

} // namespace cuestack
