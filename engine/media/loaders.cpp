#include "engine/media/loaders.h"

#include "engine/media/media_lease.h"
#include "engine/media/media_plan.h"

#include <algorithm>

namespace cuestack {
namespace {

constexpr std::uint64_t anyUse = UINT64_MAX;

std::size_t pageCountOf(const AudioInfo& info) {
    return static_cast<std::size_t>((info.frames + pageFrames - 1) / pageFrames);
}

std::unique_ptr<Media::Loaded> openRecipe(const Media::Recipe& recipe, const SourceOptions& options) {
    auto loaded = std::make_unique<Media::Loaded>();
    if (recipe.chunks.empty()) {
        loaded->source = std::make_unique<SoundFileSource>(recipe.files.front(), options);
    } else {
        Join join = openJoin(recipe.files, recipe.chunks, options);
        loaded->source = std::move(join.source);
        loaded->chunks = std::move(join.chunks);
    }
    return loaded;
}

void readWhole(Media::Loaded& loaded, const std::atomic<bool>* abandon) {
    constexpr std::size_t framesPerRead = 4 * pageFrames;
    const auto frames = static_cast<std::size_t>(loaded.info.frames);
    const std::span<float> samples = loaded.whole.emplace(frames * loaded.info.channels()).samples();
    std::size_t done = 0;
    for (std::size_t read = 1; done < frames && read > 0; done += read) {
        stopIfAbandoned(abandon);
        const std::size_t count = std::min(framesPerRead, frames - done);
        read = loaded.source->read(static_cast<Frames>(done), samples.subspan(done, count),
                                   samples.last(frames).subspan(done, count));
    }
    if (done == 0) throw AudioFileError("it holds no audio");
    // Damage in the middle leaves a file shorter than its last frame says.
    loaded.info.frames = static_cast<Frames>(done);
    loaded.source.reset();
}

} // namespace

Loaders::~Loaders() {
    isClosing_ = true;
    queues_.loaders.raise();
    for (std::thread& thread : threads_) thread.join();
}

void Loaders::configure(const MediaLimits& limits) {
    const std::lock_guard lock(mutex_);
    limits_ = limits;
    limits_.workers = std::max(limits.workers, 2);
    while (std::ssize(threads_) < limits_.workers) threads_.emplace_back(&Loaders::run, this);
    queues_.loaders.raise();
}

void Loaders::beginBatch() {
    const std::lock_guard lock(mutex_);
    if (preloads_.empty() && runningPreloads_ == 0) batchUse_ = ++queues_.useCount;
}

bool Loaders::preload(Media& media, Frames startFrame) {
    const std::lock_guard lock(mutex_);
    if (std::ssize(preloads_) >= limits_.queuedLoads) return false;
    const auto isSame = [&](const Job& job) { return job.media.get() == &media && job.startFrame == startFrame; };
    if (std::ranges::none_of(preloads_, isSame)) preloads_.push_back({media.shared_from_this(), startFrame});
    queues_.loaders.raise();
    return true;
}

void Loaders::awaitIdle() {
    std::unique_lock lock(mutex_);
    takeAsks();
    finished_.wait(lock, [&] { return urgent_.empty() && preloads_.empty() && running_ == 0; });
}

void Loaders::tend(std::vector<std::shared_ptr<Media>>& orphans) {
    EvictionList::Evicted evicted;
    const std::lock_guard lock(mutex_);
    // Such as the joins that a drag leaves behind, which only the cache and the job still hold.
    std::erase_if(preloads_, [](const Job& job) { return job.media.use_count() <= 2; });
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
    });
}

/// A job whose sound is in another worker's hands waits for it, since that may be a preload that finds no room.
std::optional<Loaders::Job> Loaders::nextJob() {
    takeAsks();
    for (std::deque<Job>* queue : {&urgent_, &preloads_}) {
        const bool hasWorker = running_ < limits_.workers && (queue == &urgent_ || running_ < limits_.workers - 1);
        const auto next = std::ranges::find_if(*queue, [](const Job& job) { return !job.media->isBeingLoaded; });
        if (!hasWorker || next == queue->end()) continue;
        Job job = std::move(*next);
        queue->erase(next);
        return job;
    }
    return std::nullopt;
}

