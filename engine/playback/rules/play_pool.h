#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

/// The logical voices, and the ways to find the plays that hold them.
class PlayPool {
public:
    explicit PlayPool(int logical);

    bool isFull() const noexcept { return free_.empty(); }
    const PlayQueue& all() const noexcept { return all_; }
    /// By owner, then oldest first.
    const PlayQueue& byOwner() const noexcept { return byOwner_; }
    const PlayQueue& byEmitter() const noexcept { return byEmitter_; }

    /// Null when it has closed.
    const PlayState* find(std::uint64_t number) const noexcept;
    bool holdsLayerOf(const PlayState& play) const noexcept;

    /// It must not be full. The play awaits its parent until it is given another phase.
    PlayState& enrol(PlayInstance&& instance) noexcept;
    /// After a play's owner has changed.
    void refile(PlayState& play) noexcept;
    /// Takes the play out of every queue.
    void strike(PlayState& play) noexcept;

    /// Calls `visit(PlayState&)` for the layers of a play and theirs. It may close any plays.
    template <class Visit>
    void forEachLayer(std::uint64_t number, std::uint64_t lastDescendant, const Visit& visit) const {
        if (lastDescendant > number) forEachBetween(all_, {0, number + 1}, {0, lastDescendant}, visit);
    }

    /// The same for the plays that match. It may close plays, but not add any.
    template <class Visit>
    void forEach(const Filter& filter, const Visit& visit) {
        for (PlayState* play : matching(filter))
            if (!play->isIn(Phase::Closed)) visit(*play);
    }

private:
    /// Valid until the next call.
    const std::vector<PlayState*>& matching(const Filter& filter) noexcept;

    std::vector<PlayState> slots_;
    std::vector<PlayState*> free_;
    std::vector<PlayState*> matching_;
    PlayQueue all_; ///< By number.
    PlayQueue byOwner_;
    PlayQueue byEmitter_;
    std::uint64_t arrivals_ = 0;
};

} // namespace cuestack::playback
