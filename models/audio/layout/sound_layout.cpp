#include "models/audio/layout/sound_layout.h"

#include "engine/catalog/queries/parameter_values.h"
#include "engine/playback/shared/sound_laws.h"
#include "models/parts/part_roles.h"

#include <cmath>

namespace cuestack {
namespace {

void delay(SoundLayout& layout, double seconds) {
    layout.startSeconds += seconds;
    for (auto* list : {&layout.parts, &layout.tail})
        for (SoundLayout& below : *list) delay(below, seconds);
}

void markUntypical(SoundLayout& layout) {
    layout.isTypical = false;
    for (auto* list : {&layout.parts, &layout.tail}) std::ranges::for_each(*list, markUntypical);
}

bool isCaseAtDefault(const Cue& part, const Parameter& parameter) {
    const double value = startingValueOf(parameter);
    if (std::ranges::any_of(part.when, [&](const std::string& label) { return parameter.findLabel(label) == 0U; }))
        return true;
    return (part.whenFrom || part.whenBelow) && value >= part.whenFrom.value_or(-HUGE_VAL) &&
           value < part.whenBelow.value_or(HUGE_VAL);
}

class Arranger {
public:
    Arranger(const Catalog& catalog, const SizeOfFile& sizeOfFile, const SoundSpans& pruned)
        : catalog_(catalog), sizeOfFile_(sizeOfFile), pruned_(pruned) {}

    /// From its own turn.
    SoundLayout arrange(const SoundNode& node) const {
        SoundLayout layout{.node = &node};
        for (const SoundNode& part : node.parts) layout.parts.push_back(arrange(part));
        if (layout.parts.empty())
            measureClips(layout);
        else if (const auto span = pruned_.find(&node); span != pruned_.end())
            takeSpan(layout, span->second);
        else
            placeParts(layout);
        for (const SoundNode& tail : node.tail) delay(layout.tail.emplace_back(arrange(tail)), layout.seconds);
        delay(layout, node.settings.delayMs / 1000);
        return layout;
    }

private:
    static void takeSpan(SoundLayout& layout, const SoundSpan& span) {
        layout.seconds = span.seconds;
        layout.isEndless = span.isEndless;
        layout.isKnown = span.isKnown;
        layout.hasUnseenScatter = span.scatters;
    }

    void measureClips(SoundLayout& layout) const {
        const Cue& cue = layout.node->settings;
        const bool isJoin = cue.mode == ClipMode::Join;
        layout.isEndless = mayLoop(*layout.node) && !cue.clips.empty();
        for (std::size_t index = 0; index < cue.clips.size(); ++index) {
            const Clip& clip = cue.clips[index];
            const std::optional<SoundSize> file = sizeOfFile_(clip.file);
            const std::optional<ClipRegion> region =
                file ? playback::regionOf(clip, {.frames = file->frames, .loop = file->loop}) : std::nullopt;
            if (!region) continue;
            layout.isKnown = true;
            const Frames end = !isJoin && clip.loop.value_or(cue.loop) ? region->loopEnd : region->end;
            const double seconds = static_cast<double>(end - region->start) / file->rateHz / speedOf(cue, clip);
            if (!isJoin && seconds > layout.seconds) layout.clip = index;
            layout.seconds = isJoin ? layout.seconds + seconds : std::max(layout.seconds, seconds);
        }
    }

    void placeParts(SoundLayout& layout) const {
        const Cue& cue = layout.node->settings;
        if (cue.mode == ClipMode::Sequence) chain(layout);
        if (cue.mode == ClipMode::Switch || picksOne(cue.mode)) {
            const SoundLayout& taken = cue.mode == ClipMode::Switch ? caseOf(layout) : longestOf(layout);
            for (SoundLayout& part : layout.parts)
                if (&part != &taken) markUntypical(part);
        }
        layout.isEndless = cue.mode == ClipMode::Scatter || (cue.mode == ClipMode::Sequence && cue.loop);
        for (const SoundLayout& part : layout.parts) {
            if (!part.isTypical) continue;
            layout.seconds = std::max(layout.seconds, part.endSeconds());
            layout.isEndless = layout.isEndless || part.isEndless;
            layout.isKnown = layout.isKnown || part.isKnown;
        }
    }

    static void chain(SoundLayout& sequence) {
        const Cue& cue = sequence.node->settings;
        for (std::size_t index = 1; index < sequence.parts.size(); ++index) {
            const SoundLayout& before = sequence.parts[index - 1];
            SoundLayout& part = sequence.parts[index];
            const double overlap =
                part.startSeconds > 0 ? 0 : std::min({cue.crossfadeMs / 1000, before.seconds, part.seconds});
            delay(part, before.endSeconds() + (cue.gapMs > 0 ? cue.gapMs / 1000 : -overlap));
            // A part that loops holds the sequence until the stop.
            if (before.isEndless || !before.isTypical) markUntypical(part);
        }
    }

    static const SoundLayout& longestOf(const SoundLayout& choice) {
        const bool isWeighted = choice.node->settings.mode == ClipMode::Random;
        return *std::ranges::max_element(choice.parts, {}, [&](const SoundLayout& part) {
            return std::pair(!isWeighted || part.node->settings.weight > 0, part.endSeconds());
        });
    }

    /// Where the default has no case, the first stands for the switch.
    const SoundLayout& caseOf(const SoundLayout& layout) const {
        const std::optional<std::string>& name = layout.node->settings.parameter;
        if (const std::optional<ParameterId> id = name ? catalog_.find<Parameter>(*name) : std::nullopt)
            for (const SoundLayout& part : layout.parts)
                if (isCaseAtDefault(part.node->settings, catalog_.parameters[*id])) return part;
        for (const SoundLayout& part : layout.parts)
            if (isFallback(part.node->settings)) return part;
        return layout.parts.front();
    }

    const Catalog& catalog_;
    const SizeOfFile& sizeOfFile_;
    const SoundSpans& pruned_;
};

} // namespace

SoundLayout layOut(const SoundNode& root, const Catalog& catalog, const SizeOfFile& sizeOfFile,
                   const SoundSpans& pruned) {
    return Arranger(catalog, sizeOfFile, pruned).arrange(root);
}

SoundSpan spanOf(const SoundLayout& layout) {
    return {layout.seconds, layout.isEndless, layout.isKnown, scatters(layout)};
}

double speedOf(const Cue& cue, const Clip& clip) {
    return std::exp2(std::clamp(cue.pitchSt + clip.pitchSt, -maxPitchSt, maxPitchSt) / 12);
}

bool scatters(const SoundLayout& layout) {
    return layout.hasUnseenScatter || (!layout.parts.empty() && layout.node->settings.mode == ClipMode::Scatter) ||
           std::ranges::any_of(layout.parts, [](const SoundLayout& part) { return part.isTypical && scatters(part); });
}

} // namespace cuestack
