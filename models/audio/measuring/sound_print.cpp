#include "models/audio/measuring/sound_print.h"

#include <numeric>

namespace cuestack {
namespace {

/// The high bits have no pattern that a tone could fall in with.
std::uint64_t scrambled(std::uint64_t place) {
    constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    place *= goldenRatio;
    return (place ^ (place >> 29)) * goldenRatio;
}

} // namespace

double differenceOf(const SoundPrint& a, const SoundPrint& b) {
    double power = 0;
    for (std::size_t index = 0; index < SoundPrint::size; ++index) {
        const double gap = a.direction[index] - b.direction[index];
        power += gap * gap;
    }
    return power;
}

void SoundPrinter::add(std::span<const float> left, std::span<const float> right) {
    const auto addSide = [this](std::span<const float> samples, std::uint64_t side) {
        std::uint64_t place = 2 * static_cast<std::uint64_t>(frames_) + side;
        for (const double sample : samples) {
            const std::uint64_t bits = scrambled(place += 2) >> 58;
            sums_[bits / 2] += sample * (static_cast<double>(bits % 2) * 2 - 1);
            energy_ += sample * sample;
        }
    };
    static_assert(SoundPrint::size == 32, "six bits choose a sum and a sign");
    addSide(left, 0);
    addSide(right, 1);
    frames_ += std::ssize(left);
}

SoundPrint SoundPrinter::finish(const AudioInfo& info) const {
    const FrameRange loop = info.loop.value_or(FrameRange{0, frames_});
    SoundPrint print{{info.rateHz, info.channels(), frames_, loop.start, loop.end}};
    const double length = std::sqrt(std::inner_product(sums_.begin(), sums_.end(), sums_.begin(), 0.0));
    if (length == 0) return print;
    for (std::size_t index = 0; index < SoundPrint::size; ++index)
        print.direction[index] = static_cast<float>(sums_[index] / length);
    print.rms = static_cast<float>(std::sqrt(energy_ / static_cast<double>(frames_ * info.channels())));
    return print;
}

} // namespace cuestack
