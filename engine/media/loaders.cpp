#include "engine/media/loaders.h"

#include "engine/media/media_lease.h"
#include "engine/media/media_plan.h"

#include <algorithm>

namespace cuestack {
namespace {

constexpr std::uint64_t anyUse = UINT64_MAX;

} // namespace

void Loaders::configure(const MediaLimits& limits) {
    const std::lock_guard lock(mutex_);
    limits_ = limits;
    limits_.workers = workersOf(limits);
    queues_.loaders.raise();
}

void Loaders::beginBatch() {
    const std::lock_guard lock(mutex_);
    if (preloads_.empty() && std::ranges::all_of(tasks_, [](const Task& task) { return task.job.isUrgent; }))
        batchUse_ = ++queues_.useCount;
}

bool Loaders::preload(Media& media, Frames startFrame) {
    const std::lock_guard lock(mutex_);
    if (std::ssize(preloads_) >= limits_.queuedLoads) return false;
    const auto isSame = [&](const Job& job) { return job.media.get() == &media && job.startFrame == startFrame; };
    if (std::ranges::none_of(preloads_, isSame)) preloads_.push_back({media.shared_from_this(), startFrame});
    queues_.loaders.raise();
    return true;
}

bool Loaders::isBusy() {
    const std::lock_guard lock(mutex_);
    takeAsks();
    return !urgent_.empty() || !preloads_.empty() || !tasks_.empty();
}

void Loaders::tend(std::vector<std::shared_ptr<Media>>& orphans) {
    EvictionList::Evicted evicted;
    const std::lock_guard lock(mutex_);
    // Such as the joins that a drag leaves behind, which only the cache and the job still hold.
    if (std::erase_if(preloads_, [](const Job& job) { return job.media.use_count() <= 2; }) > 0)
        queues_.progress.raise();
    std::erase_if(orphans, [&](const std::shared_ptr<Media>& media) {
        const bool isUnreachable = media.use_count() == 1 && !media->presence.isPinned() && !media->request.isMade;
        if (isUnreachable && media->loaded) evictions_.remove(*media, evicted);
        return isUnreachable;
    });
    evictions_.make({}, anyUse, evicted);
}

MediaStatistics Loaders::statistics() const {
    const std::lock_guard lock(mutex_);
    return {.bytes = queues_.bytes,
            .budgetBytes = budgetBytesOf(limits_),
            .sounds = evictions_.size(),
            .queuedLoads = urgent_.size() + preloads_.size(),
            .loads = loads_,
            .evictions = evictions_.evictions(),
            .skippedPreloads = skippedPreloads_};
}

void Loaders::takeAsks() {
    queues_.soundsAsked.takeAll([&](Media& media) {
        urgent_.push_back({media.shared_from_this(), media.askedFrame, true});
        media.request.isMade = false;
        for (Task& task : tasks_) task.isAwaited = task.isAwaited || task.job.media.get() == &media;
    });
}

/// A job whose sound is already under way waits for it, since that may be a preload that finds no room.
Loaders::Tasks::iterator Loaders::nextTask() {
    takeAsks();
    const auto inHand = std::ranges::count(tasks_, true, &Task::isInHand);
    for (const bool isUrgent : {true, false}) {
        // A step may block on a slow disk, so one worker is kept for plays.
        if (inHand >= limits_.workers - (isUrgent ? 0 : 1)) break;
        const auto begun = std::ranges::find_if(
            tasks_, [&](const Task& task) { return !task.isInHand && task.isAwaited == isUrgent; });
        if (begun != tasks_.end()) return begun;

        std::deque<Job>& queue = isUrgent ? urgent_ : preloads_;
        const auto next = std::ranges::find_if(queue, [](const Job& job) { return !job.media->isBeingLoaded; });
        if (next == queue.end()) continue;
        Task& task = tasks_.emplace_back();
        task.job = std::move(*next);
        queue.erase(next);
        task.isAwaited = isUrgent;
        task.job.media->isBeingLoaded = true;
        task.job.media->presence.pin();
        return std::prev(tasks_.end());
    }
    return tasks_.end();
}

bool Loaders::step() {
    std::unique_lock lock(mutex_);
    const auto task = nextTask();
    if (task == tasks_.end()) return false;
    task->isInHand = true;
    lock.unlock();

    Media& media = *task->job.media;
    const bool isOver = media.state() != Media::State::Absent || advanceOrFail(*task);
    if (isOver) {
        task->load.reset();
        if (media.state() == Media::State::Ready) keepHead(media, task->job.startFrame);
        ++queues_.useCount;
        media.touch();
    }

    lock.lock();
    task->isInHand = false;
    if (!isOver) return true;
    media.presence.unpin();
    media.isBeingLoaded = false;
    tasks_.erase(task);
    queues_.progress.raise();
    if (!urgent_.empty() || !preloads_.empty() || !tasks_.empty()) queues_.loaders.raise();
    return true;
}

bool Loaders::advanceOrFail(Task& task) {
    Media& media = *task.job.media;
    try {
        return advance(task);
    } catch (const ChunkError& error) {
        media.failedChunk = error.chunk;
        media.error = error.what();
    } catch (const std::bad_alloc&) {
        media.error = "there is not enough memory to load it";
    } catch (const std::exception& error) {
        media.error = error.what();
    }
    EvictionList::Evicted evicted;
    const std::lock_guard lock(mutex_);
    evictions_.remove(media, evicted);
    media.presence.settle(Media::State::Failed);
    return true;
}

bool Loaders::advance(Task& task) {
    if (task.load) {
        const bool isRead = task.load->step(task.form);
        if (isRead) task.load->finish();
        return isRead;
    }
    std::unique_lock lock(mutex_);
    const MediaLimits limits = limits_;
    lock.unlock();
    const std::optional<SoundForm> form = admit(task.job, task.load.emplace(*task.job.media, limits));
    if (form) task.form = *form;
    return !form;
}

std::optional<SoundForm> Loaders::admit(const Job& job, const SoundLoad& load) {
    SoundForm form = load.wantedForm();
    EvictionList::Evicted evicted;
    const std::lock_guard lock(mutex_);
    const std::uint64_t use = job.isUrgent ? anyUse : batchUse_;
    // A play is never refused for want of memory. As a stream it sounds the same.
    if (job.isUrgent && !evictions_.canMake({load.bytesAs(form), 0}, use)) form = SoundForm::Stream;
    const EvictionList::Room room{load.bytesAs(form), 1};
    if (!job.isUrgent && !evictions_.canMake(room, use)) {
        ++skippedPreloads_;
        return std::nullopt;
    }
    evictions_.make(room, use, evicted);
    evictions_.add(*job.media);
    job.media->account(static_cast<std::ptrdiff_t>(room.bytes));
    ++loads_;
    return form;
}

} // namespace cuestack
