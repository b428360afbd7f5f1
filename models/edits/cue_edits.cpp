#include "models/edits/cue_edits.h"

#include "engine/catalog/text.h"
#include "models/edits/cue_references.h"
#include "models/edits/field_edits.h"
#include "models/qt_text.h"

namespace cuestack {
namespace {

/// The names of each bank: those indexed, plus those claimed during one edit.
class BankNames {
public:
    BankNames(const Catalog& catalog, const NameIndex& names) : cues_(catalog.cues), names_(names) {}

    bool holds(BankId bank, const std::string& name) const {
        return claimed_.contains({bank, foldCase(name)}) ||
               std::ranges::any_of(names_.named(name), [&](CueId id) { return cues_[id].bank == bank; });
    }

    std::string claim(BankId bank, const std::string& wanted) {
        std::string name = freeName(wanted, [&](const std::string& candidate) { return holds(bank, candidate); });
        claimed_.emplace(bank, foldCase(name));
        return name;
    }

private:
    RecordTable<Cue> cues_;
    const NameIndex& names_;
    std::set<std::pair<BankId, std::string>> claimed_;
};

[[noreturn]] void refuseClash(const Catalog& catalog, BankId bank, const std::string& name) {
    throw EditRefused(
        Document::tr("The bank %1 already has a cue named %2.").arg(toQt(catalog.banks[bank].name), toQt(name)));
}

} // namespace

std::vector<CueId> clashesOf(const Catalog& catalog, const NameIndex& names, const Renames& renames) {
    std::map<std::pair<BankId, std::string>, int> wanted;
    for (const auto& [id, name] : renames) ++wanted[{catalog.cues[id].bank, foldCase(name)}];
    std::vector<CueId> clashes;
    for (const auto& [id, name] : renames) {
        const BankId bank = catalog.cues[id].bank;
        const auto keepsIt = [&](CueId other) { return catalog.cues[other].bank == bank && !renames.contains(other); };
        if (wanted[{bank, foldCase(name)}] > 1 || std::ranges::any_of(names.named(name), keepsIt))
            clashes.push_back(id);
    }
    return clashes;
}

void renameCues(Catalog& draft, const NameIndex& names, const Renames& renames) {
    if (const std::vector<CueId> clashes = clashesOf(draft, names, renames); !clashes.empty())
        refuseClash(draft, draft.cues[clashes[0]].bank, renames.at(clashes[0]));

    const std::vector<BankId> banks = banksOpenFirst(draft);
    rewriteCueReferences(draft, names, [&](CueId cue, const std::string& written) {
        const auto rename = renames.find(cue);
        if (rename == renames.end() || rename->second == draft.cues[cue].name) return written;
        // Where an earlier bank has the new name, only the alias still leads to this cue.
        const auto ownBank = std::ranges::find(banks, draft.cues[cue].bank);
        const auto comesFirst = [&](CueId other) {
            return !renames.contains(other) && std::ranges::find(banks, draft.cues[other].bank) < ownBank;
        };
        return std::ranges::any_of(names.named(rename->second), comesFirst) ? written : rename->second;
    });
    for (const auto& rename : renames)
        draft.cues.update(rename.first, [&](Cue& cue) {
            const std::string old = std::exchange(cue.name, rename.second);
            if (sameName(old, cue.name)) return;
            std::erase_if(cue.aliases,
                          [&](const std::string& alias) { return sameName(alias, cue.name) || sameName(alias, old); });
            // A cue that never had a sound has never been asked for.
            if (!cue.clips.empty()) cue.aliases.push_back(old);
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
    for (const CueId id : cues) draft.cues.remove(id);
    rewriteCueReferences(draft, names, [&](CueId cue, const std::string& written) -> std::optional<std::string> {
        const auto remains = [&](CueId id) { return draft.cues.find(id) != nullptr; };
        if (remains(cue) || std::ranges::any_of(names.named(written), remains)) return written;
        return std::nullopt;
    });
}

std::optional<CueId> hiddenBy(const Catalog& catalog, const NameIndex& names, std::span<const BankId> openBanks,
                              CueId cue) {
    if (!catalog.banks[catalog.cues[cue].bank].open) return std::nullopt;
    const std::optional<CueId> found = names.find(catalog.cues[cue].name, openBanks);
    return found == cue ? std::nullopt : found;
}

} // namespace cuestack
