#include "engine/playback/control/name_suggester.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"

#include <utility>

namespace cuestack::playback {

void NameSuggester::update(const Catalog& catalog) {
    indexes_ = {};
    catalog_ = catalog;
}

NameSuggester::Pairs NameSuggester::pairsOf(std::string_view name) {
    Pairs pairs;
    unsigned before = 0;
    for (const char letter : matchKey(name) + '\0') {
        const auto byte = static_cast<unsigned char>(letter);
        pairs.set((std::exchange(before, byte) * 37 + byte) % pairs.size());
    }
    return pairs;
}

NameSuggester::Index NameSuggester::indexOf(NameKind kind) const {
    Index index;
    const auto add = [&](const std::string& name) {
        index.names.emplace_back(name);
        index.pairs.push_back(pairsOf(name));
    };
    const auto addName = [&](auto /*id*/, const auto& record) { add(record.name); };
    switch (kind) {
    case NameKind::Cue: catalog_.cues.forEach(addName); break;
    case NameKind::Stack: catalog_.stacks.forEach(addName); break;
    case NameKind::Instrument: catalog_.instruments.forEach(addName); break;
    case NameKind::Line:
        catalog_.cues.forEach([&](CueId /*id*/, const Cue& cue) {
            if (cue.text) add(*cue.text);
        });
        break;
    case NameKind::Event:
        catalog_.triggers.forEach([&](TriggerId /*id*/, const Trigger& trigger) {
            if (trigger.event) add(*trigger.event);
        });
    }
    return index;
}

std::string NameSuggester::search(const Index& index, const std::string& name) {
    constexpr std::size_t mostCompared = 256;
    const Pairs pairs = pairsOf(name);
    std::vector<std::pair<std::size_t, std::size_t>> ranked(index.names.size());
    for (std::size_t place = 0; place < ranked.size(); ++place)
        ranked[place] = {(index.pairs[place] ^ pairs).count(), place};
    const auto best = std::span(ranked).first(std::min(ranked.size(), mostCompared));
    std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(best));
    std::vector<std::string_view> candidates;
    for (const auto& [unshared, place] : best) candidates.push_back(index.names[place]);
    return nearestName(name, candidates);
}

std::string NameSuggester::nearest(NameKind kind, const std::string& name) {
    constexpr std::size_t mostAnswers = 4096;
    std::optional<Index>& index = indexes_.at(static_cast<std::size_t>(kind));
    if (!index) index = indexOf(kind);
    if (const auto known = index->answers.find(name); known != index->answers.end()) return known->second;
    if (index->answers.size() == mostAnswers) index->answers.clear();
    std::string found = search(*index, kind == NameKind::Cue ? std::string(withoutAudioExtension(name)) : name);
    // Its bank is closed, or its trigger wants other values. Only an event's name is matched by letter case.
    if (kind == NameKind::Event ? found == name : matchKey(found) == matchKey(withoutAudioExtension(name)))
        found.clear();
    return index->answers[name] = found;
}

} // namespace cuestack::playback
