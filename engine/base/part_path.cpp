#include "engine/base/part_path.h"

#include <charconv>

namespace cuestack {

std::optional<PartPath> PartPath::parse(std::string_view text) {
    PartPath path;
    for (std::size_t from = 0; from <= text.size() && !text.empty();) {
        const std::string_view word = text.substr(from, text.find('.', from) - from);
        std::size_t number = 0;
        const bool isNumber =
            std::from_chars(word.data(), word.data() + word.size(), number).ptr == word.data() + word.size() &&
            number >= 1 && number <= limits::partsPerCue;
        if (path.isFull() || (!isNumber && word != "tail")) return std::nullopt;
        path = path.child(isNumber ? number - 1 : tail);
        from += word.size() + 1;
    }
    return path;
}

std::string PartPath::text() const {
    std::string text;
    for (const std::size_t step : steps())
        (text += text.empty() ? "" : ".") += step == tail ? "tail" : std::to_string(step + 1);
    return text;
}

} // namespace cuestack
