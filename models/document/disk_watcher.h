#pragma once

#include "models/base/job_queue.h"
#include "models/document/document.h"

#include <QTimer>

namespace cuestack {

/// Notices the document's files and sounds being changed from outside, once the write has settled.
///
/// It polls, on a worker: the system's watches are too few for a large project, a watch on a folder misses a write in
/// place, and neither works on a network drive. Each tick looks at a bounded share of the files. A sound that appears,
/// goes or is renamed into place changes its folder too, and is found through that without waiting for its turn.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    explicit DiskWatcher(const Document& document);

    /// These sounds, as their clips name them, are looked at on every tick.
    void favour(std::vector<std::string> paths) { favoured_ = std::move(paths); }
    /// Has the next tick look at every file: for when the designer comes back from another program.
    void sweep() { wantsSweep_ = true; }

signals:
    /// The project file, a bank file or the scenarios no longer held what the document had read or saved when the look
    /// began.
    void projectChanged();
    /// Absolute paths of sounds that were written, replaced, removed or added.
    void soundsChanged(const std::vector<std::filesystem::path>& files);

private:
    class Polls;

    void restart();
    void followSave();
    void tick();

    const Document& document_;
    std::shared_ptr<Polls> polls_; ///< Only the worker looks inside.
    std::vector<std::string> favoured_;
    bool wantsSweep_ = false;
    QTimer timer_;
    JobQueue jobs_{JobQueue::Priority::Low};
};

} // namespace cuestack
