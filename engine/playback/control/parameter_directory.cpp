#include "engine/playback/control/parameter_directory.h"

#include "engine/catalog/queries/parameter_values.h"
#include "engine/playback/control/request_maker.h"

#include <numeric>

namespace cuestack::playback {
namespace {

/// Nothing when the edit leaves the value alone. A label stays the value wherever it has moved to.
std::optional<double> valueAfterEdit(const Parameter* old, const Parameter& now, double value) {
    if (!old || old->labels.empty() != now.labels.empty() || startingValueOf(*old) != startingValueOf(now))
        return startingValueOf(now);
    if (old->labels == now.labels) return std::nullopt;
    return static_cast<double>(labelPlaceAfter(*old, now, labelPlaceAt(*old, value)).value_or(0));
}

/// A label that is new takes the next number. One that has gone becomes the first.
LabelPlaces placesAfterEdit(const Parameter* old, const Parameter& now, const LabelPlaces& before) {
    if (!old || old->labels.empty() || now.labels.empty()) return nullptr;
    if (old->labels == now.labels) return before;
    std::vector<std::size_t> places(old->labels.size());
    std::iota(places.begin(), places.end(), 0);
    if (before) places = *before;
    std::vector<bool> isNumbered(now.labels.size());
    for (std::size_t& place : places) {
        place = labelPlaceAfter(*old, now, place).value_or(0);
        isNumbered[place] = true;
    }
    for (std::size_t place = 0; place < isNumbered.size(); ++place)
        if (!isNumbered[place]) places.push_back(place);
    return std::make_shared<const std::vector<std::size_t>>(std::move(places));
}

double ownValueFor(double value, const LabelPlaces& places) {
    if (!places) return value;
    return static_cast<double>(std::ranges::find(*places, static_cast<std::size_t>(value)) - places->begin());
}

} // namespace

[[gnu::always_inline]] inline std::optional<double> ParameterDirectory::Entry::numberFor(double value,
                                                                                         const std::string& label) {
    if (label.empty()) return record.labels.empty() ? value : static_cast<double>(labelPlaceAt(record, value));
    const std::optional<std::size_t> place = placesOfLabels.findOrAdd(label, [&] { return record.findLabel(label); });
    return place ? std::optional(static_cast<double>(*place)) : std::nullopt;
}

bool ParameterDirectory::update(const Catalog& catalog, const Catalog& before) {
    catalog.parameters.forEachChange(
        before.parameters, [&](ParameterId id, const Parameter* old, const Parameter* now) {
            if (!now) return;
            const auto [place, isNew] = entries_.try_emplace(id);
            Entry& entry = place->second;
            entry.record = *now;
            entry.placesOfLabels.clear();
            entry.asSent.rules = ParameterState::Rules::of(*now);
            LabelPlaces& places = entry.asSent.labelPlaces;
            if (LabelPlaces after = placesAfterEdit(old, *now, places); after != places)
                outbox_.retire(std::exchange(places, std::move(after)));
            const std::optional<double> value = valueAfterEdit(old, *now, entry.asSent.value);
            if (value && outbox_.hasLastWord(entry.setAt, {})) entry.asSent.value = *value;
            if (isNew) entry.state = entry.asSent;
            // The renderer must know that something moves with no command.
            if (!isNew || entry.asSent.rules.isModulator())
                outbox_.send(UpdateParameter{&entry.state, value, entry.asSent.rules, places});
        });
    const bool namesChanged = finder_.update(catalog.parameters);
    if (namesChanged) found_.clear();
    return namesChanged;
}

[[gnu::always_inline]] inline ParameterDirectory::Entry* ParameterDirectory::find(std::string_view name) const {
    return found_.findOrAdd(name, [&] {
        const std::optional<ParameterId> id = finder_.find(name);
        return id ? &entries_.at(*id) : nullptr;
    });
}

bool ParameterDirectory::set(const SetParameter& change, const When& at) {
    constexpr Frames noFade = ParameterState::atOwnRates;
    Entry* entry = find(change.parameter);
    if (!entry || std::isnan(change.value)) return false;
    const std::optional<double> value = entry->numberFor(change.value, change.label);
    if (!value) return false;
    if (outbox_.hasLastWord(entry->setAt, at)) entry->asSent.value = *value;
    outbox_.sendLatestMove<MoveParameter>(&entry->state, at, &entry->state, *value,
                                          change.fadeMs ? framesOf(change.fadeMs).value_or(noFade) : noFade);
    return true;
}

std::optional<double> ParameterDirectory::valueOf(std::string_view name) const {
    const Entry* entry = find(name);
    if (!entry) return std::nullopt;
    return std::clamp(entry->asSent.value, entry->asSent.rules.min, entry->asSent.rules.max);
}

ParameterDirectory::Found ParameterDirectory::lookUp(std::string_view name) const {
    const Entry* entry = find(name);
    return entry ? Found{&entry->record, &entry->state} : Found();
}

std::vector<BoundCurve> ParameterDirectory::bind(const std::vector<Curve>& curves) const {
    std::vector<BoundCurve> bound;
    for (const Curve& curve : curves)
        if (const Entry* entry = find(curve.parameter); entry && !curve.points.empty())
            bound.push_back({&entry->state, curve});
    return bound;
}

std::optional<GivenValues> ParameterDirectory::bind(const std::vector<ParameterValue>& values) const {
    if (values.empty()) return GivenValues();
    const auto bound = outbox_.pool().share<OwnValues>();
    for (const auto& [name, value, label] : values) {
        Entry* entry = find(name);
        if (!entry || std::isnan(value)) continue;
        const std::optional<double> number = entry->numberFor(value, label);
        if (!number || !bound->set(&entry->state, ownValueFor(*number, entry->asSent.labelPlaces))) return std::nullopt;
    }
    outbox_.retire(bound);
    return GivenValues{bound};
}

Reason ParameterDirectory::faultOf(const std::vector<ParameterValue>& refused) const {
    const auto isUnknown = [this](const ParameterValue& given) {
        const Entry* entry = find(given.parameter);
        return entry && !given.label.empty() && !entry->record.findLabel(given.label);
    };
    return std::ranges::any_of(refused, isUnknown) ? Reason::UnknownLabel : Reason::TooManyParameters;
}

} // namespace cuestack::playback
