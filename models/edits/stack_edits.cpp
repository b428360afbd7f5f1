#include "models/edits/stack_edits.h"

#include "models/base/qt_text.h"

namespace cuestack {
namespace {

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

void mergeAndJitter(Catalog& draft, StackId stack) {
    draft.stacks.update(stack, [](Stack& record) {
        record.mergeMs = std::max(record.mergeMs, 30.0);
        record.startJitterMs = std::max(record.startJitterMs, 12.0);
    });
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
