#pragma once

#include "engine/catalog/import_key.h"
#include "models/edits/name_edits.h"

/// Adds, copies, moves and removes records of every kind.
namespace cuestack {

/// Last in its list, under the first free form of its name. A cue's name need only be free in its bank, so cues have
/// `addCue`.
template <Named Record>
IdOf<Record> addRecord(Catalog& draft, Record record) {
    forgetImport(record.unknown);
    record.aliases.clear();
    record.name = freeName(draft, kindOf<Record>, record.name);
    if constexpr (Ranked<Record>) {
        record.rank = 0;
        tableOf<Record>(draft).forEach(
            [&](auto, const Record& other) { record.rank = std::max(record.rank, other.rank + 1); });
    }
    return tableOf<Record>(draft).add(std::move(record));
}

/// Lists them in this order. Ranks that already rise are left alone.
template <Ranked Record>
void putInOrder(Catalog& draft, const std::vector<IdOf<Record>>& order) {
    if (order == draft.inOrder<Record>()) return;
    int rank = 0;
    for (const auto id : order) {
        if (tableOf<Record>(draft)[id].rank != rank)
            tableOf<Record>(draft).update(id, [&](Record& record) { record.rank = rank; });
        ++rank;
    }
}

/// Gives a ranked record this place in its list, from 0, or the last.
void moveRecord(Catalog& draft, const Subject& subject, std::size_t place);

/// Returns the copy. A bank's copy has copies of its cues, and a file of its own under `folder`.
Subject duplicateRecord(Catalog& draft, const std::filesystem::path& folder, const Subject& subject);

/// Each reference to it does what its `OnDelete` says, and a bank takes its cues along. A folder's cues go to the
/// folder above, and a falloff's users keep its points. `removeCues` is quicker for cues.
void removeRecord(Catalog& draft, const Subject& subject);

} // namespace cuestack