void Loaders::run() {
    for (std::uint32_t rings = queues_.loaders.count(); !isClosing_; rings = queues_.loaders.count()) {
        std::unique_lock lock(mutex_);
        std::optional<Job> job = nextJob();
        if (!job) {
            lock.unlock();
            queues_.loaders.awaitAfter(rings);
            continue;
        }
        Media& media = *job->media;
        const bool isAbsent = media.presence.pin() == Media::State::Absent;
        const MediaLimits limits = limits_;
        media.isBeingLoaded = true;
        ++running_;
        runningPreloads_ += job->isUrgent ? 0 : 1;
        lock.unlock();

        if (isAbsent) loadOrFail(*job, limits);
        if (media.state() == Media::State::Ready) keepHead(media, job->startFrame);
        ++queues_.useCount;
        media.touch();

        lock.lock();
        media.presence.unpin();
        media.isBeingLoaded = false;
        --running_;
        runningPreloads_ -= job->isUrgent ? 0 : 1;
        job.reset();
        finished_.notify_all();
        if (!urgent_.empty() || !preloads_.empty()) queues_.loaders.raise();
    }
}

void Loaders::loadOrFail(const Job& job, const MediaLimits& limits) {
    Media& media = *job.media;
    media.stamps.clear();
    for (const std::filesystem::path& file : media.recipe.files) media.stamps.push_back(queues_.files->stampOf(file));
    try {
        return load(job, limits);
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
}

void Loaders::load(const Job& job, const MediaLimits& limits) {
    Media& media = *job.media;
    std::unique_ptr<Media::Loaded> loaded =
        openRecipe(media.recipe, {limits.refuseDamaged, &isClosing_, queues_.files});
    SampleSource& source = *loaded->source;
    const AudioInfo& info = source.info();
    source.measure();
    loaded->info = info;
    const bool isLong = streams(info.frames, info.rateHz, info.channels(), media.recipe.stream, limits);
    const Form form = admit(job, info, isLong ? Form::Stream : Form::Whole);
    if (form == Form::None) return;
    if (form == Form::Stream) {
        source.close();
        loaded->pages = std::vector<Page>(pageCountOf(info));
        for (Page& page : loaded->pages) page.media = &media;
        media.account(static_cast<std::ptrdiff_t>(loaded->pages.size() * sizeof(Page) - media.bytes));
    } else {
        readWhole(*loaded, &isClosing_);
    }
    media.knownRateHz = loaded->info.rateHz;
    media.knownFrames = loaded->info.frames;
    media.loaded = std::move(loaded);
    media.presence.settle(Media::State::Ready);
}

Loaders::Form Loaders::admit(const Job& job, const AudioInfo& info, Form wanted) {
    const std::size_t wholeBytes = residentBytes(info.frames, info.channels());
    const std::size_t headBytes =
        pageCountOf(info) * sizeof(Page) + residentBytes(std::min(info.frames, 2 * pageFrames), info.channels());
    EvictionList::Evicted evicted;
    const std::lock_guard lock(mutex_);
    const std::uint64_t use = job.isUrgent ? anyUse : batchUse_;
    // A play is never refused for want of memory. As a stream it sounds the same.
    if (job.isUrgent && !evictions_.canMake({wholeBytes, 0}, use)) wanted = Form::Stream;
    const EvictionList::Room room{wanted == Form::Whole ? wholeBytes : headBytes, 1};
    if (!job.isUrgent && !evictions_.canMake(room, use)) {
        ++skippedPreloads_;
        return Form::None;
    }
    evictions_.make(room, use, evicted);
    evictions_.add(*job.media);
    job.media->account(static_cast<std::ptrdiff_t>(room.bytes));
    ++loads_;
    return wanted;
}

} // namespace cuestack
