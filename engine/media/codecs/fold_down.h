#pragma once

#include "engine/base/frames.h"

#include <span>
#include <vector>

namespace cuestack {

/// What each of a file's channels gives to the left and to the right.
using FoldDown = std::vector<StereoFrame>;

// For 3 to 8 channels.
/// The order of FLAC, and of a WAV that names no speakers.
FoldDown foldDownInWavOrder(int channels);
/// The order of Vorbis and Opus.
FoldDown foldDownInVorbisOrder(int channels);
/// From a WAV's mask, for any number of channels. With 0, the order of a WAV that names no speakers.
FoldDown foldDownOfMask(std::uint32_t mask, int channels);
StereoFrame gainsOfMaskBit(int bit);
// Ambisonics, heard by two cardioids that face left and right.
/// W, X, Y and so on, with W 3 dB down.
FoldDown foldDownOfBFormat(int channels);
/// W, Y and so on.
FoldDown foldDownOfAmbiX(int channels);

/// `left` and `right` take as many frames as `interleaved` holds.
void foldToStereo(const FoldDown& gains, std::span<const float> interleaved, float* left, float* right);

} // namespace cuestack
