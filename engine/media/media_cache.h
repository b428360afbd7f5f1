#pragma once

#include "engine/base/thread.h"
#include "engine/catalog/records.h"
#include "engine/media/media.h"
#include "engine/media/media_statistics.h"

namespace cuestack {

/// Holds sounds within a budget, whole or as streams. It loads them in short steps, which its own threads or the host
/// run. For one thread at a time, and not the audio thread, which asks for samples by taking a `MediaLease`.
class MediaCache {
public:
    /// `files` must outlive it.
    explicit MediaCache(const Files& files = diskFiles(), Threading threading = usualThreading);
    /// Abandons the loads under way, within one block.
    ~MediaCache();
    MediaCache(const MediaCache&) = delete;
    MediaCache& operator=(const MediaCache&) = delete;

    const Files& files() const;
    /// True when files are now read in another way, so that every one has been forgotten.
    bool configure(const MediaLimits& limits);

    /// Names a sound, and loads nothing. The same path gives the same `Media` until it is forgotten or `isStale`.
    std::shared_ptr<Media> request(const std::filesystem::path& path, Holding holding = Holding::ByLength);
    /// Each call gives another.
    std::shared_ptr<Media> requestJoin(Media::Recipe recipe);
    /// Ready at once, and never evicted.
    std::shared_ptr<Media> requestFeed(const Feed::Format& format);
    /// Whether it was forgotten or its stream has broken off, or `checkFiles` finds a change.
    static bool isStale(Media& media);
    /// Has a loader call `checkFiles`, if the sound depends on them.
    void checkLater(Media& media);
    /// The next few of the sounds that have failed, in turn, for checking.
    std::vector<std::shared_ptr<Media>> someFailed();
    /// Rises after a sound has been found to be stale.
    std::uint64_t staleCount() const;
    /// The next request reads the file again. Whoever holds the old samples keeps them.
    void forget(const std::filesystem::path& path);
    /// The same for every sound whose files may have changed since they were read.
    void forgetChanged();

    /// Has a sound loaded when a worker is spare, or for a stream its head. False when the queue is full.
    /// `isForPlay` has a compressed sound's head decoded too, and kept for a moment.
    bool preload(Media& media, Frames startFrame = 0, bool isForPlay = false);
    /// The sounds that are queued or being loaded.
    MediaSet pending();
    /// Whether a sound that has loaded is still to have the head read that a preload asked for.
    static bool awaitsHead(Media& media, Frames startFrame);
    /// The preloads that follow evict only what has not been used since this call. While others are still under way,
    /// they join those instead.
    void beginPreloads();
    /// Loads it ahead of any preload, and blocks until it has loaded or failed.
    static void wait(Media& media);

    // These four are for any thread, at any time.
    /// With `Threading::Pumped`, does the most pressing step: reads a page, or opens a sound. False if it did none.
    bool step();
    /// Whether anything is loading or queued.
    bool isBusy();
    /// Blocks until it is not. False once `endWaits` has been called.
    bool waitForAll();
    /// For a cache that is about to be destroyed.
    void endWaits();

    /// Frees what is over the budget, and what was forgotten and is no longer held. Call it regularly.
    void tend();
    /// Frees the sounds that are released, and the heads that compressed ones had decoded for earlier plays. It spares
    /// those that are needed or being read. Call it a few times a second.
    void trim(const MediaSet& needed);
    MediaStatistics statistics() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cuestack
