#include "models/base/text_keys.h"

#include "engine/base/unicode.h"

#include <algorithm>

namespace cuestack {

std::string naturalKey(std::string_view text) {
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    const std::string folded = matchKey(text);
    std::string key;
    key.reserve(folded.size() + 4);
    for (auto at = folded.begin(); at != folded.end();) {
        if (!isDigit(*at)) {
            key += *at++;
            continue;
        }
        const auto end = std::find_if_not(at, folded.end(), isDigit);
        const auto first = std::find_if(at, end, [](char c) { return c != '0'; });
        // A longer number is a larger one, so its length goes first.
        (key += '0') += static_cast<char>(std::min<std::ptrdiff_t>(end - first, 127));
        key.append(first, end);
        at = end;
    }
    return key;
}

} // namespace cuestack
