#include "engine/playback/mixer/feed_gate.h"

#include "engine/dsp/sinc_filter.h"

namespace cuestack::playback {

bool FeedGate::passes(const Feed& feed, const ClipPlace& place, bool isEnding, int count) noexcept {
    const Frames written = feed.written();
    const double needed = place.frame + static_cast<double>(count + rampFrames) * place.step +
                          (place.step == 1 ? 0 : sincFilterFor(place.step).framesAhead() + 1);
    const bool hasEnough = isEnding || needed <= static_cast<double>(written);
    if (state_ == State::Open && !hasEnough) {
        state_ = State::Closing;
        writtenWhenDry_ = written;
        waitedFrames_ = 0;
    }
    if (state_ == State::Closing && to_ == 0) state_ = State::Dry;
    if (state_ != State::Open) {
        if (isEnding || (state_ == State::Dry && hasEnough && waitedFrames_ >= framesFromMs(feed.format().bufferMs)))
            state_ = State::Open;
        else if (written > writtenWhenDry_)
            waitedFrames_ += count;
    }
    if (state_ == State::Dry) return false;
    from_ = to_;
    to_ = std::clamp<Frames>(from_ + (state_ == State::Open ? count : -count), 0, rampFrames);
    return true;
}

void FeedGate::applyRamp(std::span<float> gains) const noexcept {
    Frames level = from_;
    for (float& gain : gains) {
        gain *= static_cast<float>(level) / rampFrames;
        level += (to_ > level ? 1 : 0) - (to_ < level ? 1 : 0);
    }
}

} // namespace cuestack::playback
