#include "models/scenarios/replay/log_gauge.h"

#include "engine/base/text.h"

namespace cuestack {

LogGauge::LogGauge(const Expectation& entry, const Catalog& catalog, LoggedSounds& sounds)
    : entry_(entry), catalog_(catalog), sounds_(sounds), bus_(catalog.find<Bus>(entry.bus)),
      voices_([this](FrameRange frames, int voices) {
          if (frames.start < entry_.stretch().end && frames.end > entry_.stretch().start)
              value_ = std::max(value_, voices);
      }) {}

bool LogGauge::add(const Decision& decision) {
    const Kinship kinship = kinshipOf(decision);
    if (kinship == Kinship::None) return false;
    const bool isWithin = isInStack(decision) && isOnBus(decision);
    if (entry_.measure == Measure::Voices) {
        if (!entry_.cue.empty()) kin_.insert(decision.play);
        if (isWithin) voices_.add(decision);
        return false;
    }
    if (kinship == Kinship::Layer) return false;
    const bool isWanted = isWithin && decision.event == entry_.event &&
                          entry_.reason.value_or(decision.reason) == decision.reason &&
                          decision.frame >= entry_.stretch().start && decision.frame < entry_.stretch().end;
    // Whoever asks for one of these by name means the parts too.
    const bool isByDesign =
        entry_.reason == Reason::Chance || entry_.reason == Reason::Switched || entry_.reason == Reason::BlendedOut;
    const bool counts = isByDesign ? isWanted : plays_.add(decision, kinship == Kinship::Itself, isWanted);
    value_ += counts ? 1 : 0;
    return isWanted;
}

int LogGauge::valueAt(Frames end) {
    voices_.advanceTo(end);
    return value_;
}

LogGauge::Kinship LogGauge::kinshipOf(const Decision& decision) {
    if (entry_.cue.empty()) return sounds_.isWhole(decision) ? Kinship::Itself : Kinship::Part;
    if (decision.writtenAt.empty() && entry_.part.empty() && sameName(decision.cue, entry_.cue)) return Kinship::Itself;
    if (decision.partOf) {
        // The cue may itself be a part of another, at any depth.
        const std::vector<const SoundNode*> way = sounds_.wayTo(decision);
        for (std::size_t depth = 0; depth + 1 < way.size(); ++depth) {
            if (!way[depth]->isNamed() || !sameName(way[depth]->settings.name, entry_.cue)) continue;
            PartPath below;
            for (const std::size_t step : decision.partOf->path.steps().subspan(depth)) below = below.child(step);
            if (below == entry_.part) return Kinship::Itself;
            if (below.startsWith(entry_.part))
                return way[depth + entry_.part.steps().size()]->wasLayers ? Kinship::Layer : Kinship::Part;
        }
    }
    return kin_.contains(decision.standing.parent) ? Kinship::Layer : Kinship::None;
}

/// A part is in its sound's stack, as well as in its own.
bool LogGauge::isInStack(const Decision& decision) {
    if (entry_.stack.empty()) return true;
    const bool isOwn = sameName(decision.stack, entry_.stack);
    if (!decision.partOf) isSoundInStack_[soundKeyOf(decision)] = isOwn;
    if (isOwn || sounds_.isWhole(decision)) return isOwn;
    if (const auto known = isSoundInStack_.find(soundKeyOf(decision)); known != isSoundInStack_.end())
        return known->second;
    // A part may be refused before its sound has logged anything.
    const SoundNode* sound = sounds_.treeOf(decision.partOf->cue);
    return sound && catalog_.find<Stack>(sound->settings.stack.value_or("")) == catalog_.find<Stack>(entry_.stack);
}

bool LogGauge::isOnBus(const Decision& decision) {
    if (!bus_ || bus_ == masterBusId) return true;
    const SoundNode* node = sounds_.nodeOf(decision);
    std::optional<BusId> bus = node ? catalog_.find<Bus>(node->settings.bus) : std::nullopt;
    while (bus && bus != bus_) bus = catalog_.parentOf(*bus);
    return bus.has_value();
}

} // namespace cuestack
