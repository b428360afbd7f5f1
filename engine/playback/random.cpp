#include "engine/playback/random.h"

namespace cuestack::playback {
namespace {

/// The clip that a Fisher-Yates shuffle leaves at `place`. Undoing its swaps for one place needs no array.
std::size_t clipAtPlace(Random round, std::size_t place, std::size_t clips) noexcept {
    for (std::size_t last = 1; last < clips; ++last) {
        const std::size_t other = round.below(last + 1, last);
        if (place == last)
            place = other;
        else if (place == other)
            place = last;
    }
    return place;
}

} // namespace

Random::Random(std::uint64_t seed, std::string_view name) noexcept {
    std::uint64_t fnv1a = 0xcbf29ce484222325;
    for (const char byte : name) fnv1a = (fnv1a ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    state_ = Random(seed).bits(0) ^ fnv1a;
}

std::uint64_t Random::bits(std::uint64_t index) const noexcept {
    std::uint64_t mixed = state_ + (index + 1) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
}

double Random::signedUnit(std::uint64_t index) const noexcept {
    return static_cast<double>(bits(index) >> 11) * 0x1p-52 - 1;
}

std::size_t shuffledClip(Random shuffle, std::uint64_t request, std::size_t clips, bool allowRepeat) noexcept {
    const std::uint64_t round = request / clips;
    const std::size_t place = request % clips;
    const auto clipAt = [&](std::uint64_t inRound, std::size_t atPlace) {
        return clipAtPlace(shuffle.branch(inRound), atPlace, clips);
    };
    if (allowRepeat) return clipAt(round, place);
    if (clips <= 2) return clipAt(0, place);

    // Swapping the first two leaves the last as it was drawn, so no round depends on more than the one before.
    const bool swapsFirstTwo = place < 2 && round > 0 && clipAt(round, 0) == clipAt(round - 1, clips - 1);
    return clipAt(round, swapsFirstTwo ? 1 - place : place);
}

} // namespace cuestack::playback
