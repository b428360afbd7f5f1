#include "models/merge/shared_names.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/bus_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/name_edits.h"
#include "models/edits/stack_edits.h"
#include "models/merge/successors.h"

namespace cuestack {
namespace {

enum Side { Base, Mine, Theirs };
constexpr std::array everySide{Base, Mine, Theirs};
template <class Value>
using BySide = std::array<Value, everySide.size()>;

/// The records that are on every side, but not everywhere with the same `label(catalog, record)`, each with the label
/// that it is to have.
template <class Record, class Label>
auto relabelled(const BySide<Catalog>& sides, const Label& label) {
    using Id = typename Record::Id;
    std::vector<std::pair<BySide<Id>, std::string>> found;
    const std::map<Id, Id> inTheirs = successors<Record>(sides[Base], sides[Theirs]);
    for (const auto& [old, mine] : successors<Record>(sides[Base], sides[Mine])) {
        if (!inTheirs.contains(old)) continue;
        const BySide<Id> ids{old, mine, inTheirs.at(old)};
        const auto on = [&](Side side) { return label(sides[side], tableOf<Record>(sides[side])[ids[side]]); };
        if (!sameName(on(Mine), on(Base)))
            found.emplace_back(ids, on(Mine));
        else if (!sameName(on(Theirs), on(Base)))
            found.emplace_back(ids, on(Theirs));
    }
    return found;
}

template <class Record>
auto renamed(const BySide<Catalog>& sides) {
    return relabelled<Record>(sides, [](const Catalog&, const Record& record) { return record.name; });
}

template <class Record>
void shareRenames(BySide<Catalog>& sides, void (*rename)(Catalog&, const Subject&, const QString&)) {
    for (const auto& [ids, name] : renamed<Record>(sides)) {
        const BySide<Catalog> before = sides;
        try {
            for (const Side side : everySide) rename(sides[side], ids[side], toQt(name));
        } catch (const EditRefused&) {
            sides = before;
        }
    }
}

/// All at once, since cues may have traded names.
void shareCueRenames(BySide<Catalog>& sides) {
    auto cues = renamed<Cue>(sides);
    if (cues.empty()) return;
    const BySide<NameIndex> names{NameIndex(sides[Base]), NameIndex(sides[Mine]), NameIndex(sides[Theirs])};
    const auto renamesOn = [&](Side side) {
        Renames renames;
        for (const auto& [ids, name] : cues)
            if (!sameName(sides[side].cues[ids[side]].name, name)) renames.emplace(ids[side], name);
        return renames;
    };
    // A rename that is left out may block another. The rounds are few so that a long chain costs little.
    constexpr int mostRounds = 4;
    for (int round = 0; round < mostRounds; ++round) {
        const std::size_t count = cues.size();
        for (const Side side : everySide) {
            const std::vector<CueId> clashes = clashesOf(sides[side], names[side], renamesOn(side));
            std::erase_if(cues, [&](const auto& cue) { return std::ranges::binary_search(clashes, cue.first[side]); });
        }
        if (cues.size() < count) continue;
        for (const Side side : everySide) renameCues(sides[side], names[side], renamesOn(side));
        return;
    }
}

void shareCueMoves(BySide<Catalog>& sides) {
    const auto cues =
        relabelled<Cue>(sides, [](const Catalog& catalog, const Cue& cue) { return bankKey(catalog.banks[cue.bank]); });
    if (cues.empty()) return;
    const BySide<NameIndex> names{NameIndex(sides[Base]), NameIndex(sides[Mine]), NameIndex(sides[Theirs])};
    BySide<std::map<std::string, BankId>> banks;
    for (const Side side : everySide)
        sides[side].banks.forEach([&](BankId id, const Bank& bank) {
            if (!bank.unreadable) banks[side][bankKey(bank)] = id;
        });
    for (const auto& move : cues) {
        const auto hasRoom = [&](Side side) {
            const auto bank = banks[side].find(move.second);
            const CueId cue = move.first[side];
            return bank != banks[side].end() &&
                   std::ranges::none_of(names[side].named(sides[side].cues[cue].name), [&](CueId other) {
                       return other != cue && sides[side].cues[other].bank == bank->second;
                   });
        };
        if (!std::ranges::all_of(everySide, hasRoom)) continue;
        for (const Side side : everySide)
            sides[side].cues.update(move.first[side], [&](Cue& cue) { cue.bank = banks[side].at(move.second); });
    }
}

} // namespace

void shareNames(Catalog& base, Catalog& mine, Catalog& theirs) {
    BySide<Catalog> sides{base, mine, theirs};
    // Cues are known by their banks, and stacks and buses by their cues.
    shareRenames<Bank>(sides, renameRecord);
    shareCueRenames(sides);
    shareCueMoves(sides);
    shareRenames<Stack>(sides, renameRecord);
    shareRenames<Bus>(sides, renameRecord);
    shareRenames<Parameter>(sides, renameRecord);
    shareRenames<Snapshot>(sides, renameRecord);
    shareRenames<Score>(sides, renameRecord);
    shareRenames<Instrument>(sides, renameRecord);
    base = sides[Base];
    mine = sides[Mine];
    theirs = sides[Theirs];
}

} // namespace cuestack
