#include "models/base/job_queue.h"

#include <QThreadPool>

#include <limits>
#include <utility>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace cuestack {
namespace {

/// A queue takes no more threads than its width, so the pools need no limit of their own, which would let long jobs
/// starve short ones.
struct JobPool : QThreadPool {
    explicit JobPool(QThread::Priority priority) {
        setMaxThreadCount(std::numeric_limits<int>::max());
        setThreadPriority(priority);
    }
};

/// Qt's low priority does nothing on Linux, where this call applies to the calling thread alone.
void yieldToOtherThreads() {
#ifdef Q_OS_LINUX
    constexpr int niceness = 10;
    if (getpriority(PRIO_PROCESS, 0) < niceness) setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

/// There are two pools, since a thread that has lowered its priority may not raise it again.
void runOnPool(JobQueue::Priority priority, std::function<void()> run) {
    static JobPool normal(QThread::InheritPriority);
    static JobPool low(QThread::LowPriority);
    if (priority == JobQueue::Priority::Normal) return normal.start(std::move(run));
    low.start([run = std::move(run)] {
        yieldToOtherThreads();
        run();
    });
}

Progress progressOf(const std::shared_ptr<QPromise<void>>& promise) {
    const auto report = [promise](qint64 done, qint64 total) {
        constexpr int steps = 1000;
        if (total > 0) {
            const int step = static_cast<int>(steps * done / total);
            // Qt's progress only rises, until its range is set again.
            if (const QFuture<void> now = promise->future(); now.progressMaximum() == 0 || step < now.progressValue())
                promise->setProgressRange(0, steps);
            promise->setProgressValue(step);
        }
        return !promise->isCanceled();
    };
    // Qt takes a text only with a rise.
    const auto say = [promise](const QString& text) {
        promise->setProgressValueAndText(promise->future().progressValue() + 1, text);
    };
    return {report, say};
}

JobQueue::Work unwatched(JobQueue::Work work, JobQueue::OnError onError) {
    return [work = std::move(work), onError = std::move(onError)](const Job& job) {
        try {
            if (!job.isCancelled()) work(job);
        } catch (const std::exception& error) {
            job.deliver([onError, why = QString(error.what())] { onError(why); });
        }
    };
}

} // namespace

Job::Job(const std::shared_ptr<QPromise<void>>& promise, QObject* receiver)
    : Progress(progressOf(promise)), promise_(promise), receiver_(receiver) {}

void Job::deliver(std::function<void()> take) const {
    auto takeIfWanted = [future = promise_->future(), take = std::move(take)] {
        if (!future.isCanceled()) take();
    };
    QMetaObject::invokeMethod(receiver_, std::move(takeIfWanted), Qt::QueuedConnection);
}

JobQueue::~JobQueue() {
    {
        const std::scoped_lock lock(mutex_);
        for (const Entry& entry : due_) entry.job.promise_->future().cancel();
        for (QFuture<void>& future : running_) future.cancel();
    }
    wait();
}

QFuture<void> JobQueue::start(Work work) {
    const auto promise = std::make_shared<QPromise<void>>();
    promise->start();
    const std::scoped_lock lock(mutex_);
    due_.push_back({Job(promise, &receiver_), std::move(work)});
    if (threads_ < width_) {
        ++threads_;
        runOnPool(priority_, [this] { runDue(); });
    }
    return promise->future();
}

void JobQueue::add(Work work, OnError onError) {
    start(unwatched(std::move(work), std::move(onError)));
}

void JobQueue::replace(Work work, OnError onError) {
    cancelLatest();
    latest_ = start(unwatched(std::move(work), std::move(onError)));
}

void JobQueue::wait() {
    std::unique_lock lock(mutex_);
    wentIdle_.wait(lock, [this] { return threads_ == 0; });
}

void JobQueue::logError(const QString& why) {
    qWarning("A background job failed: %s", qUtf8Printable(why));
}

void JobQueue::runDue() {
    std::unique_lock lock(mutex_);
    while (!due_.empty()) {
        auto [job, work] = std::move(due_.front());
        due_.pop_front();
        running_.push_back(job.promise_->future());
        lock.unlock();
        try {
            // What the work holds goes with it, before anyone hears of its end.
            std::exchange(work, nullptr)(job);
        } catch (...) {
            job.promise_->setException(std::current_exception());
        }
        job.promise_->finish();
        lock.lock();
        std::erase_if(running_, [](const QFuture<void>& future) { return future.isFinished(); });
    }
    --threads_;
    wentIdle_.notify_all();
}

void releaseInBackground(std::function<void()> release) {
    runOnPool(JobQueue::Priority::Low, std::move(release));
}

} // namespace cuestack
