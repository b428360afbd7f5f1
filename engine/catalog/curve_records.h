#pragma once

#include "engine/catalog/curve.h"
#include "engine/catalog/record_basics.h"

namespace cuestack {

/// Maps a parameter's value onto one setting.
struct Curve {
    std::string parameter;
    CurveTarget target = CurveTarget::GainDb;
    std::vector<Point> points; ///< At least one, in rising x.
    CurveShape shape = CurveShape::Straight;
    double bend = 0;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    Scale yScale() const noexcept { return target == CurveTarget::LowpassHz ? Scale::Logarithmic : Scale::Linear; }
    /// With its shape and bend.
    double at(double x) const noexcept;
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

const PointFields& falloffFields();

inline constexpr ListInfo falloffPointsInfo{.key = "falloff",
                                            .noun = "point",
                                            .plural = "points",
                                            .counted = "points on one curve",
                                            .limit = limits::pointsPerCurve,
                                            .shape = ListShape::Whole};

/// A gain by distance that cues share by its name.
struct Falloff {
    using Id = FalloffId;

    std::string name;
    std::vector<Point> points;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Falloff&) const = default;
};

template <>
struct Schema<Falloff> {
    struct Table {
        RecordTable<Falloff> falloffs;
    };

    static constexpr KindInfo kind{.key = "falloffs", .noun = "falloff", .limit = limits::falloffs};
    static Fields<Falloff> fields() { return {}; }
    static constexpr auto lists = listsOf(listOf(&Falloff::points, [] {
        ListInfo info = falloffPointsInfo;
        info.key = "points";
        info.saved = Saved::Always;
        return info;
    }()));
};

/// Another name that finds a parameter's label, such as one that it had before.
struct LabelAlias {
    std::string name;
    std::string label;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const LabelAlias&) const = default;
};

template <>
struct Schema<LabelAlias> {
    static constexpr const char* noun = "label alias";
    static Fields<LabelAlias> fields();
    static constexpr auto keyedBy = &LabelAlias::name;
    static constexpr auto shorthand = &LabelAlias::label;
};

/// A number or a label, for curves, switches and blends to follow. A label's value is its place, from 0.
struct Parameter {
    using Id = ParameterId;

    std::string name;
    double min = 0;
    double max = 1;
    double defaultValue = 0;
    bool fromDistance = false;
    std::vector<std::string> labels; ///< With any, its range, default, rates and source are not read.
    std::vector<LabelAlias> labelAliases;
    std::optional<double> risePerS;
    std::optional<double> fallPerS;
    ParameterSource source = ParameterSource::Game;
    double lfoHz = 1;
    LfoShape lfoShape = LfoShape::Sine;
    double attackMs = 100;
    double decayMs = 0;
    double sustainPercent = 100;
    double releaseMs = 0;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    /// In any letter case and Unicode form. The nearest spelling wins, and any label comes before an alias.
    std::optional<std::size_t> findLabel(std::string_view label) const;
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
    static constexpr auto lists = listsOf(
        listOf(&Parameter::labels, {.key = "labels",
                                    .noun = "label",
                                    .plural = "labels",
                                    .counted = "labels on a parameter",
                                    .limit = limits::labelsPerParameter,
                                    .help = "A value that it can take, such as grass. It starts at the first."}),
        listOf(&Parameter::labelAliases,
               {.key = "label_aliases",
                .noun = "label alias",
                .plural = "aliases",
                .counted = "aliases of a parameter's labels",
                .limit = limits::labelsPerParameter,
                .isByName = true,
                .help = "Another name that finds a label. A rename keeps the old name here."}));
};

} // namespace cuestack
