#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cuestack {

inline char foldLetter(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// ASCII letters in lower case: for keywords, extensions and seeds, and to tell records apart. To look up a name that
/// someone typed, see `record_finder.h`.
std::string foldCase(std::string_view name);
/// No two records of one kind, or cues of one bank, have the same name in this sense.
bool sameName(std::string_view a, std::string_view b);

/// The UTF-8 character that begins at this byte. In broken text, as much of one as there is.
std::string_view characterAt(std::string_view text, std::size_t at);

/// The name less a known audio extension, in any letter case; all of it when it has none.
std::string_view withoutAudioExtension(std::string_view name);
/// Lower case, with the dot.
const std::vector<std::string_view>& audioExtensions();

/// The candidate that `typed` is most likely a slip for, or nothing when none is close.
std::string nearestName(std::string_view typed, const std::vector<std::string_view>& candidates);
/// The end of a message that offers this name. Empty for none.
std::string didYouMean(std::string_view nearest);

/// The shortest digits that read back as the same number, in any locale.
std::string numberText(double number);
/// In double quotes, cut short when long: for messages.
std::string inQuotes(std::string_view text);
/// Up to a few dozen, each in quotes, and how many more there are.
std::string listedNames(const std::vector<std::string>& names);

// Every string in the engine is UTF-8, which a narrow path is not on Windows.
std::filesystem::path pathFromUtf8(std::string_view text);
std::string pathToUtf8(const std::filesystem::path& path);

} // namespace cuestack
