#include "engine/playback/control/inbox.h"

namespace cuestack::playback {

void Inbox::addTurnedAway(Report report) {
    if (turnedAway_.size() >= channel_.roomForReports)
        ++lostTurnedAway_;
    else
        turnedAway_.push_back(std::move(report));
}

void Inbox::addQueueFull(const AddPlay& request) {
    addTurnedAway({.play = request.marks.number,
                   .spec = request.spec,
                   .stack = request.marks.stack ? std::optional(request.marks.stack->id) : std::nullopt,
                   .track = request.track,
                   .event = Event::Drop,
                   .reason = Reason::QueueFull,
                   .origin = request.origin});
}

std::vector<Decision> Inbox::poll(const Catalog& catalog, std::uint64_t sentCommands) {
    // Both are read before the reports, so that every decision before their frames is among those.
    if (channel_.statusIsFilled.load(std::memory_order_acquire)) takeStatus(catalog);
    loggedUntil_ = std::max(loggedUntil_, channel_.renderedFrames.load(std::memory_order_acquire));

    std::vector<Decision> decisions;
    // A renderer that runs faster than this thread would never let the queue run dry.
    Report report;
    std::size_t left = channel_.reports.size_approx();
    decisions.reserve(left);
    for (; left > 0 && channel_.reports.try_dequeue(report); --left) {
        decisions.push_back(spellOut(report));
        // An action may come after its play has closed.
        if (report.event == Event::Action)
            takeAction_(report);
        else if (report.spec)
            ledger_.note(report);
        loggedUntil_ = std::max(loggedUntil_, report.frame);
    }
    // The second allows for a command that lands later than it was sent for.
    if (const auto held = std::exchange(heldAtStatus_, std::nullopt))
        ledger_.keepOnly(*held, status_.frame - outputRateHz);
    for (Report& turnedAway : turnedAway_) {
        turnedAway.frame = loggedUntil_;
        decisions.push_back(spellOut(turnedAway));
    }
    turnedAway_.clear();
    status_.pendingCommands = sentCommands - landedAtStatus_;
    status_.lostDecisions = channel_.lostReports + lostTurnedAway_;
    return decisions;
}

void Inbox::takeStatus(const Catalog& catalog) {
    EngineStatus& filled = channel_.status;
    // A voice is large, so each is copied once, into its place.
    std::vector<EngineStatus::Voice> unsorted = std::move(filled.voices);
    status_ = filled;
    voiceOrder_.clear();
    for (const EngineStatus::Voice& voice : unsorted) voiceOrder_.emplace_back(voice.play, &voice);
    std::ranges::sort(voiceOrder_, {}, [](const auto& place) { return place.first; });
    for (const auto& [play, voice] : voiceOrder_) status_.voices.push_back(*voice);
    filled.voices = std::move(unsorted);
    status_.stacks.clear();
    status_.buses.clear();
    catalog.stacks.forEach([&](StackId id, const Stack& /*stack*/) { status_.stacks.push_back({id}); });
    catalog.buses.forEach([&](BusId id, const Bus& /*bus*/) { status_.buses.push_back({id}); });
    const auto fillIn = [](auto& all, const auto& busy, auto id) {
        for (const auto& item : busy) {
            const auto place = std::ranges::lower_bound(all, item.*id, {}, id);
            if (place != all.end() && (*place).*id == item.*id) *place = item;
        }
    };
    fillIn(status_.stacks, filled.stacks, &EngineStatus::StackLoad::stack);
    fillIn(status_.buses, filled.buses, &EngineStatus::BusLevel::bus);
    landedAtStatus_ = channel_.landedAtStatus;
    if (channel_.listsHeld) heldAtStatus_ = channel_.heldAtStatus;
    channel_.statusIsFilled.store(false, std::memory_order_release);
}

std::string Inbox::nearestFor(const CueSpec& spec) const {
    switch (spec.fault) {
    case Reason::UnknownName: return suggester_.nearest(NameKind::Cue, spec.cue.name);
    case Reason::UnknownStack: return suggester_.nearest(NameKind::Stack, spec.unknownStack);
    case Reason::NoInstrument: return suggester_.nearest(NameKind::Instrument, spec.cue.name);
    case Reason::NoLine: return suggester_.nearest(NameKind::Line, spec.cue.name);
    default: return {};
    }
}

Decision Inbox::spellOut(const Report& report) const {
    Origin origin = report.origin ? *report.origin : Origin();
    const std::string emitter = report.emitter ? *report.emitter : std::string();
    if (!report.spec)
        return {.frame = report.frame,
                .event = report.event,
                .reason = report.reason,
                .cue = report.reason == Reason::UnknownName ? std::exchange(origin.asked, {}) : std::string(),
                .target = report.target,
                .emitter = emitter,
                .origin = origin};
    const CueSpec& spec = *report.spec;
    if (report.reason == spec.fault) origin.nearest = nearestFor(spec);
    // A cue that is only its layers has no start of its own.
    const bool begins =
        report.event == Event::Start || (report.event == Event::Wait && report.reason == Reason::LayersOnly);
    const bool speaks = begins && spec.cue.text;
    const bool hasValue = report.choice.source != PartChoice::Source::None;
    const auto label = static_cast<std::size_t>(std::lround(std::max(report.choice.value, 0.0)));
    const bool namesFile = (report.event == Event::Start && !spec.media.empty()) || report.event == Event::Reload ||
                           report.reason == Reason::Unreadable || report.reason == Reason::EmptyCut ||
                           report.reason == Reason::StreamLost;
    return {.frame = report.frame,
            .event = report.event,
            .reason = report.reason,
            .play = report.play,
            .cue = spec.cue.name,
            .stack = report.stack ? stacks_.nameOf(*report.stack) : spec.unknownStack,
            .file = namesFile ? spec.cue.clips[report.clip].file : std::string(),
            .cueId = spec.id,
            .track = report.track,
            .layerOf = report.layerOf,
            .partOf = report.layerOf == 0 ? std::nullopt : spec.partOf,
            .writtenAt = spec.writtenAt,
            .choice = report.choice,
            .parameter = hasValue ? spec.parameterName : std::string(),
            .label = hasValue && label < spec.labels.size() ? spec.labels[label] : std::string(),
            .by = report.by,
            .emitter = emitter,
            .origin = origin,
            .text = speaks ? *spec.cue.text : std::string(),
            .speaker = speaks ? spec.cue.speaker.value_or("") : std::string(),
            .standing = report.standing};
}

} // namespace cuestack::playback
