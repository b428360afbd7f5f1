#pragma once

#include "engine/base/frames.h"

#include <memory>
#include <span>

namespace cuestack {

/// Silence is minus infinity.
double decibelsOf(double level);

struct Loudness {
    double lufs = -HUGE_VAL; ///< Minus infinity for silence, and for what stays under the gate at -70 LUFS.
    bool isShort = false;    ///< Under the 400 ms that integrated loudness needs, so the mean over its whole length.

    bool operator==(const Loudness&) const = default;
};

/// Loudness and true peak by ITU-R BS.1770, through libebur128.
class LoudnessMeter {
public:
    struct Wants {
        bool truePeak = true;   ///< It costs several times as much as the rest.
        bool isEndless = false; ///< Keeps a histogram instead of every block, which is right to within 0.05 LU.
    };

    /// For one or two channels. Mono reads as it would at the centre of the mix.
    LoudnessMeter(int channels, int rateHz, Wants wants);
    ~LoudnessMeter();
    LoudnessMeter(const LoudnessMeter&) = delete;
    LoudnessMeter& operator=(const LoudnessMeter&) = delete;

    void add(std::span<const float> interleaved);
    void add(std::span<const StereoFrame> frames);

    Loudness integrated() const;
    /// Of the last three seconds.
    double shortTermLufs() const;
    double truePeakDb() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cuestack
