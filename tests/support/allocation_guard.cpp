#include "tests/support/allocation_guard.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

thread_local long allocationCount = 0;
thread_local long freeCount = 0;

constexpr std::align_val_t plainAlignment{alignof(std::max_align_t)};

void* allocateOrNull(std::size_t bytes, std::align_val_t alignment) noexcept {
    ++allocationCount;
    const std::size_t unit = static_cast<std::size_t>(std::max(alignment, plainAlignment));
    bytes = std::max<std::size_t>(bytes, 1);
#ifdef _WIN32
    return _aligned_malloc(bytes, unit);
#else
    void* memory = nullptr;
    return posix_memalign(&memory, unit, bytes) == 0 ? memory : nullptr;
#endif
}

void* allocate(std::size_t bytes, std::align_val_t alignment) {
    if (void* memory = allocateOrNull(bytes, alignment)) return memory;
    throw std::bad_alloc();
}

void release(void* memory) noexcept {
    if (memory) ++freeCount;
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}

} // namespace

// Every form is replaced, since a sanitizer's own versions do not call one another.
// clang-format off
void* operator new(std::size_t bytes) { return allocate(bytes, plainAlignment); }
void* operator new[](std::size_t bytes) { return allocate(bytes, plainAlignment); }
void* operator new(std::size_t bytes, std::align_val_t to) { return allocate(bytes, to); }
void* operator new[](std::size_t bytes, std::align_val_t to) { return allocate(bytes, to); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return allocateOrNull(bytes, plainAlignment); }
void* operator new[](std::size_t bytes, const std::nothrow_t&) noexcept { return allocateOrNull(bytes, plainAlignment); }
void* operator new(std::size_t bytes, std::align_val_t to, const std::nothrow_t&) noexcept { return allocateOrNull(bytes, to); }
void* operator new[](std::size_t bytes, std::align_val_t to, const std::nothrow_t&) noexcept { return allocateOrNull(bytes, to); }
void operator delete(void* memory) noexcept { release(memory); }
void operator delete[](void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete[](void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
// clang-format on

namespace cuestack::test {

AllocationGuard::AllocationGuard() noexcept : allocationsBefore_(allocationCount), freesBefore_(freeCount) {}

long AllocationGuard::allocations() const noexcept {
    return allocationCount - allocationsBefore_;
}

long AllocationGuard::frees() const noexcept {
    return freeCount - freesBefore_;
}

} // namespace cuestack::test
