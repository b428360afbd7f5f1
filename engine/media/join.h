#pragma once

#include "engine/media/audio_file.h"

namespace cuestack {

/// What a join takes of one file.
struct ChunkSettings {
    Frames startFrame = 0;
    std::optional<Frames> endFrame;
    float gain = 1;
    double pitchSt = 0;

    bool operator==(const ChunkSettings&) const = default;
};

struct JoinedChunk {
    Frames firstFrame = 0;     ///< In the join.
    Frames firstFileFrame = 0; ///< The same moment in its file.
    double fileFramesPerFrame = 1;
};

struct Joined {
    DecodedAudio audio;
    std::vector<JoinedChunk> chunks;
};

/// The chunks end to end, each at its true length. Unpitched chunks of one rate are copied as they are; any others are
/// brought to the output's rate. Beside stereo ones, a mono chunk sounds as it would alone, at the centre.
/// Throws `AudioFileError` when nothing is left or the result is too long, and soon after `abandon` is set.
Joined joinChunks(std::span<const DecodedAudio* const> files, std::span<const ChunkSettings> settings,
                  const std::atomic<bool>* abandon = nullptr);

} // namespace cuestack
