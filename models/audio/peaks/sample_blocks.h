#pragma once

#include "models/audio/peaks/peaks.h"
#include "models/base/job_queue.h"

#include <QCache>
#include <QTimer>

#include <deque>

namespace cuestack {

/// One file's own samples, for views closer than its peaks can show. Asking never waits: what is not here yet is read
/// in the background, the latest asked for first, and `ready` says when to ask again.
class SampleBlocks : public QObject {
    Q_OBJECT

public:
    static constexpr Frames blockFrames = 32768;
    /// 16 MiB of stereo, and more than a 4K screen shows.
    static constexpr int mostBlocks = 64;

    SampleBlocks();

    /// Drops all that was read, even of the same file.
    void setFile(const std::filesystem::path& file);

    /// Nothing until it has been read, nor outside the file.
    std::optional<Extent> extent(int channel, FrameRange range);
    std::optional<float> sample(int channel, Frames frame);
    /// The frame in `within` nearest to `frame` where the sum of the channels rises to zero or above, or rests at zero.
    /// Two such frames join with the same slope. `frame` itself when there is none, and nothing until that is known.
    std::optional<Frames> nearestCrossing(Frames frame, FrameRange within);

    bool isBusy() const { return reading_.has_value() || !wanted_.empty(); }

signals:
    void ready();

private:
    /// By channel. Short at the file's end, and empty past it or when it cannot be read.
    using Block = std::vector<std::vector<float>>;
    class Source;

    const Block* block(Frames index);
    /// Asks for all that is missing.
    bool holds(FrameRange range);
    std::optional<float> mixed(Frames frame);
    void readNext();

    std::shared_ptr<Source> source_; ///< Only the worker looks inside.
    QCache<Frames, Block> blocks_{mostBlocks};
    std::deque<Frames> wanted_;
    std::optional<Frames> reading_;
    QTimer idle_;
    JobQueue jobs_;
};

} // namespace cuestack
