#pragma once

#include <benchmark/benchmark.h>

namespace cuestack::bench {

inline bool anyFailed = false;

/// Reports a wrong result, and makes the program exit with 1. The library alone would exit with 0.
inline void fail(benchmark::State& state, const char* why) {
    anyFailed = true;
    state.SkipWithError(why);
}

} // namespace cuestack::bench
