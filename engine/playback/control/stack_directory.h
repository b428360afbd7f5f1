#pragma once

#include "engine/base/name_cache.h"
#include "engine/catalog/record_finder.h"
#include "engine/playback/control/outbox.h"
#include "engine/playback/shared/stack_state.h"

#include <unordered_map>

namespace cuestack::playback {

/// The controller's view of the stacks. A deleted one is kept, so that its plays run on and an undo finds them.
class StackDirectory {
public:
    struct Entry {
        StackId id{};
        std::string name;
        bool async = true;
        StackState state;
    };

    explicit StackDirectory(Outbox& outbox) : outbox_(outbox) {}

    void update(const Catalog& catalog, const Catalog& before);
    /// Null when the catalog has no such stack.
    Entry* find(std::string_view name) const;
    const std::string& nameOf(StackId id) const { return entries_.at(id).name; }

private:
    Outbox& outbox_;
    /// A request that only reads the directory still points at a stack's state, which the audio thread changes.
    mutable std::unordered_map<StackId, Entry> entries_;
    RecordFinder<Stack> finder_;
    mutable NameCache<Entry*> found_;
};

} // namespace cuestack::playback
