#pragma once

#include <optional>
#include <string>
#include <string_view>

/// A message pattern is written for glibc's `regcomp`, as NetHack's are, and run by RE2.
namespace cuestack {

/// For RE2's POSIX mode. RE2 has no `\<` or `\>`, so they are left out, and the result may match more than the pattern.
std::string inRe2Syntax(std::string_view pattern);

/// For a pattern with `\<` or `\>`, an exact form in RE2's Perl mode. It runs on what `withWordMarks` makes of a text.
std::optional<std::string> forWordMarks(std::string_view pattern);
/// Puts a mark on both sides of each character: `w` if words are made of it, and otherwise a line break. RE2's tests
/// for the start and the end of a line can then see which side of a word's edge is the word.
std::string withWordMarks(std::string_view text);

/// The first escape that means more here than to `regcomp`, which takes `\d` or `\t` for the bare letter.
std::optional<std::string> firstOwnEscape(std::string_view pattern);
/// With `\d` and `\D` spelt out, as `regcomp` needs them.
std::string withDigitsSpeltOut(std::string_view pattern);

} // namespace cuestack
