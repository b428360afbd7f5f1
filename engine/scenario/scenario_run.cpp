#include "engine/scenario/scenario_run.h"

#include "engine/catalog/text.h"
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
        std::set<std::string_view> names;
        std::set<std::string_view> stacks;
        for (std::size_t index = 0; index < isUsed.size(); ++index) {
            if (!isUsed[index]) continue;
            const ScenarioStep::Action& action = scenario.steps[index].action;
            if (const auto* play = std::get_if<PlayStep>(&action)) names.insert(play->play.cue);
            if (const auto* emitter = std::get_if<SetEmitter>(&action); emitter && emitter->on)
                names.insert(emitter->play.cue);
            if (const auto* start = std::get_if<StartStackStep>(&action)) stacks.insert(start->stack);
        }
        for (const std::string_view stack : stacks)
            if (const std::optional<StackId> id = catalog.findStack(stack))
                for (const Track& track : catalog.stacks[*id].tracks) names.insert(track.target);
        for (const std::string_view name : names) engine.controller->preloadName(name);
        engine.controller->waitForMedia();
    }

    void send(const PlayStep& step, Moment moment) {
        const PlayHandle play = engine.controller->play(step.play, moment.frame);
        if (step.label.empty()) return;
        Labelled& labelled = labels[step.label];
        if (labelled.step != moment.step) labelled = {moment.step};
        labelled.plays.push_back(play);
    }

    void send(const StopStep& step, Moment moment) {
        Stop stop = step.stop;
        if (step.label.empty()) engine.controller->stop(stop, moment.frame);
        for (const PlayHandle play : labels[step.label].plays) {
            stop.play = play;
            engine.controller->stop(stop, moment.frame);
        }
    }

    void send(const SetPlayStep& step, Moment moment) {
        SetPlay change = step.change;
        for (const PlayHandle play : labels[step.label].plays) {
            change.play = play;
            engine.controller->setPlay(change, moment.frame);
        }
    }

    void send(const ParameterValue& step, Moment moment) const { engine.controller->setParameter(step, moment.frame); }
    void send(const SetListener& step, Moment moment) const { engine.controller->setListener(step, moment.frame); }
    void send(const SetEmitter& step, Moment moment) const { engine.controller->setEmitter(step, moment.frame); }
    void send(const PauseStep& step, Moment moment) const {
        engine.controller->setPaused(step.bus, step.paused, moment.frame);
    }

    void send(const StartStackStep& step, Moment moment) const {
        engine.controller->startStack(step.stack, moment.frame);
    }
    void send(const ClearStackStep& step, Moment moment) const {
        engine.controller->clearStack(step.stack, step.fadeMs, moment.frame);
    }
    void send(const SetSnapshot& step, Moment moment) const { engine.controller->setSnapshot(step, moment.frame); }
    void send(const SetBus& step, Moment moment) const { engine.controller->setBus(step, moment.frame); }

    void send(const BankStep& step, Moment /*moment*/) const {
        if (step.open)
            engine.controller->openBank(step.bank);
        else
            engine.controller->closeBank(step.bank);
    }

    void send(const SetCue& step, Moment moment) {
        if (engine.controller->setCue(step, moment.frame) || !warnedSteps.insert(moment.step).second) return;
        warnings.push_back({.severity = Severity::Warning,
                            .file = scenario.fileName,
                            .line = scenario.steps[moment.step].line,
                            .place = fmt::format("step {}, cue", moment.step + 1),
                            .message = fmt::format("no open bank has the cue {}", inQuotes(step.cue)),
                            .value = step.cue});
    }
};

ScenarioRun::ScenarioRun(const Scenario& scenario, const Catalog& catalog, const std::filesystem::path& projectFolder,
                         MediaCache& media, Mode mode)
    : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.perRepeat = commandsPerRepeat(scenario, catalog);
    if (stepPastLimit(scenario, state.perRepeat))
        throw ScenarioError(fmt::format("the scenario is past the limit of {} commands", limits::scenarioCommands));
    state.scenario = scenario;
    if (scenario.durationMs) state.duration = durationFramesOf(*scenario.durationMs);
    state.timeline = timelineOf(scenario);
    state.roomForCommands = busiestWindow(state.timeline, state.perRepeat, leadFrames) + spareCommands;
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

void ScenarioRun::feed(Frames frame) {
    State& state = *state_;
    for (; state.nextMoment < state.timeline.size(); ++state.nextMoment) {
        const Moment moment = state.timeline[state.nextMoment];
        const std::size_t commands = state.perRepeat[moment.step];
        // A host that has fallen behind gets its plays late, instead of dropped.
        const bool hasRoom = status().pendingCommands + state.sentSincePoll + commands <= state.roomForCommands;
        if (moment.frame >= frame + leadFrames || !hasRoom) return;
        std::visit([&](const auto& step) { state.send(step, moment); }, state.scenario.steps[moment.step].action);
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
    return state_->nextMoment == state_->timeline.size() && state_->sentSincePoll == 0 && status().pendingCommands == 0;
}

bool ScenarioRun::isOver() const {
    // The status's last quantum may be rendered but not yet handed to the output.
    const Frames handedOver = status().frame - quantumFrames;
    if (state_->duration) return handedOver >= *state_->duration;
    const bool repeats = std::ranges::any_of(status().stacks, &EngineStatus::StackLoad::repeats);
    return hasLandedAll() && !repeats && status().emitters == 0 && status().plays == 0 && status().rampingOut == 0 &&
           handedOver >= status().lastEndFrame;
}

const Problems& ScenarioRun::warnings() const {
    return state_->warnings;
}

} // namespace cuestack
