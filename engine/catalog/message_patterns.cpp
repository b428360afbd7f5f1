#include "engine/catalog/message_patterns.h"

#include "engine/catalog/text.h"

#include <re2/filtered_re2.h>

#include <algorithm>
#include <span>
#include <unordered_map>

namespace cuestack {
namespace {

RE2::Options optionsFor(const Pattern& pattern) {
    RE2::Options options(RE2::Quiet);
    options.set_posix_syntax(true);
    // As regcomp has it: a line break is an ordinary character, and \w, \s and \b are the usual extensions.
    options.set_one_line(true);
    options.set_dot_nl(true);
    options.set_perl_classes(true);
    options.set_word_boundary(true);
    options.set_case_sensitive(!pattern.ignoresCase);
    options.set_max_mem(1 << 20);
    return options;
}

/// Between brackets POSIX takes a backslash for itself, and RE2 for an escape.
std::string inRe2Syntax(std::string_view pattern) {
    std::string result;
    std::optional<std::size_t> firstMember;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const std::string_view rest = pattern.substr(at);
        std::size_t length = 1;
        if (!firstMember && rest[0] == '\\')
            length = 2;
        else if (!firstMember && rest[0] == '[')
            firstMember = at + (rest.starts_with("[^") ? 2 : 1);
        else if (firstMember && rest.starts_with("[:") && rest.find(":]", 2) != std::string_view::npos)
            length = rest.find(":]", 2) + 2;
        else if (firstMember && rest[0] == '\\')
            result += '\\';
        else if (firstMember && rest[0] == ']' && at > *firstMember)
            firstMember.reset();
        result += rest.substr(0, length);
        at += length - 1;
    }
    return result;
}

} // namespace

std::optional<std::string> faultOf(const Pattern& pattern) {
    const RE2 compiled(inRe2Syntax(pattern.text), optionsFor(pattern));
    return compiled.ok() ? std::nullopt : std::optional(compiled.error());
}

struct MessagePatterns::State {
    /// Text that a pattern cannot match without, in lower case.
    struct Atom {
        std::string text;
        int id = 0;
    };

    re2::FilteredRE2 filter{2};
    std::vector<std::size_t> places; ///< By the filter's id.
    std::vector<Atom> atoms;         ///< Sorted.
    std::unordered_map<std::string, std::string> lowerCases;

    /// Asks RE2, whose own tables made the atoms.
    const std::string& lowerCaseOf(const std::string& character) {
        constexpr std::size_t mostRemembered = 20'000;
        if (lowerCases.size() > mostRemembered) lowerCases.clear();
        const auto [entry, isNew] = lowerCases.try_emplace(character, character);
        if (!isNew) return entry->second;
        re2::FilteredRE2 probe(1);
        std::vector<std::string> found;
        if (int id = 0; probe.Add(character, RE2::Quiet, &id) == RE2::NoError) probe.Compile(&found);
        if (found.size() == 1) entry->second = found.front();
        return entry->second;
    }

    std::string lowered(std::string_view text) {
        std::string result;
        for (std::size_t at = 0; at < text.size();) {
            const std::string_view character = characterAt(text, at);
            result += character.size() == 1 ? foldCase(character) : lowerCaseOf(std::string(character));
            at += character.size();
        }
        return result;
    }

    /// From each place in the text, narrows the sorted atoms a byte at a time, as walking a trie would.
    std::vector<int> atomsIn(std::string_view text) const {
        std::vector<int> found;
        std::vector<bool> isFound(atoms.size());
        for (; !text.empty(); text.remove_prefix(1)) {
            std::span<const Atom> left = atoms;
            for (std::size_t depth = 0; !left.empty(); ++depth) {
                for (; !left.empty() && left.front().text.size() == depth; left = left.subspan(1)) {
                    if (!isFound[left.front().id]) found.push_back(left.front().id);
                    isFound[left.front().id] = true;
                }
                if (depth == text.size()) break;
                const auto byteOf = [depth](const Atom& atom) { return static_cast<unsigned char>(atom.text[depth]); };
                const auto narrowed =
                    std::ranges::equal_range(left, static_cast<unsigned char>(text[depth]), {}, byteOf);
                left = {narrowed.begin(), narrowed.end()};
            }
        }
        return found;
    }
};

MessagePatterns::MessagePatterns(const std::vector<Pattern>& patterns) : state_(std::make_unique<State>()) {
    for (std::size_t place = 0; place < patterns.size(); ++place)
        if (int id = 0;
            state_->filter.Add(inRe2Syntax(patterns[place].text), optionsFor(patterns[place]), &id) == RE2::NoError)
            state_->places.push_back(place);
    if (state_->places.empty()) return;
    std::vector<std::string> atoms;
    state_->filter.Compile(&atoms);
    for (std::string& atom : atoms) state_->atoms.push_back({std::move(atom), static_cast<int>(state_->atoms.size())});
    std::ranges::sort(state_->atoms, {}, &State::Atom::text);
}

MessagePatterns::~MessagePatterns() = default;

std::optional<std::size_t> MessagePatterns::lastMatch(std::string_view text) {
    if (state_->places.empty()) return std::nullopt;
    std::vector<int> candidates;
    state_->filter.AllPotentials(state_->atomsIn(state_->lowered(text)), &candidates);
    std::ranges::sort(candidates, std::greater());
    for (const int id : candidates)
        if (RE2::PartialMatch({text.data(), text.size()}, state_->filter.GetRE2(id))) return state_->places[id];
    return std::nullopt;
}

} // namespace cuestack
