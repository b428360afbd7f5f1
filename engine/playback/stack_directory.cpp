#include "engine/playback/stack_directory.h"

#include "engine/catalog/text.h"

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
    bool namesChanged = false;
    catalog.stacks.forEachChange(before.stacks, [&](StackId id, const Stack* old, const Stack* now) {
        namesChanged = namesChanged || !old || !now || old->name != now->name;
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
    if (!namesChanged) return;
    byName_.clear();
    catalog.stacks.forEach(
        [&](StackId id, const Stack& stack) { byName_.emplace(foldCase(stack.name), &entries_[id]); });
}

StackDirectory::Entry* StackDirectory::find(std::string_view name) const {
    const auto found = byName_.find(foldCase(name));
    return found == byName_.end() ? nullptr : found->second;
}

} // namespace cuestack::playback
