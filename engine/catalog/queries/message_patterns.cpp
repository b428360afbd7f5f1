#include "engine/catalog/queries/message_patterns.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/pattern_syntax.h"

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

/// Null unless the pattern has `\<` or `\>`.
std::unique_ptr<RE2> compiledForWordMarks(const Pattern& pattern) {
    const std::optional<std::string> marked = forWordMarks(pattern.text);
    if (!marked) return nullptr;
    RE2::Options options = optionsFor(pattern);
    options.set_posix_syntax(false);
    options.set_max_mem(16 << 20); // Each character gains two marks, which are wildcards.
    return std::make_unique<RE2>(*marked, options);
}

} // namespace

std::optional<std::string> faultOf(const Pattern& pattern) {
    if (const RE2 plain(inRe2Syntax(pattern.text), optionsFor(pattern)); !plain.ok()) return plain.error();
    const std::unique_ptr<RE2> marked = compiledForWordMarks(pattern);
    return !marked || marked->ok() ? std::nullopt : std::optional(marked->error());
}

struct MessagePatterns::State {
    /// Text that a pattern cannot match without, in lower case.
    struct Atom {
        std::string text;
        int id = 0;
    };

    struct Entry {
        std::size_t place = 0;
        std::unique_ptr<RE2> forWordMarks; ///< If there is one, it has the last word.
    };

    re2::FilteredRE2 filter{2};
    std::vector<Entry> entries; ///< By the filter's id.
    std::vector<Atom> atoms;    ///< Sorted.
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
            state_->entries.push_back({place, compiledForWordMarks(patterns[place])});
    if (state_->entries.empty()) return;
    std::vector<std::string> atoms;
    state_->filter.Compile(&atoms);
    for (std::string& atom : atoms) state_->atoms.push_back({std::move(atom), static_cast<int>(state_->atoms.size())});
    std::ranges::sort(state_->atoms, {}, &State::Atom::text);
}

MessagePatterns::~MessagePatterns() = default;

std::optional<std::size_t> MessagePatterns::lastMatch(std::string_view text) {
    if (state_->entries.empty()) return std::nullopt;
    std::vector<int> candidates;
    state_->filter.AllPotentials(state_->atomsIn(state_->lowered(text)), &candidates);
    std::ranges::sort(candidates, std::greater());
    std::string marked;
    for (const int id : candidates) {
        if (!RE2::PartialMatch({text.data(), text.size()}, state_->filter.GetRE2(id))) continue;
        const State::Entry& entry = state_->entries[id];
        if (entry.forWordMarks && marked.empty()) marked = withWordMarks(text);
        if (!entry.forWordMarks || RE2::PartialMatch(marked, *entry.forWordMarks)) return entry.place;
    }
    return std::nullopt;
}

} // namespace cuestack
