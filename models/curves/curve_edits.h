#pragma once

#include "models/edits/field_edits.h"

/// Curves and falloffs. The functions here act on one where it is written, and `selected_curves.h` on what is selected.
namespace cuestack {

/// One of the curves of a cue, a part, a folder or a bus.
struct CurveRef {
    SettingsRef owner;
    std::optional<std::size_t> index; ///< With none, its falloff. The owner may then be a named one.

    bool isNamedFalloff() const { return std::holds_alternative<FalloffId>(owner.record); }
    /// Of the list that holds it in a cue.
    const char* key() const { return index ? "curves" : "falloff"; }
    bool operator==(const CurveRef&) const = default;
};

/// Whether records of its kind have curves or a falloff.
bool takesCurves(const Subject& subject);
/// Empty for an owner that does not exist.
const std::vector<Curve>& curvesOf(const Catalog& catalog, const SettingsRef& owner);

// These are for a curve that exists.
/// Null for a falloff.
const Curve* curveAt(const Catalog& catalog, const CurveRef& ref);
const std::vector<Point>& pointsOf(const Catalog& catalog, const CurveRef& ref);
const PointFields& pointFieldsOf(const Catalog& catalog, const CurveRef& ref);
/// Such as "zoom → Gain".
QString titleOf(const Catalog& catalog, const CurveRef& ref);

/// From full level to silence at a distance of 100.
std::vector<Point> startingFalloff();
/// Gives it that, unless it has points. It no longer names a falloff.
CurveRef addFalloff(Catalog& draft, const SettingsRef& owner);
/// A level line that changes nothing yet, across the parameter's range or with a point for each label.
CurveRef addCurve(Catalog& draft, const SettingsRef& owner, ParameterId parameter, CurveTarget target);
/// Not for a falloff.
void removeCurve(Catalog& draft, const CurveRef& ref);
/// Its shape or its bend.
void setCurveField(Catalog& draft, const CurveRef& ref, const Field<Curve>& field, const Entry& entry);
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
