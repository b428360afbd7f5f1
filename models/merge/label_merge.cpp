#include "engine/catalog/queries/parameter_values.h"
#include "models/base/qt_text.h"
#include "models/merge/label_uses.h"
#include "models/merge/merge_sides.h"

#include <QObject>

namespace cuestack {
namespace {

/// A parameter in the base, in mine and in theirs.
using ParameterVersions = std::array<Parameter, 3>;

/// Gives one label of the base the same name in all three. Where the sides disagree, it answers to both.
void shareLabelName(MergeContext& context, ParameterId id, const ParameterVersions& given, std::size_t place,
                    ParameterVersions& shared) {
    const auto& [base, mine, theirs] = given;
    const std::array places{std::optional(place), knownPlaceOfLabel(base, mine, place),
                            knownPlaceOfLabel(base, theirs, place)};
    if (!places[1] || !places[2]) return;
    const std::string& old = base.labels[place];
    const std::string& own = mine.labels[*places[1]];
    const std::string& other = theirs.labels[*places[2]];
    if (own == old && other == old) return;
    // Where the new name is another label's, the lists merge as they are.
    for (std::size_t side = 0; side < shared.size(); ++side)
        for (const std::string* name : {&own, &other})
            if (const auto taken = shared[side].findLabel(*name); taken && taken != places[side]) return;

    std::optional<Side> side = context.resolver.plainSide(&old, &own, &other);
    if (!side) {
        const MergePlace label =
            context.placeOf(id).within("labels." + old, QObject::tr("the label %1").arg(toQt(inQuotes(old))));
        side = context.resolver.resolve(
            {label.setting, label.label(), Json::ofString(old), Json::ofString(own), Json::ofString(other)});
    }
    const std::string& chosen = side == Side::Mine ? own : other;
    for (std::size_t index = 0; index < shared.size(); ++index) {
        giveLabel(shared[index], *places[index], chosen);
        // A rename that is turned down leaves no trace.
        if (chosen == old)
            std::erase_if(shared[index].labelAliases, [&](const LabelAlias& alias) {
                return namesMatch(alias.label, old) && !base.findLabel(alias.name);
            });
    }
}

void followIn(Catalog& catalog, ParameterId id, const Parameter& now) {
    Content draft{catalog};
    draft.catalog.parameters.set(id, now);
    followLabels(draft, NameIndex(catalog), id, catalog.parameters[id]);
    catalog = std::move(draft.catalog);
}

/// With the merged labels first. Those that the merge drops stay behind them, so that their uses are left as they are.
Parameter inMergedOrder(const Parameter& side, const Parameter& merged) {
    Parameter ordered = merged;
    for (std::size_t place = 0; place < side.labels.size(); ++place)
        if (!knownPlaceOfLabel(side, merged, place)) ordered.labels.push_back(side.labels[place]);
    return ordered;
}

bool movesLabel(const Parameter& side, const Parameter& merged) {
    for (std::size_t place = 0; place < side.labels.size(); ++place)
        if (knownPlaceOfLabel(side, merged, place).value_or(place) != place) return true;
    return false;
}

} // namespace

void shareLabelNames(MergeContext& context, Sides& sides) {
    for (const ParameterId id : sides.base.parameters.ids()) {
        const auto [base, mine, theirs] = sides.versionsOf<Parameter>(id);
        if (!mine || !theirs || (mine->labels == base->labels && theirs->labels == base->labels)) continue;
        const ParameterVersions given{*base, *mine, *theirs};
        ParameterVersions shared = given;
        for (std::size_t place = 0; place < given.front().labels.size(); ++place)
            shareLabelName(context, id, given, place, shared);
        for (std::size_t side = 0; side < shared.size(); ++side)
            if (shared[side] != given[side]) followIn(*sides.all()[side], id, shared[side]);
    }
}

void shareLabelPlaces(Sides& sides, ParameterId id, const Parameter& merged) {
    for (Catalog* side : sides.all()) {
        const Parameter* own = side->parameters.find(id);
        if (!own) continue;
        if (movesLabel(*own, merged)) followIn(*side, id, inMergedOrder(*own, merged));
        side->parameters.set(id, merged);
    }
}

} // namespace cuestack
