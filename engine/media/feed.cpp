#include "engine/media/feed.h"

#include "engine/dsp/sinc_filter.h"

#include <algorithm>
#include <cmath>

namespace cuestack {

Feed::Feed(const Format& format)
    // It must hold what arrives while the first frame waits.
    : format_(format),
      capacityFrames_(std::llround(std::max(format.capacityMs, 2 * format.bufferMs) * format.rateHz / 1000)),
      historyFrames_(format.rateHz / 20 + SincFilter::maxTaps),
      ring_(static_cast<std::size_t>(capacityFrames_ + historyFrames_) * format.channels) {}

std::size_t Feed::write(std::span<const float> samples) noexcept {
    // One wild sample would ring on in a filter or a reverb.
    constexpr float loudest = 16;
    const Frames first = written();
    const auto room = static_cast<std::size_t>(read_.load(std::memory_order_acquire) + capacityFrames_ - first);
    const std::size_t frames = std::min(samples.size() / format_.channels, room);
    std::size_t place = static_cast<std::size_t>(first) * format_.channels % ring_.size();
    for (const float sample : samples.first(frames * format_.channels)) {
        ring_[place] = std::isfinite(sample) ? std::clamp(sample, -loudest, loudest) : 0;
        if (++place == ring_.size()) place = 0;
    }
    written_.store(first + static_cast<Frames>(frames), std::memory_order_release);
    return frames;
}

void Feed::noteRead(Frames frame) noexcept {
    read_.store(std::clamp(frame, read_.load(std::memory_order_relaxed), written()), std::memory_order_release);
}

void Feed::copy(int channel, Frames first, Frames count, float* out) const noexcept {
    std::fill_n(out, count, 0.0F);
    const Frames from = std::max({first, read_.load(std::memory_order_relaxed) - historyFrames_, Frames{0}});
    const Frames until = std::min(first + count, written());
    std::size_t place = static_cast<std::size_t>(from) * format_.channels % ring_.size();
    for (Frames frame = from; frame < until; ++frame) {
        out[frame - first] = ring_[place + channel];
        place += format_.channels;
        if (place == ring_.size()) place = 0;
    }
}

} // namespace cuestack
