#pragma once

#include "engine/catalog/records.h"
#include "engine/media/join_source.h"
#include "models/audio/layout/sound_layout.h"

#include <QByteArray>

namespace cuestack {

/// A stretch of sound as it plays, before the gains that scale all of it. Equal passages share one measurement, so
/// this holds only what would change the measurement.
struct MeasuredRegion {
    struct Part {
        std::string file;
        ChunkSettings settings;

        bool operator==(const Part&) const = default;
    };

    std::vector<Part> parts; ///< One, unless it is a join or a mix.
    QByteArray mix;          ///< For a cue with parts, a digest of the settings that decide its sound.
    bool isJoin = false;
    bool isOnlyPrinted = false; ///< Nothing plays it: it is read to compare its file with others.
    bool loops = false;
    std::optional<Frames> loopStartFrame;
    std::optional<Frames> loopEndFrame;
    double fadeInMs = 0; ///< In the files' own time, which pitch stretches.
    double fadeOutMs = 0;

    bool isWholeFile() const { return !isJoin && mix.isEmpty() && parts[0].settings == ChunkSettings(); }
    bool operator==(const MeasuredRegion&) const = default;
};

struct RegionHash {
    std::size_t operator()(const MeasuredRegion& region) const;
};

inline bool isJoined(const Cue& cue) {
    return cue.mode == ClipMode::Join && !cue.clips.empty();
}

MeasuredRegion regionOfFile(const std::string& file);
/// A chunk of a join is taken alone, without the fades and the loop, which are the join's.
MeasuredRegion regionOfClip(const Cue& cue, const Clip& clip);
MeasuredRegion regionOfJoin(const Cue& cue);
/// Whether the two differ in nothing that would have to be measured again.
bool measureAlike(const Cue& a, const Cue& b);

} // namespace cuestack
