#include "models/parts/part_listening.h"

namespace cuestack {
namespace {

Cue withLayersAdopted(Cue cue) {
    forEachPart(cue, [](Cue& part, const PartPath&) { adoptLayers(part); });
    return cue;
}

/// Where a part is after an edit. It is known by all that it holds, or else by what it plays.
std::optional<std::size_t> placeAfter(const std::vector<Cue>& before, std::size_t step, const std::vector<Cue>& now) {
    if (step < now.size() && now[step] == before[step]) return step;
    const auto isNew = [&](const Cue& part) { return std::ranges::count(before, part) == 0; };
    if (now.size() == before.size() && isNew(now[step])) return step;
    auto found = std::ranges::find(now, before[step]);
    if (found == now.end()) found = std::ranges::find(now, titleOfPart(before[step]), &titleOfPart);
    return found == now.end() ? std::nullopt : std::optional<std::size_t>(found - now.begin());
}

std::optional<PartPath> pathAfter(const Cue& before, const PartPath& path, const Cue& now) {
    if (!partAt(before, path)) return std::nullopt;
    PartPath old;
    PartPath moved;
    for (const std::size_t step : path.steps()) {
        const std::optional<std::size_t> place =
            step == PartPath::tail ? step : placeAfter(partAt(before, old)->parts, step, partAt(now, moved)->parts);
        if (!place || !partAt(now, moved.child(*place))) return std::nullopt;
        old = old.child(step);
        moved = moved.child(*place);
    }
    return moved;
}

} // namespace

bool PartListening::has(const CuePart& part, Mark mark) const {
    const auto marks = marks_.find(part.cue);
    return marks != marks_.end() && marks->second.contains({part.path, mark});
}

void PartListening::set(const CuePart& part, Mark mark, bool isOn) {
    if (isOn)
        marks_[part.cue].emplace(part.path, mark);
    else
        marks_[part.cue].erase({part.path, mark});
}

std::size_t PartListening::countIn(CueId cue) const {
    const auto marks = marks_.find(cue);
    return marks == marks_.end() ? 0 : marks->second.size();
}

void PartListening::follow(const Catalog& before, const Catalog& now) {
    std::erase_if(marks_, [&](const auto& entry) {
        return entry.second.empty() || !before.cues.find(entry.first) || !now.cues.find(entry.first);
    });
    for (auto& [id, marks] : marks_) {
        if (before.cues[id] == now.cues[id]) continue;
        const Cue old = withLayersAdopted(before.cues[id]);
        const Cue edited = withLayersAdopted(now.cues[id]);
        for (const auto& [path, mark] : std::exchange(marks, {}))
            if (const std::optional<PartPath> moved = pathAfter(old, path, edited)) marks.emplace(*moved, mark);
    }
}

std::vector<CuePart> PartListening::silencedIn(const Catalog& catalog, CueId cue) const {
    if (countIn(cue) == 0 || !catalog.cues.find(cue)) return {};
    std::set<PartPath> holdersOfSolos;
    for (const auto& [path, mark] : marks_.at(cue))
        if (mark == Mark::Solo) holdersOfSolos.insert(path.parent());
    std::vector<CuePart> silenced;
    const Cue written = withLayersAdopted(catalog.cues[cue]);
    forEachPart(written, [&](const Cue&, const PartPath& path) {
        const CuePart part{cue, path};
        if (path.empty() || has(part, Mark::Solo)) return;
        if (has(part, Mark::Mute) || holdersOfSolos.contains(path.parent())) silenced.push_back(part);
    });
    return silenced;
}

Catalog withSilenced(Catalog catalog, std::span<const CuePart> parts) {
    std::map<CueId, Cue> changed;
    for (const CuePart& part : parts) {
        if (!catalog.cues.find(part.cue)) continue;
        if (!changed.contains(part.cue)) changed[part.cue] = withLayersAdopted(catalog.cues[part.cue]);
        if (Cue* silent = partAt(changed[part.cue], part.path)) silent->gainDb = silenceDb;
    }
    for (auto& [id, cue] : changed) catalog.cues.set(id, std::move(cue));
    return catalog;
}

} // namespace cuestack
