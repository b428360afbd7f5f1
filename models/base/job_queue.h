#pragma once

#include "models/base/progress.h"

#include <QFuture>
#include <QObject>
#include <QPromise>

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>

namespace cuestack {

/// What work in the background knows of itself. A copy is good for as long as its queue.
class Job : public Progress {
public:
    /// Has `take` run on the thread of the queue's owner, unless the job has been cancelled by then.
    void deliver(std::function<void()> take) const;

private:
    friend class JobQueue;

    Job(const std::shared_ptr<QPromise<void>>& promise, QObject* receiver);

    std::shared_ptr<QPromise<void>> promise_;
    QObject* receiver_;
};

/// Runs its owner's jobs off the owner's thread, in order. A queue never waits for another's jobs.
/// Declare it last, so that its jobs end before anything that they use.
class JobQueue {
public:
    /// Low is for checks that nobody waits for.
    enum class Priority { Normal, Low };
    using Work = std::function<void(const Job&)>;
    using OnError = std::function<void(const QString& why)>;

    /// With a width of 1 no two jobs overlap, so they may share state that only they touch.
    explicit JobQueue(Priority priority = Priority::Normal, int width = 1) : priority_(priority), width_(width) {}
    /// Cancels every job, and waits for those under way.
    ~JobQueue();
    Q_DISABLE_COPY_MOVE(JobQueue)

    /// For a caller that watches the job. The future has its progress and cancels it, and `waitForFinished` throws
    /// what the work threw before it was cancelled.
    QFuture<void> start(Work work);
    /// For a caller that does not. What the work throws is delivered to `onError`.
    void add(Work work, OnError onError = logError);
    /// The same, in place of the last job that came this way: only the latest request counts.
    void replace(Work work, OnError onError = logError);
    /// Cancels that job, even after its end, so that nothing more of it arrives.
    void cancelLatest() { latest_.cancel(); }

    /// Blocks until no job is left. Their deliveries may still be on their way.
    void wait();

private:
    struct Entry {
        Job job;
        Work work;
    };

    static void logError(const QString& why);
    void runDue();

    Priority priority_;
    int width_;
    QObject receiver_;
    QFuture<void> latest_;
    std::mutex mutex_; ///< For all below.
    std::condition_variable wentIdle_;
    std::deque<Entry> due_;
    std::vector<QFuture<void>> running_;
    int threads_ = 0;
};

/// Calls `release` at low priority, some time later.
void releaseInBackground(std::function<void()> release);

/// Shares a value that takes longer than a frame to free, as a large project's records do. Whichever thread lets go of
/// it last, a worker frees it.
template <class Value>
std::shared_ptr<Value> freedInBackground(Value value) {
    return {new Value(std::move(value)), [](Value* spent) { releaseInBackground([spent] { delete spent; }); }};
}

} // namespace cuestack
