#include "models/merge/catalog_merge.h"

#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/files/record_reader.h"
#include "engine/catalog/files/record_writer.h"
#include "models/base/qt_text.h"
#include "models/merge/json_merge.h"
#include "models/merge/merge_sides.h"
#include "models/merge/order_merge.h"

#include <QObject>

namespace cuestack {
namespace {

/// For what no designer edits, or what has only two values.
template <class T>
T changedOne(const T& base, const T& mine, const T& theirs) {
    return mine == base ? theirs : mine;
}

/// Merges three values as the JSON that a file holds for them, where a setting that is not set is absent. The result is
/// read back, so it is one that a file can hold. If it is not, the whole value is a conflict.
template <class T, class Write, class Read>
T mergeAsJson(std::array<const T*, 3> versions, const Write& write, const Read& read, const MergePlace& place,
              ConflictResolver& resolver) {
    const auto [base, mine, theirs] = versions;
    const Json old = base ? write(*base) : Json();
    const Json own = write(*mine);
    const Json other = write(*theirs);
    const std::size_t known = resolver.unsettled().size();
    if (std::optional<T> merged = read(*mergeJson(base ? &old : nullptr, &own, &other, place, resolver)))
        return *merged;
    if (resolver.unsettled().size() > known) return *mine;
    return resolver.resolve({place.setting, place.label(), old, own, other}) == Side::Mine ? *mine : *theirs;
}

UnknownKeys mergeUnknownKeys(const UnknownKeys& base, const UnknownKeys& mine, const UnknownKeys& theirs,
                             MergePlace place, ConflictResolver& resolver) {
    const auto objectOf = [](const UnknownKeys& keys) { return Json{.type = Json::Type::Object, .items = keys}; };
    const std::array objects{objectOf(base), objectOf(mine), objectOf(theirs)};
    place.outline = nullptr;
    return mergeJson(&objects[0], &objects[1], &objects[2], place, resolver)->items;
}

BankId mergeBankOf(const std::array<const Cue*, 3>& versions, const Sides& sides, const MergePlace& cue,
                   ConflictResolver& resolver) {
    const auto [base, mine, theirs] = versions;
    const auto nameOf = [](const Catalog& side, const Cue* version) {
        return version ? std::optional(Json::ofString(side.banks[version->bank].name)) : std::nullopt;
    };
    std::optional<Side> side = resolver.plainSide(base ? &base->bank : nullptr, &mine->bank, &theirs->bank);
    const MergePlace place = cue.within("bank", QObject::tr("Bank"));
    if (!side)
        side = resolver.resolve({place.setting, place.label(), nameOf(sides.base, base), nameOf(sides.mine, mine),
                                 nameOf(sides.theirs, theirs)});
    return (side == Side::Mine ? mine : theirs)->bank;
}

template <Named Record>
Record mergeRecord(MergeContext& context, const Sides& sides, IdOf<Record> id) {
    ConflictResolver& resolver = context.resolver;
    const std::array<const Record*, 3> versions = sides.versionsOf<Record>(id);
    const Record& mine = *versions[1];
    const Record& theirs = *versions[2];
    if (const auto side = resolver.plainSide(versions[0], &mine, &theirs)) return side == Side::Mine ? mine : theirs;

    const auto write = [](Record record) {
        record.comments = {};
        return RecordWriter(WithComments::Yes).membersOf(record); // In full, where a file has a falloff's points alone.
    };
    const auto read = [&](const Json& json) {
        Problems ignored;
        RecordReader reader({}, ignored);
        Record record = reader.read<Record>(json, mine.name);
        return reader.failed() ? std::nullopt : std::optional(std::move(record));
    };
    const MergePlace place = context.placeOf(id);
    Record merged = mergeAsJson(versions, write, read, place, resolver);
    // What its JSON does not hold.
    const Record base = versions[0] ? *versions[0] : Record();
    merged.line = theirs.line;
    merged.comments = mergeComments({}, merged.comments, mergeComments(base.comments, mine.comments, theirs.comments));
    std::erase_if(merged.aliases, [&](const std::string& alias) { return sameName(alias, merged.name); });
    if constexpr (std::is_same_v<Record, Cue>) merged.bank = mergeBankOf(versions, sides, place, resolver);
    if constexpr (std::is_same_v<Record, Bank>) {
        merged.unreadable = changedOne(base.unreadable, mine.unreadable, theirs.unreadable);
        merged.unknownInFile =
            mergeUnknownKeys(base.unknownInFile, mine.unknownInFile, theirs.unknownInFile, place, resolver);
        merged.commentsInFile = mergeComments(base.commentsInFile, mine.commentsInFile, theirs.commentsInFile);
    }
    return merged;
}

/// Cues are in order only within their bank.
template <Named Record>
void mergeOrderOf(MergeContext& context, Catalog& merged) {
    constexpr bool isCue = std::is_same_v<Record, Cue>;
    RecordTable<Record>& table = tableOf<Record>(merged);
    const auto listsIn = [&](const Catalog& side) {
        std::map<BankId, Order> lists;
        tableOf<Record>(side).forEach([&](auto id, [[maybe_unused]] const Record& record) {
            BankId bank{};
            const Record* kept = table.find(id);
            if constexpr (isCue) {
                bank = record.bank;
                if (kept && kept->bank != bank) return;
            }
            if (kept) lists[bank].push_back(static_cast<std::size_t>(id));
        });
        return lists;
    };
    auto base = listsIn(context.given.base);
    auto mine = listsIn(context.given.mine);
    auto theirs = listsIn(context.given.theirs);
    const auto nameOf = [&](std::size_t id) { return table[IdOf<Record>(id)].name; };
    std::vector<IdOf<Record>> order;
    for (const BankId bank : isCue ? merged.inOrder<Bank>() : std::vector{BankId()}) {
        const MergePlace list = (isCue ? context.placeOf(bank) : MergePlace())
                                    .within(kindOf<Record>.key, QObject::tr("the %1").arg(kindOf<Record>.key));
        for (const std::size_t id : mergeOrder(base[bank], mine[bank], theirs[bank], nameOf, list, context.resolver))
            order.push_back(IdOf<Record>(id));
    }
    if constexpr (Ranked<Record>)
        for (std::size_t place = 0; place < order.size(); ++place)
            table.update(order[place], [&](Record& record) { record.rank = static_cast<int>(place); });
    table.arrange(std::move(order));
}

const Outline& projectOutline() {
    static const Outline outline = [] {
        Outline made = outlineOf<Catalog>();
        made.members.push_back({.key = "dismissed"});
        forEachSection([&]<class Section>(const char* key, Section Catalog::*) {
            made.members.push_back({.key = key, .inner = outlineOf<Section>});
        });
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            const KindInfo& kind = kindOf<Record>;
            made.members.push_back(
                {kind.key, nullptr, ListInfo{.key = kind.key, .noun = kind.noun}, outlineOf<Record>});
        });
        return made;
    }();
    return outline;
}

