#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

/// The logical voices, the tree that their plays form, and the ways to find them.
class PlayPool {
public:
    explicit PlayPool(int logical);

    bool isFull() const noexcept { return free_.empty(); }
    /// Room to look further ahead than the next part.
    bool isHalfFree() const noexcept { return 2 * free_.size() > slots_.size(); }
    const PlayQueue& all() const noexcept { return all_; }
    /// By owner, then oldest first.
    const PlayQueue& byOwner() const noexcept { return byOwner_; }
    const PlayQueue& byEmitter() const noexcept { return byEmitter_; }
    /// Null when it has closed.
    PlayState* find(std::uint64_t number) const noexcept;

    /// It must not be full. The play awaits its parent until it is given another phase.
    PlayState& enrol(PlayInstance&& instance, PlayState* parent) noexcept;
    /// After a play's owner has changed.
    void refile(PlayState& play) noexcept;
    /// Takes the play out of every queue. It keeps its place in the tree until it is freed.
    static void strike(PlayState& play) noexcept;
    void free(PlayState& play) noexcept;

    /// Calls `visit(PlayState&)` for a play that was asked for, if it is open, and for all that came of it.
    template <class Visit>
    void forEachOfRoot(std::uint64_t root, const Visit& visit) const {
        if (PlayState* play = find(root)) visit(*play);
        forEachOfRank(byRoot_, static_cast<std::int64_t>(root), visit);
    }
    /// The same for the plays that match, each before those below it. It may close plays, but not add any.
    template <class Visit>
    void forEach(const Filter& filter, const Visit& visit) {
        for (PlayState* play : matching(filter))
            if (!play->isIn(Phase::Closed)) visit(*play);
    }

private:
    /// Valid until the next call.
    const std::vector<PlayState*>& matching(const Filter& filter) noexcept;
    static void link(PlayState& play, PlayState* parent, PlayState* before) noexcept;
    static void unlink(PlayState& play) noexcept;

    std::vector<PlayState> slots_;
    std::vector<PlayState*> free_;
    std::vector<PlayState*> matching_;
    PlayQueue all_;    ///< By number.
    PlayQueue byRoot_; ///< Only those that were not asked for themselves. They may outlast the one that was.
    PlayQueue byOwner_;
    PlayQueue byEmitter_;
    std::uint64_t arrivals_ = 0;
};

} // namespace cuestack::playback
