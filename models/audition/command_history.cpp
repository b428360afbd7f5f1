#include "models/audition/command_history.h"

#include <QScopeGuard>

#include <unordered_map>

namespace cuestack {
namespace {

double msOfFrame(Frames frame) {
    // Three decimals still round to the same frame, and keep a file readable.
    return std::round(1e6 * static_cast<double>(frame) / outputRateHz) / 1000;
}

void setLabel(ScenarioStep& step, const std::string& label) {
    std::visit(
        [&](auto& action) {
            if constexpr (requires { action.label; }) action.label = label;
        },
        step.action);
}

/// The play that a step acts on, which it no longer names.
std::optional<std::uint64_t> takeTarget(ScenarioStep& step) {
    if (auto* change = std::get_if<SetPlayStep>(&step.action)) return std::exchange(change->change.play, {}).number;
    auto* stop = std::get_if<StopStep>(&step.action);
    if (stop && stop->stop.play) return std::exchange(stop->stop.play, std::nullopt)->number;
    return std::nullopt;
}

} // namespace

Sent CommandHistory::send(Controller& engine, const ScenarioStep::Action& action, When at) {
    const std::uint64_t before = engine.sentCommands();
    const Frames now = engine.renderedFrames();
    engine.holdCommands(true);
    const auto release = qScopeGuard([&] { engine.holdCommands(false); });
    const Sent sent = sendAction(engine, action, at);
    if (entries_.size() >= room_) wholeUntil_ = std::min(wholeUntil_, now);
    if (now < wholeUntil_ && sent.isAccepted)
        entries_.push_back({action, engine.sentCommands(), engine.sentCommands() == before, at.has_value(),
                            std::max(at.value_or(0), now), sent.answer.play ? sent.answer.play->number : 0});
    return sent;
}

void CommandHistory::follow(Controller& engine) {
    for (const Landing& landing : engine.takeLandings()) {
        const auto entry = std::ranges::lower_bound(entries_, landing.command, {}, &Entry::lastCommand);
        if (entry == entries_.end() || entry->lastCommand != landing.command || entry->sentNothing) continue;
        entry->frame = landing.frame;
        entry->isCalledOff = landing.isCalledOff;
    }
}

Scenario CommandHistory::scenarioUntil(Frames end) const {
    end = std::min(end, wholeUntil_);
    Scenario scenario{.seed = seed_, .durationMs = msOfFrame(end)};
    std::unordered_map<std::uint64_t, std::size_t> stepOfPlay;
    Frames latest = 0;
    for (const Entry& entry : entries_) {
        // Opening a bank, say, lands nowhere, but must come after what was sent before it.
        const Frames frame = entry.sentNothing ? std::max(entry.frame, latest) : entry.frame;
        if (!entry.isScheduled) latest = std::max(latest, frame);
        if (frame >= end || entry.isCalledOff) continue;
        ScenarioStep step{.action = entry.action, .atMs = msOfFrame(frame)};
        if (const std::optional<std::uint64_t> target = takeTarget(step)) {
            const auto made = stepOfPlay.find(*target);
            if (made == stepOfPlay.end()) continue;
            ScenarioStep& maker = scenario.steps[made->second];
            step.atMs = std::max(step.atMs, maker.atMs);
            for (ScenarioStep* labelled : {&maker, &step}) setLabel(*labelled, "play " + std::to_string(*target));
        }
        if (entry.play != 0) stepOfPlay.emplace(entry.play, scenario.steps.size());
        scenario.steps.push_back(std::move(step));
    }
    std::ranges::stable_sort(scenario.steps, {}, &ScenarioStep::atMs);
    return scenario;
}

} // namespace cuestack