/// The project's own settings, and the records that have no names.
Catalog mergeProjectSettings(const Sides& sides, ConflictResolver& resolver) {
    const auto settingsOf = [blank = Catalog()](Catalog catalog) {
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            if constexpr (Named<Record>) tableOf<Record>(catalog) = tableOf<Record>(blank);
        });
        catalog.shape = Shape::Project;
        catalog.unknown = {};
        catalog.comments = {};
        return catalog;
    };
    const auto write = [](const Catalog& catalog) {
        Problems ignored;
        return parseJson(writeProjectFile(catalog), {}, ignored).root.value_or(Json());
    };
    const auto read = [](const Json& json) {
        return readProject({}, [&](const std::string&) { return writeJson(json); }).catalog;
    };
    const Catalog base = settingsOf(sides.base);
    const Catalog mine = settingsOf(sides.mine);
    const Catalog theirs = settingsOf(sides.theirs);
    const std::optional<Side> side = resolver.plainSide(&base, &mine, &theirs);
    Catalog merged = side == Side::Mine ? mine : theirs;
    if (!side)
        merged = mergeAsJson<Catalog>({&base, &mine, &theirs}, write, read, {.outline = &projectOutline()}, resolver);
    merged.shape = changedOne(sides.base.shape, sides.mine.shape, sides.theirs.shape);
    merged.unknown = mergeUnknownKeys(sides.base.unknown, sides.mine.unknown, sides.theirs.unknown, {}, resolver);
    merged.comments = mergeComments({}, merged.comments,
                                    mergeComments(sides.base.comments, sides.mine.comments, sides.theirs.comments));
    return merged;
}

