#pragma once

#include "models/edits/field_edits.h"

namespace cuestack {

/// One of the curves of a cue or a bus.
struct CurveRef {
    Subject owner;
    std::optional<std::size_t> index; ///< With none, the cue's falloff.

    bool operator==(const CurveRef&) const = default;
};

/// Whether records of its kind have a list of curves.
bool takesCurves(const Subject& subject);
/// The falloff first, when there is one.
std::vector<CurveRef> curveRefsOf(const Catalog& catalog, const Subject& owner);

// These are for a curve that exists.
/// Null for a falloff.
const Curve* curveAt(const Catalog& catalog, const CurveRef& ref);
const std::vector<Point>& pointsOf(const Catalog& catalog, const CurveRef& ref);
const PointFields& pointFieldsOf(const Catalog& catalog, const CurveRef& ref);
/// Such as "zoom → Gain".
QString titleOf(const Catalog& catalog, const CurveRef& ref);

/// From full level to silence at a distance of 100.
CurveRef addFalloff(Catalog& draft, CueId cue);
/// A level line that changes nothing yet, across the parameter's range.
CurveRef addCurve(Catalog& draft, const Subject& owner, ParameterId parameter, CurveTarget target);
void removeCurve(Catalog& draft, const CurveRef& ref);
/// It replaces each cue's own curve of the same parameter and target.
void copyCurve(Catalog& draft, const CurveRef& ref, const std::vector<CueId>& cues);
/// Stretches the curves that follow the parameter from the range that `drawnFor` has to its own.
void rescaleCurves(Catalog& draft, ParameterId parameter, const Parameter& drawnFor);

/// Returns its place among the points.
std::size_t addPoint(Catalog& draft, const CurveRef& ref, Point point);
/// It stops at its neighbours and at the ends of the ranges.
void movePoint(Catalog& draft, const CurveRef& ref, std::size_t index, Point to);
/// An entry in the field of its x or its y. A dragged one stops at a neighbour, and a typed one past it is refused.
void enterPoint(Catalog& draft, const CurveRef& ref, std::size_t index, double Point::*axis, const Entry& entry,
                bool isTyped);
/// Refuses the last one.
void removePoint(Catalog& draft, const CurveRef& ref, std::size_t index);

} // namespace cuestack
