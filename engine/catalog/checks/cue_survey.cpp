#include "engine/catalog/checks/cue_survey.h"

namespace cuestack {
namespace {

SurveyedPart surveyed(Cue settings, const Cue* holder) {
    if (holder && isOnlyLayers(*holder)) settings.mode = ClipMode::Together;
    if (holder && (isOnlyLayers(*holder) || !holder->parts.empty())) settings.parts.resize(1);
    return {std::move(settings), holder};
}

} // namespace

Cue CueSurvey::settingsOf(const Cue& written) const {
    Cue settings;
    passDown(written, settings, partsInherit);
    if (const Cue* folder = inheritance.passedDownBy(written.folder)) passDown(*folder, settings, partsInherit);
    return settings;
}

SurveyedPart CueSurvey::ofCue(CueId cue) const {
    return surveyed(settingsOf(cues_[cue]), &cues_[cue]);
}

SurveyedPart CueSurvey::ofPart(const Cue& part, const SurveyedPart& parent, bool isTail) {
    Cue settings = settingsOf(part);
    const Cue* holder = &part;
    if (part.cue) {
        const std::optional<CueId> named = nesting.find(*part.cue);
        holder = named && nesting.isWhole(*named) ? &cues_[*named] : nullptr;
        if (holder) passDown(settingsOf(*holder), settings, partsInherit);
    }
    // Parts cannot be joined, and play in sequence instead.
    passToPart(parent.settings, settings,
               isTail || (parent.settings.mode == ClipMode::Join && !parent.settings.parts.empty()));
    return surveyed(std::move(settings), holder);
}

CueSurvey::Looping CueSurvey::loopingOf(const SurveyedPart& part) {
    if (!part.holder) return {};
    const Cue& settings = part.settings;
    const std::tuple key(part.holder, settings.mode, settings.loop);
    if (const auto known = loopings_.find(key); known != loopings_.end()) return known->second;

    std::vector<Looping> below;
    if (settings.parts.empty())
        for (const Clip& clip : part.holder->clips) {
            const bool loops = settings.mode == ClipMode::Join ? settings.loop : clip.loop.value_or(settings.loop);
            below.push_back({loops, loops});
        }
    for (const Cue& inner : part.holder->parts) below.push_back(loopingOf(ofPart(inner, part, false)));
    if (isOnlyLayers(*part.holder))
        for (const std::string& name : part.holder->layers)
            below.push_back(loopingOf(ofPart({.cue = name}, part, false)));

    const bool playsOne = settings.parts.empty() || picksOne(settings.mode) || settings.mode == ClipMode::Switch;
    const bool isInTurn = settings.mode == ClipMode::Sequence || settings.mode == ClipMode::Join;
    if (!playsOne && (settings.mode == ClipMode::Scatter || (isInTurn && settings.loop))) below = {{true, true}};
    const auto always = std::ranges::count(below, true, &Looping::always);
    return loopings_[key] = {std::ranges::any_of(below, &Looping::may),
                             always > 0 && (!playsOne || always == std::ssize(below))};
}

} // namespace cuestack
