#pragma once

#include "models/base/job_queue.h"
#include "models/document/document.h"
#include "models/problems/cue_length.h"
#include "models/problems/memory_cost.h"
#include "models/problems/sound_memory.h"
#include "models/problems/sound_survey.h"

#include <QTimer>

namespace cuestack {

struct AudioFinding;
using AudioFindings = std::vector<AudioFinding>;

/// Keeps the document's problems up to date, on a worker thread, a moment after each edit.
class ProblemMonitor : public QObject {
    Q_OBJECT

public:
    explicit ProblemMonitor(const Document& document);

    /// Errors first. They may lag behind the document, so a subject may be gone.
    const Problems& problems() const { return *listing_->problems; }
    /// The same list, to keep. The pointer changes only when the list does.
    std::shared_ptr<const Problems> sharedProblems() const { return listing_->problems; }
    /// What stands behind the last of `problems`, in the same order. It may be null.
    std::shared_ptr<const AudioFindings> audioFindings() const { return listing_->heard; }
    /// The warnings that are left out of `problems`.
    const Problems& dismissed() const { return listing_->dismissed; }
    bool hasMissingFiles() const { return findings_->hasMissingFiles; }
    /// A cue's most serious problem, or null.
    const Problem* worstOf(CueId cue) const;
    /// Once the files' headers have been read. That of a cue with parts or in a folder is as of the last check.
    CueLength lengthOf(CueId cue) const;
    std::optional<double> lengthSeconds(CueId cue) const { return lengthOf(cue).seconds; }
    /// These are as of the last check.
    MemoryCost costOf(CueId cue) const;
    MemoryCost costOf(BankId bank) const;
    /// Whether the last check has caught up with the document.
    bool isCurrent() const { return isCurrent_; }

    /// For when something changed on disk.
    void recheck();
    /// Lists these after the other problems, in place of the last such. Null lists none.
    void setAudioFindings(std::shared_ptr<const AudioFindings> heard);

signals:
    void changed();

private:
    struct Listing {
        std::shared_ptr<const Problems> problems = std::make_shared<Problems>();
        std::shared_ptr<const AudioFindings> heard;
        Problems dismissed;
        std::unordered_map<CueId, std::size_t> worst;
    };
    struct Findings {
        bool isComplete = false;
        Problems problems;
        Dismissals dismissals;
        bool hasMissingFiles = false;
        bool hasTrueLines = true;
        SoundSizes sizes;
        std::map<BankId, MemoryCost> bankCosts;
        /// The cues as checked, and their lengths and costs by id: a sort cannot afford to look up every file.
        RecordTable<Cue> cues;
        std::vector<CueLength> cueLengths;
        std::vector<MemoryCost> cueCosts;
    };
    struct Request {
        Catalog catalog;
        std::filesystem::path file;
        Problems readProblems;
        bool isNewProject = false;
        bool hasTrueLines = true;
    };

    void forgetProject(const std::filesystem::path& nextFolder);
    void start();
    void run(const Request& request, const Job& job);
    void check(const Request& request, const Problems& content, bool readsHeaders, const Job& job);
    void publish();
    void show(std::shared_ptr<const Findings> findings, std::shared_ptr<const Listing> listing);

    const Document& document_;
    std::shared_ptr<const Findings> findings_ = std::make_shared<Findings>();
    std::shared_ptr<const Listing> listing_ = std::make_shared<Listing>();
    bool isCurrent_ = true;
    bool isNewProject_ = true;
    bool hasTrueLines_ = true; ///< Records know the lines they were read from, which a save moves.
    QTimer settle_;
    // Only the worker touches these seven.
    std::optional<Job> checkedBy_;
    std::shared_ptr<const Findings> checked_;
    std::shared_ptr<const AudioFindings> heard_;
    std::shared_ptr<const Problems> listed_;
    NameIndex names_;
    SoundSurvey survey_;
    std::optional<SoundMemory> memory_;
    JobQueue jobs_{JobQueue::Priority::Low};
};

} // namespace cuestack
