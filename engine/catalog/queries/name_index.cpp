#include "engine/catalog/queries/name_index.h"

#include "engine/catalog/record_finder.h"

namespace cuestack {
namespace {

std::size_t hashOf(std::string_view name) {
    return std::hash<std::string>()(matchKey(name));
}

void eraseEntry(std::unordered_multimap<std::size_t, CueId>& entries, std::string_view name, CueId id) {
    const auto [begin, end] = entries.equal_range(hashOf(name));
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
            names_.emplace(hashOf(now->name), id);
            for (const std::string& alias : now->aliases) aliases_.emplace(hashOf(alias), id);
        }
    });
    cues_ = catalog.cues;
}

std::optional<CueId> NameIndex::find(std::string_view name, std::span<const BankId> openBanks) const {
    // The spelling, then whether the extension was dropped, whether it is an alias, and the bank's place.
    std::optional<std::tuple<Likeness, bool, bool, std::ptrdiff_t, CueId>> best;
    for (const bool dropsExtension : {false, true}) {
        const std::string_view asked = dropsExtension ? withoutAudioExtension(name) : name;
        if (dropsExtension && asked.size() == name.size()) break;
        const std::size_t hash = hashOf(asked);
        for (const Entries* entries : {&names_, &aliases_}) {
            for (auto [entry, end] = entries->equal_range(hash); entry != end; ++entry) {
                const Cue& cue = cues_[entry->second];
                const auto bank = std::ranges::find(openBanks, cue.bank);
                const NameMatch match = bank == openBanks.end() ? NameMatch() : matchOf(cue, asked);
                const std::tuple rank(match.likeness, dropsExtension, match.isAlias, bank - openBanks.begin(),
                                      entry->second);
                if (match.isFound() && (!best || rank < *best)) best = rank;
            }
            if (best && std::get<Likeness>(*best) == Likeness::Exact && (entries == &aliases_ || !std::get<2>(*best)))
                return std::get<CueId>(*best);
        }
    }
    return best ? std::optional(std::get<CueId>(*best)) : std::nullopt;
}

std::vector<CueId> NameIndex::namedAlike(std::string_view name) const {
    std::vector<CueId> found;
    for (auto [entry, end] = names_.equal_range(hashOf(name)); entry != end; ++entry)
        if (namesMatch(cues_[entry->second].name, name)) found.push_back(entry->second);
    std::ranges::sort(found);
    return found;
}

std::vector<CueId> NameIndex::named(std::string_view name) const {
    std::vector<CueId> found = namedAlike(name);
    if (found.size() < 2) return found;
    const auto likeness = [&](CueId id) { return likenessOf(cues_[id].name, name); };
    const Likeness nearest = likeness(std::ranges::min(found, {}, likeness));
    std::erase_if(found, [&](CueId id) { return likeness(id) != nearest; });
    return found;
}

std::vector<BankId> banksOpenAtStart(const Catalog& catalog) {
    std::vector<BankId> banks = catalog.inOrder<Bank>();
    std::erase_if(banks, [&](BankId id) { return !catalog.banks[id].open; });
    return banks;
}

std::vector<BankId> banksOpenFirst(const Catalog& catalog) {
    std::vector<BankId> banks = catalog.inOrder<Bank>();
    std::stable_partition(banks.begin(), banks.end(), [&](BankId id) { return catalog.banks[id].open; });
    return banks;
}

} // namespace cuestack
