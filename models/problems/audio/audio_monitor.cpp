#include "models/problems/audio/audio_monitor.h"

#include "models/problems/audio/audio_checker.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace cuestack {
namespace {

/// Qt's low priority does nothing on Linux, where this call applies to the calling thread alone.
void yieldToOtherThreads() {
#ifdef Q_OS_LINUX
    constexpr int niceness = 10;
    if (getpriority(PRIO_PROCESS, 0) < niceness) setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

/// A large project's report takes longer than a frame to free, and the worker may be busy for minutes.
void freeInBackground(std::shared_ptr<const AudioReport> report) {
    QThreadPool::globalInstance()->start([report = std::move(report)]() mutable { report.reset(); });
}

} // namespace

struct AudioMonitor::Job {
    std::uint64_t round = 0;
    Catalog catalog;
    std::filesystem::path file;
    std::vector<CueId> favoured;
};

AudioMonitor::AudioMonitor(const Document& document, ProblemMonitor& problems)
    : document_(document), problems_(problems), report_(std::make_shared<AudioReport>()),
      checker_(std::make_unique<AudioChecker>(&isClosing_)) {
    constexpr int settleMs = 200;
    worker_.setMaxThreadCount(1);
    worker_.setThreadPriority(QThread::LowPriority);
    settle_.setSingleShot(true);
    settle_.setInterval(settleMs);
    connect(&settle_, &QTimer::timeout, this, &AudioMonitor::start);
    connect(&document, &Document::changed, this, &AudioMonitor::recheck);
    connect(&document, &Document::saved, this, &AudioMonitor::rescan);
    connect(&document, &Document::reset, this, [this] {
        favoured_.clear();
        rescan();
        show(std::make_shared<AudioReport>());
    });
}

AudioMonitor::~AudioMonitor() {
    ++round_;
    isClosing_ = true;
    worker_.waitForDone();
}

void AudioMonitor::setListsFindings(bool lists) {
    listsFindings_ = lists;
    listFindings();
    emit changed();
}

void AudioMonitor::favour(std::vector<CueId> cues) {
    favoured_ = std::move(cues);
    if (!isCurrent()) recheck();
}

void AudioMonitor::rescan() {
    wantsRescan_ = true;
    recheck();
}

void AudioMonitor::recheck() {
    if (!document_.isOpen()) return;
    ++round_;
    settle_.start();
}

void AudioMonitor::start() {
    worker_.start([this, job = Job{round_, document_.catalog(), document_.file(), favoured_}] { run(job); });
}

void AudioMonitor::run(const Job& job) {
    const auto isOvertaken = [&] { return job.round != round_; };
    if (isOvertaken()) return;
    yieldToOtherThreads();
    if (wantsRescan_.exchange(false)) checker_->rescan();
    if (!checker_->plan(job.catalog, job.file, job.favoured, isOvertaken)) return;

    // Nobody reads more, and a fault in each of 100,000 cues would cost hundreds of megabytes.
    constexpr std::size_t mostOfAKind = 2000;
    qint64 sliceMs = 150;
    for (bool isDone = false; !isDone;) {
        const QDeadlineTimer slice(sliceMs);
        isDone = checker_->measure([&] { return isOvertaken() || slice.hasExpired(); });
        if (isOvertaken()) return;
        QElapsedTimer judging;
        judging.start();
        std::shared_ptr<const AudioReport> report =
            std::make_shared<AudioReport>(checker_->report(isOvertaken, mostOfAKind));
        // A large project reports less often, so that most of the time goes on listening.
        sliceMs = std::max<qint64>(500, 8 * judging.elapsed());
        QMetaObject::invokeMethod(this, [this, round = job.round, isDone, report = std::move(report)]() mutable {
            if (round != round_) return freeInBackground(std::move(report));
            if (isDone) shownRound_ = round;
            show(std::move(report));
        });
    }
}

void AudioMonitor::show(std::shared_ptr<const AudioReport> report) {
    report_.swap(report);
    listFindings();
    emit changed();
    freeInBackground(std::move(report));
}

void AudioMonitor::listFindings() {
    problems_.setAudioFindings(listsFindings_ && !report_->findings->empty() ? report_->findings : nullptr);
}

} // namespace cuestack
