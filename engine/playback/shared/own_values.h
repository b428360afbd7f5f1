#pragma once

#include "engine/commands/commands.h"

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace cuestack::playback {

struct ParameterState;

/// One play's own values of parameters. Copies and searches cost only the values that it has.
class OwnValues {
public:
    struct Value {
        const ParameterState* parameter;
        double value;

        bool operator==(const Value&) const = default;
    };

    // NOLINTNEXTLINE(modernize-use-equals-default): that would fill the whole array with zeros.
    OwnValues() noexcept {}
    OwnValues(const OwnValues& other) noexcept { *this = other; }
    OwnValues& operator=(const OwnValues& other) noexcept {
        if (this != &other) std::copy_n(other.values_.begin(), count_ = other.count_, values_.begin());
        return *this;
    }

    std::span<const Value> all() const noexcept { return std::span(values_).first(count_); }

    std::optional<double> find(const ParameterState* parameter) const noexcept {
        const std::size_t place = placeOf(parameter);
        return place < count_ ? std::optional(values_[place].value) : std::nullopt;
    }

    // These are false, and change nothing, when there is no room.
    bool set(const ParameterState* parameter, double value) noexcept {
        const std::size_t place = placeOf(parameter);
        if (place == values_.size()) return false;
        values_[place] = {parameter, value};
        count_ = std::max(count_, place + 1);
        return true;
    }

    bool setAll(const OwnValues& others) noexcept {
        if (!hasRoomFor(others)) return false;
        for (const auto& [parameter, value] : others.all()) set(parameter, value);
        return true;
    }

    bool hasRoomFor(const OwnValues& others) const noexcept {
        const auto isNew = [&](const Value& other) { return !find(other.parameter); };
        return count_ + std::ranges::count_if(others.all(), isNew) <= values_.size();
    }

    bool operator==(const OwnValues& other) const noexcept { return std::ranges::equal(all(), other.all()); }

private:
    std::size_t placeOf(const ParameterState* parameter) const noexcept {
        return std::ranges::find(all(), parameter, &Value::parameter) - all().begin();
    }

    std::size_t count_ = 0;
    std::array<Value, maxPlayParameters> values_;
};

/// The values that a command gives. They are held apart from it, so that the many commands with none stay small.
struct GivenValues {
    std::shared_ptr<OwnValues> shared; ///< Null for none. Once it is sent, it is the audio thread's.

    const OwnValues& get() const noexcept { return shared ? *shared : none; }
    bool operator==(const GivenValues& other) const noexcept { return get() == other.get(); }

    static inline const OwnValues none;
};

} // namespace cuestack::playback
