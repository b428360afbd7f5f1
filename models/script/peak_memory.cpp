#include "models/script/peak_memory.h"

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

namespace cuestack {

std::size_t peakMemoryBytes() {
#ifdef RUSAGE_SELF
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return static_cast<std::size_t>(usage.ru_maxrss);
#else
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
#endif
#else
    return 0;
#endif
}

} // namespace cuestack
