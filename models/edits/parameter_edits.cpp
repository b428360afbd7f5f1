#include "models/edits/parameter_edits.h"

#include "models/edits/curve_edits.h"
#include "models/edits/named_edits.h"

namespace cuestack {

ParameterId addParameter(Catalog& draft, const std::string& wantedName) {
    return addUnderFreeName(draft, Parameter{.name = wantedName});
}

void removeParameter(Catalog& draft, ParameterId parameter) {
    const RecordFinder parameters(draft.parameters);
    for (const Subject& follower : followersOf(draft, parameter))
        changeCurves(draft, follower, [&](std::vector<Curve>& curves) {
            std::erase_if(curves, [&](const Curve& curve) { return parameters.find(curve.parameter) == parameter; });
        });
    draft.parameters.remove(parameter);
}

void rescaleCurves(Catalog& draft, ParameterId parameter, const Parameter& drawnFor) {
    const Parameter now = draft.parameters[parameter];
    const double stretch = (now.max - now.min) / (drawnFor.max - drawnFor.min);
    for (const Subject& follower : followersOf(draft, parameter))
        changeCurves(draft, follower, [&](std::vector<Curve>& curves) {
            for (Curve& curve : curves)
                if (draft.findParameter(curve.parameter) == parameter)
                    for (Point& point : curve.points)
                        point.x = std::clamp(now.min + (point.x - drawnFor.min) * stretch, -maxMagnitude, maxMagnitude);
        });
}

std::vector<Subject> followersOf(const Catalog& catalog, ParameterId parameter) {
    const RecordFinder parameters(catalog.parameters);
    std::vector<Subject> followers;
    const auto addIfFollows = [&](auto id, const auto& record) {
        if (std::ranges::any_of(record.curves,
                                [&](const Curve& curve) { return parameters.find(curve.parameter) == parameter; }))
            followers.emplace_back(id);
    };
    catalog.cues.forEach(addIfFollows);
    catalog.buses.forEach(addIfFollows);
    return followers;
}

} // namespace cuestack
