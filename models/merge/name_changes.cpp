#include "models/merge/name_changes.h"

#include "engine/base/text.h"
#include "models/merge/scenario_texts.h"
#include "models/merge/shared_names.h"

namespace cuestack {
namespace {

/// Calls `visit(kind, find, table)` for each kind but cues that a scenario can name, with the key that a step has for
/// it.
void forEachNamedKind(const auto& visit) {
    visit("bank", &Catalog::findBank, &Catalog::banks);
    visit("stack", &Catalog::findStack, &Catalog::stacks);
    visit("bus", &Catalog::findBus, &Catalog::buses);
    visit("parameter", &Catalog::findParameter, &Catalog::parameters);
    visit("snapshot", &Catalog::findSnapshot, &Catalog::snapshots);
    visit("score", &Catalog::findScore, &Catalog::scores);
    visit("instrument", &Catalog::findInstrument, &Catalog::instruments);
}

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
    bool isRenamed = hasNewNames(before.cues, after.cues);
    forEachNamedKind(
        [&](std::string_view, auto, auto table) { isRenamed = isRenamed || hasNewNames(before.*table, after.*table); });
    return isRenamed;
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
        std::string followed = kind == "cue" ? followCue(name) : name;
        forEachNamedKind([&](std::string_view ownKind, auto find, auto table) {
            const auto id = kind == ownKind ? (before.*find)(name) : std::nullopt;
            const auto* now = id ? (after.*table).find(*id) : nullptr;
            if (now && (!sameName(now->name, (before.*table)[*id].name) || (after.*find)(name) != id))
                followed = now->name;
        });
        return followed;
    });
}

Catalog underNewNames(Catalog saved, Catalog edited) {
    Catalog base = saved;
    if (isAnythingRenamed(saved, edited)) shareNames(base, edited, saved);
    return saved;
}

} // namespace cuestack
