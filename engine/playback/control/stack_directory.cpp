#include "engine/playback/control/stack_directory.h"

namespace cuestack::playback {

namespace {

StackRules rulesOf(const Stack& stack) {
    return {.limit = stack.limit,
            .whenFull = stack.whenFull,
            .maxWaitFrames = stack.maxWaitMs ? framesFromMs(*stack.maxWaitMs) : never,
            .mergeFrames = framesFromMs(stack.mergeMs),
            .jitterFrames = framesFromMs(stack.startJitterMs),
            .crossfadeFrames = framesFromMs(stack.crossfadeMs),
            .repeats = stack.repeat,
            .cutsIn = stack.cutIn,
            .emitterLimit = stack.emitterLimit};
}

} // namespace

void StackDirectory::update(const Catalog& catalog, const Catalog& before) {
    catalog.stacks.forEachChange(before.stacks, [&](StackId id, const Stack* old, const Stack* now) {
        if (!now) return;
        const bool isNew = !entries_.contains(id);
        Entry& entry = entries_[id];
        entry.id = id;
        entry.name = now->name;
        entry.async = now->async;
        if (isNew) {
            entry.state.id = id;
            entry.state.rules = rulesOf(*now);
        } else if (!old || rulesOf(*old) != rulesOf(*now)) {
            outbox_.send(UpdateStack{&entry.state, rulesOf(*now)});
        }
    });
    if (finder_.update(catalog.stacks)) found_.clear();
}

StackDirectory::Entry* StackDirectory::find(std::string_view name) const {
    return found_.findOrAdd(name, [&] {
        const std::optional<StackId> id = finder_.find(name);
        return id ? &entries_.at(*id) : nullptr;
    });
}

} // namespace cuestack::playback
