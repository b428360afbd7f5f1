#include "engine/base/unicode.h"

#include "engine/base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace cuestack {
namespace {

const utf8proc_uint8_t* utf8Of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mappedText(std::string_view text, int options) {
    if (isAscii(text)) return std::string(text);
    utf8proc_uint8_t* result = nullptr;
    const auto bytes = utf8proc_map(utf8Of(text), std::ssize(text), &result, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
    return bytes < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(result), bytes);
}

/// Takes the first character off the text.
char32_t takeCodePoint(std::string_view& text) {
    constexpr char32_t replacement = 0xFFFD;
    utf8proc_int32_t code = 0;
    const auto bytes = utf8proc_iterate(utf8Of(text), std::ssize(text), &code);
    text.remove_prefix(bytes > 0 ? bytes : 1);
    return bytes > 0 ? static_cast<char32_t>(code) : replacement;
}

/// Apostrophes and the soft hyphen.
bool standsInsideWords(char32_t code) {
    return std::u32string_view(U"'\u2019\u02bc\u00ad").find(code) != std::u32string_view::npos;
}

/// For a character whose case is folded.
bool separatesWords(char32_t code) {
    if (code < 0x80) return (code < 'a' || code > 'z') && (code < '0' || code > '9');
    const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
    return (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO) ||
           (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CF);
}

/// Chinese, Japanese and Korean are the wide characters. The ranges are Thai to Myanmar, and Khmer.
bool needsNoSpaces(char32_t code) {
    return (code >= 0xE00 && code <= 0x109F) || (code >= 0x1780 && code <= 0x17FF) ||
           (code >= 0x1100 && utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)) == 2);
}

} // namespace

bool isAscii(std::string_view text) {
    char bits = 0;
    for (const char byte : text) bits = static_cast<char>(bits | byte);
    return (bits & 0x80) == 0;
}

std::string composed(std::string_view text) {
    return mappedText(text, UTF8PROC_COMPOSE);
}

std::string decomposed(std::string_view text) {
    return mappedText(text, UTF8PROC_DECOMPOSE);
}

std::string matchKey(std::string_view text) {
    if (isAscii(text)) return foldCase(text);
    return mappedText(foldCase(text), UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
}

std::string wordsKey(std::string_view text) {
    const std::string folded = matchKey(text);
    std::string words;
    char32_t last = 0;
    bool isNewWord = false;
    for (std::string_view left = folded; !left.empty();) {
        const std::string_view from = left;
        const char32_t code = takeCodePoint(left);
        if (standsInsideWords(code)) continue;
        if (separatesWords(code)) {
            isNewWord = !words.empty();
            continue;
        }
        // "Now here" is not "nowhere", but a comma between two Chinese words stands for no space.
        if (isNewWord && !needsNoSpaces(last) && !needsNoSpaces(code)) words += ' ';
        words += from.substr(0, from.size() - left.size());
        last = code;
        isNewWord = false;
    }
    return words.empty() ? folded : words;
}

std::u32string codePointsOf(std::string_view text) {
    if (isAscii(text)) return {text.begin(), text.end()};
    std::u32string codes;
    while (!text.empty()) codes += takeCodePoint(text);
    return codes;
}

} // namespace cuestack
