#include "tests/engine/devices/c_library_calls.h"

#include <cstdlib>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CUESTACK_SANITIZED
#endif
#endif

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) &&                           \
    !defined(CUESTACK_SANITIZED)

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>

namespace {

thread_local long libraryCallCount = 0;

} // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {

void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t bytes);
void* __libc_realloc(void* memory, std::size_t bytes);
void __libc_free(void* memory);

void* malloc(std::size_t bytes) noexcept {
    ++libraryCallCount;
    return __libc_malloc(bytes);
}

void* calloc(std::size_t count, std::size_t bytes) noexcept {
    ++libraryCallCount;
    return __libc_calloc(count, bytes);
}

void* realloc(void* memory, std::size_t bytes) noexcept {
    ++libraryCallCount;
    return __libc_realloc(memory, bytes);
}

void free(void* memory) noexcept {
    ++libraryCallCount;
    __libc_free(memory);
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
    static std::atomic<void*> real = nullptr;
    if (!real) real = dlsym(RTLD_NEXT, "pthread_mutex_lock");
    ++libraryCallCount;
    return reinterpret_cast<int (*)(pthread_mutex_t*)>(real.load())(mutex);
}
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

std::optional<long> cuestack::test::heapAndLockCalls() noexcept {
    return libraryCallCount;
}

#else

std::optional<long> cuestack::test::heapAndLockCalls() noexcept {
    return std::nullopt;
}

#endif
