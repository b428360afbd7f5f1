#include "engine/dsp/resample.h"

#include "engine/dsp/sinc_filter.h"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dsp/resample.cpp"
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
    const int groups = filter.taps / SincFilter::groupTaps;
    const auto phaseBytes = hn::Set(tag, static_cast<float>(groups * sizeof(SincFilter::TapGroup)));

    // An estimate of the whole frames that is right or one short leaves a remainder that is exact in 32 bits.
    const auto n = hn::Iota(intTag, 0);
    const auto estimate = hn::MulAdd(hn::ConvertTo(tag, n), inFrames(step), inFrames(fraction - ticksPerFrame / 2));
    auto whole = hn::ConvertTo(intTag, estimate);
    const auto position = hn::Add(wrapping(ints(fraction)), hn::Mul(wrapping(n), wrapping(ints(step))));
    auto ticks = hn::BitCast(intTag, hn::Sub(position, hn::Mul(wrapping(whole), wrapping(oneFrame))));
    const auto wholeStride = ints(step * tapLanes / ticksPerFrame);
    const auto ticksStride = ints(step * tapLanes % ticksPerFrame);
    const auto lastWhole = ints((fraction + (count - 1) * step) / ticksPerFrame);
    // A whole number that is added to 2^23 is the low bits of the sum, which spares a conversion.
    const auto shift = hn::Set(tag, 0x1p23F);

    for (int frame = 0; frame < count; frame += tapLanes) {
        const auto carries = hn::Gt(ticks, ints(ticksPerFrame - 1));
        whole = hn::IfThenElse(carries, hn::Add(whole, ints(1)), whole);
        ticks = hn::IfThenElse(carries, hn::Sub(ticks, oneFrame), ticks);

        const auto phase = hn::Mul(hn::ConvertTo(tag, ticks), phasesPerTick);
        const auto wholePhase = hn::Floor(phase);
        const auto shiftedBytes = hn::BitCast(intTag, hn::MulAdd(wholePhase, phaseBytes, shift));
        // Spare lanes stay on the last frame, so that they read nothing beyond it.
        hn::Store(hn::Min(whole, lastWhole), intTag, &places.sourceFrame[frame]);
        hn::Store(hn::Sub(shiftedBytes, hn::BitCast(intTag, shift)), intTag, &places.tableBytes[frame]);
        hn::Store(hn::Sub(phase, wholePhase), tag, &places.towardsNextPhase[frame]);
        whole = hn::Add(whole, wholeStride);
        ticks = hn::Add(ticks, ticksStride);
    }
}

#if HWY_TARGET != HWY_SCALAR
/// Halves the partial sums of two vectors' frames, which come to `frameCount`. Most folds stay within blocks of four
/// lanes, since shuffles across blocks are slower.
template <int frameCount, class Vector>
HWY_INLINE Vector fold(Vector early, Vector late) {
    const hn::DFromV<Vector> tag;
    if constexpr (frameCount == 2) {
        return hn::Add(hn::InterleaveLower(tag, early, late), hn::InterleaveUpper(tag, early, late));
    } else if constexpr (frameCount == 4) {
        const hn::Repartition<std::uint64_t, decltype(tag)> pairTag;
        const auto earlyPairs = hn::BitCast(pairTag, early);
        const auto latePairs = hn::BitCast(pairTag, late);
        return hn::Add(hn::BitCast(tag, hn::InterleaveLower(pairTag, earlyPairs, latePairs)),
                       hn::BitCast(tag, hn::InterleaveUpper(pairTag, earlyPairs, latePairs)));
    } else if constexpr (frameCount == 8) {
        return hn::Add(hn::OddEvenBlocks(late, early), hn::SwapAdjacentBlocks(hn::OddEvenBlocks(early, late)));
    } else {
        return hn::Add(hn::ConcatLowerLower(tag, late, early), hn::ConcatUpperUpper(tag, late, early));
    }
}
#endif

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
        if constexpr (frameCount > 1)
            return fold<frameCount>(folded<frameCount / 2>(frame), folded<frameCount / 2>(frame + frameCount / 2));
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
