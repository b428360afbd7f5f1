#include "engine/catalog/checks/nesting.h"

#include "engine/catalog/queries/inheritance.h"

namespace cuestack {

bool nestAlike(const Cue& one, const Cue& other) {
    if (one.cue != other.cue || one.layers != other.layers) return false;
    // A cue of only layers plays them as parts, and a part may switch off those of the cue that it names.
    if (isOnlyLayers(one) != isOnlyLayers(other)) return false;
    for (const char* key : {"tail", "layers"})
        if (one.cue && setsKey(one, key) != setsKey(other, key)) return false;
    return std::ranges::equal(one.parts, other.parts, nestAlike) && std::ranges::equal(one.tail, other.tail, nestAlike);
}

void Nesting::Size::add(const Size& more) {
    *this = {std::max(depth, more.depth), parts + more.parts, layers + more.layers};
}

Nesting::Size Nesting::Extent::total() const {
    Size size = body;
    size.add(tail);
    size.add(hasBody ? layers : layersAsParts);
    return size;
}

std::optional<NestingFault::Kind> Nesting::Extent::passedLimit() const {
    using enum NestingFault::Kind;
    const Size size = total();
    if (std::max(size.layers, layerChain) > limits::layersPerPlay) return TooManyLayers;
    if (size.depth > limits::partDepth) return TooDeep;
    return size.parts > limits::partsPerSound ? std::optional(TooManyParts) : std::nullopt;
}

Nesting::Extent Nesting::extentOfNamed(const std::string& name) const {
    const std::optional<CueId> id = find(name);
    if (!id || !isComposite(cues_[*id])) return {.hasBody = id && !cues_[*id].clips.empty()};
    const Node& node = nodes_.at(*id);
    const bool isFaulty = node.isInCycle || node.extent.namesFaulty || node.extent.passedLimit();
    return isFaulty ? Extent{.namesFaulty = true} : node.extent;
}

Nesting::Extent Nesting::extentOf(const Cue& part, bool isPart) const {
    const bool names = isPart && part.cue;
    Extent extent = names ? extentOfNamed(*part.cue) : Extent{.hasBody = !part.clips.empty() || !part.parts.empty()};
    const auto sizeOf = [&](const std::vector<Cue>& list) {
        Size size;
        for (const Cue& inner : list) {
            const Extent below = extentOf(inner, true);
            size.add(below.total().asPart());
            extent.namesFaulty = extent.namesFaulty || below.namesFaulty;
        }
        return size;
    };
    if (!names) extent.body = sizeOf(part.parts);
    if (!names || setsKey(part, "tail")) extent.tail = sizeOf(part.tail);
    if (names && !setsKey(part, "layers")) return extent;
    extent.layers = extent.layersAsParts = {};
    extent.layerChain = 0;
    for (const std::string& name : part.layers) {
        const Extent below = extentOfNamed(name);
        extent.layers.add(below.total().asLayer());
        extent.layersAsParts.add(below.total().asPart());
        extent.layerChain += below.layerChain + 1;
        extent.namesFaulty = extent.namesFaulty || below.namesFaulty;
    }
    return extent;
}

/// Tarjan's search for strongly connected components, with a stack of its own, since a chain may be of every cue.
void Nesting::search(CueId first) {
    struct Visit {
        CueId cue{};
        std::size_t earliest = 0; ///< The first open cue that it leads back to.
        std::vector<CueId> ahead;
    };
    std::vector<Visit> way;
    std::vector<CueId> open;
    const auto enter = [&](CueId cue) {
        const std::size_t order = nodes_.size();
        nodes_[cue].order = order;
        open.push_back(cue);
        Visit& visit = way.emplace_back(Visit{cue, order, {}});
        forEachLink(cues_[cue], [&](const CueLink& link) {
            if (const auto named = find(link.name); named && isComposite(cues_[*named])) visit.ahead.push_back(*named);
        });
    };
    for (enter(first); !way.empty();) {
        Visit& visit = way.back();
        Node& node = nodes_.at(visit.cue);
        if (!visit.ahead.empty()) {
            const auto next = nodes_.find(visit.ahead.back());
            if (next == nodes_.end()) {
                enter(visit.ahead.back());
                continue;
            }
            visit.ahead.pop_back();
            node.isInCycle = node.isInCycle || next->second.isOpen;
            if (next->second.isOpen) visit.earliest = std::min(visit.earliest, next->second.order);
            continue;
        }
        if (!node.isInCycle) node.extent = extentOf(cues_[visit.cue], false);
        for (; visit.earliest == node.order && node.isOpen; open.pop_back()) {
            Node& member = nodes_.at(open.back());
            member.isOpen = false;
            member.circle = node.order;
        }
        const std::size_t earliest = visit.earliest;
        way.pop_back();
        if (!way.empty()) way.back().earliest = std::min(way.back().earliest, earliest);
    }
}

const Nesting::Node& Nesting::nodeOf(CueId cue) {
    if (!nodes_.contains(cue)) search(cue);
    return nodes_.at(cue);
}

bool Nesting::isWhole(CueId cue) {
    if (!isComposite(cues_[cue])) return true;
    const Node& node = nodeOf(cue);
    return !node.isInCycle && !node.extent.namesFaulty && !node.extent.passedLimit();
}

std::vector<NestingFault> Nesting::faultsOf(CueId cue) {
    using enum NestingFault::Kind;
    if (isWhole(cue)) return {};
    const Node& node = nodeOf(cue);
    const std::optional<NestingFault::Kind> limit = node.extent.passedLimit();
    std::vector<NestingFault> faults;
    forEachLink(cues_[cue], [&](const CueLink& link) {
        const std::optional<CueId> id = find(link.name);
        const auto named = id ? nodes_.find(*id) : nodes_.end();
        if (named != nodes_.end() && named->second.circle == node.circle)
            faults.push_back({Cycle, link.path, link.isLayer, link.name});
        if (limit != TooDeep || !faults.empty()) return;
        if (link.isLayer && !isOnlyLayers(*partAt(cues_[cue], link.path))) return;
        if (link.path.steps().size() + (link.isLayer ? 1 : 0) + extentOfNamed(link.name).total().depth >
            limits::partDepth)
            faults.push_back({TooDeep, link.path, link.isLayer, link.name});
    });
    if (limit && faults.empty())
        faults.push_back({.kind = *limit, .isInLayers = limit == TooManyLayers && !cues_[cue].layers.empty()});
    return faults;
}

} // namespace cuestack
