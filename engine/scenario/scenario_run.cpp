#include "engine/scenario/scenario_run.h"

#include "engine/catalog/text.h"
#include "engine/scenario/action_sender.h"
#include "engine/scenario/sounds_asked_for.h"
#include "engine/scenario/timeline.h"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

namespace cuestack {
namespace {

/// Room for the commands that the engine sends itself.
constexpr std::size_t spareCommands = 1024;

} // namespace

Frames durationFramesOf(double ms) {
    if (ms >= 0 && ms <= limits::scenarioMs) return framesFromMs(ms);
    throw ScenarioError(fmt::format("the duration must be from 0 to {} ms", limits::scenarioMs));
}

struct ScenarioRun::State {
    struct Labelled {
        std::size_t step = 0;
        std::vector<PlayHandle> plays;
    };

    Scenario scenario;
    std::optional<Frames> duration;
    std::vector<std::size_t> perRepeat;
    std::vector<Moment> timeline;
    std::size_t nextMoment = 0;
    std::size_t roomForCommands = 0;
    std::size_t sentSincePoll = 0;
    std::unordered_map<std::string, Labelled> labels;
    std::set<std::size_t> warnedSteps;
    Problems warnings;
    Engine engine;
    Frames renderedFrames = 0; ///< The audio thread's.

    void preload(const Catalog& catalog) const {
        std::vector<bool> isUsed(scenario.steps.size());
        for (const Moment& moment : timeline) isUsed[moment.step] = true;
        SoundsAskedFor sounds(catalog);
        for (std::size_t index = 0; index < isUsed.size(); ++index)
            if (isUsed[index]) sounds.add(scenario.steps[index].action);
        for (const std::string& name : sounds.names()) engine.controller->preloadName(name);
        for (const CueId cue : sounds.lines()) engine.controller->preload(cue);
        engine.controller->waitForMedia();
    }

    void send(Moment moment) {
        const ScenarioStep& step = scenario.steps[moment.step];
        const auto used = labels.find(std::string(step.labelUsed()));
        const Sent sent = sendAction(*engine.controller, step.action, moment.frame,
                                     used == labels.end() ? std::span<const PlayHandle>() : used->second.plays);
        if (!step.labelGiven().empty()) {
            Labelled& labelled = labels[std::string(step.labelGiven())];
            if (labelled.step != moment.step) labelled = {moment.step};
            if (sent.answer.play) labelled.plays.push_back(*sent.answer.play);
        }
        const auto* change = std::get_if<SetCue>(&step.action);
        if (!change || sent.isAccepted || !warnedSteps.insert(moment.step).second) return;
        warnings.push_back({.severity = Severity::Warning,
                            .file = scenario.fileName,
                            .line = step.line,
                            .place = fmt::format("step {}, cue", moment.step + 1),
                            .message = fmt::format("no open bank has the cue {}", inQuotes(change->cue)),
                            .value = change->cue});
    }
};

ScenarioRun::ScenarioRun(const Scenario& scenario, const Catalog& catalog, const std::filesystem::path& projectFolder,
                         MediaCache& media, Mode mode, std::size_t otherCommands)
    : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.perRepeat = commandsPerRepeat(scenario, catalog);
    if (stepPastLimit(scenario, state.perRepeat))
        throw ScenarioError(fmt::format("the scenario is past the limit of {} commands", limits::scenarioCommands));
    state.scenario = scenario;
    if (scenario.durationMs) state.duration = durationFramesOf(*scenario.durationMs);
    state.timeline = timelineOf(scenario);
    state.roomForCommands = (scenario.isOpenEnded ? EngineOptions().queuedCommands
                                                  : busiestWindow(state.timeline, state.perRepeat, leadFrames)) +
                            otherCommands + spareCommands;
    state.engine = makeEngine(catalog, projectFolder, media,
                              {.seed = scenario.seed,
                               .waitsForMedia = mode != Mode::Live,
                               .queuedCommands = state.roomForCommands + spareCommands,
                               .silent = mode == Mode::Silent,
                               .keepsEveryDecision = mode != Mode::Live});
    state.preload(catalog);
    feed(0);
}

ScenarioRun::~ScenarioRun() = default;

void ScenarioRun::render(std::span<StereoFrame> out) noexcept {
    State& state = *state_;
    state.engine.renderer->render(out);
    const auto count = static_cast<Frames>(out.size());
    if (state.duration)
        std::ranges::fill(out.subspan(std::clamp<Frames>(*state.duration - state.renderedFrames, 0, count)),
                          StereoFrame{});
    state.renderedFrames += count;
}

void ScenarioRun::setOutputLost(bool isLost) noexcept {
    state_->engine.renderer->setOutputLost(isLost);
}

Controller& ScenarioRun::controller() {
    return *state_->engine.controller;
}

void ScenarioRun::append(ScenarioStep step) {
    State& state = *state_;
    // Those that were sent are forgotten, since it may run for ever.
    if (state.nextMoment == state.timeline.size()) {
        state.nextMoment = 0;
        state.timeline.clear();
        state.scenario.steps.clear();
        state.perRepeat.clear();
    }
    state.timeline.push_back({framesFromMs(step.atMs), state.scenario.steps.size()});
    state.scenario.steps.push_back(std::move(step));
    state.perRepeat.push_back(1);
}

void ScenarioRun::closeSteps() {
    state_->scenario.isOpenEnded = false;
}

void ScenarioRun::feed(Frames frame) {
    State& state = *state_;
    for (; state.nextMoment < state.timeline.size(); ++state.nextMoment) {
        const Moment moment = state.timeline[state.nextMoment];
        const std::size_t commands = state.perRepeat[moment.step];
        // A host that has fallen behind gets its plays late, instead of dropped.
        const bool hasRoom = status().pendingCommands + state.sentSincePoll + commands <= state.roomForCommands;
        if (moment.frame >= frame + leadFrames || !hasRoom) return;
        state.send(moment);
        state.sentSincePoll += commands;
    }
}

std::vector<Decision> ScenarioRun::poll() {
    std::vector<Decision> decisions = state_->engine.controller->poll();
    state_->sentSincePoll = 0;
    if (const std::optional<Frames> duration = state_->duration)
        // A play that ends on the very last frame was heard in full.
        std::erase_if(decisions, [&](const Decision& decision) {
            return decision.frame >= *duration + (decision.event == Event::End ? 1 : 0);
        });
    return decisions;
}

const EngineStatus& ScenarioRun::status() const {
    return state_->engine.controller->status();
}

bool ScenarioRun::hasLandedAll() const {
    return !state_->scenario.isOpenEnded && state_->nextMoment == state_->timeline.size() &&
           state_->sentSincePoll == 0 && status().pendingCommands == 0;
}

bool ScenarioRun::isOver() const {
    // The status's last quantum may be rendered but not yet handed to the output.
    const Frames handedOver = status().frame - quantumFrames;
    if (state_->duration) return handedOver >= *state_->duration;
    const bool repeats = std::ranges::any_of(status().stacks, &EngineStatus::StackLoad::repeats);
    return hasLandedAll() && !repeats && !status().music.score && status().emitters == 0 && status().plays == 0 &&
           status().rampingOut == 0 && handedOver >= status().lastEndFrame;
}

const Problems& ScenarioRun::warnings() const {
    return state_->warnings;
}

} // namespace cuestack
