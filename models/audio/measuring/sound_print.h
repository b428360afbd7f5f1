#pragma once

#include "engine/media/codecs/audio_file.h"

#include <array>

namespace cuestack {

/// A waveform in a few numbers, whatever its level. Each sample is added to or taken from one of them, as its place
/// decides, so two prints are about as far apart as their waveforms are.
struct SoundPrint {
    static constexpr std::size_t size = 32;

    /// Sounds are compared only where all of this is equal, so that the markers of one suit the other.
    struct Shape {
        int rateHz = 0;
        int channels = 0;
        Frames frames = 0;
        Frames loopStart = 0;
        Frames loopEnd = 0;

        auto operator<=>(const Shape&) const = default;
    };

    Shape shape;
    std::array<float, size> direction{}; ///< Of length 1, unless the sound is all zeros.
    float rms = 0;
};

/// The power of the difference between two sounds at equal levels, as a share of either's.
double differenceOf(const SoundPrint& a, const SoundPrint& b);

class SoundPrinter {
public:
    /// `right` is empty for mono.
    void add(std::span<const float> left, std::span<const float> right);
    SoundPrint finish(const AudioInfo& info) const;

private:
    std::array<double, SoundPrint::size> sums_{};
    double energy_ = 0;
    Frames frames_ = 0;
};

} // namespace cuestack
