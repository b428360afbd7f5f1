#include "engine/catalog/queries/line_index.h"

#include "engine/catalog/record_finder.h"

namespace cuestack {
namespace {

/// Lower is nearer: the one asked for, by its spelling; then a line that suits any; then another.
template <class Trait>
int distanceOf(const std::optional<Trait>& has, const std::optional<Trait>& asked) {
    constexpr int suitsAny = static_cast<int>(Likeness::None);
    if (!has) return suitsAny;
    Likeness likeness = has == asked ? Likeness::Exact : Likeness::None;
    if constexpr (std::is_same_v<Trait, std::string>)
        if (asked) likeness = likenessOf(*has, *asked);
    return likeness == Likeness::None ? suitsAny + 1 : static_cast<int>(likeness);
}

} // namespace

void LineIndex::update(const Catalog& catalog) {
    catalog.cues.forEachChange(cues_, [&](CueId id, const Cue* old, const Cue* now) {
        if (old && now && old->text == now->text) return;
        if (old && old->text) {
            const auto lines = byWords_.find(wordsKey(*old->text));
            std::erase(lines->second, id);
            if (lines->second.empty()) byWords_.erase(lines);
        }
        if (now && now->text) byWords_[wordsKey(*now->text)].push_back(id);
    });
    cues_ = catalog.cues;
}

std::optional<CueId> LineIndex::find(std::string_view text, const SpeakingVoice& voice,
                                     std::span<const BankId> banks) const {
    const auto lines = byWords_.find(wordsKey(text));
    if (lines == byWords_.end()) return std::nullopt;
    const auto rankOf = [&](CueId id) {
        const Cue& cue = cues_[id];
        const auto bank = std::ranges::find(banks, cue.bank);
        // What was asked for is weighed before what was not.
        const auto traits = [&](bool wasAsked) {
            return std::array{voice.speaker.has_value() == wasAsked ? distanceOf(cue.speaker, voice.speaker) : 0,
                              voice.gender.has_value() == wasAsked ? distanceOf(cue.gender, voice.gender) : 0,
                              voice.tone.has_value() == wasAsked ? distanceOf(cue.tone, voice.tone) : 0};
        };
        return std::tuple(bank == banks.end(), traits(true), *cue.text != text && composed(*cue.text) != composed(text),
                          *cue.text != text, traits(false), bank - banks.begin(), id);
    };
    const CueId best = std::ranges::min(lines->second, {}, rankOf);
    return std::get<0>(rankOf(best)) ? std::nullopt : std::optional(best);
}

} // namespace cuestack
