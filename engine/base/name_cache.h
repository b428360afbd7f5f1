#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Looking up the short names that a game sends hundreds of times a frame.
namespace cuestack {
namespace detail {

template <class Word>
std::uint64_t wordAt(const char* bytes) noexcept {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// All of a text of up to eight bytes, and the last eight of a longer one.
[[gnu::always_inline]] inline std::uint64_t lastWordOf(std::string_view text) noexcept {
    const char* first = text.data();
    const std::size_t size = text.size();
    if (size >= 8) return wordAt<std::uint64_t>(first + size - 8);
    if (size >= 4) return wordAt<std::uint32_t>(first) | wordAt<std::uint32_t>(first + size - 4) << 32;
    if (size == 0) return 0;
    return wordAt<std::uint8_t>(first) | wordAt<std::uint8_t>(first + size / 2) << 8 |
           wordAt<std::uint8_t>(first + size - 1) << 16;
}

[[gnu::always_inline]] inline std::uint64_t hashOf(std::string_view text, std::uint64_t lastWord) noexcept {
    const auto mixed = [](std::uint64_t bits) {
        bits *= 0x9e3779b97f4a7c15;
        return bits ^ bits >> 32;
    };
    std::uint64_t hash = mixed(text.size());
    for (std::size_t at = 0; at + 8 < text.size(); at += 8)
        hash = mixed(hash ^ wordAt<std::uint64_t>(text.data() + at));
    return mixed(mixed(hash ^ lastWord));
}

[[gnu::always_inline]] inline bool isSameBeforeLastWord(std::string_view a, std::string_view b) noexcept {
    if (a.size() != b.size()) return false;
    for (std::size_t at = 0; at + 8 < a.size(); at += 8)
        if (wordAt<std::uint64_t>(a.data() + at) != wordAt<std::uint64_t>(b.data() + at)) return false;
    return true;
}

} // namespace detail

/// Takes eight bytes at a time. It differs between machines, so nothing that is heard or logged may depend on it.
[[gnu::always_inline]] inline std::uint64_t quickHashOf(std::string_view text) noexcept {
    return detail::hashOf(text, detail::lastWordOf(text));
}

/// As `==`, without a call into the C library, which takes longer than a short name does.
[[gnu::always_inline]] inline bool isSameText(std::string_view a, std::string_view b) noexcept {
    return detail::isSameBeforeLastWord(a, b) && detail::lastWordOf(a) == detail::lastWordOf(b);
}

/// What names were found to mean, by their exact spelling. Finding one allocates nothing. It starts afresh when it is
/// full, since a game may make up names without end.
template <class Value, std::size_t mostNames = 16'384>
class NameCache {
public:
    struct Entry {
        std::string name;
        std::uint64_t lastWord;
        Value value;
    };

    /// Null when it is not here. Valid until the next change.
    const Value* find(std::string_view name) const {
        if (slots_.empty()) return nullptr;
        const std::uint64_t last = detail::lastWordOf(name);
        for (auto place = static_cast<std::size_t>(detail::hashOf(name, last));; ++place) {
            const std::uint32_t number = slots_[place & mask_];
            if (number == 0) return nullptr;
            const Entry& entry = entries_[number - 1];
            if (entry.lastWord == last && detail::isSameBeforeLastWord(entry.name, name)) return &entry.value;
        }
    }
    Value* find(std::string_view name) { return const_cast<Value*>(std::as_const(*this).find(name)); }

    /// For a name that is not here.
    Value& add(std::string_view name, Value value = {}) {
        if (isFull()) clear();
        if (4 * entries_.size() >= slots_.size()) index(std::max<std::size_t>(16, 2 * slots_.size()));
        entries_.push_back({std::string(name), detail::lastWordOf(name), std::move(value)});
        enter(entries_.size() - 1);
        return entries_.back().value;
    }

    /// Calls `make()` for a name that is not here.
    template <class Make>
    [[gnu::always_inline]] Value& findOrAdd(std::string_view name, const Make& make) {
        Value* found = find(name);
        return found ? *found : addMade(name, make);
    }

    template <class Test>
    void eraseIf(const Test& test) {
        if (std::erase_if(entries_, test) > 0) index(slots_.size());
    }
    void clear() {
        entries_.clear();
        slots_.clear();
    }

    bool isFull() const { return entries_.size() == mostNames; }
    /// In the order added. Only their values may be changed.
    std::span<Entry> entries() { return entries_; }
    std::span<const Entry> entries() const { return entries_; }

private:
    template <class Make>
    [[gnu::noinline]] Value& addMade(std::string_view name, const Make& make) {
        return add(name, make());
    }

    void enter(std::size_t entry) {
        auto place = static_cast<std::size_t>(quickHashOf(entries_[entry].name));
        while (slots_[place & mask_] != 0) ++place;
        slots_[place & mask_] = static_cast<std::uint32_t>(entry + 1);
    }

    void index(std::size_t count) {
        slots_.assign(count, 0);
        mask_ = count - 1;
        for (std::size_t entry = 0; entry < entries_.size(); ++entry) enter(entry);
    }

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> slots_; ///< A power of two of them. Each counts an entry from 1, or is free.
    std::size_t mask_ = 0;
};

} // namespace cuestack
