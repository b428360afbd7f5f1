#pragma once

#include "models/document/document.h"
#include "models/edits/field_edits.h"

namespace cuestack {

/// Sets one field of each record, as one undo step.
template <class Record>
bool editField(Document& document, const std::vector<typename Record::Id>& ids, const Field<Record>& field,
               const Entry& entry, Gesture gesture = Gesture::None) {
    const auto change = [&](Catalog& draft) {
        const Entry checked = resolved(draft, field, entry);
        const auto& origin =
            tableOf<Record>(entry.isWholeGesture ? document.catalogBefore(gesture) : document.catalog());
        for (const auto id : ids) {
            tableOf<Record>(draft).update(
                id, [&](Record& record) { field.edit(record, applied(field, checked, field.get(origin[id]))); });
            if constexpr (std::is_same_v<Record, Bus>)
                if (field.target == &kindOf<Bus>) refuseBusCycle(draft, id);
            if constexpr (std::is_same_v<Record, Parameter>)
                draft.parameters.update(
                    id, [&](Parameter& parameter) { fitDefault(parameter, field.key == std::string_view("default")); });
        }
    };
    return document.edit(Document::tr("Set %1").arg(field.label), change, gesture);
}

} // namespace cuestack
