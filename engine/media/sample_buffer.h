#pragma once

#include <cstddef>
#include <span>

namespace cuestack {

/// Room for a whole sound. A large one is mapped from the system, and goes straight back to it: the heap would keep
/// what eviction frees, in holes that took the process 40% past its budget.
class SampleBuffer {
public:
    /// Throws `std::bad_alloc`.
    explicit SampleBuffer(std::size_t samples);
    ~SampleBuffer();
    SampleBuffer(const SampleBuffer&) = delete;
    SampleBuffer& operator=(const SampleBuffer&) = delete;

    std::span<float> samples() const noexcept { return samples_; }

private:
    std::span<float> samples_;
};

} // namespace cuestack
