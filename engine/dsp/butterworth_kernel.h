#pragma once

namespace cuestack {

enum class Pass : bool { Low, High };

struct FilterState {
    float band = 0;
    float low = 0;
};

/// Filters samples at a steady cutoff, in place or not. `tuning` is tan(pi * cutoff / rate).
void runFilter(Pass pass, float tuning, FilterState& state, const float* in, float* out, int count) noexcept;

} // namespace cuestack
