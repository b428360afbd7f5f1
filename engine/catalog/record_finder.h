#pragma once

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "engine/catalog/record_table.h"
#include "engine/catalog/records.h"

#include <unordered_map>

/// Which record a name finds. The rule is the same for every kind.
namespace cuestack {

/// How near two spellings of a name are, the nearest first.
enum class Likeness {
    Exact,     ///< `sameName`, so no two records of one kind are this near.
    OtherForm, ///< Exact, once both are composed.
    OtherCase, ///< The same `matchKey`.
    None,
};

Likeness likenessOf(std::string_view a, std::string_view b);

inline bool namesMatch(std::string_view a, std::string_view b) {
    return likenessOf(a, b) != Likeness::None;
}

/// How well a record answers to a name. The lowest wins: the nearer spelling, and then a real name.
struct NameMatch {
    Likeness likeness = Likeness::None;
    bool isAlias = false;

    bool isFound() const { return likeness != Likeness::None; }
    // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is the compiler's own, in a defaulted comparison.
    auto operator<=>(const NameMatch&) const = default;
};

template <Named Record>
NameMatch matchOf(const Record& record, std::string_view name) {
    NameMatch best{likenessOf(record.name, name)};
    if (best.likeness == Likeness::Exact) return best;
    for (const std::string& alias : record.aliases) best = std::min(best, {likenessOf(alias, name), true});
    return best;
}

/// For one lookup. Of records that answer equally well, the first wins.
template <Named Record>
std::optional<typename Record::Id> findRecord(const RecordTable<Record>& table, std::string_view name) {
    std::optional<typename Record::Id> found;
    table.forEach([&](auto id, const Record& record) {
        if (!found && sameName(record.name, name)) found = id;
    });
    if (found || name.empty()) return found;
    NameMatch best;
    table.forEach([&](auto id, const Record& record) {
        if (const NameMatch match = matchOf(record, name); match < best) std::tie(best, found) = std::pair(match, id);
    });
    return found;
}

/// Whether the name finds this record, which must exist. Quick where the name is plainly another's.
template <Named Record>
bool findsRecord(const RecordTable<Record>& table, std::string_view name, typename Record::Id id) {
    return matchOf(table[id], name).isFound() && findRecord(table, name) == id;
}

/// Gives what `findRecord` gives, for many lookups. Cues have `NameIndex`, which knows their banks.
template <Named Record>
class RecordFinder {
public:
    using Id = typename Record::Id;

    RecordFinder() = default;
    explicit RecordFinder(const RecordTable<Record>& table) { update(table); }

    /// True when some name may now find another record.
    bool update(const RecordTable<Record>& table) {
        bool namesChanged = false;
        table.forEachChange(table_, [&](Id, const Record* old, const Record* now) {
            namesChanged = namesChanged || !old || !now || old->name != now->name || old->aliases != now->aliases;
        });
        table_ = table;
        if (!namesChanged) return false;
        exact_.clear();
        alike_.clear();
        const auto add = [&](const std::string& name, Id id) {
            exact_.emplace(foldCase(name), id);
            alike_.emplace(matchKey(name), id);
        };
        table.forEach([&](Id id, const Record& record) { add(record.name, id); });
        table.forEach([&](Id id, const Record& record) {
            for (const std::string& alias : record.aliases) add(alias, id);
        });
        return true;
    }

    std::optional<Id> find(std::string_view name) const {
        if (const auto exact = exact_.find(foldCase(name)); exact != exact_.end()) return exact->second;
        std::optional<std::pair<NameMatch, Id>> best;
        for (auto [entry, end] = alike_.equal_range(matchKey(name)); entry != end; ++entry)
            if (const std::pair candidate(matchOf(table_[entry->second], name), entry->second);
                !best || candidate < *best)
                best = candidate;
        return best ? std::optional(best->second) : std::nullopt;
    }

private:
    RecordTable<Record> table_;
    std::unordered_map<std::string, Id> exact_;
    std::unordered_multimap<std::string, Id> alike_;
};

} // namespace cuestack
