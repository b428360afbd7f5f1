#include "engine/playback/mixer/play_instance.h"

#include "engine/playback/mixer/clip_choice.h"
#include "engine/playback/shared/stack_state.h"

namespace cuestack::playback {
namespace {

const Clip wholeClip;

CueOverrides overridesOf(const AddPlay& request) noexcept {
    return request.overrides ? *request.overrides : CueOverrides();
}

float levelOf(const AddPlay& request, double ownGainDb, double givenDb, const Shaping& shaping) noexcept {
    return gainFromDb(ownGainDb + request.ruleGainDb + givenDb + shaping.gainDb) *
           static_cast<float>(shaping.falloff * shaping.blend);
}

/// A sum of settings, with its own cue's share replaced.
double replaced(double sum, double own, std::optional<double> by) noexcept {
    return by ? *by + (sum - own) : sum;
}

template <class Test>
bool anyParameterOf(const CueSpec& spec, const Test& test) noexcept {
    const auto passes = [&](const auto& bound) { return test(*bound.parameter); };
    return std::ranges::any_of(spec.curves, passes) || std::ranges::any_of(spec.blends, passes);
}

} // namespace

float plainLevelOf(const AddPlay& request, const World& world) noexcept {
    static constexpr StartTimes unstarted;
    const CueSpec& spec = request.latestSpec();
    Readings readings{request.placement.values.get(), unstarted, world.now};
    readings.locate(spec.cue.space, request.placement, std::nullopt, world.listener);
    return levelOf(request, overridesOf(request).gainDb.value_or(spec.cue.gainDb), request.placement.gainDb,
                   shapingOfPlay(spec.cue.falloff, spec.curves, {}, readings));
}

PlayInstance PlayInstance::foreseen(const AddPlay& request) noexcept {
    AddPlay uncounted = request;
    uncounted.spec = request.latest();
    uncounted.cue = nullptr;
    const CueSpec& spec = *uncounted.spec;
    const std::size_t index = request.cue && !(spec.media.empty() && spec.parts.empty())
                                  ? drawClip(spec, request.cue->requests, request.cue->clipDrawn)
                                  : 0;
    if (!spec.joined && !spec.media.empty()) uncounted.clip = index;
    PlayInstance instance(std::move(uncounted));
    instance.drawnIndex_ = static_cast<std::uint32_t>(index);
    instance.count_ = request.cue ? request.cue->requests : 0;
    return instance;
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
    times_.seed = spec.random.branch(Random::Modulator).bits(count_);
    passed_.topDepth = spec.depth();
    if (request_.clip) {
        drawnIndex_ = *request_.clip;
    } else if (state && (hasClip() || !spec.parts.empty())) {
        state->clipDrawn = drawnIndex_ = static_cast<std::uint32_t>(drawClip(spec, count_, state->clipDrawn));
    }
    chooseClip(drawnIndex_);
}

PlayInstance::PlayInstance(AddPlay&& request, const PlayInstance& parent) noexcept : PlayInstance(std::move(request)) {
    values_ = parent.values_;
    passed_.offset = parent.passed_.offset;
    joinTweensOf(parent);
    if (!request_.isPart()) return;
    const Cue& cue = parent.cue();
    const CueOverrides& set = parent.overrides_;
    const Passed& above = parent.passed_;
    passed_.gainDb =
        above.gainDb + parent.gainDraw_ * cue.gainRandomDb + replaced(0, parent.spec().ownGainDb, set.gainDb);
    passed_.pan = above.pan + parent.drawnPan() + replaced(0, parent.spec().ownPan, set.pan);
    passed_.topDepth = above.topDepth;
    passed_.pitchSt = above.pitchSt + parent.pitchDraw_ * cue.pitchRandomSt;
    if (!overrides_.loop && spec().takesLoop) overrides_.loop = set.loop;
    times_.seed = parent.times_.seed;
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

bool PlayInstance::losesChance() const noexcept {
    // The editor's preview of one clip or one part is a request to hear it.
    const bool isPicked = request_.clip || (request_.role == Role::Whole && request_.spec->partOf);
    return cue().chancePercent < 100 && !isPicked && shareOf(Random::Chance) * 100 >= cue().chancePercent;
}

double PlayInstance::drawnPan() const noexcept {
    return cue().panRandom == 0 ? 0 : cue().panRandom * request_.spec->random.branch(Random::Pan).signedUnit(count_);
}

void PlayInstance::moveAside(Position by) noexcept {
    const Position before = passed_.offset.value_or(Position());
    passed_.offset = {before.x + by.x, before.y + by.y, before.z + by.z};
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
    const Frames first = std::min(firstFrame(), cut->end - 1);
    const ClipRanges head = headOf(first, *cut);
    lease_.want(head);
    isHeadLost_ = lease_.supplyOf({FrameRange{first, first + 1}}) == MediaLease::Supply::Lost;
    // Its kept head would be a moment of a file that has gone. Offline, nothing may depend on how far the streamer is.
    isHeadLost_ = isHeadLost_ || (!waits && media().hasBrokenOff);
    return lease_.supplyOf(head) != MediaLease::Supply::Late;
}

void PlayInstance::followCue() noexcept {
    if (!request_.cue || !request_.source || request_.source->latest->revision <= settings_->revision) return;
    settings_ = request_.source->latest;
    if (isJoin() || !hasClip()) return;
    if (const auto index = followClip(clip(), clipIndex_, settings_->cue.clips)) {
        clipSource_ = settings_;
        clipIndex_ = *index;
    }
}

bool PlayInstance::change(const UpdatePlay& update, Frames now, std::optional<Frames> pausedAt) noexcept {
    if (!values_.moveTo(update.values.get(), now, update.fade.value_or(ParameterState::atOwnRates))) return false;
    if (!update.fade && !tweens_.hasAny()) {
        request_.change(update);
        return true;
    }
    const auto given = [this] {
        const Placement& placement = request_.placement;
        return std::array{placement.gainDb, request_.trims.pan + placement.pan,
                          request_.trims.pitchSt + placement.pitchSt};
    };
    const auto [gainBefore, panBefore, pitchBefore] = given();
    request_.change(update);
    const auto [gainDb, pan, pitchSt] = given();
    const Frames start = pausedAt.value_or(now);
    const Frames frames = update.fade.value_or(0);
    // A game may state a fade again every frame.
    const auto restart = [&](Tween& tween, bool isGiven, bool differs, double from) {
        if (differs || (isGiven && frames == 0)) tween = {from, start, frames};
    };
    restart(tweens_.gainDb, update.gainDb.has_value(), gainDb != gainBefore,
            tweens_.gainDb.decibelsAt(start, gainBefore));
    restart(tweens_.pan, update.pan.has_value(), pan != panBefore, tweens_.pan.at(start, 0) + panBefore - pan);
    restart(tweens_.pitchSt, update.pitchSt.has_value(), pitchSt != pitchBefore,
            tweens_.pitchSt.at(start, 0) + pitchBefore - pitchSt);
    return true;
}

void PlayInstance::joinTweensOf(const PlayInstance& parent) noexcept {
    if (request_.isPart() || parent.request_.isPhrase)
        tweens_ = parent.tweens_;
    else
        tweens_.gainDb = parent.tweens_.gainDb;
}

void PlayInstance::postpone(Frames frames) noexcept {
    times_.postpone(frames);
    for (Tween* tween : {&tweens_.gainDb, &tweens_.pan, &tweens_.pitchSt}) tween->start += frames;
}

Frames PlayInstance::settledAt() const noexcept {
    const Frames valuesAt = values_.settledAt();
    return tweens_.hasAny() ? std::max({valuesAt, tweens_.gainDb.end(), tweens_.pan.end(), tweens_.pitchSt.end()})
                            : valuesAt;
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
    request_.spec = request_.latest();
    chooseClip(place);
    lease_ = lease;
    lease_.dropPages();
}

void PlayInstance::restate(const AddPlay& request, Frames now) noexcept {
    Marks& marks = request_.marks;
    marks.owner = request.marks.owner;
    marks.scope = request.marks.scope;
    request_.placement = request.placement;
    values_.keepOnly(request.placement.values.get());
    values_.moveTo(request.placement.values.get(), now);
    request_.ruleGainDb = request.ruleGainDb;
    if (marks.sound != marks.root) return;
    request_.trims = request.trims;
    if (!request_.isPart() || spec().takesPriority) request_.priority = request.priority;
}

Frames PlayInstance::wholeDelayFrames() const noexcept {
    if (request_.clip || request_.fromFrame) return 0;
    const Frames jitterFrames = request_.marks.stack ? request_.marks.stack->rules.jitterFrames : 0;
    if (jitterFrames == 0 && cue().delayMs == 0 && cue().delayRandomMs == 0) return 0;
    // A file has no count of requests, and its plays would all be late by the same time.
    const double share =
        request_.spec->random.branch(Random::StartJitter).share(request_.cue ? count_ : request_.marks.number);
    return framesFromMs(cue().delayMs + shareOf(Random::Delay) * cue().delayRandomMs) +
           static_cast<Frames>(share * static_cast<double>(jitterFrames));
}

Frames PlayInstance::passedStartFrames() const noexcept {
    return passed_.startFrames == 0 ? 0 : std::max<Frames>(passed_.startFrames - wholeDelayFrames(), 0);
}

Frames PlayInstance::scaled(Frames frames) const noexcept {
    return frames <= 0 || !bus() || bus()->timeScale == 1
               ? frames
               : std::llround(static_cast<double>(frames) / bus()->timeScale);
}

Frames PlayInstance::askedStartFrames() const noexcept {
    if (!request_.fromMs) return passedStartFrames();
    return framesAtPitch(framesFromMs(*request_.fromMs), outputRateHz,
                         std::clamp(ownPitchSt(), -maxPitchSt, maxPitchSt));
}

Frames PlayInstance::startFrames() const noexcept {
    const bool draws = cue().startRandomMs > 0 && !request_.fromMs;
    const Frames drawn = draws ? framesFromMs(shareOf(Random::Start) * cue().startRandomMs) : 0;
    return askedStartFrames() + framesAtPitch(drawn, outputRateHz, drawn == 0 ? 0 : ownPitchSt());
}

double PlayInstance::startMs() const noexcept {
    const Frames frames = startFrames();
    if (request_.fromMs || frames == 0) return request_.fromMs.value_or(0);
    return static_cast<double>(frames) * 1000 / outputRateHz * std::exp2(ownPitchSt() / 12);
}

Envelope::Fade PlayInstance::fadeInAt(Frames now) const noexcept {
    return {now, resumes() ? 0 : framesFromMs(cue().fadeInMs)};
}

double PlayInstance::ownPitchSt() const noexcept {
    const double givenSt = request_.trims.pitchSt + (request_.placement.pitchSt + passed_.pitchSt);
    return cue().pitchSt + clip().pitchSt + givenSt + pitchDraw_ * cue().pitchRandomSt;
}

Frames PlayInstance::releaseFrames() const noexcept {
    Frames longest = 0;
    anyParameterOf(spec(), [&](const ParameterState& parameter) {
        if (parameter.rules.source == ParameterSource::Envelope)
            longest = std::max(longest, parameter.rules.releaseFrames);
        return false;
    });
    return longest;
}

bool PlayInstance::followsWorld() const noexcept {
    return request_.placement.position || passed_.offset || !spec().curves.empty() || !spec().blends.empty() ||
           spec().parameter || tweens_.hasAny() || request_.spec->isFeed;
}

bool PlayInstance::followsTime() const noexcept {
    const auto moves = [](const ParameterState& parameter) { return parameter.followsTime(); };
    return request_.spec->isFeed || tweens_.hasAny() || values_.hasFade() || anyParameterOf(spec(), moves) ||
           (spec().parameter && moves(*spec().parameter));
}

bool PlayInstance::followsWhileVirtual() const noexcept {
    return request_.spec->isFeed || tweens_.pitchSt.frames > 0 || !spec().blends.empty() ||
           std::ranges::any_of(spec().curves,
                               [](const BoundCurve& bound) { return bound.curve.target == CurveTarget::PitchSt; });
}

std::uint64_t PlayInstance::clipKey() const noexcept {
    return hasClip() && !isJoin() ? request_.spec->clipKeys[mediaIndex_] : request_.spec->random.bits(0);
}

Readings PlayInstance::readingsIn(const World& world) const noexcept {
    Readings readings{values_, times_, world.now};
    readings.locate(cue().space, request_.placement, passed_.offset, world.listener);
    return readings;
}

PartChoice PlayInstance::read(const ParameterState& parameter, const World& world) const noexcept {
    return readingsIn(world).read(parameter, spec().depth());
}

Shaping PlayInstance::shapingIn(const World& world) const noexcept {
    // A part that is previewed by itself is heard wherever the blends above it stand.
    std::span<const BoundBlend> blends = spec().blends;
    while (!blends.empty() && blends.front().depth < passed_.topDepth) blends = blends.subspan(1);
    return shapingOfPlay(cue().falloff, spec().curves, blends, readingsIn(world));
}

float PlayInstance::levelWith(const Shaping& shaping, Frames frame) const noexcept {
    const double drawnDb = clip().gainDb + gainDraw_ * cue().gainRandomDb + passed_.gainDb;
    return levelOf(request_, replaced(cue().gainDb, spec().ownGainDb, overrides_.gainDb) + drawnDb,
                   tweens_.gainDb.decibelsAt(frame, request_.placement.gainDb), shaping);
}

/// The time scale may take it below the range of a pitch.
double PlayInstance::pitchWith(const Shaping& shaping, Frames frame) const noexcept {
    // The game supplies a feed at its own pace, so only the game may change that.
    if (request_.spec->isFeed)
        return std::clamp(request_.trims.pitchSt + tweens_.pitchSt.at(frame, 0), -maxPitchSt, maxPitchSt);
    const double pitchSt = ownPitchSt() + tweens_.pitchSt.at(frame, 0) + shaping.pitchSt + bus()->pitchToOutputSt();
    return std::min(std::clamp(pitchSt, -maxPitchSt, maxPitchSt) + bus()->timeScaleSt, maxPitchSt);
}

double PlayInstance::speed(const World& world) const noexcept {
    return std::exp2(pitchWith(spec().curves.empty() ? Shaping() : shapingIn(world), world.now) / 12);
}

float PlayInstance::level(const World& world) const noexcept {
    return levelWith(shapingIn(world), world.now);
}

/// A command that ends a loop reaches every part, or the whole would not end.
bool PlayInstance::loopsIf(bool isSet) const noexcept {
    const std::optional<bool>& asked = request_.trims.loop;
    const bool takesAsked = asked && (!*asked || !request_.isPart() || spec().takesLoop);
    return takesAsked ? *asked : clip().loop.value_or(overrides_.loop.value_or(isSet));
}

Tuning PlayInstance::tuning(const World& world, Frames aheadFrames) const noexcept {
    const Frames landing = world.now + aheadFrames;
    const double givenPan =
        request_.trims.pan + (request_.placement.pan + passed_.pan + drawnPan()) + tweens_.pan.at(landing, 0);
    const AudioInfo& info = lease_.info();
    const Shaping shaping = shapingIn(world);
    const float gain = levelWith(shaping, landing);
    const bool hasWeights = cue().panWeights.size() == 6;
    const StereoFrame weights = hasWeights ? foldedGains(std::span(cue().panWeights).first<6>()) : StereoFrame{1, 1};
    const StereoFrame sides = panGains(replaced(cue().pan, spec().ownPan, overrides_.pan) + givenPan + shaping.pan,
                                       hasWeights || info.channels() == 2);
    // Cuts that are edited until they leave nothing end the play.
    const std::optional<ClipRegion> marked = regionOf(clip(), info);
    Tuning tuning{.bus = bus(),
                  .level = gain,
                  .gain = {gain * sides.left * weights.left, gain * sides.right * weights.right},
                  .pitchSt = pitchWith(shaping, world.now),
                  .lowpassHz = shaping.lowpassHz,
                  .loop = marked && loopsIf(cue().loop),
                  .region = marked.value_or(ClipRegion{}),
                  .fadeOutFrames = framesFromMs(cue().fadeOutMs),
                  .stopFadeFrames = framesFromMs(spec().stopFadeMs),
                  // A stream that gave up its voice would come back late.
                  .isBlendedOut = shaping.blend == 0 && !lease_.streams()};
    ClipRegion& region = tuning.region;
    if (const Feed* feed = lease_.feed()) {
        if (!tuning.loop) region.end = region.loopEnd = std::max<Frames>(feed->written(), 1);
    } else if (tuning.loop && isFinishing_) {
        tuning.loop = false;
        tuning.fadeOutFrames = 0;
        region.end = region.loopEnd;
    } else if (tuning.loop && cue().loopCrossfadeMs > 0) {
        region.seamFrames = std::min<Frames>(std::llround(cue().loopCrossfadeMs * info.rateHz / 1000),
                                             (region.loopEnd - region.loopStart) / 2);
    }
    return tuning;
}

Frames PlayInstance::clipFrames() const noexcept {
    const std::optional<ClipRegion> region = regionOf(clip(), lease_.info());
    if (!region) return 0;
    const double pitchSt = std::clamp(ownPitchSt(), -maxPitchSt, maxPitchSt);
    return loopsIf(cue().loop) ? never : framesAtPitch(region->end - region->start, lease_.info().rateHz, pitchSt);
}

Frames PlayInstance::firstFrame() const noexcept {
    const Frames first = std::max(request_.fromFrame.value_or(0), clip().startFrame);
    const bool startsLater = request_.fromMs || passed_.startFrames != 0 || cue().startRandomMs != 0;
    if (request_.clip || request_.fromFrame || !startsLater) return first;
    const std::optional<ClipRegion> region = regionOf(clip(), lease_.info());
    if (!region) return first;
    const bool loops = loopsIf(cue().loop);
    const double framesPerMs = lease_.info().rateHz / 1000.0;
    const double reach = request_.fromMs
                             ? 0
                             : std::min(cue().startRandomMs * framesPerMs,
                                        static_cast<double>((loops ? region->loopEnd : region->end) - first));
    const double passedMs = static_cast<double>(passedStartFrames()) * 1000 / outputRateHz *
                            std::exp2(std::clamp(ownPitchSt(), -maxPitchSt, maxPitchSt) / 12);
    const Frames frame = first + std::llround(request_.fromMs.value_or(passedMs) * framesPerMs) +
                         static_cast<Frames>(shareOf(Random::Start) * reach);
    if (!loops || frame < region->loopEnd) return std::min(frame, region->end - 1);
    return region->loopStart + (frame - region->loopStart) % (region->loopEnd - region->loopStart);
}

void PlayInstance::startIn(Voice& playhead, const Tuning& tuning, Frames now) const noexcept {
    const Frames first = std::clamp(firstFrame(), tuning.region.start, tuning.region.end - 1);
    Envelope::Fade fadeIn = fadeInAt(now);
    // A preview from part of the way in is that far through its fade-in. Any other such start would click with none.
    if (request_.fromFrame)
        fadeIn.start -= framesAtPitch(first - tuning.region.start, lease_.info().rateHz, tuning.pitchSt);
    playhead.start(lease_, tuning, first, fadeIn, now);
    if (!request_.fromFrame && (first > tuning.region.start || (resumes() && cue().fadeInMs > 0))) playhead.easeIn();
}

EngineStatus::Voice PlayInstance::describe(const Voice& playhead) const noexcept {
    const Frames position = playhead.position();
    EngineStatus::Voice voice{request_.marks.number, request_.spec->id, clipIndex_,    position,
                              playhead.loops(),      spec().writtenAt,  spec().partOf, playhead.tuning().level,
                              passed_.offset};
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
            .standing = {.owner = marks.owner, .admission = admission_, .clip = clip, .parent = request_.parent}};
}

} // namespace cuestack::playback
