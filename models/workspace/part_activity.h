#pragma once

#include "models/workspace/shown_parts.h"

namespace cuestack {

/// One clip where it lies in time.
struct ClipSpan {
    std::size_t clip = 0;
    PeaksPtr peaks;
    FrameRange frames;
    double startSeconds = 0;
    double seconds = 0;
};

/// The chunks of a join, or else one take: this one, or the longest. Files that are not known yet are left out.
std::vector<ClipSpan> spansOf(const SoundLayout& layout, Workspace& workspace, std::optional<std::size_t> take = {});

/// What the shown rows are playing, whoever started them.
class PartActivity : public QObject {
    Q_OBJECT

public:
    struct Voice {
        std::size_t step = 0;
        std::optional<double> seconds; ///< Where it is in the holder's layout.
        std::optional<Position> offset;

        bool operator==(const Voice&) const = default;
    };

    explicit PartActivity(ShownParts& shown);

    const std::vector<Voice>& voices() const { return voices_; }
    bool isPlaying(const ShownParts::Row& row) const { return std::ranges::count(voices_, row.step, &Voice::step) > 0; }

signals:
    void moved();

private:
    std::optional<Voice> voiceOf(const EngineStatus::Voice& voice) const;
    void follow();

    ShownParts& shown_;
    std::vector<Voice> voices_;
};

} // namespace cuestack
