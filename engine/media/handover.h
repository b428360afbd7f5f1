#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

/// How the audio thread gets samples from the workers. Nothing that it calls here allocates, locks or waits.
namespace cuestack {

/// Whether some samples are in memory, and how many readers pin them there. One word holds both, so that nothing is
/// evicted between a reader's pin and its look.
class Presence {
public:
    enum class State : std::uint8_t { Absent, Ready, Failed };

    State state() const noexcept { return stateIn(word_); }
    bool isPinned() const noexcept { return word_ >= onePin; }

    State pin() noexcept { return stateIn(word_.fetch_add(onePin)); }
    /// True for the last reader.
    bool unpin() noexcept { return word_.fetch_sub(onePin) < 2 * onePin; }
    /// Blocks while it is absent. It must be pinned and asked for.
    void await() const noexcept {
        for (std::uint32_t word = word_; stateIn(word) == State::Absent; word = word_) word_.wait(word);
    }

    // For the workers.
    void settle(State state) noexcept {
        word_ |= static_cast<std::uint32_t>(state);
        word_.notify_all();
    }
    /// Makes it absent, if it is ready and nobody pins it.
    bool tryToEvict() noexcept {
        auto unpinned = static_cast<std::uint32_t>(State::Ready);
        return word_.compare_exchange_strong(unpinned, 0);
    }

private:
    static constexpr std::uint32_t onePin = 4;
    static State stateIn(std::uint32_t word) noexcept { return static_cast<State>(word % onePin); }

    std::atomic<std::uint32_t> word_ = 0;
};

/// Wakes workers. Each notes the count before it looks for work, so no ring is missed.
class WakeSignal {
public:
    void raise() noexcept {
        ++raises_;
        raises_.notify_all();
    }
    std::uint32_t count() const noexcept { return raises_; }
    void awaitAfter(std::uint32_t count) const noexcept { raises_.wait(count); }

private:
    std::atomic<std::uint32_t> raises_ = 0;
};

/// An item's place in an `LoadRequestList`. It brings its own link, so the list is never full.
template <class Item>
struct LoadRequest {
    std::atomic<bool> isMade = false; ///< Whoever sets it adds the item, and whoever takes the item clears it.
    Item* next = nullptr;
};

/// Items with a member `request`. Any thread adds, and one at a time takes.
template <class Item>
class LoadRequestList {
public:
    void add(Item& item) noexcept {
        item.request.next = newest_;
        while (!newest_.compare_exchange_weak(item.request.next, &item)) {
        }
    }

    /// Calls `take(Item&)` on each, oldest first.
    template <class Take>
    void takeAll(const Take& take) {
        Item* oldest = nullptr;
        for (Item* item = newest_.exchange(nullptr); item;)
            item = std::exchange(item->request.next, std::exchange(oldest, item));
        while (oldest) take(*std::exchange(oldest, oldest->request.next));
    }

private:
    std::atomic<Item*> newest_ = nullptr;
};

} // namespace cuestack
