#pragma once

#include "engine/catalog/import_key.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"

/// Names and aliases, for every kind of record. Cues belong to banks, so `cue_edits.h` adds and renames those.
namespace cuestack {

/// Calls `visit(std::type_identity<Record>, id)` if the subject is a record with a name.
template <class Visit>
void visitNamed(const Subject& subject, const Visit& visit) {
    visitSubject(subject, [&]<class Record>(std::type_identity<Record> kind, auto id) {
        if constexpr (Named<Record>) visit(kind, id);
    });
}

/// Under the first free form of its name. A name that another record once had is not free, since a game may use it.
template <Named Record>
typename Record::Id addUnderFreeName(Catalog& draft, Record record) {
    forgetImport(record.unknown);
    record.aliases.clear();
    record.name = freeName(checkedName(toQt(record.name)), [&](const std::string& name) {
        return findRecord(tableOf<Record>(draft), name).has_value();
    });
    return tableOf<Record>(draft).add(std::move(record));
}

/// The old name becomes an alias, and the new one stops being one.
template <Named Record>
void giveName(Record& record, const std::string& name) {
    const std::string old = std::exchange(record.name, name);
    if (sameName(old, name)) return;
    std::erase_if(record.aliases,
                  [&](const std::string& alias) { return sameName(alias, name) || sameName(alias, old); });
    record.aliases.push_back(old);
}

/// Whatever refers to the record follows. Refuses another record's name, but may take over its alias.
template <Named Record>
void renameRecord(Catalog& draft, typename Record::Id id, const QString& typedName);

/// Null when the subject has no name.
const std::vector<std::string>* aliasesOf(const Catalog& catalog, const Subject& subject);
/// Refuses a name that finds this record already, or another of its kind; for a cue, another in its bank.
void addAlias(Catalog& draft, const Subject& subject, const QString& typedName);
/// Whatever used the alias gets the record's name. `names` indexes the draft as it was before the call.
void removeAlias(Catalog& draft, const NameIndex& names, const Subject& subject, std::size_t index);

} // namespace cuestack
