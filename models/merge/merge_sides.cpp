#include "models/merge/merge_sides.h"

#include "engine/catalog/files/record_match.h"
#include "engine/catalog/files/record_writer.h"
#include "models/base/qt_text.h"
#include "models/edits/name_edits.h"

namespace cuestack {
namespace {

/// Equal for two records that one catalog cannot hold. `banks` renumbers a cue's bank.
template <Named Record>
std::string nameKeyOf(const Record& record, [[maybe_unused]] const IdMap* banks = nullptr) {
    if constexpr (std::is_same_v<Record, Cue>) {
        const std::optional<BankId> bank = banks ? banks->find(record.bank) : record.bank;
        return (bank ? std::to_string(static_cast<int>(*bank)) : "") + '\n' + foldCase(record.name);
    } else {
        return foldCase(record.name);
    }
}

template <Named Record>
void pairNewRecords(const Sides& sides, IdMap& theirIds) {
    const auto keysOf = [](const Record& record, const IdMap* banks) {
        std::vector keys{nameKeyOf(record, banks)};
        if constexpr (std::is_same_v<Record, Bank>)
            if (record.file) keys.insert(keys.begin(), '\n' + foldCase(*record.file));
        return keys;
    };
    std::unordered_map<std::string, IdOf<Record>> myNew;
    tableOf<Record>(sides.mine).forEachChange(tableOf<Record>(sides.base), [&](auto id, auto* old, auto* now) {
        if (!old)
            for (const std::string& key : keysOf(*now, nullptr)) myNew.emplace(key, id);
    });
    std::set<IdOf<Record>> taken;
    tableOf<Record>(sides.theirs).forEach([&](auto id, const Record& record) {
        if (myNew.empty() || theirIds.find(id)) return;
        for (const std::string& key : keysOf(record, &theirIds))
            if (const auto mine = myNew.find(key); mine != myNew.end() && taken.insert(mine->second).second)
                return theirIds.add(id, mine->second);
    });
}

/// The name that the record is to have. Where the sides disagree, it answers to the other name too.
template <Named Record>
std::string mergedName(MergeContext& context, IdOf<Record> id, Sides& sides) {
    const auto [base, mine, theirs] = context.given.versionsOf<Record>(id);
    if (!mine || !theirs) return (mine ? mine : theirs)->name;
    if (const auto side = context.resolver.plainSide(base ? &base->name : nullptr, &mine->name, &theirs->name))
        return (side == Side::Mine ? mine : theirs)->name;

    const MergePlace place = context.placeOf(id).within("name", QObject::tr("Name"));
    const Side side = context.resolver.resolve({place.setting, place.label(),
                                                base ? std::optional(Json::ofString(base->name)) : std::nullopt,
                                                Json::ofString(mine->name), Json::ofString(theirs->name)});
    const Record& chosen = side == Side::Mine ? *mine : *theirs;
    for (Catalog* catalog : sides.all())
        tableOf<Record>(*catalog).update(id, [&](Record& record) {
            Record renamed = record;
            giveName(renamed, chosen.name);
            // A rename that is turned down leaves no trace.
            record.aliases = base && base->name == chosen.name ? chosen.aliases : renamed.aliases;
        });
    return chosen.name;
}

template <Named Record>
void numberNamesakesOf(MergeContext& context, const RecordTable<Record>& merged, NewNames& numbered) {
    if (context.given.differing<Record>().empty()) return;
    std::unordered_map<std::string, IdOf<Record>> holders;
    std::vector<IdOf<Record>> rivals;
    merged.forEach([&](auto id, const Record& record) {
        if (!holders.emplace(nameKeyOf(record), id).second) rivals.push_back(id);
    });
    for (const auto rival : rivals) {
        const std::string key = nameKeyOf(merged[rival]);
        IdOf<Record> mine = holders.at(key);
        IdOf<Record> theirs = rival;
        const std::string& name = merged[rival].name;
        // A cue may have its name from one side and its bank from the other.
        const auto claimIn = [&](Side side, IdOf<Record> id) {
            const Record* record = tableOf<Record>(context.given[side]).find(id);
            return !record ? 0 : nameKeyOf(*record) == key ? 3 : sameName(record->name, name) ? 1 : 0;
        };
        const auto leansToMine = [&](IdOf<Record> id) { return claimIn(Side::Mine, id) - claimIn(Side::Theirs, id); };
        if (leansToMine(theirs) > leansToMine(mine)) std::swap(mine, theirs);
        const QString label =
            QObject::tr("which %1 is named %2; the other gets a number").arg(kindOf<Record>.noun, toQt(inQuotes(name)));
        const Side side = context.resolver.resolve(
            {kindOf<Record>.key + ('.' + name), label, {}, jsonOf(merged[mine]), jsonOf(merged[theirs])});
        holders[key] = side == Side::Mine ? mine : theirs;
        const IdOf<Record> loser = side == Side::Mine ? theirs : mine;
        Record renamed = merged[loser];
        numbered[loser] = freeName(name, [&](const std::string& candidate) {
            renamed.name = candidate;
            return !holders.emplace(nameKeyOf(renamed), loser).second;
        });
    }
}

} // namespace

MergePlace MergeContext::placeOf(const Subject& record) {
    MergePlace place;
    visitSubject(record, [&]<class Record>(std::type_identity<Record>, [[maybe_unused]] auto id) {
        if constexpr (Named<Record>) {
            const auto [base, mine, theirs] = given.versionsOf<Record>(id);
            const Record& first = base ? *base : mine ? *mine : *theirs;
            if constexpr (std::is_same_v<Record, Cue>) {
                if (cuesNamed_.empty()) given.base.cues.forEach([&](CueId, const Cue& cue) { ++cuesNamed_[cue.name]; });
                if (cuesNamed_[first.name] > (base ? 1 : 0)) place = placeOf(first.bank);
            }
            place = place.within(kindOf<Record>.key + ('.' + first.name),
                                 QObject::tr("the %1 %2").arg(kindOf<Record>.noun, toQt(inQuotes(first.name))));
            place.outline = &outlineOf<Record>();
        }
    });
    return place;
}

Sides alignedSides(const Catalog& base, const Catalog& mine, const Catalog& theirs) {
    Sides sides{renumbered(base, mine, matchRecords(base, mine).toLater), mine, theirs};
    IdMap theirIds = matchRecords(sides.base, theirs).toEarlier;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) pairNewRecords<Record>(sides, theirIds);
    });
    sides.theirs = renumbered(theirs, sides.base, theirIds);
    return sides;
}

Sides withSharedNames(MergeContext& context, const NewNames& numbered) {
    Sides sides = context.given;
    NewNames names = numbered;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) {
            const auto addIfRenamed = [&](auto id, const Record* one, const Record* other) {
                if (one && other && one->name != other->name) names.try_emplace(id);
            };
            const Sides& given = context.given;
            tableOf<Record>(given.mine).forEachChange(tableOf<Record>(given.base), addIfRenamed);
            tableOf<Record>(given.theirs).forEachChange(tableOf<Record>(given.base), addIfRenamed);
            tableOf<Record>(given.theirs).forEachChange(tableOf<Record>(given.mine), addIfRenamed);
            for (auto& [subject, name] : names)
                if (const auto* id = std::get_if<IdOf<Record>>(&subject)) {
                    const std::string merged = mergedName<Record>(context, *id, sides);
                    if (name.empty()) name = merged;
                }
        }
    });
    for (Catalog* catalog : sides.all()) takeNames(*catalog, names);
    return sides;
}

void numberNamesakes(MergeContext& context, const Catalog& merged, NewNames& numbered) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) numberNamesakesOf(context, tableOf<Record>(merged), numbered);
    });
}

} // namespace cuestack
