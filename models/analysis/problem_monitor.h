#pragma once

#include "models/analysis/memory_cost.h"
#include "models/analysis/sound_memory.h"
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
    const Problems& problems() const { return *findings_->problems; }
    /// The same list, to keep. The pointer changes only when the list does.
    std::shared_ptr<const Problems> sharedProblems() const { return findings_->problems; }
    bool hasMissingFiles() const { return findings_->hasMissingFiles; }
    /// A cue's most serious problem, or null.
    const Problem* worstOf(CueId cue) const;
    /// Of its longest clip between the cuts, once the files' headers have been read.
    std::optional<double> lengthSeconds(CueId cue) const;
    /// These are as of the last check.
    MemoryCost costOf(CueId cue) const;
    MemoryCost costOf(BankId bank) const;
    /// Whether the last check has caught up with the document.
    bool isCurrent() const { return shownRound_ == round_; }

    /// For when something changed on disk.
    void recheck();

signals:
    void changed();

private:
    struct Findings {
        std::shared_ptr<const Problems> problems = std::make_shared<Problems>();
        bool hasMissingFiles = false;
        std::unordered_map<CueId, std::size_t> worst;
        SoundSizes sizes;
        std::map<BankId, MemoryCost> bankCosts;
        /// The cues as checked, and their lengths and costs by id: a sort cannot afford to look up every file.
        RecordTable<Cue> cues;
        std::vector<std::optional<double>> cueSeconds;
        std::vector<MemoryCost> cueCosts;

        std::optional<double> secondsOf(const Cue& cue) const;
    };
    struct Job {
        std::uint64_t round = 0;
        Catalog catalog;
        std::filesystem::path file;
        Problems readProblems;
        bool isNewProject = false;
        bool hasTrueLines = true;
        std::shared_ptr<const Problems> shown;
    };

    void start();
    void run(const Job& job);
    void check(const Job& job, const Problems& content, bool readsHeaders);
    void publish(const Job& job, Problems problems, std::shared_ptr<Findings> findings, bool isComplete);
    void show(std::shared_ptr<const Findings> findings);
    void freeOnWorker(std::shared_ptr<const Findings> findings);

    const Document& document_;
    std::shared_ptr<const Findings> findings_ = std::make_shared<Findings>();
    std::atomic<std::uint64_t> round_ = 0;
    std::uint64_t shownRound_ = 0;
    bool isNewProject_ = true;
    bool hasTrueLines_ = true; ///< Records know the lines they were read from, which a save moves.
    QTimer settle_;
    // Only the worker touches these three.
    NameIndex names_;
    SoundSurvey survey_;
    std::optional<SoundMemory> memory_;
    QThreadPool worker_;
};

} // namespace cuestack
