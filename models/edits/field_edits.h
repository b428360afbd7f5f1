#pragma once

#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/records.h"
#include "models/base/edit_refused.h"
#include "models/edits/entry.h"

/// The functions in this folder change a draft inside `Document::edit`, and throw `EditRefused`.
namespace cuestack {

bool exists(const Catalog& catalog, const Subject& subject);

/// The name without the space around it, if a record may have it.
std::string checkedName(const QString& typed);

/// `name`, or else the first of `name_2`, `name_3`... that is free.
std::string freeName(const std::string& name, const std::function<bool(const std::string&)>& isTaken);

/// An entry that names a stack, bus, parameter or score, spelt as the catalog spells it. Any other comes back as it is.
Entry resolved(const Catalog& catalog, const FieldInfo& field, Entry entry);

template <class Record>
void setField(Record& record, const Field<Record>& field, const Entry& entry) {
    field.edit(record, applied(field, entry, field.get(record)));
}

/// Refuses a start that is not before the end, and the same of the loop.
void setClipField(Clip& clip, const Field<Clip>& field, const Entry& entry);
/// Refuses a parent whose sound reaches the bus, by parents or by sends.
void refuseBusCycle(const Catalog& draft, BusId bus);

/// Refuses a range that holds nothing, and moves the default into one that has left it behind.
void fitDefault(Parameter& parameter, bool defaultWasSet);

} // namespace cuestack
