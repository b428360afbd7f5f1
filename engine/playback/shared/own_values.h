#pragma once

#include "engine/commands/commands.h"
#include "engine/playback/shared/parameter_state.h"

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace cuestack::playback {

/// One play's own values of parameters. Copies and searches cost only the values that it has.
class OwnValues {
public:
    struct Value {
        const ParameterState* parameter;
        double value; ///< Where it is heading.
        double from;
        Frames since; ///< When it left `from`.
        Frames fade;

        double at(Frames now) const noexcept {
            return parameter->rules.moved(from, parameter->meaningOf(value), std::max<Frames>(now - since, 0), fade);
        }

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

    const Value* find(const ParameterState* parameter) const noexcept {
        const std::size_t place = placeOf(parameter);
        return place < count_ ? &values_[place] : nullptr;
    }

    // These are false, and change nothing, when there is no room.
    bool set(const ParameterState* parameter, double value) noexcept {
        const std::size_t place = placeOf(parameter);
        if (place == values_.size()) return false;
        values_[place] = {parameter, value, value, 0, ParameterState::atOwnRates};
        count_ = std::max(count_, place + 1);
        return true;
    }

    bool setAll(const OwnValues& others) noexcept {
        if (!hasRoomFor(others)) return false;
        for (const Value& other : others.all()) set(other.parameter, other.value);
        return true;
    }
    /// The same, over the fade or at each parameter's rate. One that had no value here leaves from the global one.
    bool moveTo(const OwnValues& targets, Frames now, Frames fade = ParameterState::atOwnRates) noexcept {
        if (!hasRoomFor(targets)) return false;
        for (const Value& target : targets.all()) {
            const Value* old = find(target.parameter);
            if (old && old->value == target.value && old->fade == fade) continue;
            const double from = old ? old->at(now) : target.parameter->at(now);
            const std::size_t place = placeOf(target.parameter);
            values_[place] = {target.parameter, target.value, from, now, fade};
            count_ = std::max(count_, place + 1);
        }
        return true;
    }
    /// Forgets those that `kept` does not have.
    void keepOnly(const OwnValues& kept) noexcept {
        const auto isGone = [&](const Value& own) { return !kept.find(own.parameter); };
        count_ -= std::ranges::remove_if(std::span(values_).first(count_), isGone).size();
    }
    Frames settledAt() const noexcept {
        Frames last = 0;
        for (const Value& own : all())
            last = std::max(last, own.since + own.parameter->rules.framesToMove(own.from, own.value, own.fade));
        return last;
    }

    bool hasFade() const noexcept {
        return std::ranges::any_of(all(), [](const Value& own) { return own.fade > 0; });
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
