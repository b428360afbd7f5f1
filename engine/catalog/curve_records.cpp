#include "engine/catalog/field_infos.h"

namespace cuestack {

using namespace infos;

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
    });
    return table;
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

Fields<Parameter> Schema<Parameter>::fields() {
    static const auto table = fieldTable<Parameter>({
        makeField<&Parameter::min>(valueInfo("min", "Minimum", "A lower value counts as this.")),
        makeField<&Parameter::max>(valueInfo("max", "Maximum", "A higher value counts as this.")),
        makeField<&Parameter::defaultValue>(valueInfo("default", "Default", "Its value until the game sets one.")),
        makeField<&Parameter::fromDistance>(
            flagInfo("from_distance", "From distance",
                     "For a play with a position, its value is the distance from the listener.")),
    });
    return table;
}

} // namespace cuestack
