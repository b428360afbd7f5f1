#include "engine/catalog/queries/pattern_syntax.h"

#include "engine/base/text.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <vector>

namespace cuestack {
namespace {

struct PatternToken {
    enum class Role { Character, Place, Repeat, Open, Close, Choice };

    Role role = Role::Character;
    std::string_view written;
    std::string inRe2;
};

/// What matches a place between characters.
struct PatternPlace {
    std::string_view written;
    const char* plain;
    const char* marked;
};

constexpr std::array patternPlaces{
    PatternPlace{"^", "^", "\\A"},          PatternPlace{"\\`", "^", "\\A"},        PatternPlace{"$", "$", "\\z"},
    PatternPlace{"\\'", "$", "\\z"},        PatternPlace{"\\b", "\\b", "\\b"},      PatternPlace{"\\B", "\\B", "\\B"},
    PatternPlace{"\\<", "()", "\\b(?m:^)"}, PatternPlace{"\\>", "()", "\\b(?m:$)"},
};

const PatternPlace* placeAtStartOf(std::string_view rest) {
    for (const PatternPlace& place : patternPlaces)
        if (rest.starts_with(place.written)) return &place;
    return nullptr;
}

/// Between brackets POSIX takes a backslash for itself, and has `[.x.]` and `[=x=]` for the character x.
PatternToken bracketsAtStartOf(std::string_view rest) {
    const std::size_t firstMember = rest.starts_with("[^") ? 2 : 1;
    std::string result(rest.substr(0, firstMember));
    std::size_t at = firstMember;
    while (at < rest.size() && (rest[at] != ']' || at == firstMember)) {
        const std::string_view member = rest.substr(at);
        const std::string_view named = member.size() > 4 ? characterAt(member, 2) : "";
        std::size_t length = 1;
        if (member.starts_with("[:") && member.find(":]", 2) != std::string_view::npos) {
            length = member.find(":]", 2) + 2;
            result += member.substr(0, length);
        } else if (!named.empty() && (member.starts_with("[.") || member.starts_with("[=")) &&
                   member.substr(2 + named.size()).starts_with(std::string{member[1], ']'})) {
            length = named.size() + 4;
            result += RE2::QuoteMeta({named.data(), named.size()});
        } else {
            if (member[0] == '\\' || member[0] == '[') result += '\\';
            result += member[0];
        }
        at += length;
    }
    return {.written = rest.substr(0, at + 1), .inRe2 = at < rest.size() ? result + ']' : result};
}

/// RE2 takes `{,3}` and `{03}` for plain text.
std::optional<PatternToken> countAtStartOf(std::string_view rest) {
    static const RE2 count(R"((\{0*(\d*)(?:\\?(,)(?:0*(\d+))?)?\}))");
    re2::StringPiece input(rest.data(), rest.size());
    std::string whole;
    std::string least;
    std::string comma;
    std::string most;
    if (rest.starts_with("{}") || !RE2::Consume(&input, count, &whole, &least, &comma, &most)) return std::nullopt;
    return PatternToken{PatternToken::Role::Repeat, rest.substr(0, whole.size()),
                        '{' + (least.empty() ? "0" : least) + comma + most + '}'};
}

PatternToken escapeAtStartOf(std::string_view rest) {
    static const RE2 byNumber(R"((\\(?:x\{\w*\}|x\w\w|[0-7]{1,3})))");
    // RE2's own lacks the vertical tab.
    if (rest.starts_with("\\s")) return {.written = rest.substr(0, 2), .inRe2 = "[[:space:]]"};
    if (rest.starts_with("\\S")) return {.written = rest.substr(0, 2), .inRe2 = "[^[:space:]]"};
    std::string escape;
    if (re2::StringPiece input(rest.data(), rest.size()); !RE2::Consume(&input, byNumber, &escape))
        escape = rest.substr(0, rest.size() > 1 ? 1 + characterAt(rest, 1).size() : 1);
    return {.written = rest.substr(0, escape.size()), .inRe2 = escape};
}

PatternToken tokenAtStartOf(std::string_view rest) {
    using enum PatternToken::Role;
    if (const PatternPlace* place = placeAtStartOf(rest)) return {Place, place->written, place->plain};
    if (rest[0] == '[') return bracketsAtStartOf(rest);
    if (rest[0] == '\\') return escapeAtStartOf(rest);
    if (const auto count = rest[0] == '{' ? countAtStartOf(rest) : std::nullopt) return *count;
    const std::string_view one = characterAt(rest, 0);
    const bool repeats = one == "*" || one == "+" || one == "?";
    return {repeats      ? Repeat
            : one == "(" ? Open
            : one == ")" ? Close
            : one == "|" ? Choice
                         : Character,
            one, std::string(one)};
}

std::vector<PatternToken> tokensOfPattern(std::string_view pattern) {
    std::vector<PatternToken> tokens;
    while (!pattern.empty()) pattern.remove_prefix(tokens.emplace_back(tokenAtStartOf(pattern)).written.size());
    return tokens;
}

} // namespace

std::string inRe2Syntax(std::string_view pattern) {
    std::string result;
    for (const PatternToken& token : tokensOfPattern(pattern)) result += token.inRe2;
    return result;
}

std::optional<std::string> forWordMarks(std::string_view pattern) {
    using enum PatternToken::Role;
    if (pattern.find('\\') == std::string_view::npos) return std::nullopt;
    std::string result;
    std::vector<std::size_t> groups;
    std::size_t operand = 0; // Where the thing that a repeat would repeat begins.
    bool hasWordEdge = false;
    for (const PatternToken& token : tokensOfPattern(pattern)) {
        hasWordEdge = hasWordEdge || token.written == "\\<" || token.written == "\\>";
        if (token.role == Repeat) {
            // In Perl's mode, `+?` would be one operator.
            result.insert(operand, "(?:") += ')';
        } else if (token.role == Close && !groups.empty()) {
            operand = groups.back();
            groups.pop_back();
        } else {
            operand = result.size();
            if (token.role == Open) groups.push_back(operand);
        }
        result += token.role == Place       ? placeAtStartOf(token.written)->marked
                  : token.role == Character ? '.' + token.inRe2 + '.'
                                            : token.inRe2;
    }
    // A match begins at a character's first mark.
    return hasWordEdge ? std::optional("\\A(?:...)*(?:" + result + ')') : std::nullopt;
}

std::string withWordMarks(std::string_view text) {
    static const RE2 ofWords(R"([\pL\pM\pN_])");
    static const RE2 anyCharacter("(?s).");
    std::string marked;
    for (std::size_t at = 0; at < text.size();) {
        const std::string character(characterAt(text, at));
        const char mark = RE2::FullMatch(character, ofWords) ? 'w' : '\n';
        marked += mark;
        marked += mark == 'w' || RE2::FullMatch(character, anyCharacter) ? character : "\xef\xbf\xbd";
        marked += mark;
        at += character.size();
    }
    return marked;
}

std::optional<std::string> firstOwnEscape(std::string_view pattern) {
    for (const PatternToken& token : tokensOfPattern(pattern))
        if (token.written.size() > 1 && token.written[0] == '\\' &&
            std::string_view("dDafnrtvx01234567").find(token.written[1]) != std::string_view::npos)
            return std::string(token.written);
    return std::nullopt;
}

std::string withDigitsSpeltOut(std::string_view pattern) {
    std::string result;
    for (const PatternToken& token : tokensOfPattern(pattern))
        result += token.written == "\\d" ? "[0-9]" : token.written == "\\D" ? "[^0-9]" : token.written;
    return result;
}

} // namespace cuestack
