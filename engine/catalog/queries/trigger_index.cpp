#include "engine/catalog/queries/trigger_index.h"

#include <utility>

namespace cuestack {

std::string conditionText(const Json& value) {
    return value.type == Json::Type::String ? value.text : writeJsonLine(value);
}

EventValues valuesOf(const std::vector<Json>& members) {
    EventValues values;
    for (const Json& member : members) values.emplace(member.key, conditionText(member));
    return values;
}

void TriggerIndex::update(const Catalog& catalog) {
    if (std::exchange(triggers_, catalog.triggers) == catalog.triggers) return;
    const std::vector<Pattern> before = std::exchange(patterns_, {});
    patternOwners_.clear();
    byEvent_.clear();
    triggers_.forEach([&](TriggerId id, const Trigger& trigger) {
        if (trigger.event) byEvent_[*trigger.event].push_back(id);
        if (!trigger.message) return;
        patterns_.push_back({*trigger.message, trigger.ignoreCase});
        patternOwners_.push_back(id);
    });
    if (patterns_ != before) compiled_.reset();
}

void TriggerIndex::prepare() {
    if (!compiled_) compiled_ = std::make_unique<MessagePatterns>(patterns_);
}

std::optional<TriggerId> TriggerIndex::forMessage(std::string_view text) {
    prepare();
    const std::optional<std::size_t> place = compiled_->lastMatch(text);
    return place ? std::optional(patternOwners_[*place]) : std::nullopt;
}

std::optional<TriggerId> TriggerIndex::forEvent(const std::string& name, const EventValues& values) const {
    const auto rules = byEvent_.find(name);
    if (rules == byEvent_.end()) return std::nullopt;
    const auto isMet = [&](const Json& condition) {
        const auto sent = values.find(condition.key);
        return sent != values.end() && sent->second == conditionText(condition);
    };
    for (auto id = rules->second.rbegin(); id != rules->second.rend(); ++id)
        if (std::ranges::all_of(triggers_[*id].when, isMet)) return *id;
    return std::nullopt;
}

} // namespace cuestack
