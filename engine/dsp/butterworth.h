#pragma once

#include "engine/dsp/block.h"
#include "engine/dsp/butterworth_kernel.h"

#include <optional>

namespace cuestack {

/// A second-order Butterworth filter, in state-variable form so that its cutoff can move while it sounds.
/// While it is off it touches nothing.
class Butterworth {
public:
    Butterworth() = default;
    explicit Butterworth(Pass pass) noexcept : pass_(pass) {}

    /// With no cutoff it is off. It gets there over `frames`, fading in or out if it has to.
    void moveTo(std::optional<double> cutoffHz, int frames) noexcept;

    bool isOn() const noexcept { return wet_ > 0 || wetTarget_ > 0; }
    /// Whether silence in would still give sound out.
    bool rings() const noexcept;

    /// Mono is the left side alone.
    void process(StereoBlock& block, int offset, int count, bool isStereo) noexcept;
    /// For frames that were not heard: the cutoff moves on, and what rang is forgotten.
    void skip(Frames count) noexcept;

private:
    void advance(int frames) noexcept;

    Pass pass_ = Pass::Low;
    std::array<FilterState, 2> sides_;
    float tuning_ = 0; ///< tan(pi * cutoff / rate).
    float tuningTarget_ = 0;
    float wet_ = 0;
    float wetTarget_ = 0;
    int framesToGo_ = 0;
};

} // namespace cuestack
