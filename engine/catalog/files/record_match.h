#pragma once

#include "engine/catalog/catalog.h"

#include <array>

/// Knows a record again in another reading of its project. Each reading numbers its records afresh.
namespace cuestack {

/// From the ids of one catalog to those of another, for every kind.
class IdMap {
public:
    template <class Id>
    std::optional<Id> find(Id from) const {
        const Targets& targets = targets_[Subject(from).index()];
        const auto slot = static_cast<std::size_t>(from);
        return slot < targets.size() && targets[slot] ? std::optional(Id(*targets[slot])) : std::nullopt;
    }

    template <class Id>
    void add(Id from, Id to) {
        Targets& targets = targets_[Subject(from).index()];
        const auto slot = static_cast<std::size_t>(from);
        if (slot >= targets.size()) targets.resize(slot + 1);
        targets[slot] = static_cast<std::uint32_t>(to);
    }

private:
    using Targets = std::vector<std::optional<std::uint32_t>>;

    std::array<Targets, std::variant_size_v<Subject>> targets_;
};

struct RecordMatch {
    IdMap toLater;
    IdMap toEarlier;
};

/// How far a match goes to follow a rename. Each goes further than the one before.
enum class Following {
    /// A record is the one that has its name, since a game's commands go there. Aliases count where the name is gone.
    Names,
    /// A name that became an alias leads to the renamed record, even if another has taken it. A record that was
    /// renamed by hand is known by settings that it alone has.
    Renames,
    /// A new record that stands alone where one is gone is that one. That is likely only between two keystrokes.
    Typing,
};

/// Pairs the records that have names. A cue is followed into another bank.
RecordMatch matchRecords(const Catalog& earlier, const Catalog& later, Following following = Following::Renames);

/// `catalog` with the ids that its records have in `model`, and sharing those records that are equal. Each other record
/// gets an id that `model` has never used.
Catalog renumbered(const Catalog& catalog, const Catalog& model, IdMap idsInModel);

/// `read`, as if `current` had been edited into it, so that plays, buses and stacks under way keep their records.
Catalog nextRevision(const Catalog& current, const Catalog& read);

} // namespace cuestack
