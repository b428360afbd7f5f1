#include "engine/playback/control/spec_maker.h"

#include "engine/base/stored_path.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/media/media_cache.h"

namespace cuestack::playback {

/// What a part takes from the spec above it. It is empty for a cue that is a sound of its own.
struct SpecMaker::Above {
    const CueSpec* parent = nullptr;
    const Parameter* parameter = nullptr;
    std::optional<BoundBlend> blend;
    bool isTail = false;
};

namespace {

std::vector<ChunkSettings> chunkSettingsOf(const Cue& cue) {
    std::vector<ChunkSettings> settings;
    settings.reserve(cue.clips.size());
    for (const Clip& clip : cue.clips)
        settings.push_back({clip.startFrame, clip.endFrame, gainFromDb(clip.gainDb), clip.pitchSt});
    return settings;
}

std::uint64_t clipKeyOf(const Clip& clip) {
    const Random ofFile(hashOfName(pathToUtf8(pathFromUtf8(clip.file).lexically_normal())));
    return ofFile.branch(clip.startFrame).bits(clip.endFrame.value_or(-1));
}

Reason faultOfNode(const SoundNode& node) {
    switch (node.fault) {
    case SoundNode::Fault::None: break;
    case SoundNode::Fault::UnknownName: return Reason::UnknownName;
    case SoundNode::Fault::Cycle: return Reason::LayerCycle;
    case SoundNode::Fault::TooDeep:
    case SoundNode::Fault::TooMany: return Reason::PastLimit;
    }
    return node.settings.clips.empty() && node.parts.empty() && node.settings.actions.empty() ? Reason::NoClips
                                                                                              : Reason::None;
}

std::string identityOfNode(const SoundNode& node) {
    if (node.isNamed()) return '\n' + std::to_string(slotOf(node.source.cue));
    if (!node.settings.clips.empty()) return node.settings.clips.front().file;
    return node.parts.empty() ? std::string() : ' ' + identityOfNode(node.parts.front());
}

/// Gives each node the slot that held its like, or else the one in its place. Those left over stay in `old`.
std::vector<SpecSlot> slotsFor(const std::vector<SoundNode>& nodes, std::vector<SpecSlot>& old) {
    std::multimap<std::string, std::size_t> places;
    for (std::size_t index = 0; index < old.size(); ++index) places.emplace(old[index].identity, index);
    std::vector<SpecSlot> slots(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::string identity = identityOfNode(nodes[index]);
        if (const auto like = places.lower_bound(identity); like != places.end() && like->first == identity)
            slots[index] = std::exchange(old[places.extract(like).mapped()], {});
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (!slots[index].state && index < old.size()) slots[index] = std::exchange(old[index], {});
        slots[index].identity = identityOfNode(nodes[index]);
    }
    return slots;
}

BoundBlend blendOf(std::span<const double> places, std::size_t index, const CueSpec& spec) {
    static const ParameterState atZero;
    BoundBlend blend{
        .parameter = spec.parameter ? spec.parameter : &atZero, .at = places[index], .depth = spec.depth()};
    for (const double other : places) {
        if (other < blend.at) blend.below = std::max(other, blend.below.value_or(other));
        if (other > blend.at) blend.above = std::min(other, blend.above.value_or(other));
    }
    return blend;
}

/// So that limits and emitters judge a cue whose parts have the falloffs by the one that reaches furthest.
void borrowFalloff(CueSpec& spec) {
    const auto reach = [](const BoundSpec& part) {
        const std::vector<Point>& points = part.spec->cue.falloff;
        return points.empty() ? std::numeric_limits<double>::infinity() : points.back().x;
    };
    if (spec.cue.falloff.empty() && !spec.parts.empty())
        spec.cue.falloff = std::ranges::max_element(spec.parts, {}, reach)->spec->cue.falloff;
}

} // namespace

std::filesystem::path SpecMaker::pathOf(const Clip& clip) const {
    return sources_.folder / pathFromUtf8(clip.file);
}

BoundSpec SpecMaker::bind(BoundSpec bound) const {
    const std::optional<std::string>& name = bound.spec->cue.stack;
    if (StackDirectory::Entry* stack = name ? sources_.stacks.find(*name) : nullptr) {
        bound.stack = &stack->state;
        bound.async = stack->async;
    }
    return bound;
}

void SpecMaker::compile(const SoundNode& node, SpecSlot& slot, bool isFile, bool tellsPlays) {
    isFile_ = isFile;
    tellsPlays_ = tellsPlays;
    ++revision_;
    make(node, slot, {});
}

void SpecMaker::addMedia(CueSpec& spec, const CueSpec* before) {
    const Cue& cue = spec.cue;
    const Holding holding = sources_.holdingOf(spec);
    for (const Clip& clip : cue.clips) {
        spec.media.push_back(sources_.media.request(pathOf(clip), holding));
        spec.clipKeys.push_back(clipKeyOf(clip));
    }
    if (cue.mode != ClipMode::Join || cue.clips.empty()) return;
    Media::Recipe recipe{.chunks = chunkSettingsOf(cue), .holding = holding};
    if (before && before->joined && before->media == spec.media && before->joined->recipe.chunks == recipe.chunks &&
        !MediaCache::isStale(*before->joined)) {
        spec.joined = before->joined;
        return;
    }
    for (const Clip& clip : cue.clips) recipe.files.push_back(pathOf(clip));
    spec.joined = sources_.media.requestJoin(std::move(recipe));
}

void SpecMaker::make(const SoundNode& node, SpecSlot& slot, const Above& above) {
    const Cue& cue = node.settings;
    const bool hasCue = !isFile_ && node.fault != SoundNode::Fault::UnknownName;
    const auto spec = std::make_shared<CueSpec>(
        CueSpec{.cue = cue,
                .id = hasCue ? std::optional(node.source.cue) : std::nullopt,
                .revision = revision_,
                .curves = sources_.parameters.bind(cue.curves),
                .actions = cue.actions.empty() ? nullptr : sources_.bindActions(cue),
                .bus = sources_.buses.stateFor(cue.bus),
                .random = Random(sources_.seed,
                                 node.source.path.empty() ? cue.name : cue.name + '\n' + node.source.path.text()),
                .fault = faultOfNode(node),
                .isOnlyLayers = node.wasLayers,
                .mayLoop = mayLoop(node),
                .writtenAt = node.source.path,
                .ownGainDb = node.ownGainDb,
                .ownPan = node.ownPan,
                .stopFadeMs = cue.fadeOutMs});
    addMedia(*spec, slot.spec.get());

    if (const CueSpec* parent = above.parent) {
        const ClipMode mode = above.isTail ? ClipMode::Scatter : parent->cue.mode;
        spec->partOf = node.place;
        for (BoundCurve& curve : spec->curves) curve.depth = spec->depth();
        spec->curves.insert(spec->curves.end(), parent->curves.begin(), parent->curves.end());
        spec->blends = parent->blends;
        if (above.blend) spec->blends.push_back(*above.blend);
        for (const std::string& label : cue.when)
            if (const auto place = above.parameter ? above.parameter->findLabel(label) : std::nullopt)
                spec->whenLabels.push_back(*place);
        spec->takesLoop =
            parent->takesLoop && !node.setsLoop && mode != ClipMode::Sequence && mode != ClipMode::Scatter;
        spec->takesPriority = parent->takesPriority && !node.setsPriority;
        spec->keepsTime =
            mode == ClipMode::Sequence || mode == ClipMode::Blend || (parent->keepsTime && mode != ClipMode::Scatter);
        if (parent->stopFadeMs > 0 && !above.isTail) spec->stopFadeMs = parent->stopFadeMs;
    }

    const bool readsParameter = cue.parameter && (cue.mode == ClipMode::Switch || cue.mode == ClipMode::Blend);
    const auto [parameter, state] =
        readsParameter ? sources_.parameters.lookUp(*cue.parameter) : ParameterDirectory::Found();
    std::vector<double> places;
    if (parameter) {
        spec->parameter = state;
        spec->parameterName = parameter->name;
        spec->labels = parameter->labels;
    }
    if (cue.mode == ClipMode::Blend) {
        const auto rules = parameter ? ParameterState::Rules::of(*parameter) : ParameterState::Rules();
        for (const SoundNode& part : node.parts)
            places.push_back(placeInBlend(part.settings.at, places.size(), node.parts.size(), rules.min, rules.max));
    }
    spec->parts = makeAll(node.parts, slot.parts, [&, parameter = parameter](std::size_t index) {
        return Above{spec.get(), parameter,
                     places.empty() ? std::nullopt : std::optional(blendOf(places, index, *spec))};
    });
    spec->tail =
        makeAll(node.tail, slot.tail, [&](std::size_t) { return Above{.parent = spec.get(), .isTail = true}; });
    spec->layers = makeAll(node.layers, slot.layers, [](std::size_t) { return Above(); });
    borrowFalloff(*spec);
    if (spec->hasFixedParts())
        for (const BoundSpec& part : spec->parts) spec->fixedPlays += 1 + part.spec->fixedPlays;
    for (const BoundSpec& layer : spec->layers) spec->fixedPlays += 1 + layer.spec->fixedPlays;

    if (!slot.state) slot.state = &slotStates_.emplace_back();
    if (!slot.spec)
        slot.state->latest = spec;
    else if (tellsPlays_)
        sources_.outbox.send(UpdateCue{slot.state, spec});
    sources_.outbox.retire(std::exchange(slot.spec, spec));
}

std::vector<BoundSpec> SpecMaker::makeAll(const std::vector<SoundNode>& nodes, std::vector<SpecSlot>& slots,
                                          const std::function<Above(std::size_t)>& aboveOf) {
    if (nodes.empty() && slots.empty()) return {};
    std::vector<SpecSlot> left = std::move(slots);
    slots = slotsFor(nodes, left);
    for (SpecSlot& slot : left) retire(slot);

    std::vector<BoundSpec> made;
    for (const SoundNode& node : nodes) {
        SpecSlot& slot = slots[made.size()];
        make(node, slot, aboveOf(made.size()));
        BoundSpec bound{.spec = slot.spec, .source = slot.state};
        if (node.isNamed()) {
            const Shared shared = sources_.sharedOf(node.source.cue);
            bound.cue = shared.state;
            bound.overrides = shared.overrides;
            if (!shared.isOpen)
                bound.whileClosed = std::make_shared<CueSpec>(CueSpec{
                    .cue = {.name = node.settings.name}, .fault = Reason::UnknownName, .partOf = slot.spec->partOf});
            sources_.outbox.retire(bound.whileClosed);
        } else if (node.fault == SoundNode::Fault::None) {
            bound.cue = &partStates_[{node.source.cue, node.source.path}];
        }
        made.push_back(bind(std::move(bound)));
    }
    return made;
}

void SpecMaker::retire(SpecSlot& slot) {
    sources_.outbox.retire(std::move(slot.spec));
    for (std::vector<SpecSlot>* list : {&slot.parts, &slot.tail, &slot.layers})
        for (SpecSlot& below : *list) retire(below);
}

} // namespace cuestack::playback