Catalog mergeSides(MergeContext& context, const NewNames& numbered) {
    Sides sides = withSharedNames(context, numbered);
    shareLabelNames(context, sides);
    for (const ParameterId id : sides.differing<Parameter>())
        if (const auto [base, mine, theirs] = sides.versionsOf<Parameter>(id);
            mine && theirs && mine->labels != theirs->labels)
            shareLabelPlaces(sides, id, mergeRecord<Parameter>(context, sides, id));
    settleAddedAndRemoved(context, sides);
    Catalog merged = mergeProjectSettings(sides, context.resolver);
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) {
            tableOf<Record>(merged) = tableOf<Record>(sides.mine);
            for (const auto id : sides.differing<Record>())
                tableOf<Record>(merged).set(id, mergeRecord<Record>(context, sides, id));
            mergeOrderOf<Record>(context, merged);
        }
    });
    return merged;
}

/// A rank changes whenever a neighbour comes or goes, so the table's own order takes its place.
void dropRanks(Catalog& catalog) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Ranked<Record>) {
            RecordTable<Record>& table = tableOf<Record>(catalog);
            table.arrange(catalog.inOrder<Record>());
            for (const auto id : table.ids()) table.update(id, [](Record& record) { record.rank = 0; });
        }
    });
}

} // namespace

Catalog withEditsFilledIn(const Sides& sides) {
    ConflictResolver resolver(Side::Mine);
    MergeContext context(sides, resolver);
    Catalog filled = sides.mine;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        RecordTable<Record>& table = tableOf<Record>(filled);
        if constexpr (Named<Record>) {
            tableOf<Record>(sides.theirs).forEachChange(tableOf<Record>(sides.base), [&](auto id, auto, auto* now) {
                if (now && table.find(id)) table.set(id, mergeRecord<Record>(context, sides, id));
            });
        } else {
            const Catalog settings = mergeProjectSettings(sides, resolver);
            table = tableOf<Record>(settings);
        }
    });
    return filled;
}

MergedCatalog mergeCatalogs(const Catalog& base, const Catalog& mine, const Catalog& theirs, const Choices& choices,
                            Ask ask) {
    Sides sides = alignedSides(base, mine, theirs);
    ConflictResolver resolver(choices, ask);
    if (const auto side = resolver.plainSide(sides.mine != sides.base, sides.theirs != sides.base))
        return {sides[*side]};
    for (Catalog* side : sides.all()) dropRanks(*side);
    MergeContext context(std::move(sides), resolver);
    Catalog merged = mergeSides(context, {});
    Conflicts conflicts = resolver.takeUnsettled();

    NewNames numbered;
    numberNamesakes(context, merged, numbered);
    if (numbered.empty()) return {std::move(merged), std::move(conflicts)};
    // References must follow the numbered records, and only each side knows which record it meant.
    merged = mergeSides(context, numbered);
    return {std::move(merged), resolver.takeUnsettled()};
}

} // namespace cuestack
