#pragma once

#include "engine/media/codecs/audio_file.h"

#include <limits>
#include <map>

/// What a file says about its audio. Tools and engines put a loop in many places, and these read them all.
namespace cuestack {

/// The end of a loop that gives only its start.
inline constexpr Frames loopRunsToEnd = std::numeric_limits<Frames>::max();

inline constexpr const char* backwardLoopWarning = "its loop is marked backward or alternating, and plays forward";

using Tags = std::map<std::string, std::string>;

struct FileNotes {
    std::optional<FrameRange> loop; ///< Not yet checked against the file's length.
    std::optional<Tempo> tempo;
    std::vector<std::string> warnings;
};

/// From the file's chunks and `tags`. `frames` is 0 where the length is not known.
FileNotes readFileNotes(InputFile& file, const Tags& tags, int rateHz, Frames frames);

/// The loop in a WAV's sampler chunk, else in its regions or markers; and its ACID tempo.
FileNotes readChunkNotes(InputFile& file);

/// The loop in tags. `sourceRateHz` is the rate that an Opus file was made from, or 0 for any other file.
std::optional<FrameRange> loopOfTags(const Tags& tags, int rateHz, Frames frames, int sourceRateHz,
                                     std::vector<std::string>& warnings);

/// The speakers that a tag gives, as a WAV's mask; or 0.
std::uint32_t speakerMaskIn(const Tags& tags);

/// Brings a loop within the length, as far as that is known.
std::optional<FrameRange> fitLoop(FrameRange loop, Frames frames, std::vector<std::string>& warnings);

} // namespace cuestack
