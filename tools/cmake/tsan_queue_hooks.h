#pragma once

// GCC's thread sanitizer does not understand fences, and readerwriterqueue describes its own only to Clang's.
// Thread-sanitized builds include this file first in every source, to describe them the same way.
#ifndef __clang__
extern "C" void __tsan_acquire(void* address); // NOLINT(readability-identifier-naming)
extern "C" void __tsan_release(void* address); // NOLINT(readability-identifier-naming)
inline int tsanQueueFence = 0;
#define AE_TSAN_ANNOTATE_RELEASE() __tsan_release(&tsanQueueFence)
#define AE_TSAN_ANNOTATE_ACQUIRE() __tsan_acquire(&tsanQueueFence)
#endif
