#include "engine/playback/rules/play_pool.h"

namespace cuestack::playback {

PlayPool::PlayPool(int logical) : slots_(logical) {
    for (auto slot = slots_.rbegin(); slot != slots_.rend(); ++slot) free_.push_back(&*slot);
    matching_.reserve(logical);
}

const PlayState* PlayPool::find(std::uint64_t number) const noexcept {
    const auto found = all_.find({0, number});
    return found == all_.end() ? nullptr : found->second;
}

bool PlayPool::holdsLayerOf(const PlayState& play) const noexcept {
    const auto next = all_.upper_bound({0, play.marks().number});
    return next != all_.end() && next->first.second <= play.request().lastDescendant();
}

PlayState& PlayPool::enrol(PlayInstance&& instance) noexcept {
    PlayState& play = *free_.back();
    free_.pop_back();
    play.instance = std::move(instance);
    play.course = {.phase = Phase::AwaitsParent, .arrival = ++arrivals_};
    play.amongAll.join(all_, {0, play.marks().number});
    if (play.marks().emitter != 0) play.ofEmitter.join(byEmitter_, {play.marks().emitter, play.course.arrival});
    refile(play);
    return play;
}

void PlayPool::refile(PlayState& play) noexcept {
    if (play.marks().owner == 0)
        play.ofOwner.leave();
    else
        play.ofOwner.join(byOwner_, {play.marks().owner, play.course.arrival});
}

void PlayPool::strike(PlayState& play) noexcept {
    for (QueueNode<PlayState>* node :
         {&play.amongAll, &play.ofOwner, &play.ofEmitter, &play.ofCue, &play.inStack, &play.inLine, &play.onClock,
          &play.amongNewcomers, &play.amongPitchFollowers, &play.amongReloading})
        node->leave();
    play.course.phase = Phase::Closed;
    play.voice = nullptr;
    play.playhead.releaseMedia();
    play.nextMedia.release();
    play.instance = {};
    free_.push_back(&play);
}

const std::vector<PlayState*>& PlayPool::matching(const Filter& filter) noexcept {
    matching_.clear();
    const auto scan = [&](const PlayQueue& queue, QueueKey first, const auto& goesOn) {
        for (auto next = queue.lower_bound(first); next != queue.end() && goesOn(next->first, *next->second); ++next)
            if (filter.holds(next->second->marks())) matching_.push_back(next->second);
    };
    const auto scanRank = [&](const PlayQueue& queue, std::int64_t rank) {
        scan(queue, {rank, 0}, [&](QueueKey key, const PlayState& /*play*/) { return key.first == rank; });
    };
    const auto asked = filter.play ? all_.find({0, *filter.play}) : all_.end();
    if (asked != all_.end() && asked->second->request().descendants == 0) {
        if (filter.holds(asked->second->marks())) matching_.push_back(asked->second);
    } else if (filter.play)
        scan(all_, {0, *filter.play}, [&](QueueKey key, const PlayState& play) {
            return key.second == filter.play || play.marks().root == filter.play;
        });
    else if (filter.emitter)
        scanRank(byEmitter_, *filter.emitter);
    else if (filter.owner)
        scanRank(byOwner_, *filter.owner);
    else
        scanRank(all_, 0);
    return matching_;
}

} // namespace cuestack::playback
