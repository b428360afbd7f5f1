#pragma once

#include "engine/catalog/catalog.h"

#include <span>
#include <unordered_map>

namespace cuestack {

/// Who should say a line. What is left out does not matter.
struct SpeakingVoice {
    std::optional<std::string> speaker;
    std::optional<Gender> gender;
    std::optional<std::string> tone;
};

/// Finds the cues that hold a spoken line. It follows a catalog from revision to revision at the cost of what changed.
class LineIndex {
public:
    void update(const Catalog& catalog);
    bool isEmpty() const { return byWords_.empty(); }

    /// Of the cues of these banks with the same words, the one nearest in speaker, then gender, then tone.
    std::optional<CueId> find(std::string_view text, const SpeakingVoice& voice, std::span<const BankId> banks) const;

private:
    RecordTable<Cue> cues_;
    std::unordered_map<std::string, std::vector<CueId>> byWords_;
};

} // namespace cuestack
