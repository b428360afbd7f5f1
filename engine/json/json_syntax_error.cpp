#include "engine/json/json_syntax_error.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuestack {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// The library's message, less its error number, its position and the raw bytes it quotes.
std::string_view causeIn(std::string_view complaint) {
    const std::size_t dash = complaint.find(" - ");
    const std::string_view cause = complaint.substr(dash != none ? dash + 3 : complaint.find("] ") + 2);
    return cause.substr(0, cause.find("; last read"));
}

/// `rest` starts at the character that no JSON token can hold.
std::string explainStrayText(std::string_view rest) {
    const auto startsWithAny = [&](std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return rest.starts_with(start); });
    };
    if (startsWithAny({"\u00A0", "\u202F", "\u200B", "\u3000", "\uFEFF"}))
        return "a no-break or invisible space; type this line's spaces again";
    if (startsWithAny({"'", "\u2018", "\u2019", "\u201C", "\u201D", "\u201E"}))
        return "keys and text need straight double quotes";
    if (startsWithAny({"\u2212", "\u2013"})) return "a typographic dash; type a plain - before a number";
    if (rest.starts_with('`')) return "remove the ``` lines that were pasted around it";
    if (startsWithAny({"NaN", "Inf"})) return "a number cannot be NaN or infinite";
    if (rest.starts_with('+')) return "write a number without its +";
    if (rest.starts_with('.')) return "a number needs a digit before its point, as in 0.5";
    return "keys and text need double quotes, numbers take no unit, and true, false and null are lower case";
}

/// `read` ends with a number that stands where none belongs.
std::string explainStrayNumber(std::string_view read) {
    const std::string_view before = read.substr(0, read.find_last_not_of("0123456789.") + 1);
    const std::string_view digits = read.substr(before.size());
    if (before.size() > 1 && before.ends_with(',') && before[before.size() - 2] >= '0' &&
        before[before.size() - 2] <= '9')
        return "a comma inside a number; write decimals with a point, and thousands with no separator";
    if (digits.size() > 1 && digits[0] == '0' && digits[1] != '.') return "a number cannot start with 0";
    return "a number is out of place: a comma or a key is missing before it, or it has a space inside";
}

} // namespace

std::string explainSyntaxError(std::string_view complaint, std::string_view text, std::size_t bytesRead,
                               int openedOnLine) {
    const std::string_view cause = causeIn(complaint);
    const auto mentions = [&](std::string_view part) { return cause.find(part) != none; };
    if (mentions("UTF-8")) return "this is not UTF-8 text; save the file again as UTF-8";
    if (mentions("backslash") || mentions("'\\u'")) return "a backslash in a string; write paths with /";
    if (mentions("unexpected end of input") && openedOnLine > 0)
        return fmt::format("the file ends before the bracket of line {} is closed", openedOnLine);
    if (mentions("expected end of input"))
        return "not JSON: more follows the last closing bracket, so there is one too many, or the first { is missing";
    if (cause == "invalid literal")
        return "not JSON: " + explainStrayText(text.substr(std::clamp<std::size_t>(bytesRead, 1, text.size()) - 1));
    if (mentions("expected digit after '-'")) return "not JSON: a - needs a digit after it, as in -0.5";
    if (cause.starts_with("unexpected number literal"))
        return "not JSON: " + explainStrayNumber(text.substr(0, bytesRead));
    if (cause.starts_with("unexpected string literal; expected '}'") || cause.ends_with("literal; expected ']'"))
        return "not JSON: a comma is missing before this line's value, or a bracket is not closed";
    return "not JSON: " + std::string(cause.substr(0, 200));
}

} // namespace cuestack
