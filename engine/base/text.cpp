#include "engine/base/text.h"

#include "engine/base/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace cuestack {
namespace {

/// Characters that would break a message's line, or make two different names look alike.
bool isUnseen(char32_t code) {
    const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
    const bool isLooseAccent = within(0x300, 0x36F) || within(0x3099, 0x309A);
    return code < ' ' || within(0x7F, 0xA0) || isLooseAccent || within(0x2000, 0x200B) || within(0x2028, 0x202F) ||
           code == 0xFEFF;
}

/// Appends the first character of `text`, spelt as a JSON escape if it is unseen. Returns its length in bytes.
std::size_t appendVisibly(std::string& out, std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const int ones = std::countl_one(lead);
    const std::string_view bytes = text.substr(0, std::max(ones, 1));
    char32_t code = ones == 1 ? U'?' : lead & (0x7FU >> ones);
    for (const char next : bytes.substr(1)) code = code << 6 | (next & 0x3F);

    if (!isUnseen(code))
        out += bytes;
    else if (const std::size_t named = std::u32string_view(U"\b\f\n\r\t").find(code); named != std::string::npos)
        out += {'\\', "bfnrt"[named]};
    else
        out += fmt::format("\\u{:04x}", std::uint32_t{code});
    return bytes.size();
}

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t editDistance(std::u32string_view a, std::u32string_view b) {
    std::vector<std::size_t> twoBack(b.size() + 1);
    std::vector<std::size_t> oneBack(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        twoBack.swap(oneBack);
        oneBack.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({oneBack[j] + 1, row[j - 1] + 1, oneBack[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], twoBack[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string foldCase(std::string_view name) {
    std::string folded(name);
    std::ranges::transform(folded, folded.begin(), foldLetter);
    return folded;
}

bool sameName(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, foldLetter, foldLetter);
}

const std::vector<std::string_view>& audioExtensions() {
    static const auto& all = *new std::vector<std::string_view>{".wav", ".ogg",  ".flac", ".mp3", ".opus", ".oga",
                                                                ".aif", ".aiff", ".aifc", ".caf", ".w64",  ".rf64"};
    return all;
}

std::string_view characterAt(std::string_view text, std::size_t at) {
    const auto byteAt = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    const std::size_t last = std::min(text.size(), at + std::clamp(std::countl_one(byteAt(at)), 1, 4));
    std::size_t end = at + 1;
    while (end < last && std::countl_one(byteAt(end)) == 1) ++end;
    return text.substr(at, end - at);
}

std::string_view withoutAudioExtension(std::string_view name) {
    for (const std::string_view extension : audioExtensions())
        if (name.size() > extension.size() && sameName(name.substr(name.size() - extension.size()), extension))
            return name.substr(0, name.size() - extension.size());
    return name;
}

std::string nearestName(std::string_view typed, const std::vector<std::string_view>& candidates) {
    constexpr std::size_t longestWorthComparing = 96;
    if (typed.size() > 4 * longestWorthComparing) return {};
    while (typed.starts_with(' ')) typed.remove_prefix(1);
    while (typed.ends_with(' ')) typed.remove_suffix(1);
    const std::u32string wanted = codePointsOf(matchKey(typed));
    if (wanted.size() > longestWorthComparing) return {};
    std::string_view best;
    std::size_t bestDistance = std::clamp<std::size_t>(wanted.size() / 3, 1, 4) + 1;
    for (const std::string_view candidate : candidates) {
        const std::u32string folded = codePointsOf(matchKey(candidate));
        // A key typed without its unit, such as "gain", is as good as one slip.
        const bool lacksUnit = folded.starts_with(wanted) && folded.rfind(U'_') == wanted.size();
        const std::size_t gap = std::max(folded.size(), wanted.size()) - std::min(folded.size(), wanted.size());
        if (!lacksUnit && gap >= bestDistance) continue;
        const std::size_t distance = lacksUnit ? 1 : editDistance(wanted, folded);
        if (distance < bestDistance) {
            best = candidate;
            bestDistance = distance;
        }
    }
    return std::string(best);
}

std::string didYouMean(std::string_view nearest) {
    return nearest.empty() ? std::string() : "; did you mean " + inQuotes(nearest) + '?';
}

std::string numberText(double number) {
    return fmt::format("{}", number == 0 ? 0.0 : number);
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longestBytes = 200;
    std::string quoted = "\"";
    std::size_t at = 0;
    while (at < std::min(text.size(), longestBytes)) {
        if (text[at] >= ' ' && text[at] <= '~')
            quoted += text[at++];
        else
            at += appendVisibly(quoted, text.substr(at));
    }
    quoted += at < text.size() ? "...\"" : "\"";
    return quoted;
}

std::string listedNames(const std::vector<std::string>& names) {
    constexpr std::size_t mostListed = 40;
    std::string text;
    for (std::size_t index = 0; index < std::min(names.size(), mostListed); ++index)
        text += (index == 0 ? "" : ", ") + inQuotes(names[index]);
    return names.size() > mostListed ? text + " and " + std::to_string(names.size() - mostListed) + " more" : text;
}

std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string pathToUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace cuestack
