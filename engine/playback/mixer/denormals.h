#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace cuestack::playback {

/// While it lives, this thread takes numbers too small to hear for zero. Some processors are a hundred times slower
/// on them.
class DenormalsFlushed {
public:
    DenormalsFlushed() noexcept : before_(mode()) { setMode(before_ | flushBits); }
    ~DenormalsFlushed() { setMode(before_); }
    DenormalsFlushed(const DenormalsFlushed&) = delete;
    DenormalsFlushed& operator=(const DenormalsFlushed&) = delete;

private:
#if defined(__SSE2__) || defined(_M_X64)
    static constexpr std::uint64_t flushBits = 0x8040; // MXCSR: flush to zero, denormals are zero.
    static std::uint64_t mode() noexcept {
        return _mm_getcsr();
    }
    static void setMode(std::uint64_t bits) noexcept {
        _mm_setcsr(static_cast<unsigned>(bits));
    }
#elif defined(__aarch64__)
    static constexpr std::uint64_t flushBits = 1 << 24; // FPCR.FZ
    static std::uint64_t mode() noexcept {
        std::uint64_t bits = 0;
        asm volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
    }
    static void setMode(std::uint64_t bits) noexcept {
        asm volatile("msr fpcr, %0" : : "r"(bits));
    }
#else
    static constexpr std::uint64_t flushBits = 0;
    static std::uint64_t mode() noexcept {
        return 0;
    }
    static void setMode(std::uint64_t /*bits*/) noexcept {}
#endif

    std::uint64_t before_;
};

} // namespace cuestack::playback
