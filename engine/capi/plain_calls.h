#pragma once

#include "engine/base/limits.h"
#include "engine/playback/api/engine.h"

#include <cuestack/cuestack.h>

#include <bit>
#include <cstring>

namespace cuestack::library {

/// The two calls that carry so little that reading their keys would be most of their time. Each sends the command if
/// the call is in its plainest form and right. Otherwise it gives false with nothing done, and the call is read as any
/// other is, so every rule and message has its one place there.
class PlainCalls {
public:
    PlainCalls() { std::get<SetParameter>(parameter_).parameter.reserve(limits::nameBytes); }

    [[gnu::always_inline]] bool setParameter(Controller& engine, const char* name, double value,
                                             const cuestack_option* options) {
        if (!name || !(std::abs(value) <= maxMagnitude) || (options && options->key)) return false;
        const std::size_t bytes = std::strlen(name);
        if (bytes > limits::nameBytes) return false;
        auto& command = std::get<SetParameter>(parameter_);
        command.parameter.assign(name, bytes);
        command.value = value;
        return static_cast<bool>(engine.send(parameter_, asSoonAsItCan));
    }

    [[gnu::always_inline]] bool setListener(Controller& engine, const cuestack_option* options) {
        if (!isPosition(options, "position")) return false;
        auto& command = std::get<SetListener>(listener_);
        command.position.emplace(std::bit_cast<Position>(options->numbers));
        command.right.reset();
        if (isPosition(++options, "right")) command.right.emplace(std::bit_cast<Position>(options++->numbers));
        return !options->key && command.right != Position() && engine.send(listener_, asSoonAsItCan);
    }

private:
    static constexpr When asSoonAsItCan{};

    [[gnu::always_inline]] static bool isPosition(const cuestack_option* option, const char* key) {
        return option && option->key && option->type == CUESTACK_OPTION_POSITION &&
               std::strcmp(option->key, key) == 0 && isInRange(std::bit_cast<Position>(option->numbers));
    }

    Command parameter_ = SetParameter();
    Command listener_ = SetListener();
};

} // namespace cuestack::library
