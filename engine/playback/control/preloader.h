#pragma once

#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "engine/playback/shared/cue_spec.h"

#include <deque>
#include <functional>

namespace cuestack::playback {

/// Calls `visit(const std::shared_ptr<Media>&, Frames startFrame)` for each sound that this one spec plays.
template <class Visit>
void forEachOwnSound(const CueSpec& spec, const Visit& visit) {
    if (spec.joined) return visit(spec.joined, 0);
    for (std::size_t clip = 0; clip < spec.media.size(); ++clip)
        visit(spec.media[clip], spec.cue.clips[clip].startFrame);
}

/// Gets cues' sounds into the cache before they are played. It holds what the cache's queue has no room for yet.
class Preloader {
public:
    /// Whether a play of the whole can sound this spec below it, which one of a closed bank it cannot.
    using Reaches = std::function<bool(const CueSpec& whole, const CueSpec& below)>;

    /// `compile` is called for a cue whose turn has come, and must `add` it if it still exists.
    Preloader(MediaCache& media, std::function<void(CueId)> compile, Reaches reaches)
        : media_(media), compile_(std::move(compile)), reaches_(std::move(reaches)) {}

    /// For a cue that may play soon, or is about to. What finds the queue full loads when it is needed.
    void nudge(const CueSpec& spec, bool isForPlay);
    void add(const CueSpec& spec);
    /// A bank may hold thousands, so they are not even compiled until the queue has room.
    void addLater(CueId cue);
    /// Passes on what it holds, or gives it up once the cache is full.
    void feed();
    bool isEmpty() const { return sounds_.empty() && cues_.empty(); }
    /// Gives up these cues, and the sounds that have been released.
    void drop(const std::function<bool(CueId)>& isDropped);

    /// `specOf` gives null for a cue that has not been compiled.
    BankLoading loadingOf(std::span<const CueId> cues, const std::function<const CueSpec*(CueId)>& specOf) const;

private:
    struct Sound {
        std::shared_ptr<Media> media;
        Frames startFrame = 0;
    };

    template <class Visit>
    void forEachSound(const CueSpec& whole, const Visit& visit) const;
    void beginBatch();
    bool passSounds();

    MediaCache& media_;
    std::function<void(CueId)> compile_;
    Reaches reaches_;
    std::deque<Sound> sounds_;
    std::deque<CueId> cues_;
    std::optional<std::uint64_t> skippedBeforeBatch_; ///< Set until all of a batch is in the queue.
};

} // namespace cuestack::playback
