#pragma once

#include "engine/scenario/scenario.h"

#include <set>

namespace cuestack {

/// Gathers what a scenario's steps may play, so that it can be loaded before they run.
class SoundsAskedFor {
public:
    explicit SoundsAskedFor(const Catalog& catalog);

    void add(const ScenarioStep::Action& action);

    /// Of cues, or of files by their paths.
    std::set<std::string> names() const;
    /// Those that are not asked for by name: lines and previews.
    const std::set<CueId>& cues() const { return cues_; }

private:
    template <class Id>
    void addUser(std::optional<Id> id);

    const Catalog& catalog_;
    TriggerIndex triggers_;
    LineIndex lineIndex_;
    std::set<std::string> names_;
    std::set<Subject> users_; ///< Stacks, scores, instruments and triggers, all of whose sounds are wanted.
    std::set<CueId> cues_;
};

} // namespace cuestack
