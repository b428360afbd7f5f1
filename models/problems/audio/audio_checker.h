#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/base/progress.h"
#include "models/problems/audio/audio_plan.h"
#include "models/problems/audio/sound_folder.h"

namespace cuestack {

/// Listens to a project, revision after revision, and decodes only what it has not heard. For one thread at a time.
class AudioChecker {
public:
    /// `abandon` breaks off the few reads that cannot be put aside. Once it is set the checker is of no more use.
    explicit AudioChecker(const std::atomic<bool>* abandon = nullptr) : abandon_(abandon) {}

    /// Finds what has to be measured. False if it was stopped, and then it must be called again before the rest.
    bool plan(const Catalog& catalog, const std::filesystem::path& projectFile, const std::vector<CueId>& favoured,
              const Progress& progress);
    /// Lets go of the revision. `plan` must be called before the rest, and finds what was measured still there.
    void forgetCatalog();
    /// Has the project's folder listed again.
    void rescan();
    /// Looks at some of the folders that were listed. True once a file has come or gone there, and that folder is at
    /// rest.
    bool pollFolders();
    /// Goes on until told to stop. True once all is done.
    bool measure(const Progress& progress);
    /// Judges what has been measured. If it is stopped, the report is incomplete.
    AudioReport report(const Progress& progress, std::size_t mostOfAKind = SIZE_MAX) const {
        return plan_.report(progress, mostOfAKind);
    }

private:
    void forgetPartsChangedIn(const Catalog& catalog);
    void planCue(PlannedCue& planned, bool isUrgent);
    void clearPlan();
    void planBranch(const Branch& branch, bool isUrgent);
    const MeasuredRegion& mixOf(const Branch& branch);
    PlannedClips planClips(const Cue& cue, bool isUrgent);
    void planFiles();

    const std::atomic<bool>* abandon_;
    AudioPlan plan_;
    NameIndex names_;
    std::unordered_map<CueId, std::unique_ptr<PlannedParts>> spareParts_; ///< Of earlier plans, and still true.
    std::map<const Branch*, MeasuredRegion> branchMixes_;
    std::optional<SoundFolderWalk> walk_;
    FilePoller folders_; ///< Those of the last walk that ended.
};

/// Every finding of a project, all at once.
AudioFindings checkAudio(const Catalog& catalog, const std::filesystem::path& projectFile);

} // namespace cuestack
