#include "engine/playback/control/parameter_directory.h"

namespace cuestack::playback {

bool ParameterDirectory::update(const Catalog& catalog, const Catalog& before) {
    catalog.parameters.forEachChange(
        before.parameters, [&](ParameterId id, const Parameter* old, const Parameter* now) {
            if (!now) return;
            const auto [place, isNew] = entries_.try_emplace(id);
            Entry& entry = place->second;
            entry.asSent.rules = {now->min, std::max(now->min, now->max), now->fromDistance};
            const bool isReset = !old || old->defaultValue != now->defaultValue;
            if (isReset) entry.asSent.value = now->defaultValue;
            if (isNew)
                entry.state = entry.asSent;
            else
                outbox_.send(UpdateParameter{&entry.state, isReset ? std::optional(now->defaultValue) : std::nullopt,
                                             entry.asSent.rules});
        });
    return finder_.update(catalog.parameters);
}

const ParameterDirectory::Entry* ParameterDirectory::find(std::string_view name) const {
    const std::optional<ParameterId> id = finder_.find(name);
    return id ? &entries_.at(*id) : nullptr;
}

bool ParameterDirectory::set(const SetParameter& change, When at) {
    const std::optional<ParameterId> id = finder_.find(change.parameter);
    if (!id || std::isnan(change.value)) return false;
    Entry* entry = &entries_.at(*id);
    entry->asSent.value = change.value;
    outbox_.sendLatest(&entry->state, UpdateParameter{&entry->state, change.value}, at);
    return true;
}

std::optional<double> ParameterDirectory::valueOf(std::string_view name) const {
    const Entry* entry = find(name);
    if (!entry) return std::nullopt;
    return std::clamp(entry->asSent.value, entry->asSent.rules.min, entry->asSent.rules.max);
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
    const auto bound = std::make_shared<OwnValues>();
    for (const auto& [name, value, label] : values)
        if (const Entry* entry = find(name); entry && !std::isnan(value) && !bound->set(&entry->state, value))
            return std::nullopt;
    outbox_.retire(bound);
    return GivenValues{bound};
}

} // namespace cuestack::playback
