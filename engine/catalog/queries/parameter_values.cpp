#include "engine/catalog/queries/parameter_values.h"

#include "engine/base/text.h"
#include "engine/catalog/record_finder.h"

#include <algorithm>
#include <cmath>

namespace cuestack {

ValueRange rangeOf(const Parameter& parameter) {
    if (parameter.labels.empty()) return {parameter.min, std::max(parameter.min, parameter.max)};
    return {0, static_cast<double>(parameter.labels.size() - 1)};
}

double startingValueOf(const Parameter& parameter) {
    return parameter.labels.empty() ? parameter.defaultValue : 0;
}

bool movesByItself(const Parameter& parameter) {
    return parameter.labels.empty() && parameter.source != ParameterSource::Game;
}

std::size_t labelPlaceAt(const Parameter& parameter, double value) {
    return static_cast<std::size_t>(std::round(std::clamp(value, 0.0, rangeOf(parameter).max)));
}

const std::string& labelAt(const Parameter& parameter, double value) {
    return parameter.labels[labelPlaceAt(parameter, value)];
}

bool isSameLabel(const Parameter& parameter, std::string_view one, std::string_view other) {
    const std::optional<std::size_t> place = parameter.findLabel(one);
    return place ? place == parameter.findLabel(other) : namesMatch(one, other);
}

std::optional<std::size_t> knownPlaceOfLabel(const Parameter& before, const Parameter& after, std::size_t place) {
    // Far quicker than a search in any letter case.
    if (const auto same = std::ranges::find(after.labels, before.labels[place]); same != after.labels.end())
        return same - after.labels.begin();
    if (const std::optional<std::size_t> found = after.findLabel(before.labels[place])) return found;
    // A rename that was undone.
    for (const LabelAlias& alias : before.labelAliases)
        if (before.findLabel(alias.name) == place)
            if (const std::optional<std::size_t> found = after.findLabel(alias.name)) return found;
    return std::nullopt;
}

std::optional<std::size_t> labelPlaceAfter(const Parameter& before, const Parameter& after, std::size_t place) {
    if (const std::optional<std::size_t> known = knownPlaceOfLabel(before, after, place)) return known;
    const bool wasRenamed = place < after.labels.size() && !before.findLabel(after.labels[place]);
    return wasRenamed ? std::optional(place) : std::nullopt;
}

std::string noSuchLabel(const Parameter& parameter, std::string_view label) {
    if (parameter.labels.empty())
        return inQuotes(parameter.name) + " has no labels, so its value must be a number, not " + inQuotes(label);
    const std::string nearest = nearestName(label, {parameter.labels.begin(), parameter.labels.end()});
    return inQuotes(parameter.name) + " has no label " + inQuotes(label) +
           (nearest.empty() ? "; it has " + listedNames(parameter.labels) : didYouMean(nearest));
}

} // namespace cuestack
