#include "engine/dsp/block.h"

#include <algorithm>
#include <type_traits>

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dsp/block.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cuestack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using BlockTag = hn::CappedTag<float, 16>;

/// What a sample of 1 is worth. A power of two, so scaling by it rounds nothing, whether the sample or its gain takes
/// it.
template <class Sample>
constexpr float unitOf = std::is_same_v<Sample, float> ? 1 : 0x1p-15F;

/// In the samples' own unit.
template <class Tag, class Sample>
HWY_INLINE auto loadUnscaled(Tag tag, const Sample* samples) {
    if constexpr (std::is_same_v<Sample, float>)
        return hn::LoadU(tag, samples);
    else
        return hn::ConvertTo(tag,
                             hn::PromoteTo(hn::RebindToSigned<Tag>(), hn::LoadU(hn::Rebind<Sample, Tag>(), samples)));
}

template <class Tag, class Sample>
HWY_INLINE auto loadSamples(Tag tag, const Sample* samples) {
    if constexpr (std::is_same_v<Sample, float>)
        return loadUnscaled(tag, samples);
    else
        return hn::Mul(loadUnscaled(tag, samples), hn::Set(tag, unitOf<Sample>));
}

/// Adds whole vectors of frames from `frame` on, and returns the first frame that is left over.
template <class Tag, class Sample>
HWY_INLINE int addVectors(Tag tag, float* toLeft, float* toRight, const Sample* left, const Sample* right, int frame,
                          int count, const MixGains gains) {
    const int lanes = static_cast<int>(hn::Lanes(tag));
    const hn::RebindToSigned<Tag> intTag;
    auto frames = hn::ConvertTo(tag, hn::Add(hn::Iota(intTag, 0), hn::Set(intTag, frame)));
    for (; frame + lanes <= count; frame += lanes) {
        auto leftGain = hn::MulAdd(frames, hn::Set(tag, gains.leftStep), hn::Set(tag, gains.left));
        auto rightGain = hn::MulAdd(frames, hn::Set(tag, gains.rightStep), hn::Set(tag, gains.right));
        if (gains.envelope != nullptr) {
            const auto envelope = hn::LoadU(tag, gains.envelope + frame);
            leftGain = hn::Mul(leftGain, envelope);
            rightGain = hn::Mul(rightGain, envelope);
        }
        const auto leftSum = hn::MulAdd(loadSamples(tag, left + frame), leftGain, hn::LoadU(tag, toLeft + frame));
        const auto rightSum = hn::MulAdd(loadSamples(tag, right + frame), rightGain, hn::LoadU(tag, toRight + frame));
        hn::StoreU(leftSum, tag, toLeft + frame);
        hn::StoreU(rightSum, tag, toRight + frame);
        frames = hn::Add(frames, hn::Set(tag, static_cast<float>(lanes)));
    }
    return frame;
}

/// What nearly every voice needs nearly always: a whole quantum at gains that stand still.
template <bool isMono, class Sample>
HWY_INLINE void addSteadily(float* toLeft, float* toRight, const Sample* left, const Sample* right,
                            const MixGains& gains) {
    const BlockTag tag;
    const auto leftGain = hn::Set(tag, gains.left * unitOf<Sample>);
    const auto rightGain = hn::Set(tag, gains.right * unitOf<Sample>);
    for (std::size_t frame = 0; frame < quantumFrames; frame += hn::Lanes(tag)) {
        const auto leftSamples = loadUnscaled(tag, left + frame);
        const auto rightSamples = isMono ? leftSamples : loadUnscaled(tag, right + frame);
        hn::Store(hn::MulAdd(leftSamples, leftGain, hn::Load(tag, toLeft + frame)), tag, toLeft + frame);
        hn::Store(hn::MulAdd(rightSamples, rightGain, hn::Load(tag, toRight + frame)), tag, toRight + frame);
    }
}

template <class Sample>
HWY_INLINE void addAny(float* toLeft, float* toRight, const Sample* left, const Sample* right, int count,
                       const MixGains& gains) {
    if (count == quantumFrames && !gains.envelope && gains.leftStep == 0 && gains.rightStep == 0) {
        if (left == right) return addSteadily<true>(toLeft, toRight, left, right, gains);
        return addSteadily<false>(toLeft, toRight, left, right, gains);
    }
    const int done = addVectors(BlockTag(), toLeft, toRight, left, right, 0, count, gains);
    // One-lane vectors round as wide ones do, so a frame's value does not depend on where a stretch ends.
    if (done < count) addVectors(hn::CappedTag<float, 1>(), toLeft, toRight, left, right, done, count, gains);
}

