#include "engine/media/media_cache.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <unordered_map>

namespace cuestack {
namespace {

/// Several even on one core, so that a click does not wait behind an hour of music.
constexpr std::size_t maxLoaders = 4;

/// Enough to tell that a file has changed, appeared or become readable.
struct FileStamp {
    std::uintmax_t bytes = 0;
    std::filesystem::file_time_type written;
    std::filesystem::perms permissions{};

    bool operator==(const FileStamp&) const = default;
};

FileStamp stampOf(const std::filesystem::path& path) {
    std::error_code ignored;
    return {std::filesystem::file_size(path, ignored), std::filesystem::last_write_time(path, ignored),
            std::filesystem::status(path, ignored).permissions()};
}

} // namespace

struct MediaCache::State {
    struct Entry {
        std::filesystem::path path;
        std::vector<std::shared_ptr<const Media>> joinedFiles; ///< Instead of a path.
        std::vector<ChunkSettings> joinSettings;
        Media media;
        FileStamp stamp; ///< From just before the file was read; written before the media leaves `Loading`.
    };

    std::mutex mutex;
    std::condition_variable queued;
    std::condition_variable settled;
    std::unordered_map<std::filesystem::path::string_type, std::shared_ptr<Entry>> entries;
    std::deque<std::weak_ptr<Entry>> queue; ///< Weak, so that what is forgotten and unheld is never read.
    std::vector<std::thread> loaders;
    std::size_t idleLoaders = 0;
    std::atomic<bool> closing = false;

    void wait(const Media& media) {
        std::unique_lock lock(mutex);
        settled.wait(lock, [&] { return media.state() != Media::State::Loading; });
    }

    /// Its files were queued before it, so each is settled or in another loader's hands.
    void join(Entry& entry) {
        std::vector<const DecodedAudio*> files;
        for (const std::shared_ptr<const Media>& file : entry.joinedFiles) {
            wait(*file);
            if (file->state() == Media::State::Failed) throw AudioFileError(file->error());
            files.push_back(&file->audio());
        }
        Joined joined = joinChunks(files, entry.joinSettings, &closing);
        entry.media.audio_ = std::move(joined.audio);
        entry.media.chunks_ = std::move(joined.chunks);
    }

    /// With the mutex held.
    void enqueue(const std::shared_ptr<Entry>& entry) {
        queue.push_back(entry);
        if (queue.size() > idleLoaders && loaders.size() < maxLoaders) loaders.emplace_back(&State::runLoader, this);
        queued.notify_one();
    }

    Media::State load(Entry& entry) {
        entry.stamp = stampOf(entry.path);
        try {
            if (closing) throw AudioFileError("loading was abandoned");
            if (entry.joinedFiles.empty())
                entry.media.audio_ = decodeAudio(entry.path, &closing);
            else
                join(entry);
            return Media::State::Ready;
        } catch (const std::bad_alloc&) {
            entry.media.error_ = "there is not enough memory to load it";
        } catch (const std::exception& error) {
            entry.media.error_ = error.what();
        }
        return Media::State::Failed;
    }

    void runLoader() {
        std::unique_lock lock(mutex);
        while (true) {
            ++idleLoaders;
            queued.wait(lock, [&] { return closing || !queue.empty(); });
            --idleLoaders;
            if (queue.empty()) return;
            const std::shared_ptr<Entry> entry = queue.front().lock();
            queue.pop_front();
            if (!entry) continue;
            lock.unlock();
            const Media::State outcome = load(*entry);
            lock.lock();
            entry->media.state_.store(outcome, std::memory_order_release);
            settled.notify_all();
        }
    }
};

MediaCache::MediaCache() : state_(std::make_unique<State>()) {}

MediaCache::~MediaCache() {
    {
        const std::lock_guard lock(state_->mutex);
        state_->closing = true;
    }
    state_->queued.notify_all();
    for (std::thread& loader : state_->loaders) loader.join();
}

std::shared_ptr<const Media> MediaCache::request(const std::filesystem::path& path) {
    State& state = *state_;
    const std::lock_guard lock(state.mutex);
    std::shared_ptr<State::Entry>& entry = state.entries[path.lexically_normal().native()];
    if (!entry || (entry->media.state() == Media::State::Failed && entry->stamp != stampOf(path))) {
        entry = std::make_shared<State::Entry>();
        entry->path = path;
        state.enqueue(entry);
    }
    return {entry, &entry->media};
}

std::shared_ptr<const Media> MediaCache::requestJoin(std::vector<std::shared_ptr<const Media>> files,
                                                     std::vector<ChunkSettings> settings) {
    const auto entry = std::make_shared<State::Entry>();
    entry->joinedFiles = std::move(files);
    entry->joinSettings = std::move(settings);
    const std::lock_guard lock(state_->mutex);
    state_->enqueue(entry);
    return {entry, &entry->media};
}

void MediaCache::wait(const Media& media) {
    state_->wait(media);
}

void MediaCache::forget(const std::filesystem::path& path) {
    const std::lock_guard lock(state_->mutex);
    state_->entries.erase(path.lexically_normal().native());
}

} // namespace cuestack
