#pragma once

#include "engine/media/feed.h"
#include "engine/media/handover.h"
#include "engine/media/held_files.h"
#include "engine/media/join_source.h"
#include "engine/media/media_plan.h"
#include "engine/media/sample_buffer.h"

#include <functional>
#include <unordered_set>

namespace cuestack {

struct Media;

/// A stretch of a stream.
struct Page {
    Presence presence;
    std::atomic<int> urgency = 0;     ///< How many pages its reader needs first.
    std::atomic<bool> isKept = false; ///< A play may start here, so it stays while no lease wants it.
    LoadRequest<Page> request;        ///< Pins its media while it is made.
    Media* media = nullptr;
    std::unique_ptr<SampleBuffer> buffer; ///< Written before it is ready, like `frames`.
    Frames frames = 0;                    ///< Too few where the file has failed.
};

/// What a cache, its workers and its readers share.
struct LoadQueues {
    explicit LoadQueues(const Files* source = &diskFiles()) : files(source) {}

    /// Blocks while something that is pinned and asked for is absent. With no workers, the caller does the work.
    void await(const Presence& presence) const noexcept {
        if (!hostStep) return presence.await();
        while (presence.state() == Presence::State::Absent) hostStep();
    }

    const Files* const files;
    std::function<bool()> hostStep; ///< `MediaCache::step`, if the cache has no workers.
    std::atomic<bool> isClosing = false;
    WakeSignal progress; ///< Raised as each load ends, and after each page.
    LoadRequestList<Media> soundsAsked;
    WakeSignal loaders;
    LoadRequestList<Page> pagesAsked;
    WakeSignal streamer;
    std::atomic<std::uint32_t> pagesOwed = 0;
    std::atomic<std::uint64_t> staleCount = 0; ///< Rises after a sound is marked as changed or outdated.
    std::atomic<std::uint64_t> useCount = 0;   ///< The clock that eviction goes by.
    std::atomic<std::size_t> bytes = 0;
};

/// A file or a join, which a `MediaCache` loads and evicts. Readers reach its samples through a `MediaLease`.
struct Media : std::enable_shared_from_this<Media> {
    using State = Presence::State;

    struct Recipe {
        std::vector<std::filesystem::path> files;
        std::vector<ChunkSettings> chunks; ///< One for each file of a join, and none otherwise.
        Holding holding = Holding::ByLength;
    };
    struct Loaded {
        AudioInfo info;                    ///< At least one frame long.
        std::optional<SampleBuffer> whole; ///< A stream has `pages` and a `source` instead.
        std::vector<JoinedChunk> chunks;
        std::vector<Page> pages;
        std::unique_ptr<HeldFiles> compressed; ///< What the source reads, if not the disk.
        std::unique_ptr<SampleSource> source;  ///< The streamer's.
        std::unique_ptr<Feed> feed;            ///< In place of all those, for sound that the game supplies.
    };

    State state() const noexcept { return presence.state(); }
    /// Whether it has failed or its length is known, which outlasts eviction.
    bool isKnown() const noexcept { return knownFrames > 0 || state() == State::Failed; }
    void touch() noexcept {
        lastUse.store(queues->useCount.load(std::memory_order_relaxed), std::memory_order_relaxed);
    }
    /// For a sound that is pinned. A failed one waits for its files, and a stream from the disk reads them.
    bool dependsOnFiles() const noexcept {
        const State now = state();
        return now == State::Failed || (now == State::Ready && loaded->source && !loaded->compressed);
    }
    /// Counts samples in or out, here and for the whole cache.
    void account(std::ptrdiff_t moreBytes) noexcept {
        bytes += static_cast<std::size_t>(moreBytes);
        queues->bytes += static_cast<std::size_t>(moreBytes);
    }

    std::shared_ptr<LoadQueues> queues = std::make_shared<LoadQueues>();
    Recipe recipe;

    // For any thread.
    Presence presence;
    LoadRequest<Media> request;
    std::atomic<Frames> askedFrame = 0; ///< Where the play that asked will start.
    std::atomic<int> knownRateHz = 0;   ///< Set before the length.
    std::atomic<Frames> knownFrames = 0;
    std::atomic<std::size_t> failedChunk = 0;
    std::atomic<bool> isOutdated = false; ///< It was forgotten or its stream broke off, so a new request starts afresh.
    std::atomic<bool> hasBrokenOff = false;
    std::atomic<bool> hasChanged = false; ///< A file has been seen to change, so its streams move to the new one.
    std::atomic<bool> isReleased = false; ///< Its bank was closed, so it is freed whenever nothing plays it.
    std::atomic<int> headTrimsLeft = 0;   ///< A compressed sound keeps its head only for this many more trims.
    std::atomic<std::uint64_t> lastUse = 0;
    std::atomic<std::size_t> bytes = 0;

    std::unique_ptr<Loaded> loaded; ///< While it is ready and pinned.
    std::string error;              ///< Once it has failed, which is for good.
    std::vector<FileStamp> stamps;  ///< In either case: of its files, just before they were read.

    // Under the loaders' lock.
    bool isBeingLoaded = false;
    bool awaitsCheck = false;
};

using MediaSet = std::unordered_set<const Media*>;

} // namespace cuestack
