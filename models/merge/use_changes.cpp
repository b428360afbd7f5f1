#include "models/merge/use_changes.h"

#include "engine/catalog/files/record_writer.h"
#include "engine/catalog/queries/references.h"
#include "models/edits/name_edits.h"

namespace cuestack {
namespace {

/// The id of a record without a name is only its place, so all such users count as one.
Subject lastingIdOf(const Subject& user) {
    bool isNamed = false;
    visitSubject(user, [&]<class Record>(std::type_identity<Record>, auto) { isNamed = Named<Record>; });
    return isNamed ? user : Subject();
}

/// Counts uses by their target, their user, and what a deletion of the target may take away.
using UseCounts = std::map<std::tuple<Subject, Subject, std::string>, int>;

template <class Record>
void countUses(UseCounts& counts, int step, const Subject& user, const Record& record, RecordLookup& names) {
    forEachHolder(record, [&]<class Holder>(const Holder& holder, const ElementPlace* place) {
        forEachReference<Holder>([&]<class Row>(const Row& reference) {
            const bool losesOnlyName = Named<Holder> && !(place && reference.onDelete == OnDelete::RemoveElement);
            for (const std::string& name : namesIn(holder.*reference.member))
                counts[{names.find(kindOf<typename Row::Target>, name), lastingIdOf(user),
                        losesOnlyName ? std::string(reference.key) : writeJsonLine(jsonOf(holder))}] += step;
        });
    });
}

} // namespace

Subject RecordLookup::find(const KindInfo& kind, const std::string& name) {
    SubjectFinder& finder = finders_[&kind];
    if (!finder) finder = finderOf(catalog_, kind);
    return finder(name);
}

std::set<Subject> recordsWithChangedUses(const Catalog& base, RecordLookup& side) {
    UseCounts gains;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        tableOf<Record>(side.catalog()).forEachChange(tableOf<Record>(base), [&](auto id, auto* old, auto* now) {
            if (old) countUses(gains, -1, id, *old, side);
            if (now) countUses(gains, 1, id, *now, side);
        });
    });
    std::set<Subject> records;
    for (const auto& [use, gain] : gains)
        if (gain > 0) records.insert(std::get<0>(use));
    return records;
}

void clearUsesOf(const std::set<Subject>& records, Catalog& draft, RecordLookup& names, RecordLookup& deleter) {
    std::set<const KindInfo*> kinds;
    for (const Subject& record : records) kinds.insert(kindOfSubject(record));
    for (const KindInfo* kind : kinds) {
        if (!doUsesFollow(draft, *kind)) continue;
        std::set<std::pair<Subject, Subject>> left;
        forEachUse(deleter.catalog(), *kind, [&](const Use& use) {
            if (const Subject target = names.find(*kind, use.name); records.contains(target))
                left.emplace(lastingIdOf(use.user), target);
        });
        // A deleted bus hands its uses to its parent, which may be deleted too.
        for (bool isHandedOn = true; std::exchange(isHandedOn, false);)
            rewriteUses(draft, *kind, [&](const Use& use) -> std::optional<std::string> {
                const Subject target = names.find(*kind, use.name);
                if (!records.contains(target) || left.contains({lastingIdOf(use.user), target}) ||
                    deleter.find(*kind, use.name) != Subject())
                    return use.name;
                isHandedOn = isHandedOn || use.reference.onDelete == OnDelete::UseParent;
                return std::nullopt;
            });
    }
}

} // namespace cuestack
