#include "engine/catalog/line_index.h"

#include "engine/catalog/text.h"

namespace cuestack {
namespace {

bool separatesWords(std::string_view character) {
    if (character.size() == 1) {
        const auto byte = static_cast<unsigned char>(character[0]);
        return byte < 0x80 && (byte < 'a' || byte > 'z') && (byte < '0' || byte > '9');
    }
    // Typographic spaces, quotes, dashes and dots; then the marks of Spanish, French and East Asian text.
    constexpr std::string_view others =
        "\u00a0\u00a1\u00ab\u00bb\u00bf\u3000\u3001\u3002\u300c\u300d\uff01\uff0c\uff1f";
    return character.starts_with("\xe2\x80") || others.find(character) != std::string_view::npos;
}

/// Without ASCII letter case, punctuation and spacing, in which a game's string and a script often differ.
std::string wordsOf(std::string_view text) {
    const std::string folded = foldCase(text);
    std::string words;
    for (std::size_t at = 0; at < folded.size();) {
        const std::string_view character = characterAt(folded, at);
        at += character.size();
        if (character == "'" || character == "\u2019") continue;
        if (!separatesWords(character))
            words += character;
        else if (!words.empty() && words.back() != ' ')
            words += ' ';
    }
    if (words.ends_with(' ')) words.pop_back();
    return words.empty() ? folded : words;
}

/// Lower is nearer: the one asked for, then a line that suits any, then another.
template <class Trait>
int distanceOf(const std::optional<Trait>& has, const std::optional<Trait>& asked) {
    if (!has) return 1;
    if constexpr (std::is_same_v<Trait, std::string>)
        return asked && sameName(*has, *asked) ? 0 : 2;
    else
        return has == asked ? 0 : 2;
}

} // namespace

void LineIndex::update(const Catalog& catalog) {
    catalog.cues.forEachChange(cues_, [&](CueId id, const Cue* old, const Cue* now) {
        if (old && now && old->text == now->text) return;
        if (old && old->text) {
            const auto lines = byWords_.find(wordsOf(*old->text));
            std::erase(lines->second, id);
            if (lines->second.empty()) byWords_.erase(lines);
        }
        if (now && now->text) byWords_[wordsOf(*now->text)].push_back(id);
    });
    cues_ = catalog.cues;
}

std::optional<CueId> LineIndex::find(std::string_view text, const SpeakingVoice& voice,
                                     std::span<const BankId> banks) const {
    const auto lines = byWords_.find(wordsOf(text));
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
        return std::tuple(bank == banks.end(), traits(true), *cue.text != text, traits(false), bank - banks.begin(),
                          id);
    };
    const CueId best = std::ranges::min(lines->second, {}, rankOf);
    return std::get<0>(rankOf(best)) ? std::nullopt : std::optional(best);
}

} // namespace cuestack
