#pragma once

#include "engine/commands/commands.h"

#include <set>

namespace cuestack {

/// Gathers what some commands may play, so that it can be loaded before they run.
class SoundsAskedFor {
public:
    explicit SoundsAskedFor(const Catalog& catalog);

    void add(const Command& command);

    /// Of cues, or of files by their paths.
    const std::set<std::string>& names() const { return names_; }
    /// Those that are not asked for by name: lines and previews.
    const std::set<CueId>& cues() const { return cues_; }

private:
    void addFor(const Play& play) { names_.insert(play.cue); }
    void addFor(const Preview& preview) { cues_.insert(preview.cue); }
    void addFor(const SetEmitter& emitter);
    void addFor(const Message& message);
    void addFor(const GameEvent& event);
    void addFor(const Say& line);
    // These name sounds, and play none.
    void addFor(const SetCue& /*change*/) {}
    void addFor(const ClearStack& /*clear*/) {}
    /// Any other command may play the sounds of its subject, such as a stack's tracks.
    template <class Struct>
    void addFor(const Struct& command);

    void addName(const KindInfo& kind, const std::string& name);
    void addUser(const Subject& user);

    const Catalog& catalog_;
    TriggerIndex triggers_;
    LineIndex lineIndex_;
    std::set<std::string> names_;
    // Those whose sounds have been added, since a scenario may name one a million times.
    std::set<std::pair<const KindInfo*, std::string>> subjects_;
    std::set<Subject> users_;
    std::set<CueId> cues_;
};

} // namespace cuestack
