#pragma once

#include "engine/catalog/import_key.h"
#include "engine/catalog/text.h"
#include "models/edits/field_edits.h"
#include "models/qt_text.h"

/// For the records whose names need only differ from their fellows': snapshots, scores and instruments.
namespace cuestack {

template <class Record>
bool isNameTaken(const Catalog& catalog, const std::string& name, std::optional<typename Record::Id> except = {}) {
    bool isTaken = false;
    tableOf<Record>(catalog).forEach(
        [&](auto id, const Record& record) { isTaken = isTaken || (id != except && sameName(record.name, name)); });
    return isTaken;
}

/// Under the first free form of its name.
template <class Record>
typename Record::Id addUnderFreeName(Catalog& draft, Record record) {
    forgetImport(record.unknown);
    record.name = freeName(checkedName(toQt(record.name)),
                           [&](const std::string& name) { return isNameTaken<Record>(draft, name); });
    return tableOf<Record>(draft).add(std::move(record));
}

/// `kind` is such as "a snapshot".
template <class Record>
void renameUnique(Catalog& draft, typename Record::Id id, const QString& typedName, const QString& kind) {
    const std::string name = checkedName(typedName);
    if (isNameTaken<Record>(draft, name, id))
        throw EditRefused(Document::tr("There is already %1 %2.").arg(kind, toQt(inQuotes(name))));
    tableOf<Record>(draft).update(id, [&](Record& record) { record.name = name; });
}

} // namespace cuestack
