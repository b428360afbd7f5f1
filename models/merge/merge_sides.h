#pragma once

#include "engine/catalog/catalog.h"
#include "models/merge/conflict.h"
#include "models/merge/merge_place.h"
#include "models/merge/name_changes.h"

#include <unordered_map>

/// The steps that `mergeCatalogs` takes before it merges records, and what they share.
namespace cuestack {

/// Three catalogs in which one record has one id.
struct Sides {
    Catalog base;
    Catalog mine;
    Catalog theirs;

    Catalog& operator[](Side side) { return side == Side::Mine ? mine : theirs; }
    const Catalog& operator[](Side side) const { return side == Side::Mine ? mine : theirs; }
    std::array<Catalog*, 3> all() { return {&base, &mine, &theirs}; }

    /// Base, mine and theirs, each null where that side lacks the record.
    template <class Record>
    std::array<const Record*, 3> versionsOf(IdOf<Record> id) const {
        return {tableOf<Record>(base).find(id), tableOf<Record>(mine).find(id), tableOf<Record>(theirs).find(id)};
    }
    /// Those that may differ between mine and theirs.
    template <class Record>
    std::vector<IdOf<Record>> differing() const {
        std::vector<IdOf<Record>> ids;
        tableOf<Record>(theirs).forEachChange(tableOf<Record>(mine), [&](auto id, auto, auto) { ids.push_back(id); });
        return ids;
    }
};

inline Side otherThan(Side side) {
    return side == Side::Mine ? Side::Theirs : Side::Mine;
}

/// What the steps of one merge share.
class MergeContext {
public:
    MergeContext(Sides sides, ConflictResolver& resolver) : given(std::move(sides)), resolver(resolver) {}

    /// Such as `cues.axe`, or `banks.work.cues.axe` where two banks have a cue of that name.
    MergePlace placeOf(const Subject& record);

    const Sides given; ///< Before any step has changed them.
    ConflictResolver& resolver;

private:
    std::unordered_map<std::string, int> cuesNamed_; ///< Counted when first needed.
};

/// Gives the base and theirs the ids of mine. Records that both sides added under one name get one id.
Sides alignedSides(const Catalog& base, const Catalog& mine, const Catalog& theirs);

/// The sides with each rename made in all three, references included, so that it is no difference any more.
/// `numbered` overrules the names that the sides give.
Sides withSharedNames(MergeContext& context, const NewNames& numbered);

/// Does the same for each label that a side has renamed.
void shareLabelNames(MergeContext& context, Sides& sides);

/// Gives all three the merged parameter. Curves and blends know a label by its place, so each side's follow it there.
void shareLabelPlaces(Sides& sides, ParameterId id, const Parameter& merged);

/// Finds the records that the merge has left with one name, and adds a free name for all but one of each.
void numberNamesakes(MergeContext& context, const Catalog& merged, NewNames& numbered);

/// Decides about each record that only one side has, and about its uses, and gives both sides the outcome.
void settleAddedAndRemoved(MergeContext& context, Sides& sides);

/// Mine, with their edits to its records wherever it has made none of its own.
Catalog withEditsFilledIn(const Sides& sides);

} // namespace cuestack
