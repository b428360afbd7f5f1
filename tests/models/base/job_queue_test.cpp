#include "models/base/job_queue.h"
#include "tests/support/suite.h"

#include <QSemaphore>
#include <QThread>

#include <atomic>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace cuestack::test {

class JobQueueTest : public QObject {
    Q_OBJECT

    static void untilCancelled(const Job& job) {
        while (!job.isCancelled()) QThread::msleep(1);
    }

    static void takeDeliveries(JobQueue& jobs) {
        jobs.wait();
        QCoreApplication::sendPostedEvents();
    }

private slots:
    void jobsRunInOrderAndDeliverOnTheOwnersThread() {
        QList<int> delivered;
        JobQueue jobs;
        for (int number = 0; number < 4; ++number)
            jobs.add([&, number](const Job& job) {
                job.deliver([&, number, worker = QThread::currentThread()] {
                    if (worker != thread() && QThread::currentThread() == thread()) delivered += number;
                });
            });
        takeDeliveries(jobs);
        QCOMPARE(delivered, (QList{0, 1, 2, 3}));
    }

    void onlyTheLatestRequestArrives() {
        QStringList arrived;
        QSemaphore hasBegun;
        bool hasRunOvertaken = false;
        const auto delivering = [&](const char* name) {
            return [&, name](const Job& job) { job.deliver([&, name] { arrived += name; }); };
        };
        JobQueue jobs;
        jobs.replace(delivering("ended"));
        jobs.wait();
        QSemaphore mayEnd;
        jobs.replace([&](const Job& job) {
            hasBegun.release();
            mayEnd.acquire();
            delivering("under way")(job);
        });
        hasBegun.acquire();
        jobs.add(delivering("added"));
        jobs.replace([&](const Job&) { hasRunOvertaken = true; });
        jobs.replace(delivering("latest"));
        mayEnd.release();
        takeDeliveries(jobs);
        QCOMPARE(arrived, (QStringList{"added", "latest"}));
        QVERIFY(!hasRunOvertaken);
    }

    void anErrorComesBackAndTheQueueGoesOn() {
        QString why;
        const auto fail = [](const Job&) { throw std::out_of_range("too far"); };
        JobQueue jobs;
        jobs.add(fail, [&](const QString& text) { why = text; });
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, jobs.start(fail).waitForFinished());
        takeDeliveries(jobs);
        QCOMPARE(why, "too far");
    }

    void progressCanStartAgainAndSayWhatHoldsItUp() {
        JobQueue jobs;
        const QFuture<void> future = jobs.start([](const Job& job) {
            job.report(9, 10);
            job.report(qint64{1} << 40, qint64{1} << 42);
            job.say("locked");
        });
        jobs.wait();
        QCOMPARE(100 * future.progressValue() / future.progressMaximum(), 25);
        QCOMPARE(future.progressText(), "locked");
    }

    void longJobsStarveNoShortOneAndEndWithTheirQueue() {
        const int count = 4 * QThread::idealThreadCount();
        for (const auto priority : {JobQueue::Priority::Normal, JobQueue::Priority::Low}) {
            std::atomic<int> ended = 0;
            {
                QSemaphore hasBegun;
                std::deque<JobQueue> busy;
                for (int number = 0; number < count; ++number)
                    busy.emplace_back(priority).add([&](const Job& job) {
                        hasBegun.release();
                        untilCancelled(job);
                        ++ended;
                    });
                QVERIFY(hasBegun.tryAcquire(count, 60'000));
            }
            QCOMPARE(ended, count);
        }
    }

    void checksYieldToOtherThreadsAndOtherJobsDoNot() {
#ifdef Q_OS_LINUX
        const auto nicenessAt = [](JobQueue::Priority priority) {
            int niceness = 0;
            JobQueue(priority).start([&](const Job&) { niceness = getpriority(PRIO_PROCESS, 0); }).waitForFinished();
            return niceness;
        };
        const int own = getpriority(PRIO_PROCESS, 0);
        QCOMPARE(nicenessAt(JobQueue::Priority::Low), std::max(own, 10));
        QCOMPARE(nicenessAt(JobQueue::Priority::Normal), own);
#else
        QSKIP("needs Linux's priorities");
#endif
    }
};

} // namespace cuestack::test

using cuestack::test::JobQueueTest;
CUESTACK_SUITE(JobQueueTest)
#include "job_queue_test.moc"
