#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/queries/message_patterns.h"

#include <map>
#include <unordered_map>

namespace cuestack {

/// What a game sends along with an event, by name, each as `conditionText` spells it.
using EventValues = std::map<std::string, std::string>;

/// Values are compared as text, so 3 and "3" are the same, and so are true and "true".
std::string conditionText(const Json& value);
EventValues valuesOf(const std::vector<Json>& members);

/// Finds the trigger that wins: the last that matches.
class TriggerIndex {
public:
    /// The patterns are compiled again only if one of them changed.
    void update(const Catalog& catalog);
    /// Compiles them now, instead of at the next message.
    void prepare();

    std::optional<TriggerId> forMessage(std::string_view text);
    std::optional<TriggerId> forEvent(const std::string& name, const EventValues& values) const;

    bool hasMessages() const { return !patterns_.empty(); }
    bool hasEvents() const { return !byEvent_.empty(); }

private:
    RecordTable<Trigger> triggers_;
    std::vector<Pattern> patterns_;
    std::vector<TriggerId> patternOwners_;
    std::unique_ptr<MessagePatterns> compiled_;
    std::unordered_map<std::string, std::vector<TriggerId>> byEvent_; ///< In the order listed.
};

} // namespace cuestack
