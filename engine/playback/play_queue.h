#pragma once

#include "engine/catalog/ids.h"
#include "engine/mix/frames.h"

#include <map>
#include <optional>
#include <utility>

namespace cuestack::playback {

struct PlayState;

/// Plays by priority, then by a number that no two of them share.
using PlayQueue = std::map<std::pair<int, std::uint64_t>, PlayState*>;

/// A play's place in one queue at a time. It brings its own node, so joining and leaving never allocate.
class Seat {
public:
    explicit Seat(PlayState* play) {
        PlayQueue maker{{{}, play}};
        node_ = maker.extract(maker.begin());
    }

    void join(PlayQueue& queue, PlayQueue::key_type key) noexcept {
        leave();
        node_.key() = key;
        place_ = queue.insert(queue.end(), std::move(node_));
        queue_ = &queue;
    }

    void leave() noexcept {
        if (queue_) node_ = std::exchange(queue_, nullptr)->extract(place_);
    }

private:
    PlayQueue::node_type node_;
    PlayQueue* queue_ = nullptr;
    PlayQueue::iterator place_;
};

/// The controller makes one for each stack and keeps it while the engine lives. From then on it is the audio thread's.
struct StackState {
    StackId id{};
    std::optional<int> limit;
    int held = 0; ///< Waiting plus sounding.
    int sounding = 0;
    PlayQueue waiting;
    const PlayState* holder = nullptr; ///< The play that is not async and has had its turn.

    bool isStirred = false; ///< It may have a play to start on this frame.
    StackState* nextStirred = nullptr;
    Frames describedAt = -1;
};

} // namespace cuestack::playback
