#pragma once

#include "models/analysis/sound_survey.h"
#include "models/document/document.h"

#include <QThreadPool>
#include <QTimer>

#include <atomic>

namespace cuestack {

/// Keeps the document's problems up to date, on a worker thread, a moment after each edit.
class ProblemMonitor : public QObject {
    Q_OBJECT

public:
    explicit ProblemMonitor(const Document& document);
    ~ProblemMonitor() override;
    Q_DISABLE_COPY_MOVE(ProblemMonitor)

    /// Errors first. They may lag behind the document, so a subject may be gone.
    const Problems& problems() const { return findings_->problems; }
    /// A cue's most serious problem, or null.
    const Problem* worstOf(CueId cue) const;
    /// Between its cuts, once its file's header has been read.
    std::optional<double> lengthSeconds(const Clip& clip) const;
    /// Whether the last check has caught up with the document.
    bool isCurrent() const { return shownRound_ == round_; }

    /// For when something changed on disk.
    void recheck();

signals:
    void changed();

private:
    struct FileLength {
        Frames frames = 0;
        int rateHz = 0;
    };
    struct Findings {
        Problems problems;
        std::unordered_map<CueId, std::size_t> worst;
        std::unordered_map<std::string, FileLength> lengths;
    };
    struct Job {
        std::uint64_t round = 0;
        Catalog catalog;
        std::filesystem::path file;
        Problems readProblems;
        bool isNewProject = false;
    };

    void start();
    void run(const Job& job);
    void publish(const Job& job, Problems problems, bool isComplete);

    const Document& document_;
    std::shared_ptr<const Findings> findings_ = std::make_shared<Findings>();
    std::atomic<std::uint64_t> round_ = 0;
    std::uint64_t shownRound_ = 0;
    bool isNewProject_ = true;
    QTimer settle_;
    // Only the worker touches these two.
    NameIndex names_;
    SoundSurvey survey_;
    QThreadPool worker_;
};

} // namespace cuestack
