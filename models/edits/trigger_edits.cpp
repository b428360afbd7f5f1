#include "models/edits/trigger_edits.h"

#include "engine/catalog/import_key.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"

namespace cuestack {

void insertTriggers(Catalog& draft, int before, const std::vector<Trigger>& added) {
    std::vector<Trigger> list = draft.triggers.records();
    list.insert(list.begin() + before, added.begin(), added.end());
    draft.triggers.assign(std::move(list));
}

void removeTriggers(Catalog& draft, const std::vector<int>& places) {
    std::vector<Trigger> kept;
    draft.triggers.forEach([&](TriggerId id, const Trigger& trigger) {
        if (!std::ranges::binary_search(places, static_cast<int>(id))) kept.push_back(trigger);
    });
    draft.triggers.assign(std::move(kept));
}

void swapTriggers(Catalog& draft, int a, int b) {
    std::vector<Trigger> list = draft.triggers.records();
    std::swap(list.at(a), list.at(b));
    draft.triggers.assign(std::move(list));
}

void setTriggerKind(Trigger& trigger, bool isEvent) {
    const std::string match = trigger.message.value_or(trigger.event.value_or("name"));
    trigger.message = isEvent ? std::nullopt : std::optional(match);
    trigger.event = isEvent ? std::optional(match) : std::nullopt;
    if (isEvent)
        trigger.ignoreCase = false;
    else
        trigger.when.clear();
}

void setTriggerMatch(Trigger& trigger, const QString& typed) {
    if (typed.isEmpty()) throw EditRefused(QObject::tr("A trigger needs a pattern or an event's name."));
    if (trigger.event)
        trigger.event = checkedName(typed);
    else
        setField(trigger, fieldOf<Trigger>("message"), {typed.toStdString()});
}

std::vector<Trigger> copiesOfTriggers(const Catalog& catalog, const std::vector<int>& places) {
    std::vector<Trigger> copies;
    for (const int place : places) forgetImport(copies.emplace_back(catalog.triggers[TriggerId(place)]).unknown);
    return copies;
}

} // namespace cuestack
