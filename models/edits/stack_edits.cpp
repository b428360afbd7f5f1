#include "models/edits/stack_edits.h"

#include "models/base/qt_text.h"
#include "models/edits/named_edits.h"

namespace cuestack {
namespace {

/// A stack file keeps its notes beside its stacks, under keys of their own.
bool isStackFileNote(const Catalog& catalog, const std::string& name) {
    return catalog.shape == Shape::StackFile &&
           std::ranges::any_of(catalog.unknown, [&](const Json& note) { return sameName(note.key, name); });
}

bool isStackNameReserved(const Catalog& catalog, const std::string& name) {
    return name == reservedStackName || isStackFileNote(catalog, name);
}

std::string freeStackName(const Catalog& catalog, const std::string& wanted) {
    return freeName(checkedName(toQt(wanted)), [&](const std::string& name) {
        return catalog.findStack(name) || isStackNameReserved(catalog, name);
    });
}

int rankAfterStacks(const Catalog& catalog) {
    int rank = 0;
    catalog.stacks.forEach([&](StackId, const Stack& stack) { rank = std::max(rank, stack.rank + 1); });
    return rank;
}

void insertTracks(Catalog& draft, TrackRef at, const std::vector<Track>& tracks) {
    draft.stacks.update(at.stack, [&](Stack& stack) {
        const auto offset = static_cast<std::ptrdiff_t>(std::min(at.index, stack.tracks.size()));
        stack.tracks.insert(stack.tracks.begin() + offset, tracks.begin(), tracks.end());
    });
}

std::vector<Track> tracksAt(const Catalog& catalog, const std::vector<TrackRef>& refs) {
    std::vector<Track> tracks;
    tracks.reserve(refs.size());
    for (const TrackRef& ref : refs) tracks.push_back(catalog.stacks[ref.stack].tracks.at(ref.index));
    return tracks;
}

} // namespace

StackId addStack(Catalog& draft, const std::string& wantedName) {
    return draft.stacks.add({.name = freeStackName(draft, wantedName), .rank = rankAfterStacks(draft)});
}

void renameStack(Catalog& draft, StackId stack, const QString& typedName) {
    const std::string name = checkedName(typedName);
    if (name == draft.stacks[stack].name) return;
    if (isStackNameReserved(draft, name))
        throw EditRefused(QObject::tr("%1 has another meaning in a stack file.").arg(toQt(inQuotes(name))));
    renameRecord<Stack>(draft, stack, typedName);
}

StackId duplicateStack(Catalog& draft, StackId stack) {
    std::vector<StackId> order = draft.stacksInOrder();
    Stack copy = draft.stacks[stack];
    copy.name = freeStackName(draft, copy.name);
    copy.rank = rankAfterStacks(draft);
    copy.aliases.clear();
    forgetImport(copy.unknown);
    const StackId id = draft.stacks.add(std::move(copy));
    order.insert(std::ranges::find(order, stack) + 1, id);
    orderStacks(draft, order);
    return id;
}

void removeStack(Catalog& draft, StackId stack) {
    if (draft.shape == Shape::Project)
        for (const CueId id : cuesInStack(draft, stack)) draft.cues.update(id, [](Cue& cue) { cue.stack.reset(); });
    draft.stacks.remove(stack);
}

void moveStack(Catalog& draft, StackId stack, std::size_t before) {
    std::vector<StackId> order = draft.stacksInOrder();
    const auto from = std::ranges::find(order, stack);
    const auto to = order.begin() + static_cast<std::ptrdiff_t>(std::min(before, order.size()));
    if (from < to)
        std::rotate(from, from + 1, to);
    else
        std::rotate(to, from, from + 1);
    orderStacks(draft, order);
}

void mergeAndJitter(Catalog& draft, StackId stack) {
    draft.stacks.update(stack, [](Stack& record) {
        record.mergeMs = std::max(record.mergeMs, 30.0);
        record.startJitterMs = std::max(record.startJitterMs, 12.0);
    });
}

void orderStacks(Catalog& draft, const std::vector<StackId>& order) {
    if (order == draft.stacksInOrder()) return;
    int rank = 0;
    for (const StackId id : order) {
        if (draft.stacks[id].rank != rank) draft.stacks.update(id, [&](Stack& stack) { stack.rank = rank; });
        ++rank;
    }
}

void repointCues(Catalog& draft, const StackRenames& renames) {
    if (draft.shape == Shape::StackFile || renames.empty()) return;
    const RecordTable<Cue> cues = draft.cues;
    cues.forEach([&](CueId id, const Cue& cue) {
        if (!cue.stack) return;
        if (const auto rename = renames.find(foldCase(*cue.stack)); rename != renames.end())
            draft.cues.update(id, [&](Cue& record) { record.stack = rename->second; });
    });
}

std::vector<CueId> cuesInStack(const Catalog& catalog, StackId stack) {
    const RecordFinder stacks(catalog.stacks);
    std::vector<CueId> cues;
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        if (cue.stack && stacks.find(*cue.stack) == stack) cues.push_back(id);
    });
    return cues;
}

void addTracks(Catalog& draft, StackId stack, const std::vector<std::string>& targets, std::optional<std::size_t> at) {
    std::vector<Track> tracks(targets.size());
    for (std::size_t index = 0; index < targets.size(); ++index)
        setField(tracks[index], fieldOf<Track>("target"), {targets[index]});
    insertTracks(draft, {stack, at.value_or(SIZE_MAX)}, tracks);
}

void removeTracks(Catalog& draft, std::vector<TrackRef> tracks) {
    std::ranges::sort(tracks);
    for (auto next = tracks.begin(); next != tracks.end();) {
        const StackId id = next->stack;
        const auto end = std::ranges::upper_bound(next, tracks.end(), id, {}, &TrackRef::stack);
        draft.stacks.update(id, [&](Stack& stack) {
            std::vector<Track> kept;
            for (std::size_t index = 0; index < stack.tracks.size(); ++index)
                if (!std::binary_search(next, end, TrackRef{id, index})) kept.push_back(std::move(stack.tracks[index]));
            stack.tracks = std::move(kept);
        });
        next = end;
    }
}

TrackRef copyTracks(Catalog& draft, const std::vector<TrackRef>& tracks, TrackRef to) {
    to.index = std::min(to.index, draft.stacks[to.stack].tracks.size());
    insertTracks(draft, to, tracksAt(draft, tracks));
    return to;
}

TrackRef moveTracks(Catalog& draft, const std::vector<TrackRef>& tracks, TrackRef to) {
    const std::vector<Track> moved = tracksAt(draft, tracks);
    to.index = std::min(to.index, draft.stacks[to.stack].tracks.size());
    to.index -= std::ranges::count_if(tracks, [&](TrackRef track) { return track.stack == to.stack && track < to; });
    removeTracks(draft, tracks);
    insertTracks(draft, to, moved);
    return to;
}

void setTrackAsync(Catalog& draft, TrackRef track, bool async) {
    draft.stacks.update(track.stack, [&](Stack& stack) {
        // A stack file spells it out, and holds in memory what it will hold on disk.
        const bool isImplied = async == stack.async && draft.shape == Shape::Project;
        stack.tracks.at(track.index).async = isImplied ? std::nullopt : std::optional(async);
    });
}

} // namespace cuestack
