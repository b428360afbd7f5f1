#include "engine/mix/resample.h"

#include "engine/mix/sinc_filter.h"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/mix/resample.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cuestack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The sums below are unrolled by lane count, so scalable targets use the width that all of them have.
using TapTag = hn::CappedTag<float, HWY_HAVE_SCALABLE ? 4 : SincFilter::groupTaps>;
using TapVector = hn::Vec<TapTag>;
constexpr int tapLanes = static_cast<int>(hn::MaxLanes(TapTag()));

/// Where each output frame falls in the source and in the filter's table.
struct alignas(64) FramePlaces {
    std::array<std::int32_t, quantumFrames> sourceFrame;
    std::array<std::int32_t, quantumFrames> tableBytes;
    std::array<float, quantumFrames> towardsNextPhase;
};

HWY_INLINE void placeFrames(const SincFilter& filter, Ticks fraction, Ticks step, int count, FramePlaces& places) {
    const TapTag tag;
    const hn::RebindToSigned<TapTag> intTag;
    const hn::RebindToUnsigned<TapTag> wrappingTag;
    const auto ints = [intTag](Ticks value) HWY_ATTR { return hn::Set(intTag, static_cast<std::int32_t>(value)); };
    const auto wrapping = [wrappingTag](auto vector) HWY_ATTR { return hn::BitCast(wrappingTag, vector); };
    const auto inFrames = [tag](Ticks ticks)
                              HWY_ATTR { return hn::Set(tag, static_cast<float>(ticks) * (1.0F / ticksPerFrame)); };
    const auto oneFrame = ints(ticksPerFrame);
    const auto phasesPerTick = inFrames(filter.phases);
    const auto phaseBytes = ints(filter.taps / SincFilter::groupTaps * Ticks{sizeof(SincFilter::TapGroup)});
    const auto firstEstimate = inFrames(fraction - ticksPerFrame / 2);

    for (int frame = 0; frame < count; frame += tapLanes) {
        // Spare lanes repeat the last frame, so that they read nothing beyond it.
        const auto n = hn::Min(hn::Add(hn::Iota(intTag, 0), ints(frame)), ints(count - 1));
        // An estimate of the whole frames that is right or one short leaves a remainder that is exact in 32 bits.
        auto whole = hn::ConvertTo(intTag, hn::MulAdd(hn::ConvertTo(tag, n), inFrames(step), firstEstimate));
        const auto position = hn::Add(wrapping(ints(fraction)), hn::Mul(wrapping(n), wrapping(ints(step))));
        auto ticks = hn::BitCast(intTag, hn::Sub(position, hn::Mul(wrapping(whole), wrapping(oneFrame))));
        const auto isRight = hn::Lt(ticks, oneFrame);
        whole = hn::Add(whole, hn::IfThenZeroElse(isRight, ints(1)));
        ticks = hn::Sub(ticks, hn::IfThenZeroElse(isRight, oneFrame));

        const auto phase = hn::Mul(hn::ConvertTo(tag, ticks), phasesPerTick);
        const auto wholePhase = hn::ConvertTo(intTag, phase);
        hn::Store(whole, intTag, &places.sourceFrame[frame]);
        hn::Store(hn::Mul(wholePhase, phaseBytes), intTag, &places.tableBytes[frame]);
        hn::Store(hn::Sub(phase, hn::ConvertTo(tag, wholePhase)), tag, &places.towardsNextPhase[frame]);
    }
}

struct Convolution {
    const FramePlaces* places;
    const char* table;
    const float* firstTap;
    int groups;

    /// A vector whose lanes sum to one output frame.
    HWY_INLINE TapVector products(int frame) const {
        const TapTag tag;
        const auto* group = reinterpret_cast<const SincFilter::TapGroup*>(table + places->tableBytes[frame]);
        const float* samples = firstTap + places->sourceFrame[frame];
        const auto blend = hn::Set(tag, places->towardsNextPhase[frame]);
        auto sum = hn::Zero(tag);
        for (int index = 0; index < groups; ++index, ++group, samples += SincFilter::groupTaps) {
            HWY_UNROLL(4)
            for (int tap = 0; tap < SincFilter::groupTaps; tap += tapLanes) {
                const auto weights =
                    hn::MulAdd(hn::Load(tag, &group->slopes[tap]), blend, hn::Load(tag, &group->weights[tap]));
                sum = hn::MulAdd(weights, hn::LoadU(tag, samples + tap), sum);
            }
        }
        return sum;
    }

    /// Folds the products of `frameCount` frames into one vector. With a frame for each lane that is the output, for
    /// far fewer shuffles than summing each frame's lanes alone, and every frame is summed in the same order.
    template <int frameCount>
    HWY_INLINE TapVector folded(int frame) const {
#if HWY_TARGET != HWY_SCALAR
        if constexpr (frameCount > 1) {
            const TapTag tag;
            const auto early = folded<frameCount / 2>(frame);
            const auto late = folded<frameCount / 2>(frame + frameCount / 2);
            return hn::Add(hn::ConcatEven(tag, late, early), hn::ConcatOdd(tag, late, early));
        }
#endif
        return products(frame);
    }

    HWY_INLINE void write(int count, float* out) const {
        for (int frame = 0; frame < count; frame += tapLanes)
            hn::StoreU(folded<tapLanes>(frame), TapTag(), out + frame);
    }
};

void resampleKernel(const SincFilter& filter, const float* source, Ticks fraction, Ticks step, int count, float* out) {
    FramePlaces places;
    placeFrames(filter, fraction, step, count, places);
    const auto* table = reinterpret_cast<const char*>(filter.groups.data());
    const float* firstTap = source - filter.framesBehind();
    const int groups = filter.taps / SincFilter::groupTaps;
    // The usual filter gets a copy of the code with no loop over groups.
    if (groups == 1)
        Convolution{&places, table, firstTap, 1}.write(count, out);
    else
        Convolution{&places, table, firstTap, groups}.write(count, out);
}

} // namespace
} // namespace cuestack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cuestack {

HWY_EXPORT(resampleKernel);

void resample(const SincFilter& filter, const float* source, Ticks fraction, Ticks step, int count,
              float* out) noexcept {
    HWY_DYNAMIC_DISPATCH(resampleKernel)(filter, source, fraction, step, count, out);
}

} // namespace cuestack
#endif
