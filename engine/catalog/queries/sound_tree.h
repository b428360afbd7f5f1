#pragma once

#include "engine/base/part_path.h"
#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/queries/name_index.h"

namespace cuestack {

/// A cue as it plays, with every name followed and every setting passed down.
struct SoundNode {
    enum class Fault : std::uint8_t { None, UnknownName, Cycle, TooDeep, TooMany };

    /// Its `parts`, `tail` and `layers` are empty. Gain, pan and pitch have those above it added. Its name is that of
    /// the cue that it is written in, or the one that was not found.
    Cue settings;
    CuePart source; ///< Where its clips or parts are written. With a fault, where the part or the layer is.
    CuePart place;  ///< In the sound that it is one with: the cue that was asked for, or a layer.
    Fault fault = Fault::None;
    bool wasLayers = false; ///< It is written with only layers, which are its parts here.
    bool setsLoop = false;  ///< By itself or its folder, as against by its parent.
    bool setsPriority = false;
    double ownGainDb = 0; ///< What its source gives of the sum, and `set_cue` replaces.
    double ownPan = 0;

    std::vector<SoundNode> parts;
    std::vector<SoundNode> tail;
    std::vector<SoundNode> layers;

    /// Whether it is a cue of its own, as against a part that is written in place.
    bool isNamed() const { return source.path.empty() && fault == Fault::None; }
};

/// Valid as long as these are.
struct SoundSources {
    const RecordTable<Cue>& cues;
    const NameIndex& names;
    const Inheritance& inheritance;
    std::span<const BankId> banks;
};

/// A cycle, and what is past the limits of depth and count, end in a node with a fault.
SoundNode soundTreeOf(CueId cue, const SoundSources& sources);

/// Null when there is none such. The path goes on through parts that name cues.
const SoundNode* nodeAt(const SoundNode& root, const PartPath& path);

/// Calls `visit(const SoundNode&)` for a node and all below it.
template <class Visit>
void forEachNode(const SoundNode& node, const Visit& visit) {
    visit(node);
    for (const auto* list : {&node.parts, &node.tail, &node.layers})
        for (const SoundNode& below : *list) forEachNode(below, visit);
}

/// Whether some play of it goes on until it is stopped. Its layers and its tail do not count.
bool mayLoop(const SoundNode& node);

} // namespace cuestack
