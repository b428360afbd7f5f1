#pragma once

#include "engine/media/media_cache.h"
#include "engine/playback/shared/cue_spec.h"

#include <deque>
#include <functional>

namespace cuestack::playback {

/// Gets cues' sounds into the cache before they are played. It holds what the cache's queue has no room for yet.
class Preloader {
public:
    /// `compile` is called for a cue whose turn has come, and must `add` it if it still exists.
    Preloader(MediaCache& media, std::function<void(CueId)> compile) : media_(media), compile_(std::move(compile)) {}

    /// For a cue that is about to play. What finds the queue full loads when it is needed.
    void nudge(const CueSpec& spec);
    void add(const CueSpec& spec);
    /// A bank may hold thousands, so they are not even compiled until the queue has room.
    void addLater(CueId cue);
    /// Passes on what it holds, or gives it up once the cache is full.
    void feed();
    bool isEmpty() const { return sounds_.empty() && cues_.empty(); }

private:
    struct Sound {
        std::shared_ptr<Media> media;
        Frames startFrame = 0;
    };

    void beginBatch();
    bool passSounds();

    MediaCache& media_;
    std::function<void(CueId)> compile_;
    std::deque<Sound> sounds_;
    std::deque<CueId> cues_;
    std::optional<std::uint64_t> skippedBeforeBatch_; ///< Set until all of a batch is in the queue.
};

} // namespace cuestack::playback
