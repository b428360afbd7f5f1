#pragma once

#include <string>
#include <string_view>

namespace cuestack {

/// Puts the parser's complaint in terms of what was typed, and what to type instead.
/// `openedOnLine` is the line of the innermost open bracket, or 0 when none is open.
std::string explainSyntaxError(std::string_view complaint, std::string_view text, std::size_t bytesRead,
                               int openedOnLine);

} // namespace cuestack
