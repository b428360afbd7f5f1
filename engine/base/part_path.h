#pragma once

#include "engine/base/kinds.h"
#include "engine/base/limits.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>

namespace cuestack {

/// The way from a cue to one of its parts. It never allocates, so the audio thread can hold one.
class PartPath {
public:
    /// The step to the tail. Any other is an index among the parts.
    static constexpr std::size_t tail = UINT16_MAX;

    /// Reads what `text` gives.
    static std::optional<PartPath> parse(std::string_view text);

    bool empty() const noexcept { return size_ == 0; }
    bool isFull() const noexcept { return size_ == steps_.size(); }
    std::span<const std::uint16_t> steps() const noexcept { return std::span(steps_).first(size_); }
    bool startsWith(const PartPath& outer) const noexcept {
        return outer.size_ <= size_ && std::ranges::equal(outer.steps(), steps().first(outer.size_));
    }

    /// One step further. It must not be full.
    PartPath child(std::size_t step) const noexcept {
        PartPath path = *this;
        path.steps_[path.size_++] = static_cast<std::uint16_t>(step);
        return path;
    }
    /// One step back. It must not be empty.
    PartPath parent() const noexcept {
        PartPath path = *this;
        path.steps_[--path.size_] = 0;
        return path;
    }

    /// As the log has it, counted from 1: `2.1` or `3.tail`. Empty for the cue itself.
    std::string text() const;

    bool operator==(const PartPath&) const = default;
    bool operator<(const PartPath& other) const noexcept {
        return std::ranges::lexicographical_compare(steps(), other.steps());
    }

private:
    std::array<std::uint16_t, limits::partDepth> steps_{};
    std::uint16_t size_ = 0;
};

/// A cue, or with a path one of its parts.
struct CuePart {
    CueId cue{};
    PartPath path;

    bool operator==(const CuePart&) const = default;
};

} // namespace cuestack
