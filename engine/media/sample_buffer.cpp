#include "engine/media/sample_buffer.h"

#include <new>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace cuestack {

#if __has_include(<sys/mman.h>)
namespace {

/// Below this, rounding up to whole pages would waste more than the heap does.
constexpr std::size_t fewestMappedSamples = 8192;

} // namespace

SampleBuffer::SampleBuffer(std::size_t samples) {
    void* memory = samples < fewestMappedSamples ? new float[samples]
                                                 : mmap(nullptr, samples * sizeof(float), PROT_READ | PROT_WRITE,
                                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    samples_ = {static_cast<float*>(memory), samples};
}

SampleBuffer::~SampleBuffer() {
    if (samples_.size() < fewestMappedSamples)
        delete[] samples_.data();
    else
        munmap(samples_.data(), samples_.size_bytes());
}
#else
// Windows' heap maps large blocks by itself.
SampleBuffer::SampleBuffer(std::size_t samples) : samples_(new float[samples], samples) {}

SampleBuffer::~SampleBuffer() {
    delete[] samples_.data();
}
#endif

} // namespace cuestack
