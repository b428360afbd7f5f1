#include "engine/media/sample_buffer.h"

#include "engine/media/media_plan.h"

#include <new>

// Windows' heap maps large blocks by itself, and the web has only a heap.
#if __has_include(<sys/mman.h>) && !defined(__EMSCRIPTEN__)
#include <sys/mman.h>
#define CUESTACK_MAPS_SAMPLES
#endif

namespace cuestack {
namespace {

/// Below this, rounding up to whole pages would waste more than the heap does.
constexpr std::size_t fewestMappedBytes = 32 << 10;

void* takeSampleMemory(std::size_t bytes, [[maybe_unused]] bool isMapped) {
#ifdef CUESTACK_MAPS_SAMPLES
    if (isMapped) {
        void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) throw std::bad_alloc();
        return memory;
    }
#endif
    return ::operator new(bytes);
}

} // namespace

SampleBuffer::SampleBuffer(const AudioInfo& info, Frames frames, Use use)
    : frames_(frames), bytes_(decodedBytes(sizeOf(info), frames)),
      isMapped_(use == Use::WholeSound && bytes_ >= fewestMappedBytes),
      memory_(takeSampleMemory(bytes_, isMapped_)), samples_{.rateHz = info.rateHz} {
    const auto point = [&]<class Sample>(const Sample*& left, const Sample*& right) {
        left = static_cast<const Sample*>(memory_);
        right = info.channels() == 2 ? left + frames : nullptr;
    };
    sizeOf(info).isSixteenBit ? point(samples_.left16, samples_.right16) : point(samples_.left, samples_.right);
}

SampleBuffer::~SampleBuffer() {
#ifdef CUESTACK_MAPS_SAMPLES
    if (isMapped_) {
        munmap(memory_, bytes_);
        return;
    }
#endif
    ::operator delete(memory_);
}

Frames SampleBuffer::fill(Frames at, SampleSource& source, Frames first, Frames count) {
    const auto size = static_cast<std::size_t>(count);
    const bool isStereo = samples_.isStereo();
    const auto readInto = [&](float* left, Frames rightOffset) {
        const std::span<float> right = isStereo ? std::span(left + rightOffset, size) : std::span<float>();
        return static_cast<Frames>(source.read(first, {left, size}, right));
    };
    if (samples_.left) return readInto(static_cast<float*>(memory_) + at, frames_);

    std::vector<float> wide(isStereo ? 2 * size : size);
    const Frames read = readInto(wide.data(), count);
    std::int16_t* left = static_cast<std::int16_t*>(memory_) + at;
    narrowSamples(wide.data(), read, left);
    if (isStereo) narrowSamples(wide.data() + count, read, left + frames_);
    return read;
}

} // namespace cuestack
