#pragma once

#include "models/document/document.h"
#include "models/edits/field_edits.h"

namespace cuestack {

inline Ancestry ancestryOf(const Document& document) {
    return {document.catalog(), document.names(), document.inheritance()};
}

/// Sets one field of each record, as one undo step.
template <class Record>
bool editField(Document& document, const std::vector<IdOf<Record>>& ids, const Field<Record>& field, const Entry& entry,
               Gesture gesture = Gesture::None) {
    const Catalog& origin = entry.isWholeGesture ? document.catalogBefore(gesture) : document.catalog();
    return document.edit(
        Document::tr("Set %1").arg(field.label),
        [&](Catalog& draft) { setFieldOfEach(draft, ids, field, entry, origin); }, gesture);
}

/// The same for cues, parts and folders.
inline bool editSetting(Document& document, const std::vector<SettingsRef>& refs, const Field<Cue>& field,
                        const Entry& entry, Gesture gesture = Gesture::None) {
    const Catalog& origin = entry.isWholeGesture ? document.catalogBefore(gesture) : document.catalog();
    return document.edit(
        Document::tr("Set %1").arg(field.label),
        [&](Catalog& draft) { setSettingOfEach(draft, ancestryOf(document), refs, field, entry, origin); }, gesture);
}

/// Calls `change(std::vector<Element>&)` on the list that each is heard with, as one undo step.
template <class Element, class Change>
bool editList(Document& document, const std::vector<SettingsRef>& refs, std::vector<Element> Cue::*list,
              const QString& undoText, const Change& change, Gesture gesture = Gesture::None) {
    const auto changeEach = [&](Catalog& draft) { changeListOfEach(draft, ancestryOf(document), refs, list, change); };
    return document.edit(undoText, changeEach, gesture);
}

/// Turns a flag on, unless every record has it on.
template <class Record>
bool toggleField(Document& document, const std::vector<IdOf<Record>>& ids, const Field<Record>& flag) {
    const auto isOn = [&](auto id) {
        const Record& record = tableOf<Record>(document.catalog())[id];
        if constexpr (std::is_same_v<Record, Cue>)
            return settingOf(flag, record, document.inheritance().passedDownBy(record.folder)) == Value(true);
        else
            return flag.get(record) == Value(true);
    };
    return editField(document, ids, flag, {!std::ranges::all_of(ids, isOn)});
}

} // namespace cuestack
