#pragma once

namespace cuestack {

struct LowpassState {
    float band = 0;
    float low = 0;
};

/// Filters samples at a steady cutoff, in place or not. `tuning` is tan(pi * cutoff / rate).
void runLowpass(float tuning, LowpassState& state, const float* in, float* out, int count) noexcept;

} // namespace cuestack
