#include "engine/playback/shared/sound_laws.h"

#include <algorithm>
#include <numbers>

namespace cuestack::playback {

float gainFromDb(double gainDb) noexcept {
    return gainDb > silenceDb ? static_cast<float>(std::exp(std::min(gainDb, maxGainDb) * (std::numbers::ln10 / 20)))
                              : 0;
}

std::optional<double> lowerCutoff(std::optional<double> aHz, std::optional<double> bHz) noexcept {
    const double lowerHz = std::min(aHz.value_or(openLowpassHz), bHz.value_or(openLowpassHz));
    return lowerHz < openLowpassHz ? std::optional(lowerHz) : std::nullopt;
}

StereoFrame panGains(double pan, bool stereo) noexcept {
    pan = std::clamp(pan, -1.0, 1.0);
    if (stereo) return {static_cast<float>(std::min(1.0, 1 - pan)), static_cast<float>(std::min(1.0, 1 + pan))};
    // The cosine is written as a sine, so that a hard pan leaves an exact zero on either side.
    const auto side = [](double toward) { return static_cast<float>(std::sin((1 + toward) * std::numbers::pi / 4)); };
    return {side(-pan), side(pan)};
}

StereoFrame foldedGains(std::span<const double, 6> weights) noexcept {
    constexpr double halfPower = std::numbers::sqrt2 / 2;
    const double around = weights[0] + halfPower * weights[1];
    const double middle = halfPower * weights[2] + 0.5 * weights[3];
    return {static_cast<float>(around * weights[4] + middle), static_cast<float>(around * weights[5] + middle)};
}

std::optional<FrameRange> cutOf(const Clip& clip, Frames fileFrames) noexcept {
    const FrameRange cut{std::max<Frames>(clip.startFrame, 0),
                         std::min(clip.endFrame.value_or(fileFrames), fileFrames)};
    return cut.start < cut.end ? std::optional(cut) : std::nullopt;
}

std::optional<ClipRegion> regionOf(const Clip& clip, const AudioInfo& file) noexcept {
    const std::optional<FrameRange> cut = cutOf(clip, file.frames);
    if (!cut) return std::nullopt;
    const auto [start, end] = *cut;

    FrameRange loop{clip.loopStartFrame.value_or(start), clip.loopEndFrame.value_or(end)};
    if (!clip.loopStartFrame && !clip.loopEndFrame && file.loop) loop = *file.loop;
    loop = {std::max(loop.start, start), std::min(loop.end, end)};
    if (loop.start >= loop.end) loop = {start, end};
    return ClipRegion{start, end, loop.start, loop.end};
}

std::optional<std::size_t> followClip(const Clip& clip, std::size_t index, std::span<const Clip> edited) noexcept {
    const auto isSameCut = [&](const Clip& other) {
        return other.startFrame == clip.startFrame && other.endFrame == clip.endFrame && other.file == clip.file;
    };
    const bool fileIsInPlace = index < edited.size() && edited[index].file == clip.file;
    if (fileIsInPlace && isSameCut(edited[index])) return index;
    if (const auto moved = std::ranges::find_if(edited, isSameCut); moved != edited.end())
        return moved - edited.begin();
    return fileIsInPlace ? std::optional(index) : std::nullopt;
}

} // namespace cuestack::playback
