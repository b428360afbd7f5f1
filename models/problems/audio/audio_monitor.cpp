#include "models/problems/audio/audio_monitor.h"

#include "models/problems/audio/audio_checker.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

namespace cuestack {

AudioMonitor::AudioMonitor(const Document& document, ProblemMonitor& problems)
    : document_(document), problems_(problems), report_(std::make_shared<AudioReport>()),
      checker_(std::make_unique<AudioChecker>(&isClosing_)) {
    constexpr int settleMs = 200;
    settle_.setSingleShot(true);
    settle_.setInterval(settleMs);
    connect(&settle_, &QTimer::timeout, this, &AudioMonitor::start);
    constexpr int pollMs = 400;
    poll_.setSingleShot(true);
    poll_.start(pollMs);
    connect(&poll_, &QTimer::timeout, this, &AudioMonitor::pollFolders);
    connect(&document, &Document::changed, this, &AudioMonitor::recheck);
    connect(&document, &Document::saved, this, &AudioMonitor::rescan);
    connect(&document, &Document::reset, this, [this] {
        favoured_.clear();
        shown_.clear();
        jobs_.add([this](const Job&) { checker_->forgetCatalog(); });
        rescan();
        show(std::make_shared<AudioReport>());
    });
}

AudioMonitor::~AudioMonitor() {
    jobs_.cancelLatest();
    isClosing_ = true;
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

void AudioMonitor::favourShown(CueId cue) {
    constexpr std::size_t mostShown = 256;
    if (std::ranges::count(shown_, cue) > 0) return;
    if (shown_.size() == mostShown) shown_.erase(shown_.begin());
    shown_.push_back(cue);
    if (!isCurrent()) recheck();
}

void AudioMonitor::rescan() {
    jobs_.add([this](const Job&) { checker_->rescan(); });
    recheck();
}

/// The disk watcher knows only the files that the project names.
void AudioMonitor::pollFolders() {
    jobs_.add([this](const Job& job) {
        job.deliver([this, hasChanged = checker_->pollFolders()] {
            poll_.start();
            if (hasChanged) rescan();
        });
    });
}

void AudioMonitor::recheck() {
    if (!document_.isOpen()) return;
    jobs_.cancelLatest();
    isCurrent_ = false;
    settle_.start();
}

void AudioMonitor::start() {
    std::vector<CueId> favoured = favoured_;
    favoured.insert(favoured.end(), shown_.begin(), shown_.end());
    jobs_.replace([this, catalog = document_.catalog(), file = document_.file(), favoured](const Job& job) {
        run(catalog, file, favoured, job);
    });
}

void AudioMonitor::run(const Catalog& catalog, const std::filesystem::path& file, const std::vector<CueId>& favoured,
                       const Job& job) {
    if (!checker_->plan(catalog, file, favoured, job)) return;

    // Nobody reads more, and a fault in each of 100,000 cues would cost hundreds of megabytes.
    constexpr std::size_t mostOfAKind = 2000;
    qint64 sliceMs = 150;
    for (bool isDone = false; !isDone;) {
        const QDeadlineTimer slice(sliceMs);
        isDone = checker_->measure(job.until([&] { return slice.hasExpired(); }));
        if (job.isCancelled()) return;
        QElapsedTimer judging;
        judging.start();
        const auto report = freedInBackground(checker_->report(job, mostOfAKind));
        // A large project reports less often, so that most of the time goes on listening.
        sliceMs = std::max<qint64>(500, 8 * judging.elapsed());
        job.deliver([this, isDone, report] {
            isCurrent_ = isDone;
            show(report);
        });
    }
}

void AudioMonitor::show(std::shared_ptr<const AudioReport> report) {
    report_.swap(report);
    listFindings();
    emit changed();
}

void AudioMonitor::listFindings() {
    problems_.setAudioFindings(listsFindings_ && !report_->findings->empty() ? report_->findings : nullptr);
}

} // namespace cuestack
