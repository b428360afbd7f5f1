#include "engine/scenario/action_sender.h"

#include "engine/base/text.h"

namespace cuestack {
namespace {

struct Sender {
    Controller& engine;
    When at;
    std::span<const PlayHandle> labelled;

    static Sent accepted(bool isAccepted) { return {.isAccepted = isAccepted}; }

    Sent operator()(const PlayStep& step) const {
        return {{.play = step.isCalledOff ? engine.skipPlay(step.play, at) : engine.play(step.play, at)}};
    }

    Sent operator()(const PreviewStep& step) const { return {{.play = engine.preview(step.preview, at)}}; }
    Sent operator()(const RequestStep<Message>& step) const { return {engine.message(step.command, at)}; }
    Sent operator()(const RequestStep<GameEvent>& step) const { return {engine.event(step.command, at)}; }
    Sent operator()(const RequestStep<PlayNotes>& step) const { return {{.play = engine.playNotes(step.command, at)}}; }
    Sent operator()(const RequestStep<Say>& step) const { return {engine.say(step.command, at)}; }

    Sent operator()(StopStep step) const {
        if (step.stop.play) step.stop.play = engine.handleOf(step.stop.play->number);
        if (step.label.empty()) engine.stop(step.stop, at);
        for (const PlayHandle play : labelled) {
            step.stop.play = play;
            engine.stop(step.stop, at);
        }
        return {};
    }

    Sent operator()(SetPlayStep step) const {
        step.change.play = engine.handleOf(step.change.play.number);
        Reason refusal = step.label.empty() ? engine.setPlay(step.change, at) : Reason::None;
        for (const PlayHandle play : labelled) {
            step.change.play = play;
            if (const Reason reason = engine.setPlay(step.change, at); reason != Reason::None) refusal = reason;
        }
        return {.isAccepted = refusal == Reason::None, .refusal = refusal};
    }

    Sent operator()(const SetListener& step) const {
        engine.setListener(step, at);
        return {};
    }

    Sent operator()(const ParameterValue& step) const { return accepted(engine.setParameter(step, at)); }
    Sent operator()(const SetEmitter& step) const { return accepted(engine.setEmitter(step, at)); }
    Sent operator()(const PauseStep& step) const { return accepted(engine.setPaused(step.bus, step.paused, at)); }
    Sent operator()(const StartStackStep& step) const { return accepted(engine.startStack(step.stack, at)); }
    Sent operator()(const ClearStackStep& step) const {
        return accepted(engine.clearStack(step.stack, step.fadeMs, at));
    }
    Sent operator()(const SetSnapshot& step) const { return accepted(engine.setSnapshot(step, at)); }
    Sent operator()(const SetScore& step) const { return accepted(engine.setScore(step, at)); }
    Sent operator()(const SetBus& step) const { return accepted(engine.setBus(step, at)); }
    Sent operator()(const SetCue& step) const { return accepted(engine.setCue(step, at)); }
    Sent operator()(const BankStep& step) const {
        return accepted(step.open ? engine.openBank(step.bank) : engine.closeBank(step.bank));
    }
};

} // namespace

std::string noSuchCue(Controller& engine, const std::string& cue) {
    return "there is no cue " + inQuotes(cue) + didYouMean(engine.nearestCue(cue));
}

std::string noOpenBankHas(Controller& engine, const std::string& cue) {
    return "no open bank has the cue " + inQuotes(cue) + didYouMean(engine.nearestCue(cue));
}

Sent sendAction(Controller& engine, const ScenarioStep::Action& action, When at, std::span<const PlayHandle> labelled) {
    return std::visit(Sender{engine, at, labelled}, action);
}

} // namespace cuestack
