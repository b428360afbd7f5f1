#pragma once

#include "engine/dsp/clip_reader.h"
#include "engine/media/sample_source.h"

#include <cstddef>

namespace cuestack {

/// Decoded sound, the left and then the right: in 16 bits where they hold it exactly, and otherwise as floats.
class SampleBuffer {
public:
    /// A large whole sound is mapped from the system, and goes straight back to it: the heap would keep what eviction
    /// frees, in holes that took the process 40% past its budget. Pages are alike in size, and leave no holes.
    enum class Use : bool { WholeSound, Page };

    /// Room for so many frames of this sound. Throws `std::bad_alloc`.
    SampleBuffer(const AudioInfo& info, Frames frames, Use use);
    ~SampleBuffer();
    SampleBuffer(const SampleBuffer&) = delete;
    SampleBuffer& operator=(const SampleBuffer&) = delete;

    /// Reads the source's frames from `first` on into its own from `at` on. Returns how many, as the source does.
    Frames fill(Frames at, SampleSource& source, Frames first, Frames count);

    const ClipSamples& samples() const noexcept { return samples_; }
    std::size_t bytes() const noexcept { return bytes_; }

private:
    Frames frames_;
    std::size_t bytes_;
    bool isMapped_;
    void* memory_;
    ClipSamples samples_;
};

} // namespace cuestack
