#include "models/merge/name_changes.h"

#include "engine/base/text.h"
#include "engine/catalog/files/record_match.h"
#include "engine/catalog/queries/references.h"
#include "models/edits/name_edits.h"
#include "models/edits/subjects.h"
#include "models/merge/scenario_texts.h"

namespace cuestack {
namespace {

template <class Record>
bool hasNewNames(const RecordTable<Record>& before, const RecordTable<Record>& after) {
    bool isRenamed = false;
    after.forEachChange(before, [&](auto, const Record* old, const Record* now) {
        isRenamed = isRenamed || (old && now && (old->name != now->name || old->aliases != now->aliases));
    });
    return isRenamed;
}

/// Cheap enough to ask after every edit.
bool isAnythingRenamed(const Catalog& before, const Catalog& after) {
    bool isRenamed = false;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>)
            isRenamed = isRenamed || hasNewNames(tableOf<Record>(before), tableOf<Record>(after));
    });
    return isRenamed;
}

template <Named Record>
void takeNamesOfKind(Catalog& draft, const NewNames& names) {
    const KindInfo& kind = kindOf<Record>;
    const Catalog before = draft;
    RecordTable<Record>& table = tableOf<Record>(draft);
    for (const auto& entry : names)
        if (const auto* id = std::get_if<IdOf<Record>>(&entry.first))
            table.update(*id, [&](Record& record) { record.name = entry.second; });
    if (!doUsesFollow(draft, kind) || !hasNewNames(tableOf<Record>(before), table)) return;

    const RecordTable<Record> after = table;
    const SubjectFinder findBefore = finderOf(before, kind);
    const SubjectFinder findAfter = finderOf(draft, kind);
    rewriteUses(draft, kind, [&](const Use& use) {
        const Subject target = findBefore(use.name);
        const auto* id = std::get_if<IdOf<Record>>(&target);
        if (!id) return use.name;
        const std::string& name = after[*id].name;
        const bool isStale = name != tableOf<Record>(before)[*id].name || findAfter(use.name) != target;
        if (!isStale) return use.name;
        // Where an earlier bank has a cue's new name, only the old one still leads to it.
        if constexpr (std::is_same_v<Record, Cue>)
            if (const Subject found = findAfter(name);
                found == Subject() || after[std::get<CueId>(found)].bank != after[*id].bank)
                return use.name;
        return name;
    });
}

} // namespace

Scenarios withNamesFollowed(Scenarios scenarios, const Catalog& before, const NameIndex& cuesBefore,
                            const Catalog& after) {
    if (scenarios.isEmpty() || !isAnythingRenamed(before, after)) return scenarios;
    const std::vector<BankId> banksBefore = banksOpenFirst(before);
    const std::vector<BankId> banksAfter = banksOpenFirst(after);
    std::optional<NameIndex> cuesAfter; // Costs as much as the project is large.
    const auto followCue = [&](const std::string& name) {
        const std::optional<CueId> id = cuesBefore.find(name, banksBefore);
        const Cue* now = id ? after.cues.find(*id) : nullptr;
        if (!now || (now->name == before.cues[*id].name && now->aliases == before.cues[*id].aliases)) return name;
        if (!cuesAfter) cuesAfter.emplace(cuesBefore).update(after);
        return cuesAfter->find(name, banksAfter) == id ? name : now->name;
    };
    return withScenarioNames(std::move(scenarios), [&](std::string_view kind, const std::string& name) {
        if (kind == kindOf<Cue>.noun) return followCue(name);
        std::string followed = name;
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            if constexpr (Named<Record>) {
                const auto id = kind == kindOf<Record>.noun ? before.find<Record>(name) : std::nullopt;
                const Record* now = id ? tableOf<Record>(after).find(*id) : nullptr;
                if (now && (!sameName(now->name, tableOf<Record>(before)[*id].name) || after.find<Record>(name) != id))
                    followed = now->name;
            }
        });
        return followed;
    });
}

void takeNames(Catalog& draft, const NewNames& names) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) takeNamesOfKind<Record>(draft, names);
    });
}

Catalog underNewNames(Catalog saved, const Catalog& edited) {
    if (!isAnythingRenamed(saved, edited)) return saved;
    const IdMap inEdited = matchRecords(saved, edited).toLater;
    NewNames names;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>)
            for (const auto id : tableOf<Record>(saved).ids()) {
                const auto later = inEdited.find(id);
                const Record* now = later ? tableOf<Record>(edited).find(*later) : nullptr;
                const Record& old = tableOf<Record>(saved)[id];
                if (!now || (now->name == old.name && now->aliases == old.aliases)) continue;
                names[id] = now->name;
                tableOf<Record>(saved).update(id, [&](Record& record) {
                    record.aliases.insert(record.aliases.end(), now->aliases.begin(), now->aliases.end());
                });
            }
    });
    takeNames(saved, names);
    return saved;
}

} // namespace cuestack
