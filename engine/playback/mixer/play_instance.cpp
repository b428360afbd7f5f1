#include "engine/playback/mixer/play_instance.h"

#include "engine/playback/mixer/clip_choice.h"
#include "engine/playback/shared/stack_state.h"

namespace cuestack::playback {
namespace {

const Clip wholeClip;

CueOverrides overridesOf(const AddPlay& request) noexcept {
    return request.overrides ? *request.overrides : CueOverrides();
}

float levelOf(const AddPlay& request, double ownGainDb, const Shaping& shaping) noexcept {
    return gainFromDb(ownGainDb + request.ruleGainDb + request.placement.gainDb + shaping.gainDb) *
           static_cast<float>(shaping.falloff);
}

} // namespace

float plainLevelOf(const AddPlay& request, const Listener& listener) noexcept {
    const CueSpec& spec = request.latestSpec();
    return levelOf(request, overridesOf(request).gainDb.value_or(spec.cue.gainDb),
                   shapingOfPlay(spec.cue, spec.curves, request.placement, request.placement.values.get(), listener));
}

PlayInstance PlayInstance::foreseen(const AddPlay& request) noexcept {
    AddPlay uncounted = request;
    const CueState* state = request.cue ? request.cue : request.file;
    if (state) uncounted.spec = state->latest;
    const CueSpec& spec = *uncounted.spec;
    if (request.cue && !spec.joined && !spec.media.empty())
        uncounted.clip = drawClip(spec.cue, spec.random, state->requests, state->clipDrawn);
    uncounted.cue = nullptr;
    return PlayInstance(std::move(uncounted));
}

PlayInstance::PlayInstance(AddPlay&& request) noexcept
    : request_(std::move(request)), overrides_(overridesOf(request_)), settings_(request_.spec),
      clipSource_(request_.spec), values_(request_.placement.values.get()) {
    const CueSpec& spec = *request_.spec;
    CueState* state = request_.cue;
    count_ = state ? state->requests++ : 0;
    if (spec.fault != Reason::None) return;

    gainDraw_ = spec.random.branch(Random::Gain).signedUnit(count_);
    pitchDraw_ = spec.random.branch(Random::Pitch).signedUnit(count_);
    if (request_.clip) {
        drawnIndex_ = *request_.clip;
    } else if (state && hasClip()) {
        state->clipDrawn = drawnIndex_ =
            static_cast<std::uint32_t>(drawClip(spec.cue, spec.random, count_, state->clipDrawn));
    }
    chooseClip(drawnIndex_);
}

void PlayInstance::chooseClip(std::size_t index) noexcept {
    settings_ = clipSource_ = request_.spec;
    clipIndex_ = index;
    mediaIndex_ = static_cast<std::uint32_t>(index);
    followCue();
}

void PlayInstance::avoidClip(std::optional<std::size_t> clip) noexcept {
    const CueSpec& spec = *request_.spec;
    if (clip == mediaIndex_ && !request_.clip && avoidsRepeats(spec.cue))
        chooseClip(standInFor(mediaIndex_, spec, count_, drawnIndex_));
}

const Clip& PlayInstance::clip() const noexcept {
    return isJoin() || !hasClip() ? wholeClip : clipSource_->cue.clips[clipIndex_];
}

Reason PlayInstance::fault() const noexcept {
    if (request_.spec->fault != Reason::None || !hasClip()) return request_.spec->fault;
    return isHeadLost_ && lease_.holds(media()) ? Reason::Unreadable : faultOf(clip(), media());
}

bool PlayInstance::fetch(bool waits) noexcept {
    const Frames from = std::max(request_.fromFrame.value_or(0), clip().startFrame);
    if (!lease_.holds(media())) lease_ = MediaLease(media(), from, waits);
    isHeadLost_ = false;
    if (!lease_.isSettled()) return false;
    // A sound that is whole in memory no longer needs its file.
    if (Media* other = lease_.streams() || media().state() == Media::State::Failed ? replacement() : nullptr) {
        takeReplacement(MediaLease(*other, from, waits));
        return fetch(waits);
    }
    const std::optional<FrameRange> cut = lease_.streams() ? cutOf(clip(), lease_.info().frames) : std::nullopt;
    if (!cut) return true;
    const Frames first = std::min(from, cut->end - 1);
    const ClipRanges head = headOf(first, *cut);
    lease_.want(head);
    isHeadLost_ = lease_.supplyOf({FrameRange{first, first + 1}}) == MediaLease::Supply::Lost;
    // Its kept head would be a moment of a file that has gone. Offline, nothing may depend on how far the streamer is.
    isHeadLost_ = isHeadLost_ || (!waits && media().hasBrokenOff);
    return lease_.supplyOf(head) != MediaLease::Supply::Late;
}

void PlayInstance::followCue() noexcept {
    if (!request_.cue || request_.cue->latest == settings_) return;
    settings_ = request_.cue->latest;
    if (isJoin() || !hasClip()) return;
    if (const auto index = followClip(clip(), clipIndex_, settings_->cue.clips)) {
        clipSource_ = settings_;
        clipIndex_ = *index;
    }
}

bool PlayInstance::change(const UpdatePlay& update) noexcept {
    if (!values_.setAll(update.values.get())) return false;
    request_.change(update);
    return true;
}

/// An export in another encoding renames the file, and keeps the clip's place.
std::optional<std::size_t> PlayInstance::placeInLatest() const noexcept {
    const std::vector<Clip>& clips = request_.latestSpec().cue.clips;
    if (const auto index = followClip(clip(), clipIndex_, clips)) return index;
    return clips.size() == clipSource_->cue.clips.size() ? std::optional(clipIndex_) : std::nullopt;
}

Media* PlayInstance::replacement() const noexcept {
    if (!hasClip() || !media().hasChanged) return nullptr;
    const CueSpec& latest = request_.latestSpec();
    Media* now = isJoin() ? latest.joined.get() : nullptr;
    if (const auto place = isJoin() || (latest.joined && !request_.clip) ? std::nullopt : placeInLatest())
        now = latest.media[*place].get();
    return now == &media() ? nullptr : now;
}

void PlayInstance::takeReplacement(const MediaLease& lease) noexcept {
    const std::size_t place = isJoin() ? 0 : *placeInLatest();
    request_.spec = (request_.cue ? request_.cue : request_.file)->latest;
    chooseClip(place);
    lease_ = lease;
    lease_.dropPages();
}

void PlayInstance::restate(const AddPlay& request) noexcept {
    Marks& marks = request_.marks;
    marks.owner = request.marks.owner;
    marks.scope = request.marks.scope;
    request_.placement = request.placement;
    values_ = request.placement.values.get();
    request_.ruleGainDb = request.ruleGainDb;
    if (marks.number != marks.root) return;
    request_.trims = request.trims;
    request_.priority = request.priority;
}

Frames PlayInstance::delayFrames() const noexcept {
    if (request_.clip || request_.fromFrame) return 0;
    const Frames jitterFrames = request_.marks.stack ? request_.marks.stack->rules.jitterFrames : 0;
    // A file has no count of requests, and its plays would all be late by the same time.
    const double share =
        request_.spec->random.branch(Random::StartJitter).share(request_.cue ? count_ : request_.marks.number);
    return framesFromMs(cue().delayMs) + static_cast<Frames>(share * static_cast<double>(jitterFrames));
}

bool PlayInstance::hasPitchCurve() const noexcept {
    return std::ranges::any_of(settings_->curves,
                               [](const BoundCurve& bound) { return bound.curve.target == CurveTarget::PitchSt; });
}

std::uint64_t PlayInstance::clipKey() const noexcept {
    return hasClip() && !isJoin() ? request_.spec->clipKeys[mediaIndex_] : request_.spec->random.bits(0);
}

Shaping PlayInstance::shapingFor(const Listener& listener) const noexcept {
    return shapingOfPlay(cue(), settings_->curves, request_.placement, values_, listener);
}

float PlayInstance::levelWith(const Shaping& shaping) const noexcept {
    const double drawnDb = clip().gainDb + gainDraw_ * cue().gainRandomDb;
    return levelOf(request_, overrides_.gainDb.value_or(cue().gainDb) + drawnDb, shaping);
}

float PlayInstance::level(const Listener& listener) const noexcept {
    return levelWith(shapingFor(listener));
}

Tuning PlayInstance::tuning(const Listener& listener) const noexcept {
    Trims trims = request_.trims;
    trims.pan += request_.placement.pan;
    trims.pitchSt += request_.placement.pitchSt;
    const AudioInfo& info = lease_.info();
    const Shaping shaping = shapingFor(listener);
    const float gain = levelWith(shaping);
    const bool hasWeights = cue().panWeights.size() == 6;
    const StereoFrame weights = hasWeights ? foldedGains(std::span(cue().panWeights).first<6>()) : StereoFrame{1, 1};
    const StereoFrame sides =
        panGains(overrides_.pan.value_or(cue().pan) + trims.pan + shaping.pan, hasWeights || info.channels() == 2);
    const double pitchSt = cue().pitchSt + clip().pitchSt + trims.pitchSt + pitchDraw_ * cue().pitchRandomSt +
                           shaping.pitchSt + bus()->pitchToOutputSt();
    // Cuts that are edited until they leave nothing end the play.
    const std::optional<ClipRegion> region = regionOf(clip(), info);
    return {.bus = bus(),
            .level = gain,
            .gain = {gain * sides.left * weights.left, gain * sides.right * weights.right},
            .pitchSt = std::clamp(pitchSt, -maxPitchSt, maxPitchSt),
            .lowpassHz = shaping.lowpassHz,
            .loop = region && trims.loop.value_or(clip().loop.value_or(overrides_.loop.value_or(cue().loop))),
            .region = region.value_or(ClipRegion{}),
            .fadeOutFrames = framesFromMs(cue().fadeOutMs)};
}

EngineStatus::Voice PlayInstance::describe(Frames position, bool loops) const noexcept {
    EngineStatus::Voice voice{request_.marks.number, request_.spec->id, clipIndex_, position, loops};
    if (!isJoin()) return voice;
    const std::span<const JoinedChunk> chunks = lease_.chunks();
    const auto chunk = std::prev(std::ranges::upper_bound(chunks, position, {}, &JoinedChunk::firstFrame));
    voice.clip = chunk - chunks.begin();
    voice.position = chunk->firstFileFrame +
                     static_cast<Frames>(static_cast<double>(position - chunk->firstFrame) * chunk->fileFramesPerFrame);
    return voice;
}

Report PlayInstance::report(Frames frame, Event event, Reason reason) const noexcept {
    const Marks& marks = request_.marks;
    const bool blamesChunk = isJoin() && (reason == Reason::Unreadable || reason == Reason::StreamLost);
    const std::uint32_t clip = blamesChunk ? static_cast<std::uint32_t>(media().failedChunk) : mediaIndex_;
    return {.frame = frame,
            .play = marks.number,
            .spec = request_.spec,
            .stack = marks.stack ? std::optional(marks.stack->id) : std::nullopt,
            .track = request_.track,
            .clip = clip,
            .event = event,
            .reason = reason,
            .layerOf = marks.root == marks.number ? 0 : marks.root,
            .emitter = request_.emitter,
            .origin = request_.origin,
            .standing = {marks.owner, admission_, 0, clip, request_.descendants}};
}

} // namespace cuestack::playback
