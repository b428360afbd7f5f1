#include "engine/scenario/scenario_feed.h"

#include "engine/commands/sounds_asked_for.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

/// Room for the commands that the engine sends itself.
constexpr std::size_t spareCommands = 1024;

} // namespace

Frames durationFramesOf(double ms) {
    if (ms >= 0 && ms <= limits::scenarioMs) return framesFromMs(ms);
    throw ScenarioError(fmt::format("the duration must be from 0 to {} ms", limits::scenarioMs));
}

ScenarioFeed::ScenarioFeed(Scenario scenario, const Catalog& catalog, std::size_t otherCommands)
    : scenario_(std::move(scenario)), perRepeat_(commandsPerRepeat(scenario_, catalog)) {
    if (stepPastLimit(scenario_, perRepeat_))
        throw ScenarioError(fmt::format("the scenario is past the limit of {} commands", limits::scenarioCommands));
    if (scenario_.durationMs) duration_ = durationFramesOf(*scenario_.durationMs);
    timeline_ = timelineOf(scenario_);
    roomForCommands_ =
        (scenario_.isOpenEnded ? EngineOptions().queuedCommands : busiestWindow(timeline_, perRepeat_, leadFrames)) +
        otherCommands + spareCommands;
}

std::size_t ScenarioFeed::queuedCommands() const {
    return roomForCommands_ + spareCommands;
}

void ScenarioFeed::preload(Controller& engine, const Catalog& catalog) const {
    std::vector<bool> isUsed(scenario_.steps.size());
    for (const Moment& moment : timeline_) isUsed[moment.step] = true;
    SoundsAskedFor sounds(catalog);
    for (std::size_t index = 0; index < isUsed.size(); ++index)
        if (isUsed[index]) sounds.add(scenario_.steps[index].command);
    for (const std::string& name : sounds.names()) engine.preloadName(name);
    for (const CueId cue : sounds.cues()) engine.preload(cue);
}

void ScenarioFeed::append(ScenarioStep step) {
    // Those that were sent are forgotten, since it may run for ever.
    if (nextMoment_ == timeline_.size()) {
        nextMoment_ = 0;
        timeline_.clear();
        scenario_.steps.clear();
        perRepeat_.clear();
    }
    timeline_.push_back({framesFromMs(step.atMs), scenario_.steps.size()});
    scenario_.steps.push_back(std::move(step));
    perRepeat_.push_back(1);
}

void ScenarioFeed::feed(Controller& engine, Frames frame) {
    for (; nextMoment_ < timeline_.size(); ++nextMoment_) {
        const Moment moment = timeline_[nextMoment_];
        const std::size_t commands = perRepeat_[moment.step];
        // A host that has fallen behind gets its plays late, instead of dropped.
        const bool hasRoom = engine.status().pendingCommands + sentSincePoll_ + commands <= roomForCommands_;
        if (moment.frame >= frame + leadFrames || !hasRoom) return;
        send(engine, moment);
        sentSincePoll_ += commands;
    }
}

void ScenarioFeed::send(Controller& engine, Moment moment) {
    const ScenarioStep& step = scenario_.steps[moment.step];
    Command command = commandAt(scenario_, moment);
    Answer answer;
    engine.sendAsSteps(true);
    if (step.labels.used.empty()) {
        answer = engine.send(command, moment.frame);
    } else {
        for (const PlayHandle play : labels_[step.labels.used].plays) {
            setTarget(command, play);
            answer = engine.send(command, moment.frame);
        }
    }
    engine.sendAsSteps(false);
    if (!step.labels.given.empty()) {
        Labelled& labelled = labels_[step.labels.given];
        if (labelled.step != moment.step) labelled = {moment.step};
        if (answer.play) labelled.plays.push_back(*answer.play);
    }
    const auto* change = std::get_if<SetCue>(&command);
    const auto* stop = std::get_if<Stop>(&command);
    if ((!change && !stop) || answer.refusal != Reason::UnknownName || !warnedSteps_.insert(moment.step).second) return;
    const std::string& cue = change ? change->cue : *stop->cue;
    warnings_.push_back({.severity = Severity::Warning,
                         .file = scenario_.fileName,
                         .line = step.line,
                         .place = fmt::format("step {}, cue", moment.step + 1),
                         .message = change ? noOpenBankHas(engine, cue) : noSuchCue(engine, cue),
                         .value = cue});
}

bool ScenarioFeed::hasLandedAll(const EngineStatus& status) const {
    return !scenario_.isOpenEnded && nextMoment_ == timeline_.size() && sentSincePoll_ == 0 &&
           status.pendingCommands == 0;
}

bool ScenarioFeed::isOver(const EngineStatus& status) const {
    // The status's last quantum may be rendered but not yet handed to the output.
    const Frames handedOver = status.frame - quantumFrames;
    if (duration_) return handedOver >= *duration_;
    const bool repeats = std::ranges::any_of(status.stacks, &EngineStatus::StackLoad::repeats);
    return hasLandedAll(status) && !repeats && !status.music.score && status.emitters == 0 && status.plays == 0 &&
           status.rampingOut == 0 && handedOver >= status.lastEndFrame;
}

} // namespace cuestack
