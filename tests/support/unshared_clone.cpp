// QProcess starts a child that shares its parent's memory. The thread sanitizer takes that for a fork, and what it
// switches off in the child stays off in the parent: it then misses the main thread's races and invents others.
#if defined(__SANITIZE_THREAD__) && defined(__linux__)

#include <sched.h>

#include <cstdarg>

extern "C" int __interceptor_clone(int (*run)(void*), void* stack, int flags, void* argument, ...);

extern "C" [[gnu::visibility("default")]] int clone(int (*run)(void*), void* stack, int flags, void* argument,
                                                    ...) noexcept {
    std::va_list more;
    va_start(more, argument);
    int* pidfd = (flags & CLONE_PIDFD) != 0 ? va_arg(more, int*) : nullptr;
    va_end(more);
    return __interceptor_clone(run, stack, flags & ~CLONE_VM, argument, pidfd, nullptr, nullptr);
}

#endif