void addKernel(float* toLeft, float* toRight, const float* left, const float* right, int count, const MixGains& gains) {
    addAny(toLeft, toRight, left, right, count, gains);
}

void addSixteenBitKernel(float* toLeft, float* toRight, const std::int16_t* left, const std::int16_t* right, int count,
                         const MixGains& gains) {
    addAny(toLeft, toRight, left, right, count, gains);
}

void widenKernel(const std::int16_t* samples, Frames count, float* out) {
    const BlockTag tag;
    const auto lanes = static_cast<Frames>(hn::Lanes(tag));
    if (count < lanes) {
        for (Frames frame = 0; frame < count; ++frame)
            out[frame] = unitOf<std::int16_t> * static_cast<float>(samples[frame]);
        return;
    }
    for (Frames frame = 0; frame < count - lanes; frame += lanes)
        hn::StoreU(loadSamples(tag, samples + frame), tag, out + frame);
    // The last vector overlaps the one before it, so that none is left over.
    hn::StoreU(loadSamples(tag, samples + count - lanes), tag, out + count - lanes);
}

float peakKernel(const float* samples) {
    const BlockTag tag;
    auto peak = hn::Zero(tag);
    for (std::size_t frame = 0; frame < quantumFrames; frame += hn::Lanes(tag))
        peak = hn::Max(peak, hn::Abs(hn::Load(tag, samples + frame)));
    return hn::GetLane(hn::MaxOfLanes(tag, peak));
}

void interleaveKernel(const float* left, const float* right, float* out) {
    const BlockTag tag;
    for (std::size_t frame = 0; frame < quantumFrames; frame += hn::Lanes(tag))
        hn::StoreInterleaved2(hn::Load(tag, left + frame), hn::Load(tag, right + frame), tag, out + 2 * frame);
}

} // namespace
} // namespace cuestack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cuestack {

HWY_EXPORT(addKernel);
HWY_EXPORT(addSixteenBitKernel);
HWY_EXPORT(widenKernel);
HWY_EXPORT(peakKernel);
HWY_EXPORT(interleaveKernel);

void addSamples(StereoBlock& to, const float* left, const float* right, int offset, int count,
                const MixGains& gains) noexcept {
    HWY_DYNAMIC_DISPATCH(addKernel)(to.left.data() + offset, to.right.data() + offset, left, right, count, gains);
}

void addSamples(StereoBlock& to, const std::int16_t* left, const std::int16_t* right, int offset, int count,
                const MixGains& gains) noexcept {
    const auto add = HWY_DYNAMIC_DISPATCH(addSixteenBitKernel);
    add(to.left.data() + offset, to.right.data() + offset, left, right, count, gains);
}

void widenSamples(const std::int16_t* samples, Frames count, float* out) noexcept {
    HWY_DYNAMIC_DISPATCH(widenKernel)(samples, count, out);
}

void narrowSamples(const float* samples, Frames count, std::int16_t* out) noexcept {
    for (Frames frame = 0; frame < count; ++frame)
        out[frame] = static_cast<std::int16_t>(std::min(std::max(samples[frame] * 0x1p15F, -32768.0F), 32767.0F));
}

void addBlock(StereoBlock& to, const StereoBlock& from, int offset, int count, const MixGains& gains) noexcept {
    addSamples(to, from.left.data() + offset, from.right.data() + offset, offset, count, gains);
}

StereoFrame peakOf(const StereoBlock& block) noexcept {
    const auto peak = HWY_DYNAMIC_DISPATCH(peakKernel);
    return {peak(block.left.data()), peak(block.right.data())};
}

void interleave(const StereoBlock& block, StereoFrame* out) noexcept {
    static_assert(sizeof(StereoFrame) == 2 * sizeof(float));
    HWY_DYNAMIC_DISPATCH(interleaveKernel)(block.left.data(), block.right.data(), &out->left);
}

} // namespace cuestack
#endif
