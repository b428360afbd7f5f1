#include "engine/dsp/clip_reader.h"

#include "engine/dsp/sinc_filter.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <numbers>
#include <type_traits>

namespace cuestack {

static_assert(std::is_trivially_copyable_v<ClipReader>);

namespace {

/// As much of one side as a quantum can read.
using SampleRun = std::array<float, quantumFrames * maxStepFrames + SincFilter::maxTaps>;

/// Into the second-level cache. The first has room for few voices, and can wait for fewer lines at once.
void fetchLine(const void* samples) noexcept {
#ifdef __GNUC__
    __builtin_prefetch(samples, 0, 2);
    // Without this, GCC takes a function that only prefetches for one with no effect, and drops the calls to it.
    __asm__ volatile("");
#else
    hwy::Prefetch(static_cast<const char*>(samples));
#endif
}

/// The sine of `share` times a right angle, to -135 dB. Unlike the library's, it vectorises and is the same everywhere.
float quarterSine(float share) noexcept {
    const float x = share * (std::numbers::pi_v<float> / 2);
    const float s = x * x;
    return x *
           (1 + s * (-1.0F / 6 + s * (1.0F / 120 + s * (-1.0F / 5040 + s * (1.0F / 362880 - s * (1.0F / 39916800))))));
}

} // namespace

void prepareMixing() {
    sincFilterFor(1);
    peakOf({}); // The first call of any kernel picks the target for all of them.
}

void ClipSamples::copy(int channel, Frames first, Frames count, float* out) const noexcept {
    if (left16)
        widenSamples((channel == 0 ? left16 : right16) + first, count, out);
    else
        std::copy_n((channel == 0 ? left : right) + first, count, out);
}

ClipReader::ClipReader(ClipSamples samples, ClipRegion region, Frames fromFrame) noexcept
    : samples_(samples), region_(region), frame_(fromFrame) {
    setPitch(0);
}

void ClipReader::setSamples(ClipSamples samples) noexcept {
    if (samples.rateHz != samples_.rateHz) {
        const Ticks ticks = frame_ * samples.rateHz % samples_.rateHz * ticksPerFrame / samples_.rateHz +
                            fraction_ * samples.rateHz / samples_.rateHz;
        frame_ = frame_ * samples.rateHz / samples_.rateHz + ticks / ticksPerFrame;
        fraction_ = ticks % ticksPerFrame;
        history_.reset();
    }
    samples_ = samples;
}

void ClipReader::setPitch(double semitones) noexcept {
    constexpr Ticks ticksPerHz = ticksPerFrame / outputRateHz;
    const double step = static_cast<double>(samples_.rateHz * ticksPerHz) * std::exp2(semitones / 12);
    step_ = std::llround(std::clamp<double>(step, 1, maxStepFrames * ticksPerFrame));
    filter_ = &sincFilterFor(static_cast<double>(step_) / ticksPerFrame);
}

void ClipReader::setLooping(bool looping) noexcept {
    looping_ = looping;
    joinLoop();
}

void ClipReader::setRegion(ClipRegion region) noexcept {
    if (region.loopStart != region_.loopStart || region.loopEnd != region_.loopEnd) history_.reset();
    region_ = region;
    joinLoop();
}

void ClipReader::shift(double frames) noexcept {
    const Ticks ticks = fraction_ + std::llround(frames * static_cast<double>(step_));
    fraction_ = (ticks % ticksPerFrame + ticksPerFrame) % ticksPerFrame;
    frame_ += (ticks - fraction_) / ticksPerFrame;
    joinLoop();
}

void ClipReader::ringOut() noexcept {
    ringFrames_ = filter_->framesBehind();
}

Ticks ClipReader::ticksLeft() const noexcept {
    return (region_.end + ringFrames_ - frame_) * ticksPerFrame - fraction_;
}

std::optional<Frames> ClipReader::framesLeft() const noexcept {
    if (loops()) return std::nullopt;
    return std::max<Ticks>(ticksLeft() + step_ - 1, 0) / step_;
}

double ClipReader::overshootFrames() const noexcept {
    return static_cast<double>((step_ - ticksLeft() % step_) % step_) / static_cast<double>(step_);
}

Frames ClipReader::position() const noexcept {
    return std::min(frame_, region_.end);
}

ClipPlace ClipReader::place() const noexcept {
    return {.frame = static_cast<double>(frame_) + static_cast<double>(fraction_) / ticksPerFrame,
            .step = static_cast<double>(step_) / ticksPerFrame,
            .rateHz = samples_.rateHz,
            .region = region_,
            .edge = nextEdge(),
            .passStart = passStart(),
            .loops = loops(),
            .hasWrapped = history_.has_value()};
}

double ClipReader::seamShare() const noexcept {
    const FrameRange next = crossedInto({frame_, frame_ + 1});
    return next.start < next.end ? static_cast<double>(next.start - region_.loopStart) / seamFrames() : 0;
}

ClipRanges ClipReader::rangesOf(Frames count) const noexcept {
    // As far as the longest filter reaches, so that a change of pitch needs nothing new.
    constexpr Frames reach = SincFilter::maxTaps / 2;
    const auto cut = [&](Frames start, Frames end) {
        return FrameRange{std::max(start, region_.start), std::min(end, region_.end)};
    };
    const auto before = [&](Frames end) { return cut(end - reach, end); };
    const Frames edge = nextEdge();
    const Frames until = frame_ + (fraction_ + count * step_) / ticksPerFrame + reach + 1;
    const Frames passFrom = passStart();
    const Frames passFrames = region_.loopEnd - passFrom;
    const bool seesBehindLoop = history_ && frame_ - reach < passFrom;
    const FrameRange entry =
        seesBehindLoop && history_->laps * passFrames < reach ? before(history_->enteredFrom) : FrameRange();
    const FrameRange lastPass = seesBehindLoop && history_->laps > 0 ? before(region_.loopEnd) : FrameRange();
    const FrameRange thisPass = cut(std::max(frame_ - reach, history_ ? passFrom : 0), std::min(until, edge));
    const FrameRange nextPass = loops() ? cut(passFrom, passFrom + std::min(until - edge, passFrames)) : FrameRange();
    if (seamFrames() == 0) return {entry, lastPass, thisPass, nextPass};

    // A fast stream cannot hold all of its lead, so what the seam needs first must not wait behind the rest.
    constexpr Frames soonFrames = 8 * quantumFrames * maxStepFrames;
    const FrameRange soon{thisPass.start, std::min(thisPass.end, frame_ + soonFrames)};
    const FrameRange behind = seesBehindLoop ? before(region_.loopEnd) : FrameRange();
    return {entry,
            lastPass,
            crossedInto(behind),
            crossedInto(soon),
            thisPass,
            crossedInto(thisPass),
            nextPass,
            crossedInto(nextPass)};
}

void ClipReader::mixInto(StereoBlock& block, int offset, int count, const MixGains& gains,
                         const SampleStore* store) noexcept {
    if (const auto left = framesLeft()) count = static_cast<int>(std::min<Frames>(count, *left));
    if (count <= 0) return;

    const Span span = spanRead(count);
    const Frames seam = seamFrames();
    const bool isClearOfSeam = seam == 0 || span.end <= region_.loopEnd - seam || span.first >= region_.loopEnd;
    if (!store && isClearOfSeam && span.first >= (history_ ? passStart() : region_.start) && span.end <= nextEdge()) {
        mixStraight(span, block, offset, count, gains);
    } else {
        mixAcrossEdges(block, offset, count, gains, store);
    }
    advance(count);
}

void ClipReader::skip(Frames count) noexcept {
    constexpr Frames longestAdvance = Frames{1} << 27; // Its ticks fit 63 bits at the fastest step.
    if (const auto left = framesLeft()) count = std::min(count, *left);
    for (; count > 0; count -= longestAdvance) advance(std::min(count, longestAdvance));
}

void ClipReader::prefetch() const noexcept {
    const auto fetch = [this]<class Sample>(const Sample* left, const Sample* right) {
        constexpr Frames lineFrames = 64 / sizeof(Sample);
        // The processor follows a longer run by itself.
        constexpr Frames mostFrames = 20 * lineFrames;
        const Span span = spanRead(quantumFrames);
        const Frames first = std::max(span.first, region_.start);
        const Frames end = std::min({span.end + lineFrames - 1, first + mostFrames, region_.end});
        for (Frames frame = first; frame < end; frame += lineFrames) {
            fetchLine(left + frame);
            if (right != nullptr) fetchLine(right + frame);
        }
    };
    if (samples_.left16)
        fetch(samples_.left16, samples_.right16);
    else if (samples_.left)
        fetch(samples_.left, samples_.right);
}

bool ClipReader::loops() const noexcept {
    return looping_ && region_.loopStart < region_.loopEnd;
}

/// A fraction left over from another pitch is kept, since dropping it would click.
bool ClipReader::filters() const noexcept {
    return step_ != ticksPerFrame || fraction_ != 0;
}

/// Where reading straight on stops.
Frames ClipReader::nextEdge() const noexcept {
    return loops() && frame_ < region_.loopEnd ? region_.loopEnd : region_.end;
}

Frames ClipReader::seamFrames() const noexcept {
    return looping_ ? region_.seamFrames : 0;
}

Frames ClipReader::passStart() const noexcept {
    return region_.loopStart + seamFrames();
}

FrameRange ClipReader::withinSeam(FrameRange range) const noexcept {
    return {std::max(range.start, region_.loopEnd - seamFrames()), std::min(range.end, region_.loopEnd)};
}

/// The frames at the loop's start that are heard with these.
FrameRange ClipReader::crossedInto(FrameRange range) const noexcept {
    const FrameRange crossing = withinSeam(range);
    const Frames passFrames = region_.loopEnd - passStart();
    return {crossing.start - passFrames, crossing.end - passFrames};
}

ClipReader::Span ClipReader::spanRead(int count) const noexcept {
    if (!filters()) return {frame_, frame_ + count};
    const Frames last = frame_ + (fraction_ + (count - 1) * step_) / ticksPerFrame;
    return {frame_ - filter_->framesBehind(), last + filter_->framesAhead() + 1};
}

void ClipReader::copy(int channel, const SampleStore* store, FrameRange range, float* out) const noexcept {
    if (store)
        store->copy(channel, range.start, range.end - range.start, out);
    else
        samples_.copy(channel, range.start, range.end - range.start, out);
}

/// Fades out those of the range's samples that lie in the seam, and fades the loop's start in over them.
void ClipReader::crossSeam(int channel, const SampleStore* store, FrameRange range, float* samples) const noexcept {
    std::array<float, quantumFrames> incoming;
    const FrameRange crossing = withinSeam(range);
    for (Frames first = crossing.start; first < crossing.end; first += quantumFrames) {
        const FrameRange start = crossedInto({first, std::min(first + quantumFrames, crossing.end)});
        copy(channel, store, start, incoming.data());
        float* outgoing = samples + (first - range.start);
        const auto crossed = static_cast<int>(start.start - region_.loopStart);
        const auto count = static_cast<int>(start.end - start.start);
        const float sharePerFrame = 1 / static_cast<float>(seamFrames());
        for (int n = 0; n < count; ++n) {
            const float share = static_cast<float>(crossed + n) * sharePerFrame;
            outgoing[n] = outgoing[n] * quarterSine(1 - share) + incoming[n] * quarterSine(share);
        }
    }
}

void ClipReader::gather(int channel, const SampleStore* store, Span span, float* out) const noexcept {
    const Frames edge = nextEdge();
    const Frames passFrom = passStart();
    const Frames passFrames = region_.loopEnd - passFrom;
    Frames next = span.first;
    // Each fills the span up to `until`.
    const auto silence = [&](Frames until) {
        const Frames count = std::clamp<Frames>(until - next, 0, span.end - next);
        out = std::fill_n(out, count, 0.0F);
        next += count;
    };
    const auto straight = [&](Frames until, Frames shift) {
        silence(std::min(until, region_.start - shift));
        const Frames count = std::clamp<Frames>(std::min(until, region_.end - shift) - next, 0, span.end - next);
        const FrameRange range{next + shift, next + shift + count};
        if (count > 0) copy(channel, store, range, out);
        if (seamFrames() > 0) crossSeam(channel, store, range, out);
        out += count;
        next += count;
        silence(until);
    };
    const auto laps = [&](Frames from, Frames until) {
        for (Frames lap = from + (next - from) / passFrames * passFrames; next < std::min(until, span.end);
             lap += passFrames)
            straight(lap + passFrames, passFrom - lap);
    };

    if (history_) {
        const Frames entry = passFrom - history_->laps * passFrames;
        straight(entry, history_->enteredFrom - entry);
        laps(entry, passFrom);
    }
    straight(edge, 0);
    if (loops()) laps(edge, span.end);
    silence(span.end);
}

/// For a span that lies in the clip's own samples as it is.
void ClipReader::mixStraight(Span span, StereoBlock& block, int offset, int count,
                             const MixGains& gains) const noexcept {
    const bool stereo = isStereo();
    if (samples_.left)
        return mixFrom(samples_.left + frame_, stereo ? samples_.right + frame_ : nullptr, block, offset, count, gains);
    if (!filters())
        return addSamples(block, samples_.left16 + frame_, (stereo ? samples_.right16 : samples_.left16) + frame_,
                          offset, count, gains);
    // The filter reads each sample many times, so it is widened first, and once.
    alignas(64) SampleRun left;
    alignas(64) SampleRun right;
    widenSamples(samples_.left16 + span.first, span.end - span.first, left.data());
    if (stereo) widenSamples(samples_.right16 + span.first, span.end - span.first, right.data());
    const Frames lead = frame_ - span.first;
    mixFrom(left.data() + lead, stereo ? right.data() + lead : nullptr, block, offset, count, gains);
}

/// Copies what the taps reach into one straight run, so that the kernels know nothing of cuts and loops.
void ClipReader::mixAcrossEdges(StereoBlock& block, int offset, int count, const MixGains& gains,
                                const SampleStore* store) const noexcept {
    SampleRun left;
    SampleRun right;
    const Span span = spanRead(count);
    const bool stereo = isStereo();
    gather(0, store, span, left.data());
    if (stereo) gather(1, store, span, right.data());
    const Frames lead = frame_ - span.first;
    mixFrom(left.data() + lead, stereo ? right.data() + lead : nullptr, block, offset, count, gains);
}

/// The pointers are to the frame that the position falls in.
void ClipReader::mixFrom(const float* left, const float* right, StereoBlock& block, int offset, int count,
                         const MixGains& gains) const noexcept {
    alignas(64) std::array<float, quantumFrames> filteredLeft;
    alignas(64) std::array<float, quantumFrames> filteredRight;
    if (filters()) {
        resample(*filter_, left, fraction_, step_, count, filteredLeft.data());
        left = filteredLeft.data();
        if (right != nullptr) {
            resample(*filter_, right, fraction_, step_, count, filteredRight.data());
            right = filteredRight.data();
        }
    }
    addSamples(block, left, right != nullptr ? right : left, offset, count, gains);
}

void ClipReader::advance(Frames count) noexcept {
    const Frames edge = nextEdge();
    const Ticks ticks = fraction_ + count * step_;
    frame_ += ticks / ticksPerFrame;
    fraction_ = ticks % ticksPerFrame;
    if (loops()) wrapAt(edge);
}

void ClipReader::joinLoop() noexcept {
    if (!loops()) return;
    if (frame_ < passStart()) history_.reset(); // The seam has grown past the position.
    wrapAt(region_.end);
}

void ClipReader::wrapAt(Frames edge) noexcept {
    if (frame_ < edge) return;
    const Frames passFrames = region_.loopEnd - passStart();
    const Frames laps = (frame_ - edge) / passFrames;
    frame_ = passStart() + (frame_ - edge) % passFrames;
    if (history_ && edge == region_.loopEnd)
        history_->laps += laps + 1;
    else
        history_ = LoopHistory{edge, laps};
}

} // namespace cuestack
