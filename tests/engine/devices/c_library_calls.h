#pragma once

#include <optional>

namespace cuestack::test {

/// This thread's calls so far of `malloc`, `calloc`, `realloc`, `free` and `pthread_mutex_lock`, C libraries' included.
/// Nothing where they cannot be replaced: without glibc, and under a sanitizer.
std::optional<long> heapAndLockCalls() noexcept;

} // namespace cuestack::test
