#pragma once

#include "engine/catalog/catalog.h"
#include "models/base/edit_refused.h"
#include "models/edits/entry.h"

/// The functions in this folder change a draft inside `Document::edit`, and throw `EditRefused`.
/// Those here are the rules of settings: a template for any record, and then the records that differ.
namespace cuestack {

/// Whether it names a record that is picked from a list. Cues are too many for that, and are typed.
inline bool picksRecord(const FieldInfo& field) {
    return field.target && field.target != &kindOf<Cue>;
}

/// What a field that has a few values, or picks a record, can be set to.
std::vector<Value> choicesOf(const FieldInfo& field, const Catalog& catalog);
/// An entry that picks a record, spelt as the catalog spells it. Any other comes back as it is.
Entry resolved(const Catalog& catalog, const FieldInfo& field, Entry entry);

/// Whether a setting does anything, as the others stand.
template <class Record>
bool applies(const Field<Record>& field, const Record& record) {
    if constexpr (std::is_same_v<Record, Bus>)
        if (field.target && record.name == masterBusName) return false;
    return !field.needs || fieldOf<Record>(field.needs).get(record) != Value();
}
/// The same, for a setting of any of its clips.
bool applies(const Field<Clip>& field, const Cue& cue);

/// Has a record's other settings agree with the one that has changed, or refuses it.
template <class Record>
void fitSettings(Record& /*record*/, const FieldInfo& /*changed*/) {}
/// Refuses a start that is not before the end, and the same of the loop.
void fitSettings(Clip& clip, const FieldInfo& changed);
/// Refuses a range that holds nothing, and moves the default into one that has left it behind.
void fitSettings(Parameter& parameter, const FieldInfo& changed);

/// Refuses a changed setting that does not agree with other records.
template <class Id>
void checkAgainstOthers(const Catalog& /*draft*/, Id /*id*/, const FieldInfo& /*changed*/) {}
/// Refuses a parent whose sound reaches the bus, by parents or by sends.
void checkAgainstOthers(const Catalog& draft, BusId bus, const FieldInfo& changed);

template <class Record>
void setField(Record& record, const Field<Record>& field, const Entry& entry) {
    field.edit(record, applied(field, entry, field.get(record)));
    fitSettings(record, field);
}

/// Sets one field of each record. Offsets count from the records of `origin`.
template <class Record>
void setFieldOfEach(Catalog& draft, const std::vector<IdOf<Record>>& ids, const Field<Record>& field,
                    const Entry& entry, const Catalog& origin) {
    const Entry checked = resolved(draft, field, entry);
    for (const auto id : ids) {
        tableOf<Record>(draft).update(id, [&](Record& record) {
            field.edit(record, applied(field, checked, field.get(tableOf<Record>(origin)[id])));
            fitSettings(record, field);
        });
        checkAgainstOthers(draft, id, field);
    }
}

/// For each field, the value that all the records share. One pass in the order of ids, which is memory's order too.
template <class Record>
std::vector<std::optional<Value>> commonValues(const RecordTable<Record>& records, std::vector<IdOf<Record>> ids) {
    const Fields<Record> fields = fieldsOf<Record>();
    std::vector<std::optional<Value>> values(fields.size());
    std::ranges::sort(ids);
    for (const auto id : ids)
        for (std::size_t place = 0; place < fields.size(); ++place) {
            if (id == ids.front())
                values[place] = fields[place].get(records[id]);
            else if (values[place] && fields[place].get(records[id]) != *values[place])
                values[place].reset();
        }
    return values;
}

} // namespace cuestack
