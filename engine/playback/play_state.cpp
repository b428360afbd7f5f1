#include "engine/playback/play_state.h"

namespace cuestack::playback {

Take::Take(AddPlay&& request) noexcept
    : request_(std::move(request)), settings_(request_.spec), clipSource_(request_.spec) {
    const CueSpec& spec = *request_.spec;
    const std::uint64_t count = request_.cue ? request_.cue->requests++ : 0;
    if (spec.fault != Reason::None) return;

    clipIndex_ = request_.clip ? *request_.clip
                               : shuffledClip(spec.random.branch(Random::Shuffle), count, spec.media.size(),
                                              spec.cue.allowRepeat);
    mediaIndex_ = static_cast<std::uint32_t>(clipIndex_);
    gainDraw_ = spec.random.branch(Random::Gain).signedUnit(count);
    pitchDraw_ = spec.random.branch(Random::Pitch).signedUnit(count);
    followCue();
}

Reason Take::fault() const noexcept {
    if (request_.spec->fault != Reason::None) return request_.spec->fault;
    const Media::State state = media().state();
    if (state == Media::State::Failed) return Reason::Unreadable;
    return state == Media::State::Ready && !regionOf(clip(), media().audio().info) ? Reason::EmptyCut : Reason::None;
}

void Take::followCue() noexcept {
    if (!request_.cue || request_.cue->latest == settings_) return;
    settings_ = request_.cue->latest;
    if (const auto index = followClip(clip(), clipIndex_, settings_->cue.clips)) {
        clipSource_ = settings_;
        clipIndex_ = *index;
    }
}

Tuning Take::tuning() const noexcept {
    const Trims& trims = request_.trims;
    const DecodedAudio& audio = media().audio();
    const float gain = gainFromDb(trims.cueGainDb.value_or(cue().gainDb) + clip().gainDb + trims.gainDb +
                                  gainDraw_ * cue().gainRandomDb);
    const StereoFrame sides = panGains(trims.cuePan.value_or(cue().pan) + trims.pan, !audio.right.empty());
    const double pitchSt = cue().pitchSt + trims.pitchSt + pitchDraw_ * cue().pitchRandomSt;
    // Cuts that are edited until they leave nothing end the play.
    const std::optional<ClipRegion> region = regionOf(clip(), audio.info);
    return {.bus = settings_->bus,
            .gain = {gain * sides.left, gain * sides.right},
            .pitchSt = std::clamp(pitchSt, -maxPitchSt, maxPitchSt),
            .loop = region && trims.loop.value_or(cue().loop),
            .region = region.value_or(ClipRegion{}),
            .fadeOutFrames = framesFromMs(cue().fadeOutMs)};
}

Report Take::report(Frames frame, Event event, Reason reason) const noexcept {
    return {.frame = frame,
            .play = request_.number,
            .spec = request_.spec,
            .stack = request_.stack ? std::optional(request_.stack->id) : std::nullopt,
            .track = request_.track,
            .clip = mediaIndex_,
            .event = event,
            .reason = reason};
}

} // namespace cuestack::playback
