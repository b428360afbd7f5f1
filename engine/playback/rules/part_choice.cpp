#include "engine/playback/rules/part_choice.h"

#include "engine/playback/mixer/clip_choice.h"

#include <numbers>

namespace cuestack::playback {
namespace {

enum ShotDraw : std::uint8_t { WhichPart, Jitter, Distance, Bearing, Height };

double shareOfShot(const PlayInstance& instance, std::uint64_t shot, ShotDraw draw) noexcept {
    return instance.randomFor(Random::Shots).branch(shot).share(draw);
}

} // namespace

Chosen caseOfSwitch(const PlayInstance& instance, const World& world) noexcept {
    const CueSpec& spec = instance.spec();
    Chosen chosen{spec.parameter ? instance.read(*spec.parameter, world) : PartChoice(), Reason::NoCase};
    double& value = chosen.choice.value;
    if (!spec.labels.empty()) value = std::round(value);
    for (std::size_t index = 0; index < spec.parts.size(); ++index) {
        const CueSpec& part = *spec.parts[index].spec;
        const Cue& cue = part.cue;
        const bool hasRange = cue.whenFrom || cue.whenBelow;
        const bool hasLabel =
            !spec.labels.empty() && std::ranges::count(part.whenLabels, static_cast<std::size_t>(value)) > 0;
        const bool isInRange = spec.parameter && hasRange && value >= cue.whenFrom.value_or(value) &&
                               (!cue.whenBelow || value < *cue.whenBelow);
        const bool isFirstDefault = !hasRange && cue.when.empty() && !chosen.choice.part;
        if (!hasLabel && !isInRange && !isFirstDefault) continue;
        chosen.choice.part = index;
        chosen.reason = hasLabel ? Reason::Label : isInRange ? Reason::Range : Reason::DefaultPart;
        if (!isFirstDefault) break;
    }
    return chosen;
}

Chosen partsOfBlend(const PlayInstance& instance, const World& world) noexcept {
    const CueSpec& spec = instance.spec();
    Chosen chosen{spec.parameter ? instance.read(*spec.parameter, world) : PartChoice(), Reason::Blend};
    PartChoice& choice = chosen.choice;
    for (std::size_t index = 0; index < spec.parts.size() && !choice.otherPart; ++index)
        if (const std::vector<BoundBlend>& blends = spec.parts[index].spec->blends;
            !blends.empty() && blends.back().gainAt(choice.value) > 0)
            (choice.part ? choice.otherPart : choice.part) = index;
    return chosen;
}

std::size_t pickedPart(const PlayInstance& instance) noexcept {
    const CueSpec& spec = instance.spec();
    const std::size_t drawn = instance.drawnIndex() % spec.parts.size();
    const CueState* state = instance.request().cue;
    // Plays between may have been dropped.
    const bool repeats =
        state && state->clipStarted == drawn && !spec.cue.allowRepeat && spec.cue.mode != ClipMode::Cycle;
    return repeats ? weightedClip(spec, instance.randomFor(Random::StandIn).share(0), drawn) : drawn;
}

std::array<std::optional<std::size_t>, 2> openingParts(const PlayInstance& instance, const World& world) noexcept {
    switch (instance.cue().mode) {
    case ClipMode::Switch: return {caseOfSwitch(instance, world).choice.part};
    case ClipMode::Scatter: return {partOfShot(instance, 0, std::nullopt)};
    case ClipMode::Sequence:
        return {0, instance.spec().parts.size() > 1 ? std::optional<std::size_t>(1) : std::nullopt};
    default: return {pickedPart(instance)};
    }
}

std::size_t partOfShot(const PlayInstance& instance, std::uint64_t shot, std::optional<std::size_t> before) noexcept {
    return weightedClip(instance.spec(), shareOfShot(instance, shot, WhichPart), before);
}

/// In 3D it is any direction, since games differ in which axis is up. Distances are spread as over a ring's area.
std::optional<Position> placeOfShot(const PlayInstance& instance, std::uint64_t shot) noexcept {
    const Cue& cue = instance.cue();
    const double outer = std::max(cue.radius, cue.minRadius);
    if (outer == 0) return std::nullopt;
    const double distance =
        std::sqrt(std::lerp(cue.minRadius * cue.minRadius, outer * outer, shareOfShot(instance, shot, Distance)));
    const double bearing = 2 * std::numbers::pi * shareOfShot(instance, shot, Bearing);
    const double height = cue.space == Space::TwoD ? 0 : 2 * shareOfShot(instance, shot, Height) - 1;
    const double across = distance * std::sqrt(1 - height * height);
    return Position{across * std::cos(bearing), across * std::sin(bearing), distance * height};
}

Frames framesAfterShot(const PlayInstance& instance, std::uint64_t shot) noexcept {
    const Cue& cue = instance.cue();
    return framesFromMs(std::max(cue.intervalMs, shortestIntervalMs) +
                        cue.intervalJitterMs * shareOfShot(instance, shot, Jitter));
}

} // namespace cuestack::playback
