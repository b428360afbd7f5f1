#include "engine/media/media_cache.h"

#include "engine/media/file_checks.h"
#include "engine/media/loaders.h"
#include "engine/media/media_lease.h"
#include "engine/media/streamer.h"
#include "engine/media/workers.h"

#include <algorithm>
#include <unordered_map>

namespace cuestack {

struct MediaCache::State {
    /// One file may be cached for each `Holding`.
    using Forms = std::array<std::shared_ptr<Media>, holdingCount>;

    State(const Files& files, Threading threading) : queues(std::make_shared<LoadQueues>(&files)) {
        if (threading == Threading::Pumped)
            queues->hostStep = [this] {
                const std::lock_guard lock(hostStepMutex);
                return streamer.step() || loaders.step();
            };
        startWorkers();
    }

    void startWorkers() {
        if (queues->hostStep) return;
        streamWorker.growTo(1);
        loadWorkers.growTo(workersOf(limits));
    }

    std::shared_ptr<Media> make(Media::Recipe recipe) const {
        auto media = std::make_shared<Media>();
        media->queues = queues;
        media->recipe = std::move(recipe);
        return media;
    }

    void orphan(std::shared_ptr<Media>& media) {
        if (media) orphans.push_back(std::move(media));
    }

    std::shared_ptr<LoadQueues> queues;
    MediaLimits limits;
    // Between them these own every sound, since leases and asks hold bare pointers.
    std::unordered_map<std::filesystem::path::string_type, Forms> byPath;
    std::vector<std::shared_ptr<Media>> orphans;
    Streamer streamer{*queues};
    Loaders loaders{*queues};
    std::atomic<bool> endsWaits = false;
    std::mutex hostStepMutex;
    Workers streamWorker{queues->streamer, [this] { return streamer.step(); }};
    Workers loadWorkers{queues->loaders, [this] { return loaders.step(); }};
};

MediaCache::MediaCache(const Files& files, Threading threading) : state_(std::make_unique<State>(files, threading)) {}

MediaCache::~MediaCache() {
    state_->queues->isClosing = true;
}

const Files& MediaCache::files() const {
    return *state_->queues->files;
}

bool MediaCache::configure(const MediaLimits& limits) {
    State& state = *state_;
    if (limits == state.limits) return false;
    const MediaLimits before = std::exchange(state.limits, limits);
    state.loaders.configure(limits);
    state.startWorkers();
    if (limits.streamFromMs == before.streamFromMs && limits.refuseDamaged == before.refuseDamaged) return false;
    for (auto& [path, forms] : state.byPath)
        for (std::shared_ptr<Media>& media : forms) state.orphan(media);
    return true;
}

std::shared_ptr<Media> MediaCache::request(const std::filesystem::path& path, Holding holding) {
    std::shared_ptr<Media>& media = state_->byPath[path.lexically_normal().native()][static_cast<std::size_t>(holding)];
    if (media && isStale(*media)) state_->orphan(media);
    if (!media) media = state_->make({.files = {path}, .holding = holding});
    return media;
}

std::shared_ptr<Media> MediaCache::requestJoin(Media::Recipe recipe) {
    return state_->orphans.emplace_back(state_->make(std::move(recipe)));
}

std::shared_ptr<Media> MediaCache::requestFeed(const Feed::Format& format) {
    std::shared_ptr<Media> media = state_->make({});
    media->loaded = std::make_unique<Media::Loaded>();
    media->loaded->info = {.rateHz = format.rateHz, .fileChannels = format.channels, .frames = Feed::endlessFrames};
    media->loaded->feed = std::make_unique<Feed>(format);
    media->knownRateHz = format.rateHz;
    media->knownFrames = Feed::endlessFrames;
    media->account(static_cast<std::ptrdiff_t>(media->loaded->feed->bytes()));
    media->presence.settle(Media::State::Ready);
    return state_->orphans.emplace_back(std::move(media));
}

bool MediaCache::isStale(Media& media) {
    return checkFiles(media) || media.isOutdated;
}

void MediaCache::checkLater(Media& media) {
    media.presence.pin();
    if (media.dependsOnFiles() && !media.hasChanged && files().hasStamps()) state_->loaders.check(media);
    media.presence.unpin();
}

std::vector<std::shared_ptr<Media>> MediaCache::someFailed() {
    return state_->loaders.someFailed();
}

std::uint64_t MediaCache::staleCount() const {
    return state_->queues->staleCount;
}

void MediaCache::forget(const std::filesystem::path& path) {
    const auto found = state_->byPath.find(path.lexically_normal().native());
    if (found == state_->byPath.end()) return;
    for (std::shared_ptr<Media>& media : found->second) {
        if (media) media->hasChanged = media->isOutdated = true;
        state_->orphan(media);
    }
    ++state_->queues->staleCount;
}

void MediaCache::forgetChanged() {
    for (const std::shared_ptr<Media>& media : state_->orphans)
        if (!media->isOutdated && !media->recipe.files.empty() && mayHaveChanged(*media))
            media->hasChanged = media->isOutdated = true;
    for (auto& [path, forms] : state_->byPath)
        if (std::ranges::any_of(forms, [](const auto& media) { return media && mayHaveChanged(*media); })) forget(path);
    ++state_->queues->staleCount;
}

bool MediaCache::preload(Media& media, Frames startFrame, bool isForPlay) {
    if (media.isReleased) media.isReleased = false;
    const Media::State state = media.presence.pin();
    if (state == Media::State::Ready) keepHead(media, startFrame, isForPlay);
    ++state_->queues->useCount;
    media.touch();
    media.presence.unpin();
    return state != Media::State::Absent || state_->loaders.preload(media, startFrame);
}

MediaSet MediaCache::pending() {
    return state_->loaders.pending();
}

bool MediaCache::awaitsHead(Media& media, Frames startFrame) {
    bool awaits = false;
    if (media.presence.pin() == Media::State::Ready && media.dependsOnFiles()) {
        const std::vector<Page>& pages = media.loaded->pages;
        for (const Frames frame : {startFrame, startFrame + streamHeadFrames - 1})
            if (const auto number = static_cast<std::size_t>(frame / pageFrames); number < pages.size())
                awaits = awaits || (pages[number].isKept && pages[number].presence.state() == Presence::State::Absent);
    }
    media.presence.unpin();
    return awaits;
}

void MediaCache::beginPreloads() {
    state_->loaders.beginBatch();
}

void MediaCache::wait(Media& media) {
    MediaLease(media, 0, /*waits=*/true).isSettled();
}

bool MediaCache::step() {
    return state_->queues->hostStep && state_->queues->hostStep();
}

bool MediaCache::isBusy() {
    // In this order, since a load asks for its stream's head before it ends.
    return state_->loaders.isBusy() || state_->queues->pagesOwed > 0;
}

bool MediaCache::waitForAll() {
    const LoadQueues& queues = *state_->queues;
    for (std::uint32_t raises = queues.progress.count(); !state_->endsWaits; raises = queues.progress.count()) {
        if (!isBusy()) return true;
        queues.hostStep ? void(step()) : queues.progress.awaitAfter(raises);
    }
    return false;
}

void MediaCache::endWaits() {
    state_->endsWaits = true;
    state_->queues->progress.raise();
}

void MediaCache::tend() {
    state_->loaders.tend(state_->orphans);
}

void MediaCache::trim(const MediaSet& needed) {
    state_->loaders.trim(needed);
}

MediaStatistics MediaCache::statistics() const {
    MediaStatistics statistics = state_->loaders.statistics();
    statistics.streams = state_->streamer.streamCount();
    return statistics;
}

} // namespace cuestack
