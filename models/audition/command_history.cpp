#include "models/audition/command_history.h"

#include <QScopeGuard>

#include <unordered_map>

namespace cuestack {
namespace {

double msOfFrame(Frames frame) {
    // Three decimals still round to the same frame, and keep a file readable.
    return std::round(1e6 * static_cast<double>(frame) / outputRateHz) / 1000;
}

} // namespace

Answer CommandHistory::send(Controller& engine, const Command& command, When at) {
    const std::uint64_t before = engine.sentCommands();
    const Frames now = engine.renderedFrames();
    engine.holdCommands(true);
    const auto release = qScopeGuard([&] { engine.holdCommands(false); });
    const Answer answer = engine.send(command, at);
    if (entries_.size() >= room_) wholeUntil_ = std::min(wholeUntil_, now);
    if (now < wholeUntil_ && answer)
        entries_.push_back({command, engine.sentCommands(), engine.sentCommands() == before, at.has_value(),
                            std::max(at.value_or(0), now), answer.play ? answer.play->number : 0});
    return answer;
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
        ScenarioStep step{.command = entry.command, .atMs = msOfFrame(frame)};
        if (const std::optional<PlayHandle> target = targetOf(step.command)) {
            const auto made = stepOfPlay.find(target->number);
            if (made == stepOfPlay.end()) continue;
            ScenarioStep& maker = scenario.steps[made->second];
            step.atMs = std::max(step.atMs, maker.atMs);
            step.labels.used = maker.labels.given = "play " + std::to_string(target->number);
        }
        if (entry.play != 0) stepOfPlay.emplace(entry.play, scenario.steps.size());
        scenario.steps.push_back(std::move(step));
    }
    std::ranges::stable_sort(scenario.steps, {}, &ScenarioStep::atMs);
    return scenario;
}

} // namespace cuestack
