#include "engine/catalog/files/record_writer.h"
#include "models/base/edit_refused.h"
#include "models/base/qt_text.h"
#include "models/merge/merge_sides.h"
#include "models/merge/use_changes.h"

namespace cuestack {
namespace {

std::vector<CueId> cuesOfBank(const Catalog& catalog, BankId bank) {
    std::vector<CueId> ids = catalog.cues.ids();
    std::erase_if(ids, [&](CueId id) { return catalog.cues[id].bank != bank; });
    return ids;
}

/// A bank whose file has errors holds no cues, which is no deletion. Edits to its cues have nowhere to go.
void refuseEditsInUnreadableBanks(const Sides& sides, Ask ask) {
    for (const Side side : {Side::Mine, Side::Theirs})
        sides[side].banks.forEach([&](BankId id, const Bank& bank) {
            const Catalog& other = sides[otherThan(side)];
            const Bank* old = sides.base.banks.find(id);
            const bool isMended = side == Side::Mine && old && old->unreadable;
            if (!bank.unreadable || isMended || !other.banks.find(id)) return;
            const Catalog& expected = ask == Ask::WhereTheirsChanged ? sides[side] : sides.base;
            bool isEdited = false;
            other.cues.forEachChange(expected.cues, [&](CueId, const Cue* before, const Cue* now) {
                const bool isInBank = (before && before->bank == id) || (now && now->bank == id);
                isEdited = isEdited || (isInBank && (!before || !now || *before != *now));
            });
            if (isEdited)
                throw EditRefused(QObject::tr("the edits to the bank %1 must wait until the errors in %2 are mended")
                                      .arg(toQt(bank.name), toQt(*bank.file)));
        });
}

class RemovalMerger {
public:
    RemovalMerger(MergeContext& context, Sides& sides)
        : context_(context), before_(sides), sides_(sides), inBase_(sides.base), inMine_(sides.mine),
          inTheirs_(sides.theirs) {}

    template <Named Record>
    void decide() {
        for (const auto id : sides_.differing<Record>()) {
            const auto [base, mine, theirs] = sides_.versionsOf<Record>(id);
            if (mine && theirs) continue;
            const Side holder = mine ? Side::Mine : Side::Theirs;
            if (!stays_.contains(id)) stays_[id] = sideToKeep<Record>(holder, id) == holder;
            if constexpr (std::is_same_v<Record, Bank>) takeCuesAlong(holder, id, stays_[id]);
            // A new cue goes with a deleted bank. The uses of a record whose adding was undone are asked about singly.
            const bool isDeleted = base || (!stays_[id] && context_.resolver.ask() == Ask::WhereBothChanged);
            if (isDeleted && !isInUnreadableBank(holder, id)) deleted_[{otherThan(holder), stays_[id]}].insert(id);
        }
    }

    /// A deletion that stands is made in all three catalogs, as a rename is. One that is turned down is taken back.
    void settleUses() {
        RecordLookup nobody{Catalog()};
        clearUsesOf(leftWithNoBank_, sides_.base, inBase_, nobody);
        for (const Side side : {Side::Mine, Side::Theirs})
            clearUsesOf(leftWithNoBank_, sides_[side], lookupIn(side), nobody);
        for (const Side deleter : {Side::Mine, Side::Theirs}) {
            const std::set<Subject>& gone = deleted_[{deleter, false}];
            clearUsesOf(gone, sides_.base, inBase_, lookupIn(deleter));
            clearUsesOf(gone, sides_[otherThan(deleter)], lookupIn(otherThan(deleter)), lookupIn(deleter));
        }
        for (const Side deleter : {Side::Mine, Side::Theirs}) {
            Catalog cleared = sides_.base;
            clearUsesOf(deleted_[{deleter, true}], cleared, inBase_, lookupIn(deleter));
            if (cleared != sides_.base) sides_[deleter] = withEditsFilledIn({cleared, sides_[deleter], sides_.base});
        }
    }

    void giveBothSidesTheOutcome() {
        for (const auto& entry : stays_)
            visitSubject(entry.first, [&]<class Record>(std::type_identity<Record>, auto id) {
                const auto [base, mine, theirs] = sides_.versionsOf<Record>(id);
                if (entry.second)
                    tableOf<Record>(mine ? sides_.theirs : sides_.mine).set(id, mine ? *mine : *theirs);
                else
                    for (const Side side : {Side::Mine, Side::Theirs}) tableOf<Record>(sides_[side]).remove(id);
            });
    }

private:
    RecordLookup& lookupIn(Side side) { return side == Side::Mine ? inMine_ : inTheirs_; }

