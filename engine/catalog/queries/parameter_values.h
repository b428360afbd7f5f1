#pragma once

#include "engine/catalog/curve_records.h"

/// The values that a parameter takes. With labels they are the labels' places, counted from 0.
namespace cuestack {

struct ValueRange {
    double min = 0;
    double max = 0;
};

ValueRange rangeOf(const Parameter& parameter);
/// Until the game sets one.
double startingValueOf(const Parameter& parameter);
/// By an LFO or an envelope.
bool movesByItself(const Parameter& parameter);

// These are for a parameter that has labels.
/// The nearest to this value.
std::size_t labelPlaceAt(const Parameter& parameter, double value);
const std::string& labelAt(const Parameter& parameter, double value);
/// Whether two texts mean one label, by its name or an alias. Also for labels that the parameter lacks.
bool isSameLabel(const Parameter& parameter, std::string_view one, std::string_view other);
/// Where a label stands in another revision of its parameter, if the aliases of either one tell.
std::optional<std::size_t> knownPlaceOfLabel(const Parameter& before, const Parameter& after, std::size_t place);
/// Where a label stands once the list has been edited. One that has given its place to a new label was renamed.
std::optional<std::size_t> labelPlaceAfter(const Parameter& before, const Parameter& after, std::size_t place);

/// Words a refusal, and offers the nearest label.
std::string noSuchLabel(const Parameter& parameter, std::string_view label);

} // namespace cuestack
