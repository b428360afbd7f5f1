#include "models/audio/layout/pruner.h"

#include "engine/catalog/files/record_writer.h"

namespace cuestack {

Pruner::Pruner(const SoundResolver& resolver)
    : whole_(resolver), catalog_(resolver.catalog()), pruned_(catalog_, resolver.names()),
      nesting_(resolver.catalog(), resolver.names()) {}

ResolvedSound Pruner::soundOf(CueId id) {
    const Cue& cue = whole_.catalog().cues[id];
    if (!isComposite(cue)) return whole_.soundOf(id);
    pruneBelow(cue, 0);
    ResolvedSound sound = resolverOf(id).soundOf(id);
    if (!sound.node || large_.empty() || large_.contains(id)) return sound;
    forEachOwnNode(*sound.node, [&](const SoundNode& node) {
        if (node.isNamed() && !node.parts.empty() && large_.contains(node.source.cue))
            sound.branches[&node] = branchOf(node);
    });
    return sound;
}

/// Gives the number of parts that its tree is left with.
std::size_t Pruner::pruneBelow(const Cue& cue, std::size_t depth) {
    std::size_t parts = 0;
    forEachPart(cue, [&](const Cue&, const PartPath&) { ++parts; });
    if (depth < limits::partDepth)
        forEachLink(cue, [&](const CueLink& link) {
            if (const std::optional<CueId> named = nesting_.find(link.name)) parts += pruneNamed(*named, depth + 1);
        });
    return parts;
}

std::size_t Pruner::pruneNamed(CueId id, std::size_t depth) {
    const Cue& cue = whole_.catalog().cues[id];
    if (!isComposite(cue)) return 0;
    if (const auto [known, isNew] = partsLeft_.try_emplace(id, 1); !isNew) return known->second;
    const std::size_t parts = std::min(pruneBelow(cue, depth), fewestParts);
    if (parts < fewestParts || cue.parts.empty()) return partsLeft_[id] = parts;
    catalog_.cues.update(id, [](Cue& large) { large.parts = std::vector<Cue>(1); });
    large_.insert(id);
    return 1;
}

const Branch* Pruner::branchOf(const SoundNode& node) {
    // The blank part holds just what is passed down.
    Cue passed = node.parts.front().settings;
    // A sum that touches silence stays there, so gains that come near it are told apart.
    passed.gainDb = std::min(passed.gainDb, silenceDb / 2);
    passed.pan = 0;
    passed.priority = 0;
    passed.space = {};
    passed.falloff.clear();
    passed.falloffName.reset();
    passed.panWeights.clear();
    passed.mode = node.settings.mode;
    passed.loop = node.settings.loop;
    // A sound that is past a limit may lose some of the parts.
    const std::string cue = std::to_string(slotOf(node.source.cue)) + (nesting_.isWhole(node.place.cue) ? " " : "!");
    const auto [branch, isNew] = branches_.try_emplace(cue + writeJsonLine(jsonOf(passed)), Branch{node.place});
    if (isNew) {
        const char* stream = !passed.stream ? "" : *passed.stream ? "streamed" : "whole";
        branch->second.sameMedia = byMedia_.try_emplace(cue + stream, &branch->second).first->second;
    }
    return &branch->second;
}

SoundNode Pruner::treeAt(const CuePart& place) {
    if (!lastTree_ || lastTree_->place.cue != place.cue) lastTree_ = whole_.treeOf(place.cue);
    const SoundNode* node = nodeAt(*lastTree_, place.path);
    if (!node) return {.source = place, .place = place};
    return {.settings = node->settings, .source = node->source, .place = node->place, .parts = node->parts};
}

} // namespace cuestack
