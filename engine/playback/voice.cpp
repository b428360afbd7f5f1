#include "engine/playback/voice.h"

namespace cuestack::playback {

void Voice::start(const DecodedAudio& audio, const Tuning& tuning, Frames fromFrame, Frames fadeInFrames,
                  Frames now) noexcept {
    const ClipRegion& region = tuning.region;
    fromFrame = std::clamp(fromFrame, region.start, region.end - 1);
    const ClipSamples samples{audio.left.data(), audio.right.empty() ? nullptr : audio.right.data(), audio.info.rateHz};
    reader_ = ClipReader(samples, region, fromFrame);
    tuning_ = tuning;
    startFrame_ = mixedUntil_ = now;
    gain_ = Glide(heardGain());

    // One that starts part of the way in is that far through its fade-in.
    const double speed = std::exp2(tuning.pitchSt / 12) * audio.info.rateHz / outputRateHz;
    const Frames passed = std::llround(static_cast<double>(fromFrame - region.start) / speed);
    envelope_ = {.fadeInStart = now - passed, .fadeInFrames = fadeInFrames};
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
}

bool Voice::retune(const Tuning& tuning) noexcept {
    constexpr double unheardStep = 0.001;
    const BusState* busBefore = tuning_.bus;
    const Frames positionBefore = position();
    const double fadeBefore = envelope_.at(mixedUntil_);
    tuning_ = tuning;
    tuneReader();
    followSolo();
    return !hasSounded() || (tuning.bus == busBefore && position() == positionBefore &&
                             std::abs(envelope_.at(mixedUntil_) - fadeBefore) < unheardStep);
}

void Voice::glideFromSilence() noexcept {
    gain_ = Glide();
    gain_.moveTo(heardGain(), mixedUntil_);
}

void Voice::followSolo() noexcept {
    if (hasSounded())
        gain_.moveTo(heardGain(), mixedUntil_);
    else
        gain_ = Glide(heardGain());
}

void Voice::mixUntil(Frames frame, BusMixer& buses) noexcept {
    frame = std::min(frame, endFrame());
    gain_.forEachStretch(mixedUntil_, frame, [&](Frames first, int count, MixGains gains) {
        if (gains.left == 0 && gains.right == 0 && gains.leftStep == 0 && gains.rightStep == 0) {
            reader_.skip(count);
            return;
        }
        std::array<float, quantumFrames> fade;
        if (!envelope_.isFull(first, first + count)) {
            for (int n = 0; n < count; ++n) fade[n] = static_cast<float>(envelope_.at(first + n));
            gains.envelope = fade.data();
        }
        reader_.mixInto(buses.input(*tuning_.bus), offsetInQuantum(first), count, gains);
    });
    mixedUntil_ = frame;
}

void Voice::skipUntil(Frames frame) noexcept {
    reader_.skip(frame - mixedUntil_);
    mixedUntil_ = frame;
}

double Voice::levelAt(Frames frame) const noexcept {
    const StereoFrame gain = gain_.at(frame);
    return std::max(gain.left, gain.right) * envelope_.at(frame);
}

} // namespace cuestack::playback
