#include "engine/media/loaders.h"

#include "engine/media/file_checks.h"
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
    if (preloads_.empty() &&
        std::ranges::none_of(tasks_, [](const Task& task) { return task.job.purpose == Purpose::Preload; }))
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

void Loaders::check(Media& media) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(media.awaitsCheck, true)) return;
    checks_.push_back({.media = media.shared_from_this(), .purpose = Purpose::Check});
    queues_.loaders.raise();
}

std::vector<std::shared_ptr<Media>> Loaders::someFailed() {
    constexpr std::size_t mostAtOnce = 32;
    std::vector<std::shared_ptr<Media>> some;
    const std::lock_guard lock(mutex_);
    for (; !failed_.empty() && some.size() < mostAtOnce; failed_.pop_front())
        if (std::shared_ptr<Media> media = failed_.front().lock(); media && !media->hasChanged)
            some.push_back(std::move(media));
    failed_.insert(failed_.end(), some.begin(), some.end());
    return some;
}

bool Loaders::isBusy() {
    const std::lock_guard lock(mutex_);
    takeAsks();
    return hasWork();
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

void Loaders::trim(const MediaSet& needed) {
    EvictionList::Evicted evicted;
    const std::lock_guard lock(mutex_);
    const auto isUnwanted = [&](const Job& job) { return job.media->isReleased && !needed.contains(job.media.get()); };
    if (std::erase_if(preloads_, isUnwanted) > 0) queues_.progress.raise();
    evictions_.trim(needed, evicted);
}

MediaSet Loaders::pending() {
    MediaSet sounds;
    const std::lock_guard lock(mutex_);
    takeAsks();
    for (const std::deque<Job>* queue : {&urgent_, &preloads_})
        for (const Job& job : *queue) sounds.insert(job.media.get());
    for (const Task& task : tasks_)
        if (task.job.purpose != Purpose::Check) sounds.insert(task.job.media.get());
    return sounds;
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
        urgent_.push_back({media.shared_from_this(), media.askedFrame, Purpose::Play});
        media.request.isMade = false;
        for (Task& task : tasks_)
            if (task.job.media.get() == &media) task.rank = Purpose::Play;
    });
}

/// A job whose sound is already under way waits for it, since that may be a preload that finds no room.
Loaders::Tasks::iterator Loaders::nextTask() {
    takeAsks();
    const auto inHand = std::ranges::count(tasks_, true, &Task::isInHand);
    for (const Purpose purpose : {Purpose::Play, Purpose::Check, Purpose::Preload}) {
        // A step may block on a slow disk, so one worker is kept for plays.
        if (inHand >= limits_.workers - (purpose == Purpose::Play ? 0 : 1)) break;
        const auto begun =
            std::ranges::find_if(tasks_, [&](const Task& task) { return !task.isInHand && task.rank == purpose; });
        if (begun != tasks_.end()) return begun;

        std::deque<Job>& queue = purpose == Purpose::Play ? urgent_ : purpose == Purpose::Check ? checks_ : preloads_;
        const auto next = std::ranges::find_if(queue, [](const Job& job) { return !job.media->isBeingLoaded; });
        if (next == queue.end()) continue;
        Task& task = tasks_.emplace_back();
        task.job = std::move(*next);
        queue.erase(next);
        task.rank = purpose;
        if (purpose == Purpose::Check) task.job.media->awaitsCheck = false;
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
    const Purpose purpose = task->job.purpose;
    if (purpose == Purpose::Check) checkFiles(media);
    const bool isOver = purpose == Purpose::Check || media.state() != Media::State::Absent || advanceOrFail(*task);
    if (isOver && purpose != Purpose::Check) {
        task->load.reset();
        if (media.state() == Media::State::Ready) keepHead(media, task->job.startFrame, /*isForPlay=*/false);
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
    if (hasWork()) queues_.loaders.raise();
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
    failed_.push_back(task.job.media);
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
    const bool isUrgent = job.purpose == Purpose::Play;
    SoundForm form = load.wantedForm();
    EvictionList::Evicted evicted;
    const std::lock_guard lock(mutex_);
    const std::uint64_t use = isUrgent ? anyUse : batchUse_;
    // A play is never refused for want of memory. As a stream it sounds the same.
    if (isUrgent && !evictions_.canMake({load.bytesAs(form), 0}, use)) form = SoundForm::Stream;
    const EvictionList::Room room{load.bytesAs(form), 1};
    if (!isUrgent && !evictions_.canMake(room, use)) {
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
