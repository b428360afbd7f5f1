#pragma once

#include <array>
#include <vector>

namespace cuestack {

/// The most clip frames that one output frame can step over: a 384 kHz clip, two octaves up.
inline constexpr int maxStepFrames = 32;

/// A Kaiser-windowed sinc, tabulated at evenly spaced fractions of a frame.
struct SincFilter {
    static constexpr int groupTaps = 16;
    static constexpr int maxTaps = 1024;

    /// Neighbouring taps at one phase, and what each gains by the next phase.
    struct alignas(64) TapGroup {
        std::array<float, groupTaps> weights{};
        std::array<float, groupTaps> slopes{};
    };

    int taps = 0; ///< A multiple of `groupTaps`.
    int phases = 0;
    std::vector<TapGroup> groups; ///< Phase by phase, with one more for a fraction that rounds up to 1.

    /// How far the taps reach on either side of the frame that a position falls in.
    int framesBehind() const { return taps / 2 - 1; }
    int framesAhead() const { return taps / 2; }
};

/// The unscaled weight of a tap so many frames from the centre, under Kaiser's window of this reach. The cutoff is in
/// cycles a frame.
double windowedSinc(double distance, double cutoff, double reach, double beta);

/// The filter for stepping this many clip frames per output frame. The first call builds them all.
const SincFilter& sincFilterFor(double stepFrames);

} // namespace cuestack
