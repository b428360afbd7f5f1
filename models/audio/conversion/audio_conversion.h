#pragma once

#include "engine/media/codecs/audio_file.h"
#include "models/base/progress.h"

#include <functional>

/// Turns what the engine cannot play exactly into a WAV file that it can.
namespace cuestack {

/// What is known of a file that has to be converted.
struct ForeignSound {
    double seconds = 0; ///< 0 where the file does not say.
    int channels = 0;
    bool hasVideo = false;
    std::optional<Tempo> tempo;
};

/// Decodes only the start. Throws `AudioFileError`.
ForeignSound probeForeignSound(const std::filesystem::path& file);

/// Keeps the samples, the rate and the loop. Surround is folded as the engine would fold it. Returns warnings, and
/// leaves the file unfinished once it is cancelled. Throws `AudioFileError`.
std::vector<std::string> convertToWav(const std::filesystem::path& file, const std::filesystem::path& wav,
                                      const Progress& progress);

/// The same for two mono files that the engine plays, which become the sides of one.
std::vector<std::string> joinSidesToWav(const std::filesystem::path& left, const std::filesystem::path& right,
                                        const std::filesystem::path& wav, const Progress& progress);

/// Adds a sampler chunk to a finished WAV file. Throws `AudioFileError`.
void addLoopToWav(const std::filesystem::path& wav, FrameRange loop);

} // namespace cuestack
