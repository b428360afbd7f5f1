#pragma once

#include "engine/base/limits.h"
#include "engine/commands/commands.h"

namespace cuestack {

/// Strings with room for any name, which pass from one call's command to the next, so that neither allocates.
class SpareTexts {
public:
    SpareTexts() : spares_(mostSpares) {
        for (std::string& spare : spares_) spare.reserve(limits::nameBytes);
    }

    /// Does nothing when there is none.
    void lendTo(std::string& text) {
        if (spares_.empty()) return;
        text = std::move(spares_.back());
        spares_.pop_back();
    }

    // These give a member its default again, and take back what it was lent.
    template <class T>
    void restore(T& member, const T& blank) {
        member = blank;
    }
    void restore(std::string& text, const std::string& blank = {}) {
        if (text.capacity() >= limits::nameBytes && spares_.size() < mostSpares) spares_.push_back(std::move(text));
        text.clear();
        if (!blank.empty()) text = blank;
    }
    void restore(std::optional<std::string>& text, const std::optional<std::string>& blank) {
        if (text) restore(*text);
        text = blank;
    }
    void restore(std::vector<ParameterValue>& values, const std::vector<ParameterValue>& /*blank*/ = {}) {
        for (ParameterValue& value : values) {
            restore(value.parameter);
            restore(value.label);
        }
        values.clear();
        values.reserve(maxPlayParameters);
    }

private:
    /// A name and a label for each parameter, and a command's other names.
    static constexpr std::size_t mostSpares = 2 * maxPlayParameters + 8;

    std::vector<std::string> spares_;
};

} // namespace cuestack
