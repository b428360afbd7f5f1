#pragma once

#include <QIODevice>

#include <vector>

namespace cuestack {

struct ByteRange {
    qint64 start = 0;
    qint64 size = 0;
};

/// Where an audio file holds what its tools wrote about it, as against its samples, format and loop points.
struct AudioTags {
    /// Each tag's pieces, in order. Ogg cuts a tag into pages, and ID3 may put spare zeros into one.
    std::vector<std::vector<ByteRange>> tags;
    /// The Ogg pages that hold them. Each has a checksum.
    std::vector<ByteRange> oggPages;
};

/// For WAV, RF64, W64, AIFF, CAF, FLAC, Ogg and MP3. Of a damaged file, it gives what comes before the damage.
AudioTags findAudioTags(QIODevice& file);

QByteArray readRange(QIODevice& file, ByteRange range);

} // namespace cuestack
