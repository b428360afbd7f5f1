#pragma once

#include "models/problems/problem_monitor.h"

#include <atomic>

namespace cuestack {

class AudioChecker;
struct AudioReport;

/// Keeps the document's audio findings and loudness up to date, on a worker thread of low priority.
class AudioMonitor : public QObject {
    Q_OBJECT

public:
    AudioMonitor(const Document& document, ProblemMonitor& problems);
    ~AudioMonitor() override;
    Q_DISABLE_COPY_MOVE(AudioMonitor)

    /// It may lag behind the document, and fills in as sounds are measured.
    const AudioReport& report() const { return *report_; }
    /// Whether the report is whole, and of the document as it is.
    bool isCurrent() const { return isCurrent_; }

    /// Whether the findings are among the problems. Loudness is measured either way.
    bool listsFindings() const { return listsFindings_; }
    void setListsFindings(bool lists);

    /// Has these cues measured before the rest.
    void favour(std::vector<CueId> cues);
    /// The same for one that is on screen, among the last few that were.
    void favourShown(CueId cue);
    /// For when files may have changed, come or gone.
    void rescan();

signals:
    void changed();

private:
    void pollFolders();
    void recheck();
    void start();
    void run(const Catalog& catalog, const std::filesystem::path& file, const std::vector<CueId>& favoured,
             const Job& job);
    void show(std::shared_ptr<const AudioReport> report);
    void listFindings();

    const Document& document_;
    ProblemMonitor& problems_;
    std::shared_ptr<const AudioReport> report_;
    std::atomic<bool> isClosing_ = false; ///< For the engine, which reads some files in one go.
    bool isCurrent_ = true;
    bool listsFindings_ = false;
    std::vector<CueId> favoured_;
    std::vector<CueId> shown_;
    QTimer settle_;
    QTimer poll_;
    std::unique_ptr<AudioChecker> checker_; ///< The worker's.
    JobQueue jobs_{JobQueue::Priority::Low};
};

} // namespace cuestack
