#include "models/edits/parameter_edits.h"

#include "engine/catalog/text.h"
#include "models/edits/curve_edits.h"
#include "models/qt_text.h"

namespace cuestack {

ParameterId addParameter(Catalog& draft, const std::string& wantedName) {
    const auto isTaken = [&](const std::string& name) { return draft.findParameter(name).has_value(); };
    return draft.parameters.add({.name = freeName(checkedName(toQt(wantedName)), isTaken)});
}

void renameParameter(Catalog& draft, ParameterId parameter, const QString& typedName) {
    const std::string name = checkedName(typedName);
    const std::string old = draft.parameters[parameter].name;
    if (draft.findParameter(name).value_or(parameter) != parameter)
        throw EditRefused(Document::tr("There is already a parameter %1.").arg(toQt(inQuotes(name))));
    for (const Subject& follower : followersOf(draft, parameter))
        changeCurves(draft, follower, [&](std::vector<Curve>& curves) {
            for (Curve& curve : curves)
                if (sameName(curve.parameter, old)) curve.parameter = name;
        });
    draft.parameters.update(parameter, [&](Parameter& record) { record.name = name; });
}

void removeParameter(Catalog& draft, ParameterId parameter) {
    const std::string name = draft.parameters[parameter].name;
    for (const Subject& follower : followersOf(draft, parameter))
        changeCurves(draft, follower, [&](std::vector<Curve>& curves) {
            std::erase_if(curves, [&](const Curve& curve) { return sameName(curve.parameter, name); });
        });
    draft.parameters.remove(parameter);
}

std::vector<Subject> followersOf(const Catalog& catalog, ParameterId parameter) {
    const std::string& name = catalog.parameters[parameter].name;
    std::vector<Subject> followers;
    const auto addIfFollows = [&](auto id, const auto& record) {
        if (std::ranges::any_of(record.curves, [&](const Curve& curve) { return sameName(curve.parameter, name); }))
            followers.emplace_back(id);
    };
    catalog.cues.forEach(addIfFollows);
    catalog.buses.forEach(addIfFollows);
    return followers;
}

} // namespace cuestack
