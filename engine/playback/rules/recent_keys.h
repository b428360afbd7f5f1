#pragma once

#include "engine/playback/shared/messages.h"

namespace cuestack::playback {

/// When each of the last 8,192 keys was seen.
class RecentKeys {
public:
    RecentKeys() : entries_(capacity) {}

    bool wasSeenWithin(QueueKey key, Frames window, Frames now) const noexcept {
        const auto found = byKey_.find(key);
        return found != byKey_.end() && now - found->second->seenAt < window;
    }

    void note(QueueKey key, Frames now, Tag scope = 0) noexcept {
        if (const auto found = byKey_.find(key); found != byKey_.end()) found->second->node.leave();
        Entry& entry = entries_[notes_++ % capacity];
        entry.seenAt = now;
        entry.scope = scope;
        entry.node.join(byKey_, key);
    }

    void forget(Tag scope) noexcept {
        for (Entry& entry : entries_)
            if (entry.scope == scope) entry.node.leave();
    }

private:
    static constexpr std::size_t capacity = 8192;

    struct Entry {
        Frames seenAt = 0;
        Tag scope = 0;
        QueueNode<Entry> node{this};
    };

    std::vector<Entry> entries_;
    Queue<Entry> byKey_;
    std::size_t notes_ = 0;
};

} // namespace cuestack::playback
