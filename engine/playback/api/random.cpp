#include "engine/playback/api/random.h"

namespace cuestack::playback {

std::uint64_t hashOfName(std::string_view name) noexcept {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return hash;
}

Random::Random(std::uint64_t seed, std::string_view name) noexcept : state_(Random(seed).bits(0) ^ hashOfName(name)) {}

std::uint64_t Random::bits(std::uint64_t index) const noexcept {
    std::uint64_t mixed = state_ + (index + 1) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
}

double Random::signedUnit(std::uint64_t index) const noexcept {
    return static_cast<double>(bits(index) >> 11) * 0x1p-52 - 1;
}

} // namespace cuestack::playback
