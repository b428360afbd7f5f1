#include "engine/packs/pack_join.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/record_writer.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/queries/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace cuestack {
namespace {

/// A pack lists the banks of its sibling packs, with no cues, so that each has its place in the order.
bool isKeptPlace(const Bank& bank) {
    return !bank.pack.value_or("").empty();
}

/// The place that the game keeps for a bank of this name, if it is still empty.
std::optional<BankId> freePlaceFor(const Catalog& game, const std::string& name, const std::set<BankId>& filled) {
    const std::optional<BankId> bank = game.find<Bank>(name);
    return bank && isKeptPlace(game.banks[*bank]) && !filled.contains(*bank) ? bank : std::nullopt;
}

std::set<BankId> banksWithCues(const Catalog& catalog) {
    std::set<BankId> banks;
    catalog.cues.forEach([&](CueId, const Cue& cue) { banks.insert(cue.bank); });
    return banks;
}

template <class IsTaken>
std::string firstFreeName(const std::string& wanted, const IsTaken& isTaken) {
    std::string name = wanted;
    for (int copy = 2; isTaken(name); ++copy) name = fmt::format("{}~{}", wanted, copy);
    return name;
}

/// Drops its empty banks, and renames those whose names the game uses or that were renamed before.
void fitBanks(AddedPack& added, const Catalog& game, const std::string& stem, const AddedPack* before) {
    Catalog& pack = added.catalog;
    const std::set<BankId> own = banksWithCues(pack);
    const std::set<BankId> filled = banksWithCues(game);
    for (const BankId id : pack.inOrder<Bank>()) {
        const std::string name = pack.banks[id].name;
        const bool wasRenamed = before && before->renamedBanks.contains(name);
        if (!own.contains(id)) {
            pack.banks.remove(id);
        } else if (wasRenamed || (game.find<Bank>(name) && !freePlaceFor(game, name, filled))) {
            const std::string wanted = wasRenamed ? before->renamedBanks.at(name) : fmt::format("{}/{}", stem, name);
            const std::string now = firstFreeName(
                wanted, [&](const std::string& other) { return game.find<Bank>(other) || pack.find<Bank>(other); });
            added.renamedBanks[name] = now;
            pack.banks.update(id, [&](Bank& bank) {
                bank.name = now;
                bank.aliases.clear();
            });
        }
    }
}

/// A name that finds no cue is tried as a path, which must not let a pack play the files around it.
void findNamedFiles(const Catalog& pack, const Catalog& game, const Files& outside, const std::filesystem::path& folder,
                    const std::string& fileName, Problems& problems) {
    std::unordered_set<std::string> seen;
    forEachUse(game, kindOf<Cue>, [&](const Use& use) { seen.insert(use.name); });
    forEachUse(pack, kindOf<Cue>, [&](const Use& use) {
        if (!seen.insert(use.name).second) return;
        std::string path = use.name;
        std::ranges::replace(path, '\\', '/');
        // These are not even looked for, since a look at a server's path calls that server.
        const bool leadsAway = path.starts_with("//") || path.starts_with("/?") ||
                               (path.size() > 1 && path[1] == ':') ||
                               ('/' + path + '/').find("/../") != std::string::npos;
        if (leadsAway || outside.isFile(folder / pathFromUtf8(use.name)))
            problems.push_back({.file = fileName,
                                .line = use.line,
                                .place = within(placeOf(pack, use.user), use.part()),
                                .message = inQuotes(use.name) + " names a file outside the pack"});
    });
}

template <class Record>
constexpr bool isSharedByName = Named<Record> && !std::is_same_v<Record, Bank> && !std::is_same_v<Record, Cue>;

void noteKeptRecords(const Catalog& pack, const Catalog& game, const std::string& fileName, Problems& problems) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (isSharedByName<Record>) {
            const RecordFinder<Record> finder(tableOf<Record>(game));
            tableOf<Record>(pack).forEach([&](auto id, const Record& record) {
                const auto own = finder.find(record.name);
                if (!own) return;
                const Json settings = jsonOf(record);
                if (!settings.items.empty() &&
                    writeJsonLine(settings) != writeJsonLine(jsonOf(tableOf<Record>(game)[*own])))
                    problems.push_back({.severity = Severity::Warning,
                                        .file = fileName,
                                        .line = record.line.number,
                                        .place = placeOf(pack, id),
                                        .message = "the game has one of this name, and keeps its own settings"});
            });
        }
    });
}

void findFullTables(const Catalog& joined, const std::string& fileName, Problems& problems) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if (tableOf<Record>(joined).size() > kindOf<Record>.limit)
            problems.push_back({.file = fileName,
                                .message = fmt::format("with it, the game would have more than the limit of {} {}",
                                                       kindOf<Record>.limit, kindOf<Record>.key)});
    });
    joined.parameters.forEach([&](ParameterId id, const Parameter& parameter) {
        if (parameter.labels.size() > limits::labelsPerParameter)
            problems.push_back({.file = fileName,
                                .place = placeOf(joined, id),
                                .message = fmt::format("with it, there would be more than the limit of {} labels",
                                                       limits::labelsPerParameter)});
    });
}

