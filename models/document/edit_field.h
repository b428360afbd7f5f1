#pragma once

#include "models/document/document.h"
#include "models/edits/field_edits.h"

namespace cuestack {

/// Sets one field of each record, as one undo step.
template <class Record>
bool editField(Document& document, const std::vector<IdOf<Record>>& ids, const Field<Record>& field, const Entry& entry,
               Gesture gesture = Gesture::None) {
    const Catalog& origin = entry.isWholeGesture ? document.catalogBefore(gesture) : document.catalog();
    return document.edit(
        Document::tr("Set %1").arg(field.label),
        [&](Catalog& draft) { setFieldOfEach(draft, ids, field, entry, origin); }, gesture);
}

/// Turns a flag on, unless every record has it on.
template <class Record>
bool toggleField(Document& document, const std::vector<IdOf<Record>>& ids, const Field<Record>& flag) {
    const auto isOn = [&](auto id) { return flag.get(tableOf<Record>(document.catalog())[id]) == Value(true); };
    return editField(document, ids, flag, {!std::ranges::all_of(ids, isOn)});
}

} // namespace cuestack
