#include "engine/catalog/field_infos.h"
#include "engine/catalog/record_finder.h"

#include <cmath>
#include <functional>
#include <numbers>

namespace cuestack {

using namespace infos;

namespace {

/// A hyperbola through both ends. At a full bend it is nine tenths of the way there in the middle.
double bent(double share, double bend) noexcept {
    const double steepness = std::pow(9, bend);
    return steepness * share / (1 + (steepness - 1) * share);
}

template <class Element, class NameOf>
std::optional<std::size_t> placeOfNearest(const std::vector<Element>& list, std::string_view name, NameOf nameOf) {
    const auto likeness = [&](const Element& own) { return likenessOf(std::invoke(nameOf, own), name); };
    const auto nearest = std::ranges::min_element(list, {}, likeness);
    if (nearest == list.end() || likeness(*nearest) == Likeness::None) return std::nullopt;
    return nearest - list.begin();
}

} // namespace

Fields<Curve> Schema<Curve>::fields() {
    static const auto table = fieldTable<Curve>({
        makeField<&Curve::parameter>({.key = "parameter",
                                      .label = "Parameter",
                                      .help = "The parameter that it follows.",
                                      .saved = Saved::Required}),
        makeField<&Curve::target>(savedAs(
            Saved::Required,
            choiceInfo("target", "Target", "Gain, pan and pitch are added to. Of several low-passes the lowest holds.",
                       "", choicesOf(CurveTarget{})))),
        makeField<&Curve::shape>(choiceInfo("shape", "Shape",
                                            "How a gain goes from point to point: straight in dB, straight in "
                                            "amplitude, or at equal power, for a crossfade.",
                                            "", choicesOf(CurveShape{}))),
        makeField<&Curve::bend>(
            numberInfo("bend", "Bend", "Above 0 each line bows upward, and below 0 it sags.", "", Unit::None, -1, 1)),
    });
    return table;
}

double Curve::at(double x) const noexcept {
    const auto next = std::ranges::upper_bound(points, x, {}, &Point::x);
    const bool isShaped = target == CurveTarget::GainDb && shape != CurveShape::Straight;
    if (next == points.begin() || next == points.end() || (!isShaped && bend == 0)) return valueAt(points, x, yScale());
    const Point& last = *std::prev(next);
    const auto [low, high] = std::minmax(last.y, next->y);
    // Counted from the lower point, so that a rise and a fall mirror each other.
    const double along = (x - last.x) / (next->x - last.x);
    const double share = bent(last.y < next->y ? along : 1 - along, bend);
    if (!isShaped) return valueAt(std::array{Point{0, low}, Point{1, high}}, share, yScale());

    const auto factorOf = [](double db) { return db > silenceDb ? std::pow(10, db / 20) : 0; };
    const double angle = share * std::numbers::pi / 2;
    const double factor = shape == CurveShape::Amplitude
                              ? std::lerp(factorOf(low), factorOf(high), share)
                              : std::hypot(factorOf(low) * std::cos(angle), factorOf(high) * std::sin(angle));
    return factor > 0 ? std::max(low, 20 * std::log10(factor)) : low;
}

const PointFields& pointFieldsOf(CurveTarget target) {
    // What is added may cross a setting's whole range.
    const auto added = [](const char* label, Unit unit, double reach) {
        return PointFields{valueInfo("", "Value", "The parameter's value."),
                           {.label = label,
                            .help = "What is added there.",
                            .unit = unit,
                            .min = -reach,
                            .max = reach,
                            .defaultValue = 0.0}};
    };
    static const auto& fields =
        *new std::array{added("Gain", Unit::Decibels, maxGainDb - silenceDb), added("Pan", Unit::Pan, 2),
                        added("Pitch", Unit::Semitones, 2 * maxPitchSt),
                        PointFields{valueInfo("", "Value", "The parameter's value."),
                                    {.label = "Cutoff",
                                     .help = "At 20,000 Hz and above the filter is off.",
                                     .unit = Unit::Hertz,
                                     .min = 10,
                                     .max = 24'000,
                                     .defaultValue = openLowpassHz}}};
    return fields.at(static_cast<std::size_t>(target));
}

const PointFields& falloffFields() {
    static const PointFields& fields = *new PointFields{
        {.label = "Distance", .help = "From the listener, in the game's own units.", .max = maxMagnitude},
        {.label = "Gain", .help = "A factor: 1 is the cue's own level, 0 is silence.", .max = 16, .defaultValue = 1.0}};
    return fields;
}

Fields<LabelAlias> Schema<LabelAlias>::fields() {
    static const auto table = fieldTable<LabelAlias>({
        makeField<&LabelAlias::label>({.key = "label",
                                       .label = "Label",
                                       .help = "The label that it finds.",
                                       .type = FieldType::Text,
                                       .saved = Saved::Required}),
    });
    return table;
}

std::optional<std::size_t> Parameter::findLabel(std::string_view label) const {
    if (const std::optional<std::size_t> own = placeOfNearest(labels, label, std::identity())) return own;
    const std::optional<std::size_t> alias = placeOfNearest(labelAliases, label, &LabelAlias::name);
    return alias ? placeOfNearest(labels, labelAliases[*alias].label, std::identity()) : std::nullopt;
}

Fields<Parameter> Schema<Parameter>::fields() {
    const auto rateInfo = [](const char* key, const char* label, const char* help) {
        return startingAt(1, numberInfo(key, label, help, "Rate", Unit::None, 0.001, maxMagnitude, "at once"));
    };
    static const auto table = fieldTable<Parameter>({
        makeField<&Parameter::min>(valueInfo("min", "Minimum", "A lower value counts as this.")),
        makeField<&Parameter::max>(valueInfo("max", "Maximum", "A higher value counts as this.")),
        makeField<&Parameter::defaultValue>(valueInfo("default", "Default", "Its value until the game sets one.")),
        makeField<&Parameter::fromDistance>(
            flagInfo("from_distance", "From distance",
                     "For a play with a position, its value is the distance from the listener.")),
        makeField<&Parameter::risePerS>(
            rateInfo("rise_per_s", "Rise a second", "How fast it moves up to a new value.")),
        makeField<&Parameter::fallPerS>(
            rateInfo("fall_per_s", "Fall a second", "How fast it moves down to a new value.")),
        makeField<&Parameter::source>(
            choiceInfo("source", "Source",
                       "What moves it. An LFO and an envelope go from its minimum to its maximum, anew for each play.",
                       "Source", choicesOf(ParameterSource{}))),
        makeField<&Parameter::lfoHz>(numberInfo("lfo_hz", "LFO rate", "How many times a second it goes round.",
                                                "Source", Unit::Hertz, 0.001, 50)),
        makeField<&Parameter::lfoShape>(choiceInfo("lfo_shape", "LFO shape",
                                                   "Random wanders smoothly, and differs from play to play.", "Source",
                                                   choicesOf(LfoShape{}))),
        makeField<&Parameter::attackMs>(
            timeInfo("attack_ms", "Attack", "The envelope's time to rise, from the play's start.", "Source")),
        makeField<&Parameter::decayMs>(
            timeInfo("decay_ms", "Decay", "Its time to fall from the top to the sustain.", "Source")),
        makeField<&Parameter::sustainPercent>(numberInfo("sustain_percent", "Sustain",
                                                         "Where it then stays, in percent of the range.", "Source",
                                                         Unit::Percent, 0, 100)),
        makeField<&Parameter::releaseMs>(
            timeInfo("release_ms", "Release",
                     "Its time to fall to the minimum after a stop. The play sounds on meanwhile.", "Source")),
    });
    return table;
}

} // namespace cuestack