void joinCues(Catalog& game, const Catalog& pack) {
    bool mayHavePlace = false;
    pack.banks.forEach(
        [&](BankId, const Bank& bank) { mayHavePlace = mayHavePlace || freePlaceFor(game, bank.name, {}); });
    const std::set<BankId> filled = mayHavePlace ? banksWithCues(game) : std::set<BankId>();
    int rank = 0;
    game.banks.forEach([&](BankId, const Bank& bank) { rank = std::min(rank, bank.rank); });
    rank -= static_cast<int>(pack.banks.size());
    std::map<BankId, BankId> joinedIds;
    for (const BankId id : pack.inOrder<Bank>()) {
        Bank bank = pack.banks[id];
        const std::optional<BankId> place = freePlaceFor(game, bank.name, filled);
        bank.rank = place ? game.banks[*place].rank : rank++;
        bank.file.reset();
        game.banks.set(joinedIds[id] = place.value_or(game.banks.nextId()), std::move(bank));
    }
    pack.cues.forEach([&](CueId, Cue cue) {
        cue.bank = joinedIds.at(cue.bank);
        game.cues.add(std::move(cue));
    });
}

template <class Record>
void joinRecords(Catalog& game, const Catalog& pack) {
    RecordTable<Record>& table = tableOf<Record>(game);
    const RecordFinder<Record> finder(table);
    for (const auto id : pack.inOrder<Record>()) {
        Record record = tableOf<Record>(pack)[id];
        const auto own = finder.find(record.name);
        if constexpr (Ranked<Record>) record.rank = static_cast<int>(table.nextId());
        if constexpr (std::is_same_v<Record, Parameter>)
            if (own && !table[*own].labels.empty())
                table.update(*own, [&](Parameter& parameter) {
                    for (const std::string& label : record.labels)
                        if (!parameter.findLabel(label)) parameter.labels.push_back(label);
                });
        if (!own) table.add(std::move(record));
    }
}

/// The last trigger that matches wins. One that the game has already keeps its place.
void joinTriggers(Catalog& game, const Catalog& pack) {
    if (pack.triggers.size() == 0) return;
    std::unordered_set<std::string> known;
    game.triggers.forEach([&](TriggerId, const Trigger& trigger) { known.insert(writeJsonLine(jsonOf(trigger))); });
    pack.triggers.forEach([&](TriggerId, const Trigger& trigger) {
        if (!known.contains(writeJsonLine(jsonOf(trigger)))) game.triggers.add(trigger);
    });
}

} // namespace

JoinedCatalog::JoinedCatalog(PackedCatalog main) : catalog(std::move(main.catalog)), mounts{std::move(main.pack)} {}

std::optional<AddedPack> JoinedCatalog::add(PackedCatalog pack, const std::string& shownAs, const Files& outside,
                                            const std::filesystem::path& folder, Problems& problems,
                                            const AddedPack* before) {
    Problems found;
    // What was missing from each pack alone is told again below, if it still is.
    std::erase_if(problems, [](const Problem& problem) {
        return problem.severity == Severity::Warning && problem.kind == kindOf<Cue>.whenUnknown;
    });
    const std::string fileName = shownAs + '/' + packCatalogName;
    std::string stem = pathToUtf8(pathFromUtf8(shownAs.substr(shownAs.find_last_of("/\\:") + 1)).stem());
    if (before) stem = before->folder.substr(0, before->folder.rfind(packSuffix));
    stem = firstFreeName(stem, [&](const std::string& name) { return mounts.added.contains(name + packSuffix); });
    // Its cues keep what they take from their own folders, and take nothing from the game's.
    AddedPack added{{std::move(pack.pack), flattened(pack.catalog)}, stem + packSuffix, {}};
    Catalog& own = added.catalog;
    if (!mounts.main) findNamedFiles(own, catalog, outside, folder, fileName, found);
    noteKeptRecords(own, catalog, fileName, found);
    fitBanks(added, catalog, stem, before);
    for (const CueId id : own.cues.ids())
        own.cues.update(
            id, [&](Cue& cue) { forEachClip(cue, [&](Clip& clip) { clip.file = added.folder + '/' + clip.file; }); });

    restore(added);
    findFullTables(catalog, fileName, found);
    if (!hasErrors(found))
        for (Problem& problem : validatePacked(catalog, shownAs)) {
            if (problem.severity != Severity::Error && problem.kind != kindOf<Cue>.whenUnknown) continue;
            // The record may be the game's own, so no line of the pack is to blame.
            problem.file = shownAs;
            problem.line = 0;
            found.push_back(std::move(problem));
        }
    const bool fits = !hasErrors(found);
    std::ranges::move(found, std::back_inserter(problems));
    return fits ? std::optional(std::move(added)) : std::nullopt;
}

void JoinedCatalog::restore(const AddedPack& pack) {
    mounts.added[pack.folder] = pack.pack;
    joinCues(catalog, pack.catalog);
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (isSharedByName<Record>) joinRecords<Record>(catalog, pack.catalog);
    });
    joinTriggers(catalog, pack.catalog);
}

} // namespace cuestack
