#pragma once

#include "engine/media/eviction_list.h"
#include "engine/media/media_statistics.h"
#include "engine/media/sound_load.h"

#include <deque>
#include <list>
#include <mutex>

namespace cuestack {

/// Loads sounds within the budget, a step at a time: first those that plays wait for, then preloads. Between the
/// two it checks files. For any thread.
class Loaders {
public:
    explicit Loaders(LoadQueues& queues) : queues_(queues) {}

    void configure(const MediaLimits& limits);
    void beginBatch();
    /// As `MediaCache::preload`, for a sound that is absent.
    bool preload(Media& media, Frames startFrame);
    /// Has `checkFiles` called.
    void check(Media& media);
    /// The next few of the sounds that have failed, in turn.
    std::vector<std::shared_ptr<Media>> someFailed();

    /// Opens one sound, or reads a page's worth of one. False when there is nothing that this caller may do.
    bool step();
    /// Whether anything is loading or queued.
    bool isBusy();

    /// Evicts what is over the budget, and destroys those of `orphans` that nobody else holds or reads.
    void tend(std::vector<std::shared_ptr<Media>>& orphans);
    /// As those of `MediaCache`.
    void trim(const MediaSet& needed);
    MediaSet pending();
    MediaStatistics statistics() const;

private:
    enum class Purpose : std::uint8_t { Play, Check, Preload };
    struct Job {
        std::shared_ptr<Media> media;
        Frames startFrame = 0;
        Purpose purpose = Purpose::Preload;
    };
    /// A job under way, which pins its media. Any caller of `step` may take it further.
    struct Task {
        Job job;
        Purpose rank = Purpose::Preload; ///< Its job's, until a play waits for it.
        bool isInHand = false;
        // For the caller that has it in hand.
        std::optional<SoundLoad> load;
        SoundForm form = SoundForm::Whole;
    };
    using Tasks = std::list<Task>;

    bool hasWork() const { return !urgent_.empty() || !checks_.empty() || !preloads_.empty() || !tasks_.empty(); }
    void takeAsks();
    Tasks::iterator nextTask();
    /// These two are true once the task is over.
    bool advanceOrFail(Task& task);
    bool advance(Task& task);
    /// Takes the room for a sound. A preload that finds none is skipped.
    std::optional<SoundForm> admit(const Job& job, const SoundLoad& load);

    LoadQueues& queues_;

    mutable std::mutex mutex_; ///< Guards the rest, and is never held while a file is read.
    MediaLimits limits_;
    EvictionList evictions_{queues_, limits_};
    std::deque<Job> urgent_;
    std::deque<Job> checks_;
    std::deque<Job> preloads_;
    Tasks tasks_;
    std::deque<std::weak_ptr<Media>> failed_;
    std::uint64_t batchUse_ = 0; ///< When the preloads under way began. They evict nothing used since.
    std::uint64_t loads_ = 0;
    std::uint64_t skippedPreloads_ = 0;
};

} // namespace cuestack
