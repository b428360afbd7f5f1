#include "engine/playback/mixer/voice.h"

#include "engine/media/media_plan.h"

namespace cuestack::playback {

Frames framesAtPitch(Frames clipFrames, int rateHz, double pitchSt) noexcept {
    return clipFrames == 0
               ? 0
               : std::llround(static_cast<double>(clipFrames) * outputRateHz / (std::exp2(pitchSt / 12) * rateHz));
}

void Voice::start(const MediaLease& media, const Tuning& tuning, Frames fromFrame, Envelope::Fade fadeIn,
                  Frames now) noexcept {
    const ClipRegion& region = tuning.region;
    fromFrame = std::clamp(fromFrame, region.start, region.end - 1);
    media_ = media;
    feed_ = media.feed();
    feedGate_ = {};
    wasDry_ = true;
    reader_ = ClipReader(media.samples(), region, fromFrame);
    tuning_ = tuning;
    startFrame_ = mixedUntil_ = now;
    isPaused_ = ringsOut_ = ringsPastEnd_ = isStarved_ = false;
    lowpass_ = {};
    jumpToTuning();

    envelope_ = {};
    envelope_.fadeIn = fadeIn;
    tuneReader();
}

void Voice::tuneReader() noexcept {
    reader_.setPitch(tuning_.pitchSt);
    reader_.setLooping(false); // Or the new markers would be met with the old loop setting.
    reader_.setRegion(tuning_.region);
    reader_.setLooping(tuning_.loop);
    const std::optional<Frames> framesLeft = reader_.framesLeft();
    envelope_.clipEnd = framesLeft ? mixedUntil_ + *framesLeft : never;
    envelope_.fadeOutFrames = tuning_.fadeOutFrames;
    envelope_.settle();
}

bool Voice::retune(const Tuning& tuning) noexcept {
    const bool readsAlike = tuning.pitchSt == tuning_.pitchSt && tuning.loop == tuning_.loop &&
                            tuning.region == tuning_.region && tuning.fadeOutFrames == tuning_.fadeOutFrames;
    if (readsAlike && tuning.bus == tuning_.bus) {
        tuning_ = tuning;
        followTuning();
        return true;
    }
    constexpr double unheardStep = 0.001;
    const BusState* busBefore = tuning_.bus;
    const Frames positionBefore = position();
    const double seamBefore = reader_.seamShare();
    const double fadeBefore = envelope_.at(mixedUntil_);
    tuning_ = tuning;
    tuneReader();
    followTuning();
    return !hasSounded() || isPaused_ ||
           (tuning.bus == busBefore && position() == positionBefore && reader_.seamShare() == seamBefore &&
            std::abs(envelope_.at(mixedUntil_) - fadeBefore) < unheardStep);
}

bool Voice::changeMedia(const MediaLease& media, const Tuning& tuning) noexcept {
    media_ = media;
    reader_.setSamples(media.samples());
    tuning_ = tuning;
    jumpToTuning();
    tuneReader();
    return envelope_.clipEnd > mixedUntil_;
}

void Voice::glideFromSilence() noexcept {
    gain_ = Glide();
    gain_.moveTo(heardGain(), mixedUntil_);
}

void Voice::followTuning() noexcept {
    if (!hasSounded()) return jumpToTuning();
    gain_.moveTo(heardGain(), mixedUntil_);
    lowpass_.moveTo(tuning_.lowpassHz, glideFrames);
}

void Voice::jumpToTuning() noexcept {
    gain_ = Glide(heardGain());
    lowpass_.moveTo(tuning_.lowpassHz, 0);
}

void Voice::crossIn(Frames frames) noexcept {
    envelope_.crossIn = {mixedUntil_, frames};
    envelope_.settle();
}

void Voice::rampInFrom(Frames frame) noexcept {
    envelope_.rampIn = {frame, rampFrames};
    envelope_.settle();
}

void Voice::release(Frames frames, Frames keptFrames) noexcept {
    envelope_.releaseOver({std::max(mixedUntil_, startFrame_ + keptFrames), frames});
}

void Voice::startPast(const Seam& seam) noexcept {
    if (!reader_.filters() || reader_.framesLeft() == 1) return;
    reader_.shift(seam.overshootFrames);
    tuneReader();
}

bool Voice::leadUpTo(const Seam& seam) noexcept {
    if (!reader_.filters()) return false;
    reader_.shift(seam.overshootFrames - static_cast<double>(seam.frame - mixedUntil_));
    envelope_.clipEnd = seam.frame;
    envelope_.fadeOutFrames = 0;
    envelope_.settle();
    return true;
}

bool Voice::endsResampled() const noexcept {
    return reader_.filters() && envelope_.end() == envelope_.clipEnd && envelope_.fadeOutFrames == 0;
}

bool Voice::hasTail() const noexcept {
    if (ringsPastEnd_) return endsResampled();
    return tuning_.lowpassHz && !ringsOut_ && envelope_.fadeOutFrames == 0 && envelope_.release.start == never &&
           envelope_.crossOut.start == never && envelope_.outerOut.start == never;
}

void Voice::ringOut() noexcept {
    // The resampler comes first, and feeds the low-pass.
    if (std::exchange(ringsPastEnd_, false)) {
        reader_.ringOut();
        return tuneReader();
    }
    constexpr double periodsToSilence = 3; // It falls 38 dB in each.
    ringsOut_ = true;
    envelope_.clipEnd += static_cast<Frames>(std::ceil(periodsToSilence * outputRateHz / *tuning_.lowpassHz));
    envelope_.settle();
}

void Voice::rampIn() noexcept {
    if (!hasSounded()) return;
    jumpToTuning();
    rampInFrom(mixedUntil_);
}

void Voice::resume(Frames now) noexcept {
    const Frames pausedFrames = now - mixedUntil_;
    envelope_.postpone(pausedFrames);
    startFrame_ += pausedFrames;
    mixedUntil_ = now;
    isPaused_ = false;
    rampIn();
}

MediaLease::Supply Voice::readAhead(Frames count) noexcept {
    media_.want(reader_.rangesOf(streamLeadFrames));
    return media_.supplyOf(reader_.rangesOf(count));
}

bool Voice::readsFeed(int count) noexcept {
    feed_->noteRead(position());
    return feedGate_.passes(*feed_, reader_.place(), !tuning_.loop, count);
}

Frames Voice::mixUntil(Frames frame, BusMixer& buses) noexcept {
    if (isPaused_) return 0;
    const SampleStore* store = feed_;
    if (media_.streams()) store = &media_;
    Frames lateFrames = 0;
    frame = std::min(frame, endFrame());
    const bool isPlain = !store && !lowpass_.isOn() && envelope_.isFull(mixedUntil_, frame);
    if (isPlain && gain_.isSteadyFrom(mixedUntil_) && !gain_.isSilentFrom(mixedUntil_) && mixedUntil_ < frame) {
        // A short cut for most voices, most of the time. What follows would give the same samples.
        const StereoFrame gain = gain_.at(frame);
        reader_.mixInto(buses.input(*tuning_.bus), offsetInQuantum(mixedUntil_), static_cast<int>(frame - mixedUntil_),
                        {gain.left, gain.right});
        mixedUntil_ = frame;
        return 0;
    }
    gain_.forEachStretch(mixedUntil_, frame, [&](Frames first, int count, MixGains gains) {
        if (feed_ && !readsFeed(count)) return lowpass_.skip(count);
        // Late samples are left out, so that it stays in time with its layers.
        const bool isLate = media_.streams() && readAhead(count) == MediaLease::Supply::Late;
        if (std::exchange(isStarved_, isLate) && !isLate) rampInFrom(first);
        lateFrames += isLate ? count : 0;
        if (isLate || (gains.left == 0 && gains.right == 0 && gains.leftStep == 0 && gains.rightStep == 0)) {
            if (!ringsOut_) reader_.skip(count);
            lowpass_.skip(count);
            return;
        }
        std::array<float, quantumFrames> fade;
        if (!envelope_.isFull(first, first + count) || (feed_ && feedGate_.isRamping())) {
            for (int n = 0; n < count; ++n) fade[n] = static_cast<float>(envelope_.at(first + n));
            if (feed_) feedGate_.applyRamp(std::span(fade).first(count));
            gains.envelope = fade.data();
        }
        const int offset = offsetInQuantum(first);
        if (!lowpass_.isOn()) return reader_.mixInto(buses.input(*tuning_.bus), offset, count, gains, store);
        // Filtered before the gains, so that a ramp still ends in silence.
        StereoBlock filtered;
        if (!ringsOut_) reader_.mixInto(filtered, offset, count, {}, store);
        lowpass_.process(filtered, offset, count, reader_.isStereo());
        const float* right = (reader_.isStereo() ? filtered.right : filtered.left).data();
        addSamples(buses.input(*tuning_.bus), filtered.left.data() + offset, right + offset, offset, count, gains);
    });
    mixedUntil_ = frame;
    return lateFrames;
}

void Voice::skipUntil(Frames frame) noexcept {
    if (isPaused_) return;
    if (!ringsOut_ && !feed_) reader_.skip(frame - mixedUntil_);
    for (Frames first = mixedUntil_; feed_ && first < frame; first += quantumFrames)
        if (const auto count = static_cast<int>(std::min<Frames>(frame - first, quantumFrames)); readsFeed(count))
            reader_.skip(count);
    lowpass_.skip(frame - mixedUntil_);
    mixedUntil_ = frame;
}

ClipPlace Voice::placeAt(Frames frame) const noexcept {
    ClipReader reader = reader_;
    if (!isPaused_ && !feed_) reader.skip(frame - mixedUntil_);
    return reader.place();
}

double Voice::levelAt(Frames frame) const noexcept {
    const StereoFrame gain = gain_.at(frame);
    return std::max(gain.left, gain.right) * envelope_.at(frame);
}

} // namespace cuestack::playback
