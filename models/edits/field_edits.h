#pragma once

#include "engine/catalog/catalog.h"
#include "models/base/edit_refused.h"
#include "models/edits/entry.h"
#include "models/settings/applicability.h"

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

/// The same for cues and for folders, which inherit.
void setFieldOfEach(Catalog& draft, const std::vector<CueId>& ids, const Field<Cue>& field, const Entry& entry,
                    const Catalog& origin);
void setFieldOfEach(Catalog& draft, const std::vector<FolderId>& ids, const Field<Folder>& field, const Entry& entry,
                    const Catalog& origin);

/// `setField` for a cue, a part or a folder. A value that overrides an inherited one stays set even if it is the
/// default, and a reset returns to the inherited one. An offset counts from `origin`, if that is given.
void setCueField(Cue& cue, const Field<Cue>& field, const Entry& entry, const Cue* inherited,
                 const Cue* origin = nullptr);
void setSettingOfEach(Catalog& draft, const Ancestry& ancestry, const std::vector<SettingsRef>& refs,
                      const Field<Cue>& field, const Entry& entry, const Catalog& origin);
/// It no longer names a falloff.
void giveFalloffPoints(Cue& cue, std::vector<Point> points);

/// Those that inherit this setting or list get it as their own.
void overrideKey(Catalog& draft, const Ancestry& ancestry, const std::vector<SettingsRef>& refs, std::string_view key);
/// Those that could inherit it unset their own.
void revertKey(Catalog& draft, const Ancestry& ancestry, const std::vector<SettingsRef>& refs, std::string_view key);

/// Changes the list that each is heard with. An inherited one becomes its own, unless nothing changes.
template <class Element, class Change>
void changeListOfEach(Catalog& draft, const Ancestry& ancestry, const std::vector<SettingsRef>& refs,
                      std::vector<Element> Cue::*member, const Change& change) {
    forEachList<Cue>([&]<class Other>(const List<Cue, Other>& list) {
        if constexpr (std::is_same_v<Other, Element>) {
            if (list.member != member) return;
            std::vector<SettingsRef> changed;
            std::vector<std::optional<std::vector<Element>>> lists;
            for (const SettingsRef& ref : refs) {
                const Cue* own = settingsAt(draft, ref);
                if (!own) continue;
                const Cue* inherited = ancestry.inheritedBy(ref);
                const bool overrides = inherited && list.isSet(*inherited);
                const std::vector<Element>& heard = (overrides && !list.isSet(*own) ? *inherited : *own).*member;
                std::vector<Element> elements = heard;
                change(elements);
                if (elements == heard) continue;
                changed.push_back(ref);
                lists.push_back(elements.empty() && !overrides ? std::nullopt : std::optional(std::move(elements)));
            }
            changeSettingsOfEach(draft, changed, [&](Cue& cue, std::size_t place) {
                if (!lists[place]) return list.unset(cue);
                list.set(cue, std::move(*lists[place]));
            });
        }
    });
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
