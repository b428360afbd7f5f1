#include "engine/catalog/files/record_match.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "engine/catalog/files/record_writer.h"

#include <functional>
#include <unordered_map>

namespace cuestack {
namespace {

/// What the matcher needs of a record, whatever its kind.
struct Candidate {
    std::uint32_t id = 0;
    const std::string* name = nullptr;
    const std::vector<std::string>* aliases = nullptr;
    std::string bank; ///< Of a cue, by its earlier id: a cue's name is its own only within its bank.
    std::string file; ///< Of a bank, which keeps it through a rename.
    std::optional<std::uint32_t> partner;
};

/// Texts that are equal for an earlier and a later record where one clue fits them.
using Clues = std::vector<std::string>;
using CluesOf = std::function<Clues(const Candidate&)>;

/// Nothing for a clue that several records have.
std::unordered_map<std::string, Candidate*> ownersOf(std::vector<Candidate>& candidates, const CluesOf& cluesOf) {
    std::unordered_map<std::string, Candidate*> owners;
    for (Candidate& candidate : candidates)
        for (std::string& clue : candidate.partner ? Clues() : cluesOf(candidate))
            if (const auto owner = owners.try_emplace(std::move(clue), &candidate).first; owner->second != &candidate)
                owner->second = nullptr;
    return owners;
}

/// The records of one kind, in order, on their way to being paired.
struct Pairing {
    std::vector<Candidate> earlier;
    std::vector<Candidate> later;

    /// Pairs the records that alone have a clue.
    void pairBy(const CluesOf& ofEarlier, const CluesOf& ofLater) {
        const auto isFree = [](const Candidate& candidate) { return !candidate.partner; };
        if (std::ranges::none_of(earlier, isFree) || std::ranges::none_of(later, isFree)) return;
        const auto inEarlier = ownersOf(earlier, ofEarlier);
        std::vector<std::pair<Candidate*, Candidate*>> claims;
        for (const auto& [clue, now] : ownersOf(later, ofLater))
            if (const auto old = inEarlier.find(clue); now && old != inEarlier.end() && old->second)
                claims.emplace_back(now, old->second);
        std::ranges::sort(claims);
        for (const auto& [now, old] : claims)
            if (isFree(*now) && isFree(*old)) std::tie(now->partner, old->partner) = std::pair(old->id, now->id);
    }

    void pairByNames(bool withinBank, Following following) {
        const auto clue = [&](const Candidate& candidate, const std::string& name) {
            return (withinBank ? candidate.bank : "") + '\n' + matchKey(name);
        };
        const auto exactName = [&](const Candidate& candidate) {
            return Clues{(withinBank ? candidate.bank : "") + '\n' + foldCase(*candidate.name)};
        };
        const auto name = [&](const Candidate& candidate) { return Clues{clue(candidate, *candidate.name)}; };
        const auto aliases = [&](const Candidate& candidate) {
            Clues clues;
            for (const std::string& alias : *candidate.aliases) clues.push_back(clue(candidate, alias));
            return clues;
        };
        if (following == Following::Names) pairBy(exactName, exactName);
        // A name that has become an alias was given up, and another record may have taken it.
        auto givenUp = ownersOf(later, aliases);
        for (const auto& [alias, owner] : ownersOf(earlier, aliases)) givenUp.erase(alias);
        pairBy(exactName, [&](const Candidate& now) {
            return !givenUp.empty() && givenUp.contains(clue(now, *now.name)) ? Clues() : exactName(now);
        });
        pairBy(name, aliases);
        pairBy(exactName, exactName);
        pairBy(name, name);
        pairBy(aliases, name);
    }

    void pairByFiles() {
        const auto file = [](const Candidate& bank) { return bank.file.empty() ? Clues() : Clues{bank.file}; };
        pairBy(file, file);
    }

