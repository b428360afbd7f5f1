#pragma once

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace cuestack {

/// For the start of `main`. glibc gives each thread a heap of its own, and what one frees is of no use to the others:
/// with the background checks of a large project, that costs a fifth of the editor's memory.
inline void shareHeapAmongThreads() {
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 2);
#endif
}

} // namespace cuestack
