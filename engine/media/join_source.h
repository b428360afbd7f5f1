#pragma once

#include "engine/media/sample_source.h"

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

/// One chunk's file is to blame.
class ChunkError : public AudioFileError {
public:
    ChunkError(const AudioFileError& cause, std::size_t index) : AudioFileError(cause), chunk(index) {}

    std::size_t chunk;
};

struct Join {
    std::unique_ptr<SampleSource> source;
    std::vector<JoinedChunk> chunks;
};

/// The chunks end to end, each at its true length. Unpitched chunks of one rate are copied as they are; any others are
/// brought to the output's rate. Beside stereo ones, a mono chunk sounds as it would alone, at the centre.
/// Throws `AudioFileError`, also when nothing is left or the result is too long.
Join openJoin(std::span<const std::filesystem::path> files, std::span<const ChunkSettings> settings,
              const SourceOptions& options);

} // namespace cuestack
