#include "engine/dsp/butterworth_kernel.h"

#include <array>
#include <numbers>

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dsp/butterworth_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cuestack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// One frame of the state-variable filter.
HWY_INLINE float step(Pass pass, float tuning, float scale, FilterState& state, float sample) {
    const float band = scale * (state.band + tuning * (sample - state.low));
    const float low = state.low + tuning * band;
    state = {2 * band - state.band, 2 * low - state.low};
    return pass == Pass::Low ? low : sample - std::numbers::sqrt2_v<float> * band - low;
}

#if HWY_TARGET != HWY_SCALAR
/// Takes four frames at once, as a product with matrices, so that only one step in four waits for the last. Returns the
/// frames done.
HWY_INLINE int runStrides(Pass pass, float tuning, float scale, FilterState& state, const float* in, float* out,
                          int count) {
    const hn::Full128<float> tag;
    // Each column is what the plain filter makes of one input or state alone.
    FilterState ofBand{1, 0};
    FilterState ofLow{0, 1};
    FilterState ofInput;
    std::array<float, 4> outOfBand;
    std::array<float, 4> outOfLow;
    std::array<float, 7> impulse{};
    std::array<std::array<float, 4>, 4> stateOfInput;
    for (int frame = 0; frame < 4; ++frame) {
        outOfBand[frame] = step(pass, tuning, scale, ofBand, 0);
        outOfLow[frame] = step(pass, tuning, scale, ofLow, 0);
        impulse[3 + frame] = step(pass, tuning, scale, ofInput, frame == 0 ? 1 : 0);
        stateOfInput[3 - frame] = {ofInput.band, ofInput.low};
    }
    const std::array<float, 4> stateOfBand{ofBand.band, ofBand.low};
    const std::array<float, 4> stateOfLow{ofLow.band, ofLow.low};

    auto band = hn::Set(tag, state.band);
    auto low = hn::Set(tag, state.low);
    int frame = 0;
    for (; frame + 4 <= count; frame += 4) {
        auto outputs = hn::Zero(tag);
        auto next = hn::Zero(tag);
        for (int input = 0; input < 4; ++input) {
            const auto sample = hn::Set(tag, in[frame + input]);
            outputs = hn::MulAdd(sample, hn::LoadU(tag, &impulse[3 - input]), outputs);
            next = hn::MulAdd(sample, hn::LoadU(tag, stateOfInput[input].data()), next);
        }
        outputs = hn::MulAdd(band, hn::LoadU(tag, outOfBand.data()), outputs);
        hn::StoreU(hn::MulAdd(low, hn::LoadU(tag, outOfLow.data()), outputs), tag, out + frame);
        next = hn::MulAdd(band, hn::LoadU(tag, stateOfBand.data()), next);
        next = hn::MulAdd(low, hn::LoadU(tag, stateOfLow.data()), next);
        band = hn::Broadcast<0>(next);
        low = hn::Broadcast<1>(next);
    }
    state = {hn::GetLane(band), hn::GetLane(low)};
    return frame;
}
#endif

void filterKernel(Pass pass, float tuning, FilterState& state, const float* in, float* out, int count) {
    const float scale = 1 / (1 + tuning * (tuning + std::numbers::sqrt2_v<float>));
    int frame = 0;
#if HWY_TARGET != HWY_SCALAR
    constexpr int fewestWorthTheMatrices = 16;
    if (count >= fewestWorthTheMatrices) frame = runStrides(pass, tuning, scale, state, in, out, count);
#endif
    for (; frame < count; ++frame) out[frame] = step(pass, tuning, scale, state, in[frame]);
}

} // namespace
} // namespace cuestack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cuestack {

HWY_EXPORT(filterKernel);

void runFilter(Pass pass, float tuning, FilterState& state, const float* in, float* out, int count) noexcept {
    HWY_DYNAMIC_DISPATCH(filterKernel)(pass, tuning, state, in, out, count);
}

} // namespace cuestack
#endif