    template <Named Record>
    Side sideToKeep(Side holder, IdOf<Record> id) {
        const Record* old = tableOf<Record>(context_.given.base).find(id);
        std::vector<CueId> cues;
        if constexpr (std::is_same_v<Record, Bank>)
            if (old) cues = cuesWorthKeeping(holder, id);
        const bool isEdited = !old || !cues.empty() || wasEdited<Record>(holder, id);
        const bool holderChanged = isEdited || hasChangedUses(holder, id);
        const bool otherChanged = old != nullptr;
        if (const auto side = holder == Side::Mine ? context_.resolver.plainSide(holderChanged, otherChanged)
                                                   : context_.resolver.plainSide(otherChanged, holderChanged))
            return *side;

        const MergePlace place = context_.placeOf(id);
        Conflict conflict{place.setting, place.label()};
        if (holderChanged && !isEdited)
            conflict.label = QObject::tr("%1, which has a new or changed use").arg(conflict.label);
        const RecordWriter writer(WithComments::No);
        if (old) conflict.base = writer.membersOf(*old);
        const Record& held = tableOf<Record>(context_.given[holder])[id];
        Json& json = (holder == Side::Mine ? conflict.mine : conflict.theirs).emplace(writer.membersOf(held));
        if (old && old->name != held.name) setMember(json, "name", Json::ofString(held.name));
        if (!cues.empty()) json.add("changed cues", Json::array());
        for (const CueId cue : cues) json.items.back().items.push_back(Json::ofString(before_[holder].cues[cue].name));
        return context_.resolver.resolve(std::move(conflict));
    }

    /// Following another record's rename is no edit.
    template <Named Record>
    bool wasEdited(Side side, IdOf<Record> id) const {
        const Record* old = tableOf<Record>(before_.base).find(id);
        return !old || *old != tableOf<Record>(before_[side])[id] ||
               tableOf<Record>(context_.given.base)[id].name != tableOf<Record>(context_.given[side])[id].name;
    }

    /// The other side lacks such a cue, but has not deleted it.
    bool isInUnreadableBank(Side holder, const Subject& record) const {
        const CueId* cue = std::get_if<CueId>(&record);
        const Bank* bank = cue ? before_[otherThan(holder)].banks.find(before_[holder].cues[*cue].bank) : nullptr;
        return bank && bank->unreadable;
    }

    bool hasChangedUses(Side holder, const Subject& record) {
        if (isInUnreadableBank(holder, record)) return false;
        if (!withChangedUses_.contains(holder))
            withChangedUses_[holder] = recordsWithChangedUses(before_.base, lookupIn(holder));
        return withChangedUses_[holder].contains(record);
    }

    /// Those that the holder put in the bank, or changed there, and that the other side did not move out of it.
    std::vector<CueId> cuesWorthKeeping(Side holder, BankId bank) {
        std::vector<CueId> cues = cuesOfBank(before_[holder], bank);
        std::erase_if(cues, [&](CueId id) {
            const Cue* old = before_.base.cues.find(id);
            return old && old->bank == bank &&
                   (before_[otherThan(holder)].cues.find(id) ||
                    !(wasEdited<Cue>(holder, id) || hasChangedUses(holder, id)));
        });
        return cues;
    }

    void takeCuesAlong(Side holder, BankId bank, bool stays) {
        for (const CueId id : cuesOfBank(sides_[holder], bank)) {
            const Cue* old = sides_.base.cues.find(id);
            const Cue* other = sides_[otherThan(holder)].cues.find(id);
            if (stays) {
                if (!other && (!old || old->bank == bank)) stays_[id] = true;
            } else if (other && other->bank != bank) {
                sides_[holder].cues.update(id, [&](Cue& cue) { cue.bank = other->bank; });
            } else {
                stays_[id] = false;
                if (other) leftWithNoBank_.insert(id);
            }
        }
    }

    MergeContext& context_;
    const Sides before_;
    Sides& sides_;
    RecordLookup inBase_;
    RecordLookup inMine_;
    RecordLookup inTheirs_;
    std::map<Subject, bool> stays_;
    std::map<std::pair<Side, bool>, std::set<Subject>> deleted_; ///< By who deleted them, and whether they stay.
    std::set<Subject> leftWithNoBank_; ///< Cues that each side has in a bank that the other deleted.
    std::map<Side, std::set<Subject>> withChangedUses_;
};

} // namespace

void settleAddedAndRemoved(MergeContext& context, Sides& sides) {
    refuseEditsInUnreadableBanks(sides, context.resolver.ask());
    RemovalMerger merger(context, sides);
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) merger.decide<Record>();
    });
    merger.settleUses();
    merger.giveBothSidesTheOutcome();
}

} // namespace cuestack
