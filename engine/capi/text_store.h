#pragma once

#include "engine/base/name_cache.h"

#include <array>
#include <atomic>
#include <functional>

namespace cuestack::library {

/// Holds one copy of each text, in room that is fixed. It starts as all zeros and has no destructor, so a static one
/// takes memory only as it fills, and works while a game exits. Any thread may find a text while one thread adds.
template <std::size_t mostTexts>
class TextStore {
public:
    /// With a NUL after it. Null when it is not here.
    const char* find(std::string_view text, std::uint64_t hash) const noexcept {
        return findIf(
            hash, [&](const Slot& slot, std::string_view copy) { return slot.hash == hash && isSameText(copy, text); });
    }
    /// The same for a text that is known only by these.
    const char* find(std::size_t size, std::uint64_t hash) const noexcept {
        return findIf(
            hash, [&](const Slot& slot, std::string_view copy) { return slot.hash == hash && copy.size() == size; });
    }

    bool holds(const char* copy) const noexcept {
        return std::less_equal<>()(bytes_.data(), copy) && std::less<>()(copy, bytes_.data() + bytes_.size());
    }

    bool hasRoomFor(std::string_view text) const noexcept {
        return count_.load(std::memory_order_relaxed) < mostTexts &&
               used_.load(std::memory_order_relaxed) + text.size() < bytes_.size();
    }
    /// For a text that is not here, and that it has room for.
    const char* add(std::string_view text, std::uint64_t hash) noexcept {
        const std::size_t start = used_.fetch_add(text.size() + 1, std::memory_order_relaxed);
        count_.fetch_add(1, std::memory_order_relaxed);
        bytes_[start + text.copy(&bytes_[start], text.size())] = 0;
        auto place = static_cast<std::size_t>(hash);
        while (slots_[place %= slots_.size()].end != 0) ++place;
        Slot& slot = slots_[place];
        slot.hash = hash;
        slot.start = static_cast<std::uint32_t>(start);
        slot.end.store(static_cast<std::uint32_t>(start + text.size() + 1), std::memory_order_release);
        return &bytes_[start];
    }

    /// No other thread may be using it.
    void clear() noexcept {
        for (Slot& slot : slots_) slot.end.store(0, std::memory_order_relaxed);
        count_ = 0;
        used_ = 0;
    }

    static constexpr std::size_t mostBytes = 64 * mostTexts;

private:
    struct Slot {
        std::uint64_t hash = 0;
        std::uint32_t start = 0;
        std::atomic<std::uint32_t> end = 0; ///< Past the NUL. Setting it takes the slot.
    };

    template <class Test>
    const char* findIf(std::uint64_t hash, const Test& test) const noexcept {
        for (auto place = static_cast<std::size_t>(hash);; ++place) {
            const Slot& slot = slots_[place % slots_.size()];
            const std::uint32_t end = slot.end.load(std::memory_order_acquire);
            if (end == 0) return nullptr;
            if (test(slot, {&bytes_[slot.start], end - slot.start - 1})) return &bytes_[slot.start];
        }
    }

    std::array<Slot, 2 * mostTexts> slots_{};
    std::array<char, mostBytes> bytes_{};
    std::atomic<std::size_t> count_ = 0;
    std::atomic<std::size_t> used_ = 0;
};

} // namespace cuestack::library
