#include "models/edits/named_edits.h"

#include "engine/catalog/checks/validation.h"
#include "models/edits/cue_references.h"

namespace cuestack {
namespace {

/// Calls `visit(name)` for each name of a `Target` that the holder holds, const if the holder is.
template <class Target, class Holder>
void forEachReference(Holder& holder, const auto& visit) {
    using Kind = std::remove_const_t<Holder>;
    if constexpr (std::is_same_v<Target, Stack> && std::is_same_v<Kind, Cue>)
        if (holder.stack) visit(*holder.stack);
    if constexpr (std::is_same_v<Target, Score> && std::is_same_v<Kind, Trigger>)
        if (holder.score) visit(*holder.score);
    if constexpr (std::is_same_v<Target, Parameter> && requires { holder.curves; })
        for (auto& curve : holder.curves) visit(curve.parameter);
    if constexpr (std::is_same_v<Target, Bus> && std::is_same_v<Kind, Cue>) visit(holder.bus);
    if constexpr (std::is_same_v<Target, Bus> && std::is_same_v<Kind, Snapshot>)
        for (auto& level : holder.buses) visit(level.bus);
    if constexpr (std::is_same_v<Target, Bus> && std::is_same_v<Kind, Bus>) {
        visit(holder.parent);
        for (auto& send : holder.sends) visit(send.bus);
        for (auto& duck : holder.duckedBy) visit(duck.bus);
    }
}

/// A snapshot may have named one bus by two of its names, but a file cannot hold one name twice.
void dropRepeatedLevels(Snapshot& snapshot) {
    std::set<std::string> named;
    std::erase_if(snapshot.buses,
                  [&](const SnapshotLevel& level) { return !named.insert(foldCase(level.bus)).second; });
}

/// Has each reference lead to the record that it led to in `before`. A name that is given up is not left in use.
template <Named Record>
void keepReferences(Catalog& draft, const RecordTable<Record>& before) {
    // What a stack file borrows is never written.
    if (draft.shape == Shape::StackFile && std::is_same_v<Record, Stack>) return;
    const RecordTable<Record> after = tableOf<Record>(draft);
    const RecordFinder<Record> inBefore(before);
    const RecordFinder<Record> inAfter(after);
    const auto newSpelling = [&](const std::string& name) -> const std::string* {
        const auto id = inBefore.find(name);
        return id && (before[*id].name != after[*id].name || inAfter.find(name) != id) ? &after[*id].name : nullptr;
    };
    const auto respell = [&](std::string& name) {
        if (const std::string* spelling = newSpelling(name)) name = *spelling;
    };
    const auto followIn = [&](auto& holders) {
        for (const auto id : holders.ids()) {
            bool isStale = false;
            forEachReference<Record>(holders[id],
                                     [&](const std::string& name) { isStale = isStale || newSpelling(name); });
            if (isStale)
                holders.update(id, [&]<class Holder>(Holder& holder) {
                    forEachReference<Record>(holder, respell);
                    if constexpr (std::is_same_v<Holder, Snapshot>) dropRepeatedLevels(holder);
                });
        }
    };
    followIn(draft.cues);
    followIn(draft.buses);
    followIn(draft.snapshots);
    followIn(draft.triggers);
}

template <Named Record>
bool areFellows(const Record& a, const Record& b) {
    if constexpr (std::is_same_v<Record, Cue>)
        return a.bank == b.bank;
    else
        return true;
}

} // namespace

template <Named Record>
void renameRecord(Catalog& draft, typename Record::Id id, const QString& typedName) {
    const std::string name = checkedName(typedName);
    RecordTable<Record>& table = tableOf<Record>(draft);
    const RecordTable<Record> before = table;
    const std::string& old = before[id].name;
    if (name == old) return;
    before.forEach([&](auto other, const Record& record) {
        if (other == id || sameName(old, name)) return;
        if (namesMatch(record.name, name))
            throw EditRefused(QObject::tr("There is already %1 %2 %3.")
                                  .arg(std::is_same_v<Record, Instrument> ? "an" : "a", kindOf<Record>.noun,
                                       toQt(inQuotes(record.name))));
        // An old name must lead to the record that last had it.
        table.update(other, [&](Record& fellow) {
            std::erase_if(fellow.aliases, [&](const std::string& alias) { return sameName(alias, old); });
        });
    });
    table.update(id, [&](Record& record) { giveName(record, name); });
    keepReferences(draft, before);
}

template void renameRecord<Bank>(Catalog&, BankId, const QString&);
template void renameRecord<Stack>(Catalog&, StackId, const QString&);
template void renameRecord<Bus>(Catalog&, BusId, const QString&);
template void renameRecord<Parameter>(Catalog&, ParameterId, const QString&);
template void renameRecord<Snapshot>(Catalog&, SnapshotId, const QString&);
template void renameRecord<Score>(Catalog&, ScoreId, const QString&);
template void renameRecord<Instrument>(Catalog&, InstrumentId, const QString&);

const std::vector<std::string>* aliasesOf(const Catalog& catalog, const Subject& subject) {
    const std::vector<std::string>* aliases = nullptr;
    visitNamed(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        if (const Record* record = tableOf<Record>(catalog).find(id)) aliases = &record->aliases;
    });
    return aliases;
}

void addAlias(Catalog& draft, const Subject& subject, const QString& typedName) {
    const std::string alias = checkedName(typedName);
    visitNamed(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        RecordTable<Record>& table = tableOf<Record>(draft);
        table.forEach([&](auto other, const Record& record) {
            if (areFellows(record, table[id]) && matchOf(record, alias).isFound())
                throw EditRefused(
                    QObject::tr("The %1 already answers to %2.").arg(toQt(placeOf(draft, other)), toQt(alias)));
        });
        table.update(id, [&](Record& record) { record.aliases.push_back(alias); });
    });
}

void removeAlias(Catalog& draft, const NameIndex& names, const Subject& subject, std::size_t index) {
    visitNamed(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        const RecordTable<Record> before = tableOf<Record>(draft);
        if (index >= before[id].aliases.size()) return;
        tableOf<Record>(draft).update(id, [&](Record& record) {
            record.aliases.erase(record.aliases.begin() + static_cast<std::ptrdiff_t>(index));
        });
        if constexpr (std::is_same_v<Record, Cue>) {
            const std::string& alias = before[id].aliases[index];
            rewriteCueReferences(draft, names, [&](CueId cue, const std::string& written) {
                const bool usesIt = namesMatch(written, alias) || namesMatch(withoutAudioExtension(written), alias);
                return cue == id && usesIt ? before[id].name : written;
            });
        } else {
            keepReferences(draft, before);
        }
    });
}

} // namespace cuestack
