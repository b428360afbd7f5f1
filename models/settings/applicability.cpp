#include "models/settings/applicability.h"

#include "engine/catalog/queries/cue_parts.h"

namespace cuestack {
namespace {

bool isAmong(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

bool isEmptyGroup(const Cue& cue) {
    return isForPartsOnly(cue.mode) && cue.parts.empty() && cue.clips.empty() && cue.layers.empty() && !cue.cue;
}

bool appliesAsPart(std::string_view key, const SoundTraits& sound) {
    if (key == "cue") return sound.namesCue;
    if (key == "weight") return sound.parentMode == ClipMode::Random || sound.parentMode == ClipMode::Scatter;
    if (key == "at") return sound.parentMode == ClipMode::Blend;
    return sound.parentMode == ClipMode::Switch && sound.parentHasLabels == (key == "when");
}

} // namespace

SoundTraits roughTraitsOf(const Catalog& catalog, const Cue& own, const Cue* inherited) {
    static const Field<Cue>&mode = fieldOf<Cue>("mode"), &loop = fieldOf<Cue>("loop"), &follow = fieldOf<Cue>("follow"),
                 &gap = fieldOf<Cue>("gap_ms"), &limit = fieldOf<Cue>("limit"),
                 &ownerLimit = fieldOf<Cue>("owner_limit"), &interval = fieldOf<Cue>("interval_ms"),
                 &tempo = fieldOf<Cue>("tempo_bpm"), &space = fieldOf<Cue>("space");
    const auto holder = [&](const Field<Cue>& field) -> const Cue& {
        return inherited ? holderOf(field, own, inherited) : own;
    };
    const bool hasParts = !own.parts.empty() || isEmptyGroup(own);
    const auto clipLoops = [&](const Clip& clip) { return clip.loop == true; };
    return {.hasParts = hasParts,
            .hasChoice = (hasParts ? own.parts.size() : own.clips.size()) > 1,
            .loops = hasParts || holder(loop).loop || std::ranges::any_of(own.clips, clipLoops),
            .follows = holder(follow).follow,
            .hasGap = holder(gap).gapMs > 0,
            .hasLimit = holder(limit).limit.has_value(),
            .hasOwnerLimit = holder(ownerLimit).ownerLimit.has_value(),
            .hasInterval = holder(interval).intervalMs > 0,
            .hasTempo = holder(tempo).tempoBpm.has_value(),
            .isPlaced = holder(space).space != Space::None,
            .hasFolders = own.folder || catalog.folders.size() > 0,
            .mode = holder(mode).mode};
}

SoundTraits traitsOf(const Ancestry& ancestry, const SettingsRef& ref) {
    const Catalog& catalog = ancestry.catalog();
    const Cue& own = *settingsAt(catalog, ref);
    SoundTraits traits = roughTraitsOf(catalog, own, ancestry.inheritedBy(ref));
    traits.isFolder = std::holds_alternative<FolderId>(ref.record);
    traits.isPart = !ref.path.empty();
    if (traits.isFolder || (!traits.isPart && !isComposite(own))) return traits;

    const auto [tree, path] = ancestry.branchTo(std::get<CueId>(ref.record), ref.path);
    const SoundNode* node = nodeAt(tree, path);
    if (!node) return traits;
    traits.namesCue = traits.isPart && own.cue;
    if (!isEmptyGroup(own)) {
        traits.hasParts = !node->parts.empty() && !node->wasLayers;
        traits.mode = node->settings.mode;
    }
    traits.hasChoice = (traits.hasParts ? node->parts.size() : node->settings.clips.size()) > 1;
    traits.loops = mayLoop(*node);
    if (!traits.isPart) return traits;
    traits.hasFolders = own.folder.has_value();
    if (ref.path.steps().back() == PartPath::tail) return traits;
    const Cue& parent = nodeAt(tree, path.parent())->settings;
    const auto parameter = parent.parameter ? catalog.find<Parameter>(*parent.parameter) : std::nullopt;
    traits.parentMode = parent.mode;
    traits.parentHasLabels = parameter && !catalog.parameters[*parameter].labels.empty();
    return traits;
}

bool applies(std::string_view key, const SoundTraits& sound) {
    if (isAmong(key, {"cue", "weight", "at", "when", "when_from", "when_below"})) return appliesAsPart(key, sound);
    // Some cue below a folder may have a use for anything that it can hold.
    if (sound.isFolder) return !isAmong(key, {"folder", "text", "layers", "clips"});

    const auto plays = [&](ClipMode mode) { return sound.hasParts && sound.mode == mode; };
    if (key == "clips") return !sound.hasParts && !sound.namesCue;
    if (key == "mode") return sound.hasParts || sound.hasChoice;
    if (key == "allow_repeat")
        return sound.hasChoice &&
               (sound.mode == ClipMode::Shuffle || sound.mode == ClipMode::Random || plays(ClipMode::Scatter));
    if (key == "parameter") return plays(ClipMode::Switch) || plays(ClipMode::Blend);
    if (key == "follow") return plays(ClipMode::Switch);
    if (key == "follow_ms") return plays(ClipMode::Switch) && sound.follows;
    if (key == "gap_ms") return plays(ClipMode::Sequence);
    if (key == "crossfade_ms") return plays(ClipMode::Sequence) && !sound.hasGap;
    if (isAmong(key, {"radius", "min_radius"})) return plays(ClipMode::Scatter);
    if (key == "loop") return !plays(ClipMode::Scatter);
    if (isAmong(key, {"loop_crossfade_ms", "stop_at"})) return sound.loops;
    if (key == "interval_ms") return plays(ClipMode::Scatter) || !sound.isPart;
    if (key == "interval_jitter_ms") return plays(ClipMode::Scatter) || (!sound.isPart && sound.hasInterval);
    if (key == "when_full") return sound.hasLimit;
    if (key == "owner_when_full") return sound.hasOwnerLimit;
    if (key == "falloff") return sound.isPlaced;
    if (key == "folder") return sound.hasFolders;
    if (isAmong(key, {"beats_per_bar", "first_bar_ms", "bars"})) return sound.hasTempo && !sound.isPart;
    return !sound.isPart || !isAmong(key, {"tempo_bpm", "text", "speaker", "gender", "tone"});
}

bool applies(std::string_view key, const Bus& bus) {
    if (key == "parent") return bus.name != masterBusName;
    if (isAmong(key, {"reverb_predelay_ms", "reverb_damping_hz", "reverb_dry_db"}))
        return bus.reverbDecayMs.has_value();
    return key != "limiter_release_ms" || bus.limiterCeilingDb;
}

bool applies(std::string_view key, const Curve& curve) {
    if (key == "shape") return curve.points.size() > 1 && curve.target == CurveTarget::GainDb;
    return key != "bend" || curve.points.size() > 1;
}

bool applies(std::string_view key, const Parameter& parameter) {
    if (!parameter.labels.empty()) return !findField(fieldsOf<Parameter>(), key);
    if (isAmong(key, {"lfo_hz", "lfo_shape"})) return parameter.source == ParameterSource::Lfo;
    if (isAmong(key, {"attack_ms", "decay_ms", "sustain_percent", "release_ms"}))
        return parameter.source == ParameterSource::Envelope;
    return parameter.source == ParameterSource::Game ||
           !isAmong(key, {"default", "from_distance", "rise_per_s", "fall_per_s", "labels"});
}

bool applies(std::string_view key, const Trigger& trigger) {
    return key != "ignore_case" || trigger.message;
}

bool applies(const Field<Clip>& field, const Cue& cue) {
    if (&field == &fieldOf<Clip>("weight"))
        return cue.mode == ClipMode::Random ||
               std::ranges::any_of(cue.clips, [](const Clip& clip) { return clip.weight != 1; });
    return &field != &fieldOf<Clip>("loop") || cue.mode != ClipMode::Join;
}

std::vector<std::string_view> groupsOf(const FieldInfo& field) {
    std::vector<std::string_view> groups{field.group};
    for (const SoundTraits& sound :
         {SoundTraits{.isFolder = true}, SoundTraits{.hasParts = true, .mode = ClipMode::Scatter}})
        if (const std::string_view group = groupOf(field, sound); group != field.group) groups.push_back(group);
    return groups;
}

std::string_view groupOf(const FieldInfo& field, const SoundTraits& sound) {
    if (sound.isFolder) return field.group == partsGroup ? folderPartsGroup : field.group;
    const bool isOfMode =
        isAmong(field.key, {"mode", "allow_repeat"}) ||
        (sound.mode == ClipMode::Scatter && isAmong(field.key, {"interval_ms", "interval_jitter_ms"}));
    return sound.hasParts && isOfMode ? partsGroup : field.group;
}

std::span<const Choice> modesFor(bool hasParts) {
    static const auto& modes = *[] {
        auto* both = new std::array<std::vector<Choice>, 2>;
        for (std::size_t place = 0; place < choicesOf(ClipMode{}).size(); ++place) {
            const auto mode = static_cast<ClipMode>(place);
            if (!isForPartsOnly(mode)) (*both)[0].push_back(choiceOf(mode));
            if (mode != ClipMode::Join) (*both)[1].push_back(choiceOf(mode));
        }
        return both;
    }();
    return modes[hasParts ? 1 : 0];
}

} // namespace cuestack
