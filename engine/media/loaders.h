#pragma once

#include "engine/media/eviction_list.h"
#include "engine/media/media_statistics.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace cuestack {

/// The threads that load sounds within the budget: first those that plays wait for, then preloads.
class Loaders {
public:
    explicit Loaders(LoadQueues& queues) : queues_(queues) { configure({}); }
    /// Abandons the loads under way, within one block.
    ~Loaders();
    Loaders(const Loaders&) = delete;
    Loaders& operator=(const Loaders&) = delete;

    void configure(const MediaLimits& limits);
    void beginBatch();
    /// As `MediaCache::preload`, for a sound that is absent.
    bool preload(Media& media, Frames startFrame);
    void awaitIdle();
    /// Evicts what is over the budget, and destroys those of `orphans` that nobody else holds or reads.
    void tend(std::vector<std::shared_ptr<Media>>& orphans);
    MediaStatistics statistics() const;

private:
    struct Job {
        std::shared_ptr<Media> media;
        Frames startFrame = 0;
        bool isUrgent = false;
    };

    enum class Form : std::uint8_t { None, Whole, Stream };

    void run();
    void takeAsks();
    std::optional<Job> nextJob();
    void loadOrFail(const Job& job, const MediaLimits& limits);
    void load(const Job& job, const MediaLimits& limits);
    /// Takes the room for a sound. A preload that finds none is skipped.
    Form admit(const Job& job, const AudioInfo& info, Form wanted);

    LoadQueues& queues_;
    std::atomic<bool> isClosing_ = false;
    std::vector<std::thread> threads_;

    mutable std::mutex mutex_; ///< Guards the rest, and is never held while a file is read.
    std::condition_variable finished_;
    MediaLimits limits_;
    EvictionList evictions_{queues_, limits_};
    std::deque<Job> urgent_;
    std::deque<Job> preloads_;
    int running_ = 0;
    int runningPreloads_ = 0;
    std::uint64_t batchUse_ = 0; ///< When the preloads under way began. They evict nothing used since.
    std::uint64_t loads_ = 0;
    std::uint64_t skippedPreloads_ = 0;
};

} // namespace cuestack
