#pragma once

#include <benchmark/benchmark.h>

#include <stdexcept>

namespace cuestack::bench {

inline bool anyFailed = false;

/// Reports a wrong result, and makes the program exit with 1. The library alone would exit with 0.
inline void fail(benchmark::State& state, const char* why) {
    anyFailed = true;
    state.SkipWithError(why);
}

inline void expect(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(what);
}

} // namespace cuestack::bench
