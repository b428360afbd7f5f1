#include "models/curves/curve_edits.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/parameter_values.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "models/edits/uses.h"

namespace cuestack {
namespace {

void changeCurves(Catalog& draft, const SettingsRef& owner, const std::function<void(std::vector<Curve>&)>& change) {
    if (const auto* bus = std::get_if<BusId>(&owner.record))
        draft.buses.update(*bus, [&](Bus& record) { change(record.curves); });
    changeSettings(draft, owner, [&](Cue& cue) { change(cue.curves); });
}

void changePoints(Catalog& draft, const CurveRef& ref, const std::function<void(std::vector<Point>&)>& change) {
    if (ref.index)
        changeCurves(draft, ref.owner, [&](std::vector<Curve>& curves) { change(curves[*ref.index].points); });
    else if (ref.isNamedFalloff())
        draft.falloffs.update(std::get<FalloffId>(ref.owner.record), [&](Falloff& named) { change(named.points); });
    else
        changeSettings(draft, ref.owner, [&](Cue& cue) { change(cue.falloff); });
}

Point heldTo(const PointFields& fields, Point point) {
    return {std::clamp(point.x, fields.x.min, fields.x.max), std::clamp(point.y, fields.y.min, fields.y.max)};
}

} // namespace

bool takesCurves(const Subject& subject) {
    return std::holds_alternative<CueId>(subject) || std::holds_alternative<FolderId>(subject) ||
           std::holds_alternative<BusId>(subject) || std::holds_alternative<FalloffId>(subject);
}

const std::vector<Curve>& curvesOf(const Catalog& catalog, const SettingsRef& owner) {
    static const std::vector<Curve> none;
    if (const Cue* cue = settingsAt(catalog, owner)) return cue->curves;
    const auto* id = std::get_if<BusId>(&owner.record);
    const Bus* bus = id ? catalog.buses.find(*id) : nullptr;
    return bus ? bus->curves : none;
}

const Curve* curveAt(const Catalog& catalog, const CurveRef& ref) {
    return ref.index ? &curvesOf(catalog, ref.owner)[*ref.index] : nullptr;
}

const std::vector<Point>& pointsOf(const Catalog& catalog, const CurveRef& ref) {
    if (ref.isNamedFalloff()) return catalog.falloffs[std::get<FalloffId>(ref.owner.record)].points;
    const Curve* curve = curveAt(catalog, ref);
    return curve ? curve->points : settingsAt(catalog, ref.owner)->falloff;
}

const PointFields& pointFieldsOf(const Catalog& catalog, const CurveRef& ref) {
    const Curve* curve = curveAt(catalog, ref);
    return curve ? pointFieldsOf(curve->target) : falloffFields();
}

QString titleOf(const Catalog& catalog, const CurveRef& ref) {
    if (ref.isNamedFalloff()) return QObject::tr("Falloff: %1").arg(nameOf(catalog, ref.owner.record));
    const Curve* curve = curveAt(catalog, ref);
    return curve ? QString("%1 \u2192 %2").arg(toQt(curve->parameter), choiceOf(curve->target).label)
                 : QObject::tr("Falloff");
}

std::vector<Point> startingFalloff() {
    return {{0, 1}, {100, 0}};
}

CurveRef addFalloff(Catalog& draft, const SettingsRef& owner) {
    const CurveRef ref{owner};
    changeSettings(draft, owner, [](Cue& cue) { giveFalloffPoints(cue, cue.falloff); });
    changePoints(draft, ref, [](std::vector<Point>& points) {
        if (points.empty()) points = startingFalloff();
    });
    return ref;
}

CurveRef addCurve(Catalog& draft, const SettingsRef& owner, ParameterId parameter, CurveTarget target) {
    const Parameter& record = draft.parameters[parameter];
    const double neutral = std::get<double>(pointFieldsOf(target).y.defaultValue);
    const auto [low, high] = rangeOf(record);
    Curve curve{record.name, target, {{low, neutral}}};
    for (std::size_t label = 1; label + 1 < std::min(record.labels.size(), limits::pointsPerCurve); ++label)
        curve.points.push_back({static_cast<double>(label), neutral});
    curve.points.push_back({high, neutral});
    changeCurves(draft, owner, [&](std::vector<Curve>& curves) { curves.push_back(curve); });
    return {owner, curvesOf(draft, owner).size() - 1};
}

void removeCurve(Catalog& draft, const CurveRef& ref) {
    changeCurves(draft, ref.owner, [&](std::vector<Curve>& curves) {
        curves.erase(curves.begin() + static_cast<std::ptrdiff_t>(*ref.index));
    });
}

void setCurveField(Catalog& draft, const CurveRef& ref, const Field<Curve>& field, const Entry& entry) {
    changeCurves(draft, ref.owner, [&](std::vector<Curve>& curves) { setField(curves[*ref.index], field, entry); });
}

void rescaleCurves(Catalog& draft, ParameterId parameter, const Parameter& drawnFor) {
    const Parameter now = draft.parameters[parameter];
    const double stretch = (now.max - now.min) / (drawnFor.max - drawnFor.min);
    const SubjectFinder find = finderOf(draft, kindOf<Parameter>);
    const auto rescale = [&](std::vector<Curve>& curves) {
        for (Curve& curve : curves)
            if (find(curve.parameter) == Subject(parameter))
                for (Point& point : curve.points)
                    point.x = std::clamp(now.min + (point.x - drawnFor.min) * stretch, -maxMagnitude, maxMagnitude);
    };
    for (const Subject& follower : usersOf(draft, parameter))
        if (settingsAt(draft, {follower}))
            changeSettings(draft, {follower}, [&](Cue& cue) {
                forEachPart(cue, [&](Cue& part, const PartPath&) { rescale(part.curves); });
            });
        else
            changeCurves(draft, {follower}, rescale);
}

std::size_t addPoint(Catalog& draft, const CurveRef& ref, Point point) {
    point = heldTo(pointFieldsOf(draft, ref), point);
    std::size_t index = 0;
    changePoints(draft, ref, [&](std::vector<Point>& points) {
        if (points.size() >= limits::pointsPerCurve)
            throw EditRefused(QObject::tr("The limit is %1 points on one curve.").arg(limits::pointsPerCurve));
        const auto place = points.insert(std::ranges::upper_bound(points, point.x, {}, &Point::x), point);
        index = place - points.begin();
    });
    return index;
}

void movePoint(Catalog& draft, const CurveRef& ref, std::size_t index, Point to) {
    to = heldTo(pointFieldsOf(draft, ref), to);
    changePoints(draft, ref, [&](std::vector<Point>& points) {
        if (index > 0) to.x = std::max(to.x, points[index - 1].x);
        if (index + 1 < points.size()) to.x = std::min(to.x, points[index + 1].x);
        points[index] = to;
    });
}

void enterPoint(Catalog& draft, const CurveRef& ref, std::size_t index, double Point::*axis, const Entry& entry,
                bool isTyped) {
    const PointFields& fields = pointFieldsOf(draft, ref);
    Point point = pointsOf(draft, ref)[index];
    point.*axis = std::get<double>(applied(axis == &Point::x ? fields.x : fields.y, entry, point.*axis));
    movePoint(draft, ref, index, point);
    if (isTyped && pointsOf(draft, ref)[index].x != point.x)
        throw EditRefused(QObject::tr("A point cannot pass its neighbour. Move that one first."));
}

void removePoint(Catalog& draft, const CurveRef& ref, std::size_t index) {
    changePoints(draft, ref, [&](std::vector<Point>& points) {
        if (points.size() == 1) throw EditRefused(QObject::tr("A curve needs one point. Remove the curve instead."));
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
    });
}

} // namespace cuestack
