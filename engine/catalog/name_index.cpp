#include "engine/catalog/name_index.h"

#include "engine/catalog/text.h"

namespace cuestack {
namespace {

std::size_t hashOf(const std::string& folded) {
    return std::hash<std::string>()(folded);
}

bool hasName(const Cue& cue, const std::string& key) {
    return foldCase(cue.name) == key;
}

bool hasAlias(const Cue& cue, const std::string& key) {
    return std::ranges::any_of(cue.aliases, [&](const std::string& alias) { return foldCase(alias) == key; });
}

void eraseEntry(std::unordered_multimap<std::size_t, CueId>& entries, std::string_view name, CueId id) {
    const auto [begin, end] = entries.equal_range(hashOf(foldCase(name)));
    const auto entry = std::find_if(begin, end, [id](const auto& candidate) { return candidate.second == id; });
    if (entry != end) entries.erase(entry);
}

} // namespace

void NameIndex::update(const Catalog& catalog) {
    if (names_.empty()) names_.reserve(catalog.cues.size());
    catalog.cues.forEachChange(cues_, [&](CueId id, const Cue* old, const Cue* now) {
        if (old && now && old->name == now->name && old->aliases == now->aliases) return;
        if (old) {
            eraseEntry(names_, old->name, id);
            for (const std::string& alias : old->aliases) eraseEntry(aliases_, alias, id);
        }
        if (now) {
            names_.emplace(hashOf(foldCase(now->name)), id);
            for (const std::string& alias : now->aliases) aliases_.emplace(hashOf(foldCase(alias)), id);
        }
    });
    cues_ = catalog.cues;
}

std::optional<CueId> NameIndex::first(const Entries& entries, const std::string& key, std::span<const BankId> banks,
                                      bool (*matches)(const Cue&, const std::string& key)) const {
    std::optional<std::pair<std::size_t, CueId>> best;
    for (auto [entry, end] = entries.equal_range(hashOf(key)); entry != end; ++entry) {
        const Cue& cue = cues_[entry->second];
        const auto bank = std::ranges::find(banks, cue.bank);
        const std::pair candidate{static_cast<std::size_t>(bank - banks.begin()), entry->second};
        if (bank != banks.end() && (!best || candidate < *best) && matches(cue, key)) best = candidate;
    }
    return best ? std::optional(best->second) : std::nullopt;
}

std::optional<CueId> NameIndex::find(std::string_view name, std::span<const BankId> openBanks) const {
    for (const std::string_view asked : {name, withoutAudioExtension(name)}) {
        const std::string key = foldCase(asked);
        if (const auto cue = first(names_, key, openBanks, hasName)) return cue;
        if (const auto cue = first(aliases_, key, openBanks, hasAlias)) return cue;
    }
    return std::nullopt;
}

std::vector<CueId> NameIndex::named(std::string_view name) const {
    std::vector<CueId> found;
    const std::string key = foldCase(name);
    for (auto [entry, end] = names_.equal_range(hashOf(key)); entry != end; ++entry)
        if (hasName(cues_[entry->second], key)) found.push_back(entry->second);
    std::ranges::sort(found);
    return found;
}

std::vector<BankId> banksOpenAtStart(const Catalog& catalog) {
    std::vector<BankId> banks = catalog.banksInOrder();
    std::erase_if(banks, [&](BankId id) { return !catalog.banks[id].open; });
    return banks;
}

std::vector<BankId> banksOpenFirst(const Catalog& catalog) {
    std::vector<BankId> banks = catalog.banksInOrder();
    std::stable_partition(banks.begin(), banks.end(), [&](BankId id) { return catalog.banks[id].open; });
    return banks;
}

} // namespace cuestack
