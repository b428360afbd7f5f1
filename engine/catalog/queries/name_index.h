#pragma once

#include "engine/catalog/catalog.h"

#include <span>
#include <unordered_map>

namespace cuestack {

/// Finds cues by name or alias. It follows a catalog from revision to revision at the cost of what changed.
class NameIndex {
public:
    NameIndex() = default;
    explicit NameIndex(const Catalog& catalog) { update(catalog); }

    void update(const Catalog& catalog);

    /// The cue that a game gets for this name, given the open banks in the order opened. The nearest spelling wins.
    /// Then real names come before aliases, and an audio extension is dropped when nothing matches with it.
    std::optional<CueId> find(std::string_view name, std::span<const BankId> openBanks) const;

    /// Every cue whose real name matches, in any bank.
    std::vector<CueId> namedAlike(std::string_view name) const;
    /// Those of them that are spelt most like it.
    std::vector<CueId> named(std::string_view name) const;

private:
    /// By the hash of the match key, which saves a copy of every name. A lookup checks the cue itself.
    using Entries = std::unordered_multimap<std::size_t, CueId>;

    RecordTable<Cue> cues_;
    Entries names_;
    Entries aliases_;
};

/// The banks that start open, in the order they are searched.
std::vector<BankId> banksOpenAtStart(const Catalog& catalog);
/// Those, then the closed ones: where a name could come from once the game opens its bank.
std::vector<BankId> banksOpenFirst(const Catalog& catalog);

} // namespace cuestack
