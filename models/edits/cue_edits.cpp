#include "models/edits/cue_edits.h"

#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"
#include "models/edits/name_edits.h"
#include "models/edits/uses.h"
#include "models/files/import_memory.h"

#include <set>
#include <unordered_set>

namespace cuestack {
namespace {

bool hasSound(const Cue& cue) {
    return !cue.clips.empty() || isComposite(cue) || !cue.actions.empty();
}

/// Equal for two names that an edit must not put in one bank.
std::string keyInBank(BankId bank, std::string_view name) {
    return std::to_string(static_cast<std::uint32_t>(bank)) + ' ' + matchKey(name);
}

/// The names of each bank: those indexed, plus those claimed during one edit.
class BankNames {
public:
    BankNames(const Catalog& catalog, const NameIndex& names) : cues_(catalog.cues), names_(names) {}

    bool holds(BankId bank, const std::string& name) const {
        return claimed_.contains(keyInBank(bank, name)) ||
               std::ranges::any_of(names_.namedAlike(name), [&](CueId id) { return cues_[id].bank == bank; });
    }

    std::string claim(BankId bank, const std::string& wanted) {
        std::string name = freeName(wanted, [&](const std::string& candidate) { return holds(bank, candidate); });
        claimed_.insert(keyInBank(bank, name));
        return name;
    }

private:
    RecordTable<Cue> cues_;
    const NameIndex& names_;
    std::unordered_set<std::string> claimed_;
};

[[noreturn]] void refuseClash(const Catalog& catalog, BankId bank, const std::string& name) {
    throw EditRefused(
        QObject::tr("The bank %1 already has a cue named %2.").arg(toQt(catalog.banks[bank].name), toQt(name)));
}

/// Has each reference lead to the same cue after these renames as before, wherever some name still does.
void repointReferences(Catalog& draft, const NameIndex& names, const Renames& renames) {
    std::unordered_multimap<std::string, CueId> renamedTo;
    const auto holdersOf = [&](std::string_view name) {
        // Made on first use, since most renames concern no track.
        if (renamedTo.empty())
            for (const auto& [id, newName] : renames) renamedTo.emplace(foldCase(newName), id);
        std::vector<CueId> holders = names.named(name);
        std::erase_if(holders, [&](CueId id) { return renames.contains(id); });
        const auto [first, last] = renamedTo.equal_range(foldCase(name));
        for (auto entry = first; entry != last; ++entry) holders.push_back(entry->second);
        return holders;
    };
    const std::vector<BankId> banks = banksOpenFirst(draft);
    const auto placeOfBank = [&](CueId id) { return std::ranges::find(banks, draft.cues[id].bank); };
    rewriteUsesOfCues(draft, names, [&](CueId cue, const std::string& written) {
        const auto rename = renames.find(cue);
        const std::string& name = rename == renames.end() ? draft.cues[cue].name : rename->second;
        const auto leadsToCue = [&](std::string_view text) {
            const std::vector<CueId> holders = holdersOf(text);
            return holders.empty() || std::ranges::min(holders, {}, placeOfBank) == cue;
        };
        if (name == draft.cues[cue].name && leadsToCue(written) && leadsToCue(withoutAudioExtension(written)))
            return written;
        // Where an earlier bank has the new name, only the alias still leads to this cue.
        return leadsToCue(name) ? name : written;
    });
}

/// An old name must lead to the cue that last had it, not to one in its bank that had it before.
void dropOlderAliases(Catalog& draft, const Renames& renames) {
    std::unordered_set<std::string> givenUp;
    std::vector<CueId> withAliases;
    draft.cues.forEach([&](CueId id, const Cue& cue) {
        if (!cue.aliases.empty()) withAliases.push_back(id);
    });
    if (withAliases.empty()) return;
    givenUp.reserve(renames.size());
    for (const auto& [id, name] : renames)
        if (const Cue& cue = draft.cues[id]; !sameName(cue.name, name) && hasSound(cue))
            givenUp.insert(keyInBank(cue.bank, cue.name));
    for (const CueId id : withAliases) {
        const auto isGivenUp = [&, bank = draft.cues[id].bank](const std::string& alias) {
            return givenUp.contains(keyInBank(bank, alias));
        };
        if (std::ranges::any_of(draft.cues[id].aliases, isGivenUp))
            draft.cues.update(id, [&](Cue& cue) { std::erase_if(cue.aliases, isGivenUp); });
    }
}

} // namespace

std::vector<CueId> clashesOf(const Catalog& catalog, const NameIndex& names, const Renames& renames) {
    std::unordered_map<std::string, CueId> firstToWant(renames.size());
    std::set<CueId> clashes;
    for (const auto& [id, name] : renames) {
        const BankId bank = catalog.cues[id].bank;
        // Two spellings of one name may already share a bank, but one spelling never stands there twice.
        const bool isNew = !sameName(catalog.cues[id].name, name);
        const auto keepsIt = [&, &wanted = name](CueId other) {
            const Cue& cue = catalog.cues[other];
            return cue.bank == bank && !renames.contains(other) && (isNew || cue.name == wanted);
        };
        if (const auto [first, isFirst] = firstToWant.try_emplace(keyInBank(bank, name), id); !isFirst)
            clashes.insert({first->second, id});
        else if (std::ranges::any_of(names.namedAlike(name), keepsIt))
            clashes.insert(id);
    }
    return {clashes.begin(), clashes.end()};
}

void renameCues(Catalog& draft, const NameIndex& names, const Renames& renames) {
    if (renames.empty()) return;
    if (const std::vector<CueId> clashes = clashesOf(draft, names, renames); !clashes.empty())
        refuseClash(draft, draft.cues[clashes[0]].bank, renames.at(clashes[0]));
    repointReferences(draft, names, renames);
    dropOlderAliases(draft, renames);
    for (const auto& rename : renames)
        draft.cues.update(rename.first, [&](Cue& cue) {
            const std::string old = cue.name;
            giveName(cue, rename.second);
            // A cue that never had a sound has never been asked for.
            if (!hasSound(cue)) std::erase(cue.aliases, old);
        });
}

CueId addCue(Catalog& draft, const NameIndex& names, BankId bank, const std::string& wantedName) {
    return draft.cues.add({.name = BankNames(draft, names).claim(bank, wantedName), .bank = bank});
}

std::vector<CueId> copyCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues,
                            std::optional<BankId> into) {
    BankNames taken(draft, names);
    std::vector<CueId> copies;
    for (const CueId id : cues) {
        Cue copy = draft.cues[id];
        copy.bank = into.value_or(copy.bank);
        copy.name = taken.claim(copy.bank, copy.name);
        copy.aliases.clear();
        forgetImports(copy);
        copies.push_back(draft.cues.add(std::move(copy)));
    }
    return copies;
}

void moveCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues, BankId into) {
    BankNames taken(draft, names);
    for (const CueId id : cues)
        draft.cues.update(id, [&](Cue& cue) {
            if (cue.bank != into && taken.claim(into, cue.name) != cue.name) refuseClash(draft, into, cue.name);
            cue.bank = into;
        });
}

void removeCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues) {
    const RecordTable<Cue> before = draft.cues;
    for (const CueId id : cues) draft.cues.remove(id);
    rewriteUsesOfCues(draft, names, [&](CueId cue, const std::string& written) -> std::optional<std::string> {
        const auto remains = [&](CueId id) { return draft.cues.find(id) != nullptr; };
        if (remains(cue)) return written;
        if (std::ranges::any_of(names.named(before[cue].name), remains)) return before[cue].name;
        return std::nullopt;
    });
}

std::vector<std::string> namesOfCues(const Catalog& catalog, std::span<const CueId> cues) {
    std::vector<std::string> names;
    for (const CueId id : cues)
        if (const Cue* cue = catalog.cues.find(id)) names.push_back(cue->name);
    return names;
}

std::optional<CueId> hiddenBy(const Catalog& catalog, const NameIndex& names, std::span<const BankId> openBanks,
                              CueId cue) {
    if (!catalog.banks[catalog.cues[cue].bank].open) return std::nullopt;
    const std::optional<CueId> found = names.find(catalog.cues[cue].name, openBanks);
    return found == cue ? std::nullopt : found;
}

} // namespace cuestack
