#pragma once

#include <cstdint>
#include <map>
#include <utility>

namespace cuestack::playback {

/// A rank, then a number that no two members of one queue share.
using QueueKey = std::pair<std::int64_t, std::uint64_t>;

template <class Member>
using Queue = std::map<QueueKey, Member*>;

struct PlayState;
using PlayQueue = Queue<PlayState>;

/// A member's place in one queue at a time. It brings its own node, so joining and leaving never allocate.
template <class Member>
class QueueNode {
public:
    explicit QueueNode(Member* member) {
        Queue<Member> maker{{{}, member}};
        node_ = maker.extract(maker.begin());
    }

    bool isTaken() const noexcept { return queue_ != nullptr; }

    void join(Queue<Member>& queue, QueueKey key) noexcept {
        if (queue_ == &queue && place_->first == key) return;
        leave();
        node_.key() = key;
        place_ = queue.insert(queue.end(), std::move(node_));
        queue_ = &queue;
    }

    void leave() noexcept {
        if (queue_) node_ = std::exchange(queue_, nullptr)->extract(place_);
    }

private:
    typename Queue<Member>::node_type node_;
    Queue<Member>* queue_ = nullptr;
    typename Queue<Member>::iterator place_;
};

/// Null when it is empty.
template <class Member>
Member* firstIn(const Queue<Member>& queue) noexcept {
    return queue.empty() ? nullptr : queue.begin()->second;
}

/// For a queue that is ranked by frame. The largest number when it is empty.
template <class Member>
std::int64_t firstFrameIn(const Queue<Member>& queue) noexcept {
    return queue.empty() ? INT64_MAX : queue.begin()->first.first;
}

/// Calls `visit(Member&)` for the keys from `first` to `last`. It may add and remove any members.
template <class Member, class Visit>
void forEachBetween(const Queue<Member>& queue, QueueKey first, QueueKey last, const Visit& visit) {
    for (auto next = queue.lower_bound(first); next != queue.end() && next->first <= last;
         next = queue.upper_bound(first)) {
        first = next->first;
        visit(*next->second);
    }
}

template <class Member, class Visit>
void forEachOfRank(const Queue<Member>& queue, std::int64_t rank, const Visit& visit) {
    forEachBetween(queue, {rank, 0}, {rank, UINT64_MAX}, visit);
}

} // namespace cuestack::playback
