#include "engine/catalog/queries/sound_tree.h"

#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/shared_folders.h"

namespace cuestack {
namespace {

/// What a named cue says of itself as a part means nothing where it is used.
bool passesFromNamed(std::string_view key) {
    return key != "cue" && key != "weight" && key != "at" && key != "when_from" && key != "when_below" && key != "when";
}

class SoundTreeBuilder {
public:
    explicit SoundTreeBuilder(const SoundSources& sources) : sources_(sources) {}

    SoundNode ofCue(CueId id) {
        SoundNode node{.settings = sources_.inheritance.resolved(sources_.cues[id]), .source = {id}, .place = {id}};
        node.ownGainDb = node.settings.gainDb;
        node.ownPan = node.settings.pan;
        grow(node, nullptr, false, {id}, id, false);
        return node;
    }

private:
    using Fault = SoundNode::Fault;

    /// Nothing when the node has been given a fault instead.
    std::optional<CueId> follow(const std::string& name, SoundNode& node) const {
        const std::optional<CueId> id = sources_.names.find(name, sources_.banks);
        if (id && std::ranges::count(open_, *id) == 0) return id;
        node.fault = id ? Fault::Cycle : Fault::UnknownName;
        node.settings.name = name;
        return std::nullopt;
    }

    static void makeBare(SoundNode& node) {
        Cue& cue = node.settings;
        cue.clips = {};
        cue.parts = cue.tail = {};
        cue.layers = {};
        cue.actions = {};
    }

    SoundNode ofPart(const Cue& written, const SoundNode& parent, CuePart at, std::size_t step) {
        const bool isTooDeep = parent.place.path.isFull() || at.path.isFull();
        SoundNode node{.settings = written, .source = at, .place = parent.place};
        countFoldersOnce(node.settings, sources_.cues[at.cue].folder, written, sources_.inheritance);
        node.settings = sources_.inheritance.resolved(std::move(node.settings));
        node.settings.name = sources_.cues[at.cue].name;
        if (isTooDeep || ++parts_ > limits::partsPerSound) {
            node.fault = isTooDeep ? Fault::TooDeep : Fault::TooMany;
            makeBare(node);
            return node;
        }
        node.source.path = at.path.child(step);
        node.place.path = parent.place.path.child(step);
        at = node.source;
        const bool ownsTail = !written.tail.empty();
        const std::optional<CueId> named = written.cue ? follow(*written.cue, node) : std::nullopt;
        if (named) {
            const Cue cue = sources_.inheritance.resolved(sources_.cues[*named]);
            countFoldersOnce(node.settings, sources_.cues[at.cue].folder, sources_.cues[*named], sources_.inheritance);
            node.settings.clips = cue.clips;
            node.settings.parts = cue.parts;
            passDown(cue, node.settings, passesFromNamed);
            node.settings.name = cue.name;
            node.source = {*named};
            node.ownGainDb = cue.gainDb;
            node.ownPan = cue.pan;
        }
        if (node.fault != Fault::None) makeBare(node);
        grow(node, &parent, step == PartPath::tail, ownsTail ? at : node.source, named, !written.layers.empty());
        return node;
    }

    void grow(SoundNode& node, const SoundNode* parent, bool isTail, const CuePart& tailHolder,
              std::optional<CueId> named, bool ownsLayers) {
        // A part's own tail and layers do not lie in the cue that it names, so they may name that cue again.
        const auto goInto = [&, outside = open_.size()](bool isInNamed) {
            open_.resize(outside);
            if (named && isInNamed) open_.push_back(*named);
        };
        Cue& cue = node.settings;
        node.setsLoop = setsKey(cue, "loop");
        node.setsPriority = setsKey(cue, "priority");
        if (parent) passToPart(parent->settings, cue, isTail);
        node.wasLayers = isOnlyLayers(cue);
        if (node.wasLayers) {
            for (std::string& name : std::exchange(cue.layers, {})) cue.parts.push_back({.cue = std::move(name)});
            cue.mode = ClipMode::Together;
        }
        if (!cue.parts.empty()) cue.clips.clear();
        if (cue.mode == ClipMode::Join && !cue.parts.empty()) cue.mode = ClipMode::Sequence;
        if (isForPartsOnly(cue.mode) && cue.parts.empty()) cue.mode = ClipMode::Shuffle;

        goInto(!node.wasLayers || !ownsLayers);
        for (std::size_t index = 0; index < cue.parts.size() && parts_ <= limits::partsPerSound; ++index)
            node.parts.push_back(ofPart(cue.parts[index], node, node.source, index));
        goInto(tailHolder == node.source);
        for (const Cue& tail : cue.tail) node.tail.push_back(ofPart(tail, node, tailHolder, PartPath::tail));
        goInto(!ownsLayers);
        for (const std::string& name : cue.layers) {
            if (++layers_ > limits::layersPerPlay) break;
            SoundNode layer{.source = node.source, .place = node.place};
            const std::optional<CueId> id = follow(name, layer);
            node.layers.push_back(id ? ofCue(*id) : std::move(layer));
        }
        goInto(false);
        cue.parts = cue.tail = {};
        cue.layers = {};
    }

    const SoundSources& sources_;
    std::vector<CueId> open_; ///< The cues that the node being built lies in.
    std::size_t parts_ = 0;
    std::size_t layers_ = 0;
};

} // namespace

SoundNode soundTreeOf(CueId cue, const SoundSources& sources) {
    return SoundTreeBuilder(sources).ofCue(cue);
}

const SoundNode* nodeAt(const SoundNode& root, const PartPath& path) {
    return partAt(root, path);
}

bool mayLoop(const SoundNode& node) {
    const Cue& cue = node.settings;
    if (!node.parts.empty())
        return cue.mode == ClipMode::Scatter || (cue.mode == ClipMode::Sequence && cue.loop) ||
               std::ranges::any_of(node.parts, [](const SoundNode& part) { return mayLoop(part); });
    if (cue.mode == ClipMode::Join) return cue.loop;
    return std::ranges::any_of(cue.clips, [&](const Clip& clip) { return clip.loop.value_or(cue.loop); });
}

} // namespace cuestack
