#include "models/edits/curve_edits.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "models/edits/uses.h"

namespace cuestack {
namespace {

template <class Record>
concept HasCurves = requires(Record record) {
    record.curves;
};

const std::vector<Curve>& curvesOf(const Catalog& catalog, const Subject& owner) {
    static const std::vector<Curve> none;
    const std::vector<Curve>* curves = &none;
    visitSubject(owner, [&]<class Record>(std::type_identity<Record>, [[maybe_unused]] auto id) {
        if constexpr (HasCurves<Record>) curves = &tableOf<Record>(catalog)[id].curves;
    });
    return *curves;
}

void changeCurves(Catalog& draft, const Subject& owner, const std::function<void(std::vector<Curve>&)>& change) {
    visitSubject(owner, [&]<class Record>(std::type_identity<Record>, [[maybe_unused]] auto id) {
        if constexpr (HasCurves<Record>)
            tableOf<Record>(draft).update(id, [&](Record& record) { change(record.curves); });
    });
}

void changePoints(Catalog& draft, const CurveRef& ref, const std::function<void(std::vector<Point>&)>& change) {
    if (ref.index)
        changeCurves(draft, ref.owner, [&](std::vector<Curve>& curves) { change(curves[*ref.index].points); });
    else
        draft.cues.update(std::get<CueId>(ref.owner), [&](Cue& cue) { change(cue.falloff); });
}

void appendCurve(std::vector<Curve>& curves, const Curve& curve) {
    if (curves.size() >= limits::curvesPerRecord)
        throw EditRefused(QObject::tr("The limit is %1 curves on one cue or bus.").arg(limits::curvesPerRecord));
    curves.push_back(curve);
}

Point heldTo(const PointFields& fields, Point point) {
    return {std::clamp(point.x, fields.x.min, fields.x.max), std::clamp(point.y, fields.y.min, fields.y.max)};
}

} // namespace

bool takesCurves(const Subject& subject) {
    bool takes = false;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto) { takes = HasCurves<Record>; });
    return takes;
}

std::vector<CurveRef> curveRefsOf(const Catalog& catalog, const Subject& owner) {
    std::vector<CurveRef> refs;
    const CueId* cue = std::get_if<CueId>(&owner);
    if (!exists(catalog, owner)) return refs;
    if (cue && !catalog.cues[*cue].falloff.empty()) refs.push_back({owner});
    for (std::size_t index = 0; index < curvesOf(catalog, owner).size(); ++index) refs.push_back({owner, index});
    return refs;
}

const Curve* curveAt(const Catalog& catalog, const CurveRef& ref) {
    return ref.index ? &curvesOf(catalog, ref.owner)[*ref.index] : nullptr;
}

const std::vector<Point>& pointsOf(const Catalog& catalog, const CurveRef& ref) {
    const Curve* curve = curveAt(catalog, ref);
    return curve ? curve->points : catalog.cues[std::get<CueId>(ref.owner)].falloff;
}

const PointFields& pointFieldsOf(const Catalog& catalog, const CurveRef& ref) {
    const Curve* curve = curveAt(catalog, ref);
    return curve ? pointFieldsOf(curve->target) : falloffFields();
}

QString titleOf(const Catalog& catalog, const CurveRef& ref) {
    const Curve* curve = curveAt(catalog, ref);
    return curve ? QString("%1 \u2192 %2").arg(toQt(curve->parameter), choiceOf(curve->target).label)
                 : QObject::tr("Falloff");
}

CurveRef addFalloff(Catalog& draft, CueId cue) {
    const CurveRef ref{cue};
    changePoints(draft, ref, [](std::vector<Point>& points) {
        if (points.empty()) points = {{0, 1}, {100, 0}};
    });
    return ref;
}

CurveRef addCurve(Catalog& draft, const Subject& owner, ParameterId parameter, CurveTarget target) {
    const Parameter& record = draft.parameters[parameter];
    const double neutral = std::get<double>(pointFieldsOf(target).y.defaultValue);
    const Curve curve{record.name,
                      target,
                      {{std::min(record.min, record.max), neutral}, {std::max(record.min, record.max), neutral}}};
    changeCurves(draft, owner, [&](std::vector<Curve>& curves) { appendCurve(curves, curve); });
    return {owner, curvesOf(draft, owner).size() - 1};
}

void removeCurve(Catalog& draft, const CurveRef& ref) {
    if (ref.index)
        changeCurves(draft, ref.owner, [&](std::vector<Curve>& curves) {
            curves.erase(curves.begin() + static_cast<std::ptrdiff_t>(*ref.index));
        });
    else
        changePoints(draft, ref, [](std::vector<Point>& points) { points.clear(); });
}

void copyCurve(Catalog& draft, const CurveRef& ref, const std::vector<CueId>& cues) {
    const Catalog source = draft;
    const Curve* curve = curveAt(source, ref);
    const std::optional<ParameterId> parameter = curve ? source.find<Parameter>(curve->parameter) : std::nullopt;
    for (const CueId id : cues) {
        if (ref.owner == Subject(id)) continue;
        draft.cues.update(id, [&](Cue& cue) {
            if (!curve) {
                cue.falloff = pointsOf(source, ref);
                return;
            }
            const auto own = std::ranges::find_if(cue.curves, [&](const Curve& other) {
                return other.target == curve->target &&
                       (sameName(other.parameter, curve->parameter) ||
                        (parameter && source.find<Parameter>(other.parameter) == parameter));
            });
            if (own == cue.curves.end())
                appendCurve(cue.curves, *curve);
            else
                own->points = curve->points;
        });
    }
}

void rescaleCurves(Catalog& draft, ParameterId parameter, const Parameter& drawnFor) {
    const Parameter now = draft.parameters[parameter];
    const double stretch = (now.max - now.min) / (drawnFor.max - drawnFor.min);
    const SubjectFinder find = finderOf(draft, kindOf<Parameter>);
    for (const Subject& follower : usersOf(draft, parameter))
        changeCurves(draft, follower, [&](std::vector<Curve>& curves) {
            for (Curve& curve : curves)
                if (find(curve.parameter) == Subject(parameter))
                    for (Point& point : curve.points)
                        point.x = std::clamp(now.min + (point.x - drawnFor.min) * stretch, -maxMagnitude, maxMagnitude);
        });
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
