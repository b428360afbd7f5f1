#pragma once

#include "engine/media/audio_file.h"
#include "engine/media/join.h"

#include <atomic>

namespace cuestack {

/// One file's samples, filled in by a worker. Any thread may ask for its state, the audio thread included.
class Media {
public:
    enum class State { Loading, Ready, Failed };

    State state() const noexcept { return state_.load(std::memory_order_acquire); }
    /// Once `Ready`. It holds at least one frame, and never changes again.
    const DecodedAudio& audio() const noexcept { return audio_; }
    /// Once `Failed`.
    const std::string& error() const noexcept { return error_; }
    /// For a join that is `Ready`: where each chunk lies in it.
    std::span<const JoinedChunk> chunks() const noexcept { return chunks_; }

private:
    friend class MediaCache;

    std::atomic<State> state_{State::Loading};
    DecodedAudio audio_;
    std::vector<JoinedChunk> chunks_;
    std::string error_;
};

/// Decodes files on worker threads and keeps the results. Not for the audio thread.
class MediaCache {
public:
    MediaCache();
    /// Abandons the loads under way, within one block.
    ~MediaCache();
    MediaCache(const MediaCache&) = delete;
    MediaCache& operator=(const MediaCache&) = delete;

    /// Returns at once. The same path gives the same `Media` until it is forgotten; one that failed is tried again
    /// when the file has changed or appeared since.
    std::shared_ptr<const Media> request(const std::filesystem::path& path);
    /// Returns at once. The files must have come from `request`. It fails if any of them does, and is not kept.
    std::shared_ptr<const Media> requestJoin(std::vector<std::shared_ptr<const Media>> files,
                                             std::vector<ChunkSettings> settings);
    /// Blocks until this media is no longer loading.
    void wait(const Media& media);
    /// The next request reads the file again. Whoever holds the old samples keeps them.
    void forget(const std::filesystem::path& path);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cuestack
