#pragma once

#include "engine/playback/shared/messages.h"

#include <unordered_map>
#include <unordered_set>

namespace cuestack::playback {

/// The names that a game has given its emitters, to tell a slip from an emitter that is stated as off every frame.
class EmitterNames {
public:
    void noteOn(const std::string& name);
    /// True when the name is new: it has been neither on nor off before.
    bool noteOff(const std::string& name);
    /// Among those last stated as on. Empty when none is close.
    std::string nearest(std::string_view name) const;

private:
    bool noteSeen(Tag tag);

    // Each starts afresh when it is full, since a game may make up names without end.
    std::unordered_map<Tag, std::string> on_;
    std::unordered_set<Tag> seen_;
};

} // namespace cuestack::playback