    /// A record's place is the nearest paired one in front of it.
    void pairByPlaces() {
        const auto placeAmong = [](const std::vector<Candidate>& all, bool isEarlier) {
            return [&all, isEarlier](const Candidate& candidate) {
                for (const Candidate* other = &candidate; other != all.data();)
                    if ((--other)->partner) return Clues{std::to_string(isEarlier ? other->id : *other->partner)};
                return Clues{"first"};
            };
        };
        pairBy(placeAmong(earlier, true), placeAmong(later, false));
    }
};

/// `banks` leads from this catalog's banks to the earlier ones, and is null for the earlier catalog itself.
template <Named Record>
std::vector<Candidate> candidatesIn(const Catalog& catalog, const Catalog& other, [[maybe_unused]] const IdMap* banks) {
    std::vector<Candidate> candidates;
    for (const auto id : catalog.inOrder<Record>()) {
        const Record& record = tableOf<Record>(catalog)[id];
        Candidate& candidate = candidates.emplace_back(
            Candidate{.id = static_cast<std::uint32_t>(id), .name = &record.name, .aliases = &record.aliases});
        // Revisions share the records that no edit has touched.
        if (tableOf<Record>(other).find(id) == &record) candidate.partner = candidate.id;
        if constexpr (std::is_same_v<Record, Bank>) candidate.file = record.file.value_or("");
        if constexpr (std::is_same_v<Record, Cue>) {
            const std::optional<BankId> bank = banks ? banks->find(record.bank) : record.bank;
            candidate.bank = (bank ? "" : "new ") + std::to_string(static_cast<int>(bank.value_or(record.bank)));
        }
    }
    return candidates;
}

/// Follows a rename by hand, which leaves no alias. Records with no settings are too alike to be told apart.
template <Named Record>
CluesOf settingsIn(const Catalog& catalog) {
    return [&catalog, blank = writeJsonLine(jsonOf(Record()))](const Candidate& candidate) {
        Record record = tableOf<Record>(catalog)[IdOf<Record>(candidate.id)];
        record.name.clear();
        record.aliases.clear();
        const std::string settings = writeJsonLine(jsonOf(record));
        return settings == blank ? Clues() : Clues{candidate.bank + settings};
    };
}

template <Named Record>
void matchKind(const Catalog& earlier, const Catalog& later, Following following, RecordMatch& match) {
    Pairing pairing{candidatesIn<Record>(earlier, later, nullptr),
                    candidatesIn<Record>(later, earlier, &match.toEarlier)};
    if (following != Following::Names) pairing.pairByFiles();
    pairing.pairByNames(true, following);
    if (std::is_same_v<Record, Cue>) pairing.pairByNames(false, following);
    if (following != Following::Names) pairing.pairBy(settingsIn<Record>(earlier), settingsIn<Record>(later));
    if (following == Following::Typing) pairing.pairByPlaces();
    for (const Candidate& old : pairing.earlier) {
        if (!old.partner) continue;
        match.toLater.add(IdOf<Record>(old.id), IdOf<Record>(*old.partner));
        match.toEarlier.add(IdOf<Record>(*old.partner), IdOf<Record>(old.id));
    }
}

template <Named Record>
RecordTable<Record> renumberedTable(const RecordTable<Record>& records, RecordTable<Record> table, IdMap& ids) {
    std::vector<IdOf<Record>> order;
    records.forEach([&](auto own, const Record& record) {
        const IdOf<Record> id = order.emplace_back(ids.find(own).value_or(table.nextId()));
        ids.add(own, id);
        if (table.find(id) == &record) return;
        Record copy = record;
        if constexpr (std::is_same_v<Record, Cue>) copy.bank = *ids.find(record.bank);
        table.set(id, std::move(copy));
    });
    std::vector<bool> isKept(static_cast<std::size_t>(table.nextId()));
    for (const auto id : order) isKept[static_cast<std::size_t>(id)] = true;
    for (const auto id : table.ids())
        if (!isKept[static_cast<std::size_t>(id)]) table.remove(id);
    table.arrange(std::move(order));
    return table;
}

} // namespace

RecordMatch matchRecords(const Catalog& earlier, const Catalog& later, Following following) {
    RecordMatch match;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) matchKind<Record>(earlier, later, following, match);
    });
    return match;
}

Catalog renumbered(const Catalog& catalog, const Catalog& model, IdMap idsInModel) {
    Catalog result = catalog;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>)
            tableOf<Record>(result) = renumberedTable(tableOf<Record>(catalog), tableOf<Record>(model), idsInModel);
    });
    return result;
}

Catalog nextRevision(const Catalog& current, const Catalog& read) {
    return renumbered(read, current, matchRecords(current, read, Following::Names).toEarlier);
}

} // namespace cuestack
