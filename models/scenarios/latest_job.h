#pragma once

#include "models/scenarios/replay/replay.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>

namespace cuestack {

/// Runs one piece of work at a time off the window's thread. A newer one calls off the one before.
/// Declare it last, so that it ends before whatever its work delivers to.
class LatestJob {
public:
    /// Has a function run on the window's thread, unless the work has been called off by then.
    using Deliver = std::function<void(std::function<void()>)>;

    LatestJob();
    ~LatestJob();
    Q_DISABLE_COPY_MOVE(LatestJob)

    void start(std::function<void(const KeepsGoing&, const Deliver&)> work);
    void cancel() { ++round_; }

private:
    std::atomic<std::uint64_t> round_ = 0;
    QObject receiver_;
    QThreadPool worker_;
};

} // namespace cuestack
