#pragma once

#include <cuestack/cuestack.h>

#include <bit>
#include <cstdint>
#include <string>

/// Lets an option outlive the strings that it was made from, in memory that is bounded.
///
/// The first few thousand keys and texts get a copy that lasts, and the option points to that. After those it keeps the
/// game's pointer, and holds a short text in members that its type leaves unused. For a longer one it holds a hash, by
/// which the text is found among the recent ones. One that is no longer recent is asked of the system through the
/// game's pointer, which cannot crash, and counts only if its hash is still the same.
namespace cuestack::library {

/// Whether the key or the text may have to be recalled. An option that a game filled in by itself has zeros there, or
/// rubbish that the functions below tell from their own marks.
inline bool mayBeMarked(const cuestack_option& option) noexcept {
    return option.type != CUESTACK_OPTION_POSITION && (std::bit_cast<std::uint64_t>(option.numbers[2]) != 0 ||
                                                       (option.type == CUESTACK_OPTION_TEXT && option.integer != 0));
}

/// Whether it is a copy that lasts, so that its address alone tells what it says.
bool isLastingKey(const char* key) noexcept;

/// The key as it was given. It lies in the option, where that points, or in `room`. Throws `Refusal`.
const char* recallKey(const cuestack_option& option, std::string& room);
/// The same for a text that is not null.
const char* recallText(const cuestack_option& option, std::string& room);

} // namespace cuestack::library
