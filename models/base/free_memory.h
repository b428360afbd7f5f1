#pragma once

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace cuestack {

/// Hands the system back the pages that a closed project has left empty. glibc would keep them for the thread's heap
/// that they came from, while another heap grows. It can take longer than a frame, so it is for a worker.
inline void returnFreeMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace cuestack
