#pragma once

#include "engine/catalog/curve.h"
#include "engine/catalog/record_basics.h"

namespace cuestack {

/// Maps a parameter's value onto one setting.
struct Curve {
    std::string parameter;
    CurveTarget target = CurveTarget::GainDb;
    std::vector<Point> points; ///< At least one, in rising x.
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    Scale yScale() const noexcept { return target == CurveTarget::LowpassHz ? Scale::Logarithmic : Scale::Linear; }
    bool operator==(const Curve&) const = default;
};

template <>
struct Schema<Curve> {
    static constexpr const char* noun = "curve";
    static Fields<Curve> fields();
    static constexpr auto lists = listsOf(listOf(&Curve::points, {.key = "points",
                                                                  .noun = "point",
                                                                  .plural = "points",
                                                                  .counted = "points on one curve",
                                                                  .limit = limits::pointsPerCurve,
                                                                  .shape = ListShape::Whole,
                                                                  .saved = Saved::Required}));
    static constexpr auto references = std::tuple(
        referenceTo<Parameter>(&Curve::parameter, {.key = "parameter", .onDelete = OnDelete::RemoveElement}));
    static std::string identity(const Curve& curve) {
        return choiceOf(curve.target).key + ('\n' + foldCase(curve.parameter));
    }
};

template <class Owner>
constexpr List<Owner, Curve> curveListOf(std::vector<Curve> Owner::*member) {
    return listOf(member, {.key = "curves",
                           .noun = "curve",
                           .plural = "curves",
                           .counted = "curves on one cue or bus",
                           .limit = limits::curvesPerRecord});
}

/// What the two numbers of a point may be.
struct PointFields {
    FieldInfo x;
    FieldInfo y; ///< Its default is the value that changes nothing.
};
const PointFields& pointFieldsOf(CurveTarget target);

/// A number that the game sets, for curves to follow.
struct Parameter {
    using Id = ParameterId;

    std::string name;
    double min = 0;
    double max = 1;
    double defaultValue = 0;
    bool fromDistance = false;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Parameter&) const = default;
};

template <>
struct Schema<Parameter> {
    struct Table {
        RecordTable<Parameter> parameters;
    };
    static constexpr KindInfo kind{.key = "parameters",
                                   .noun = "parameter",
                                   .limit = limits::parameters,
                                   .whenUnknown = ProblemKind::UnknownParameter};
    static Fields<Parameter> fields();
};

} // namespace cuestack
