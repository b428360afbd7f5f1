#include "models/merge/needed_names.h"

#include "engine/catalog/files/record_match.h"
#include "engine/catalog/queries/parameter_values.h"
#include "engine/catalog/queries/references.h"
#include "models/edits/record_order.h"
#include "models/merge/label_uses.h"
#include "models/merge/scenario_texts.h"
#include "models/merge/use_changes.h"

namespace cuestack {
namespace {

using UnknownNames = std::set<std::pair<const KindInfo*, std::string>>;

UnknownNames unknownNamesIn(const Content& content) {
    UnknownNames unknown;
    RecordLookup records(content.catalog);
    const auto note = [&](const KindInfo& kind, const std::string& name) {
        if (records.find(kind, name) == Subject()) unknown.emplace(&kind, name);
    };
    std::map<std::string_view, const KindInfo*> byNoun;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        // A folder need not be listed.
        if (Named<Record> && !std::is_same_v<Record, Folder>) byNoun[kindOf<Record>.noun] = &kindOf<Record>;
    });
    for (const auto& entry : byNoun)
        forEachUse(content.catalog, *entry.second, [&](const Use& use) { note(use.target, use.name); });
    withScenarioNames(content.scenarios, [&](std::string_view noun, const std::string& name) {
        if (const auto kind = byNoun.find(noun); kind != byNoun.end()) note(*kind->second, name);
        return name;
    });
    return unknown;
}

/// Gives the result of a merge what it needs from one side.
class NameRestorer {
public:
    NameRestorer(Content& merged, const Catalog& giver, const Content& other)
        : merged_(merged), giver_(giver), other_(other), inGiver_(giver), settled_(unknownNamesIn(other)),
          ids_(matchRecords(giver, merged.catalog).toLater),
          idsFromLater_(matchRecords(merged.catalog, giver).toEarlier) {}

    void restore() {
        // A record that comes back may need others.
        for (bool hasGrown = true; std::exchange(hasGrown, false);)
            for (const auto& unknown : unknownNamesIn(merged_))
                if (settled_.insert(unknown).second)
                    visitSubject(inGiver_.find(*unknown.first, unknown.second),
                                 [&]<class Record>(std::type_identity<Record>, [[maybe_unused]] auto id) {
                                     if constexpr (Named<Record>) restoreName<Record>(id, unknown.second);
                                     hasGrown = true;
                                 });
        giver_.parameters.forEach([&](ParameterId id, const Parameter& given) {
            if (const std::optional<ParameterId> kept = idInMerged(id)) restoreLabels(given, *kept);
        });
    }

private:
    /// Only the later revision's aliases tell of a rename, and either may be the later.
    template <class Id>
    std::optional<Id> idInMerged(Id id) const {
        return ids_.find(id) ? ids_.find(id) : idsFromLater_.find(id);
    }

    template <Named Record>
    IdOf<Record> restored(IdOf<Record> id) {
        if (const auto kept = idInMerged(id)) return *kept;
        Record record = tableOf<Record>(giver_)[id];
        RecordTable<Record>& table = tableOf<Record>(merged_.catalog);
        if constexpr (std::is_same_v<Record, Cue>) record.bank = restored<Bank>(record.bank);
        if constexpr (Ranked<Record>)
            table.forEach([&](auto, const Record& other) { record.rank = std::max(record.rank, other.rank + 1); });
        const auto added = table.add(std::move(record));
        ids_.add(id, added);
        return added;
    }

    template <Named Record>
    void restoreName(IdOf<Record> id, const std::string& name) {
        const auto kept = restored<Record>(id);
        tableOf<Record>(merged_.catalog).update(kept, [&](Record& record) {
            if (!matchOf(record, name).isFound()) record.aliases.push_back(name);
        });
    }

    void restoreLabels(const Parameter& given, ParameterId id) {
        const std::optional<ParameterId> inOther = other_.catalog.find<Parameter>(merged_.catalog.parameters[id].name);
        for (std::size_t place = 0; place < given.labels.size(); ++place) {
            const std::string& label = given.labels[place];
            if (merged_.catalog.parameters[id].findLabel(label) || !namesLabel(merged_, id, label)) continue;
            if (inOther && !other_.catalog.parameters[*inOther].findLabel(label) && namesLabel(other_, *inOther, label))
                continue;
            merged_.catalog.parameters.update(id, [&](Parameter& kept) {
                if (const std::optional<std::size_t> known = knownPlaceOfLabel(given, kept, place))
                    kept.labelAliases.push_back({label, kept.labels[*known]});
                else
                    kept.labels.push_back(label);
            });
        }
    }

    Content& merged_;
    const Catalog& giver_;
    const Content& other_;
    RecordLookup inGiver_;
    UnknownNames settled_;
    IdMap ids_;
    IdMap idsFromLater_;
};

} // namespace

void restoreNeededNames(Content& merged, const Content& mine, const Content& theirs) {
    if (merged == mine) return;
    const Catalog before = merged.catalog;
    NameRestorer(merged, theirs.catalog, mine).restore();
    NameRestorer(merged, mine.catalog, theirs).restore();
    placeNewRecords(before, before, merged.catalog);
}

} // namespace cuestack
