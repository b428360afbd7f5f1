#include "engine/catalog/files/record_writer.h"
#include "engine/catalog/queries/references.h"
#include "models/base/edit_refused.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "models/merge/merge_sides.h"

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
    RemovalMerger(MergeContext& context, Sides& sides) : context_(context), before_(sides), sides_(sides) {}

    template <Named Record>
    void settleKind() {
        for (const auto id : sides_.differing<Record>()) {
            const auto [base, mine, theirs] = sides_.versionsOf<Record>(id);
            if (mine && theirs) continue;
            const Side holder = mine ? Side::Mine : Side::Theirs;
            const bool stays = sideToKeep<Record>(holder, id) == holder;
            if (stays)
                tableOf<Record>(sides_[otherThan(holder)]).set(id, mine ? *mine : *theirs);
            else
                tableOf<Record>(sides_[holder]).remove(id);
            if constexpr (std::is_same_v<Record, Bank>) takeCuesAlong(holder, id, stays);
        }
    }

private:
    template <Named Record>
    Side sideToKeep(Side holder, IdOf<Record> id) {
        const Record* old = tableOf<Record>(context_.given.base).find(id);
        std::vector<CueId> cues;
        if constexpr (std::is_same_v<Record, Bank>)
            if (old) cues = cuesWorthKeeping(holder, id);
        const bool isEdited = !old || !cues.empty() || wasEdited<Record>(holder, id);
        const bool holderChanged = isEdited || isNewlyUsed<Record>(holder, id);
        const bool otherChanged = old != nullptr;
        if (const auto side = holder == Side::Mine ? context_.resolver.plainSide(holderChanged, otherChanged)
                                                   : context_.resolver.plainSide(otherChanged, holderChanged))
            return *side;

        const MergePlace place = context_.placeOf(id);
        Conflict conflict{place.setting, place.label()};
        if (holderChanged && !isEdited) conflict.label = QObject::tr("%1, which has a new use").arg(conflict.label);
        if (old) conflict.base = jsonOf(*old);
        const Record& held = tableOf<Record>(context_.given[holder])[id];
        Json& json = (holder == Side::Mine ? conflict.mine : conflict.theirs).emplace(jsonOf(held));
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

    template <Named Record>
    bool isNewlyUsed(Side side, IdOf<Record> id) {
        if constexpr (std::is_same_v<Record, Cue>)
            if (const Bank* bank = before_[otherThan(side)].banks.find(before_[side].cues[id].bank);
                bank && bank->unreadable)
                return false;
        const KindInfo& kind = kindOf<Record>;
        const auto [gains, isFirst] = usesGained_.try_emplace({side, &kind});
        if (isFirst)
            for (const Catalog* catalog : {&before_[side], &before_.base}) {
                const SubjectFinder find = finderOf(*catalog, kind);
                const int step = catalog == &before_.base ? -1 : 1;
                forEachUse(*catalog, kind,
                           [&uses = gains->second, &find, step](const Use& use) { uses[find(use.name)] += step; });
            }
        return gains->second[id] > 0;
    }

    /// Those that the holder put in the bank, or changed there, and that the other side did not move out of it.
    std::vector<CueId> cuesWorthKeeping(Side holder, BankId bank) {
        std::vector<CueId> cues = cuesOfBank(before_[holder], bank);
        std::erase_if(cues, [&](CueId id) {
            const Cue* old = before_.base.cues.find(id);
            return old && old->bank == bank &&
                   (before_[otherThan(holder)].cues.find(id) ||
                    !(wasEdited<Cue>(holder, id) || isNewlyUsed<Cue>(holder, id)));
        });
        return cues;
    }

    void takeCuesAlong(Side holder, BankId bank, bool stays) {
        RecordTable<Cue>& held = sides_[holder].cues;
        RecordTable<Cue>& others = sides_[otherThan(holder)].cues;
        for (const CueId id : cuesOfBank(sides_[holder], bank)) {
            const Cue* old = sides_.base.cues.find(id);
            const Cue* other = others.find(id);
            if (stays) {
                if (!other && (!old || old->bank == bank)) others.set(id, held[id]);
            } else if (other && other->bank != bank) {
                held.update(id, [&](Cue& cue) { cue.bank = other->bank; });
            } else {
                held.remove(id);
                others.remove(id);
            }
        }
    }

    MergeContext& context_;
    const Sides before_;
    Sides& sides_;
    std::map<std::pair<Side, const KindInfo*>, std::map<Subject, int>> usesGained_;
};

} // namespace

void settleAddedAndRemoved(MergeContext& context, Sides& sides) {
    refuseEditsInUnreadableBanks(sides, context.resolver.ask());
    RemovalMerger merger(context, sides);
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) merger.settleKind<Record>();
    });
}

} // namespace cuestack
