#include "engine/playback/rules/play_pool.h"

namespace cuestack::playback {

PlayPool::PlayPool(int logical) : slots_(logical) {
    for (auto slot = slots_.rbegin(); slot != slots_.rend(); ++slot) free_.push_back(&*slot);
    matching_.reserve(logical);
}

PlayState* PlayPool::find(std::uint64_t number) const noexcept {
    const auto found = all_.find({0, number});
    return found == all_.end() ? nullptr : found->second;
}

/// With no sibling to come `before`, it goes last.
void PlayPool::link(PlayState& play, PlayState* parent, PlayState* before) noexcept {
    play.parent = parent;
    if (!parent) return;
    play.nextSibling = before;
    play.previousSibling = std::exchange(before ? before->previousSibling : parent->lastChild, &play);
    (play.previousSibling ? play.previousSibling->nextSibling : parent->firstChild) = &play;
}

void PlayPool::unlink(PlayState& play) noexcept {
    if (!play.parent) return;
    (play.previousSibling ? play.previousSibling->nextSibling : play.parent->firstChild) = play.nextSibling;
    (play.nextSibling ? play.nextSibling->previousSibling : play.parent->lastChild) = play.previousSibling;
    play.parent = play.previousSibling = play.nextSibling = nullptr;
}

PlayState& PlayPool::enrol(PlayInstance&& instance, PlayState* parent) noexcept {
    PlayState& play = *free_.back();
    free_.pop_back();
    play.instance = std::move(instance);
    play.course = {.phase = Phase::AwaitsParent, .arrival = ++arrivals_};
    play.lead = {};
    link(play, parent, nullptr);
    const Marks& marks = play.marks();
    play.amongAll.join(all_, {0, marks.number});
    if (marks.root != marks.number)
        play.ofRoot.join(byRoot_, {static_cast<std::int64_t>(marks.root), play.course.arrival});
    if (marks.emitter != 0) play.ofEmitter.join(byEmitter_, {marks.emitter, play.course.arrival});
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
         {&play.amongAll, &play.ofRoot, &play.ofOwner, &play.ofEmitter, &play.ofCue, &play.inStack, &play.inLine,
          &play.onClock, &play.amongNewcomers, &play.amongFollowers, &play.amongReloading})
        node->leave();
    play.course.phase = Phase::Closed;
    play.voice = nullptr;
}

void PlayPool::free(PlayState& play) noexcept {
    while (PlayState* child = play.firstChild) {
        unlink(*child);
        link(*child, play.parent, &play);
        child->course.holdsParent = play.course.holdsParent;
    }
    unlink(play);
    play.playhead.releaseMedia();
    play.nextMedia.release();
    play.instance = {};
    free_.push_back(&play);
}

const std::vector<PlayState*>& PlayPool::matching(const Filter& filter) noexcept {
    matching_.clear();
    const auto take = [&](PlayState& play) {
        if (filter.holds(play.marks())) matching_.push_back(&play);
    };
    const auto scan = [&](const PlayQueue& queue, std::int64_t rank) {
        for (auto next = queue.lower_bound({rank, 0}); next != queue.end() && next->first.first == rank; ++next)
            take(*next->second);
    };
    if (filter.play) {
        PlayState* asked = find(*filter.play);
        if (asked && asked->marks().root == *filter.play) take(*asked);
        scan(byRoot_, static_cast<std::int64_t>(asked ? asked->marks().root : *filter.play));
    } else if (filter.emitter) {
        scan(byEmitter_, *filter.emitter);
    } else if (filter.owner.value_or(0) != 0) {
        scan(byOwner_, *filter.owner);
    } else {
        scan(all_, 0);
    }
    return matching_;
}

} // namespace cuestack::playback
