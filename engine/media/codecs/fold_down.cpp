#include "engine/media/codecs/fold_down.h"

#include <array>
#include <bit>
#include <numbers>

namespace cuestack {
namespace {

constexpr float minus3Db = std::numbers::sqrt2_v<float> / 2;
constexpr float minus6Db = 0.5F;

constexpr StereoFrame frontLeft{1, 0};
constexpr StereoFrame frontRight{0, 1};
constexpr StereoFrame centre{minus3Db, minus3Db};
constexpr StereoFrame rearLeft{minus3Db, 0};
constexpr StereoFrame rearRight{0, minus3Db};
constexpr StereoFrame lfe{minus6Db, minus6Db};

} // namespace

FoldDown foldDownInWavOrder(int channels) {
    switch (channels) {
    case 3: return {frontLeft, frontRight, centre};
    case 4: return {frontLeft, frontRight, rearLeft, rearRight};
    case 5: return {frontLeft, frontRight, centre, rearLeft, rearRight};
    case 6: return {frontLeft, frontRight, centre, lfe, rearLeft, rearRight};
    case 7: return {frontLeft, frontRight, centre, lfe, centre, rearLeft, rearRight};
    default: return {frontLeft, frontRight, centre, lfe, rearLeft, rearRight, rearLeft, rearRight};
    }
}

FoldDown foldDownInVorbisOrder(int channels) {
    switch (channels) {
    case 3: return {frontLeft, centre, frontRight};
    case 4: return {frontLeft, frontRight, rearLeft, rearRight};
    case 5: return {frontLeft, centre, frontRight, rearLeft, rearRight};
    case 6: return {frontLeft, centre, frontRight, rearLeft, rearRight, lfe};
    case 7: return {frontLeft, centre, frontRight, rearLeft, rearRight, centre, lfe};
    default: return {frontLeft, centre, frontRight, rearLeft, rearRight, rearLeft, rearRight, lfe};
    }
}

StereoFrame gainsOfMaskBit(int bit) {
    constexpr std::array speakers{frontLeft, frontRight, centre,    lfe,      rearLeft,  rearRight,
                                  frontLeft, frontRight, centre,    rearLeft, rearRight, centre,
                                  rearLeft,  centre,     rearRight, rearLeft, centre,    rearRight};
    return bit >= 0 && bit < std::ssize(speakers) ? speakers[bit] : centre;
}

FoldDown foldDownOfMask(std::uint32_t mask, int channels) {
    FoldDown gains = mask == 0 ? foldDownInWavOrder(channels) : FoldDown();
    for (; mask != 0; mask &= mask - 1) gains.push_back(gainsOfMaskBit(std::countr_zero(mask)));
    gains.resize(channels, centre);
    return gains;
}

FoldDown foldDownOfBFormat(int channels) {
    FoldDown gains{centre, {}, {minus6Db, -minus6Db}};
    gains.resize(channels);
    return gains;
}

FoldDown foldDownOfAmbiX(int channels) {
    FoldDown gains{{minus6Db, minus6Db}, {minus6Db, -minus6Db}};
    gains.resize(channels);
    return gains;
}

void foldToStereo(const FoldDown& gains, std::span<const float> interleaved, float* left, float* right) {
    const std::size_t channels = gains.size();
    for (std::size_t frame = 0; frame < interleaved.size() / channels; ++frame) {
        StereoFrame sum;
        for (std::size_t channel = 0; channel < channels; ++channel) {
            sum.left += gains[channel].left * interleaved[frame * channels + channel];
            sum.right += gains[channel].right * interleaved[frame * channels + channel];
        }
        left[frame] = sum.left;
        right[frame] = sum.right;
    }
}

} // namespace cuestack
