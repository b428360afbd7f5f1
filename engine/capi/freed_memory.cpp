#include "engine/capi/freed_memory.h"

#include <algorithm>
#include <array>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace cuestack::library {

bool readUnlessFreed(const char* address, std::span<char> copy) noexcept {
#if defined(_WIN32)
    return ReadProcessMemory(GetCurrentProcess(), address, copy.data(), copy.size(), nullptr) != 0;
#elif defined(__wasm__)
    // Its memory never shrinks.
    std::copy_n(address, copy.size(), copy.data());
    return true;
#else
    // What every pipe holds, so that a write cannot wait.
    constexpr std::size_t mostBytes = 512;
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return false;
    std::size_t done = 0;
    while (done < copy.size()) {
        const ssize_t bytes = write(ends[1], address + done, std::min(copy.size() - done, mostBytes));
        if (bytes <= 0 || read(ends[0], &copy[done], static_cast<std::size_t>(bytes)) != bytes) break;
        done += static_cast<std::size_t>(bytes);
    }
    for (const int end : ends) close(end);
    return done == copy.size();
#endif
}

} // namespace cuestack::library
