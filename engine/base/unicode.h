#pragma once

#include <string>
#include <string_view>

/// Text in any script, through utf8proc. In text that is not UTF-8, only ASCII letters are changed.
namespace cuestack {

bool isAscii(std::string_view text);

/// NFC, in which most keyboards type.
std::string composed(std::string_view text);
/// NFD, in which a Mac stores the names of files.
std::string decomposed(std::string_view text);

/// Equal for texts that differ only in letter case and Unicode form: what lookups and filters compare.
std::string matchKey(std::string_view text);
/// The words of a spoken line as a match key, without the punctuation and spacing in which a game's string and a
/// script often differ.
std::string wordsKey(std::string_view text);

/// A byte that begins no character counts as one.
std::u32string codePointsOf(std::string_view text);

} // namespace cuestack
