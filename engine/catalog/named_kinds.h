#pragma once

#include "engine/catalog/game_records.h"

namespace cuestack {

/// Calls `visit(std::type_identity<Record>, noun)` for each kind of record that has a name and aliases.
template <class Visit>
void forEachNamedRecordKind(const Visit& visit) {
    visit(std::type_identity<Bank>(), "bank");
    visit(std::type_identity<Cue>(), "cue");
    visit(std::type_identity<Stack>(), "stack");
    visit(std::type_identity<Bus>(), "bus");
    visit(std::type_identity<Parameter>(), "parameter");
    visit(std::type_identity<Snapshot>(), "snapshot");
    visit(std::type_identity<Score>(), "score");
    visit(std::type_identity<Instrument>(), "instrument");
}

template <Named Record>
const char* nounOfKind() {
    const char* found = nullptr;
    forEachNamedRecordKind([&]<class Kind>(std::type_identity<Kind>, const char* noun) {
        if (std::is_same_v<Kind, Record>) found = noun;
    });
    return found;
}

/// Calls `visit(std::type_identity<Record>, id)` if the subject is a record with a name.
template <class Visit>
void visitNamed(const Subject& subject, const Visit& visit) {
    forEachNamedRecordKind([&]<class Record>(std::type_identity<Record> kind, const char* /*noun*/) {
        if (const auto* id = std::get_if<typename Record::Id>(&subject)) visit(kind, *id);
    });
}

} // namespace cuestack
