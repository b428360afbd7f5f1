#include "engine/capi/engine_table.h"
#include "engine/capi/handed_out.h"
#include "engine/catalog/unknown_name.h"
#include "engine/scenario/action_sender.h"

using namespace cuestack;
using namespace cuestack::library;

namespace {

/// A command's own arguments, under their keys in a scenario's step.
using Arguments = std::initializer_list<cuestack_option>;

Json stepOf(const char* command, Arguments arguments, const cuestack_option* options) {
    Json step = objectOf(options);
    for (const char* key : {"do", "as", "play"})
        if (step.find(key)) throw Refusal(CUESTACK_BAD_ARGUMENT, "unknown key " + inQuotes(key));
    std::vector<cuestack_option> own(arguments);
    own.emplace_back();
    for (const Json& member : objectOf(own.data()).items) setMember(step, member.key, member);
    step.add("do", Json::ofString(command));
    return step;
}

When readLanding(KeyReader& keys) {
    const std::optional<double> atMs = keys.read<double>({.key = "at_ms", .max = 1e12});
    return atMs ? When(framesFromMs(*atMs)) : When();
}

Sent sendStep(Session& session, const Json& step, std::optional<std::uint64_t> play = {}) {
    OptionReader reader(step);
    const When at = readLanding(reader.keys());
    const ScenarioStep::Action action = readAction(reader.keys(), session.names()).value();
    // It is refused below. A game seldom reads the result of a trigger, so the log tells of it too.
    if (const auto* notes = std::get_if<RequestStep<PlayNotes>>(&action);
        notes && !session.catalog().findInstrument(notes->command.instrument))
        session.engine().playNotes({.instrument = notes->command.instrument}, at);
    reader.finish();
    const PlayHandle handle = session.engine().handleOf(play.value_or(0));
    const Sent sent = sendAction(session.engine(), action, at, std::span(&handle, play ? 1 : 0));
    if (sent.isAccepted) return sent;
    if (const auto* change = std::get_if<SetCue>(&action))
        throw Refusal(CUESTACK_BAD_ARGUMENT, "cue: " + noOpenBankHas(session.engine(), change->cue));
    if (sent.refusal == Reason::TooManyParameters) throw Refusal(CUESTACK_BAD_ARGUMENT, explanationOf(sent.refusal));
    throw Refusal(CUESTACK_QUEUE_FULL, explanationOf(Reason::QueueFull));
}

cuestack_result command(cuestack_engine engine, const char* name, Arguments arguments, const cuestack_option* options) {
    return withSession(engine, [&](Session& session) { sendStep(session, stepOf(name, arguments, options)); });
}

/// The handle stands where a scenario has a label.
cuestack_result commandForPlay(cuestack_play_handle play, const char* name, const cuestack_option* options) {
    if (play.number == 0) return {CUESTACK_BAD_HANDLE, "the handle names no play"};
    return withSession(play.engine, [&](Session& session) {
        sendStep(session, stepOf(name, {cuestack_text("play", "handle")}, options), play.number);
    });
}

cuestack_play_handle handleIn(cuestack_engine engine, const Answer& answer) {
    return answer.play ? cuestack_play_handle{engine, answer.play->number} : cuestack_play_handle{};
}

bool isHandledByGame(Runtime& runtime, cuestack_trigger trigger, const Json& step) {
    const TriggerHandler handler = runtime.handler();
    if ((handler.mask & trigger.kind) == 0) return false;
    OptionReader reader(step);
    const When at = readLanding(reader.keys());
    reader.check();
    constexpr cuestack_option noOptions{};
    if (!trigger.options) trigger.options = &noOptions;
    // The text may be the library's own, from a call that the handler repeats.
    const std::string asked = trigger.text;
    if (const HandlerScope scope; handler.call(handler.user, &trigger) == 0) return false;
    runtime.withSession([&](Session& session) { session.engine().logHandled(asked, at); });
    return true;
}

cuestack_answer answerOf(cuestack_engine engine, const Answer& answer, const Catalog& catalog) {
    auto& words = handedOut().answerWords;
    words = {};
    if (answer.line) {
        const Cue& cue = catalog.cues[*answer.line];
        words = {cue.name, cue.text.value_or(""), cue.speaker.value_or("")};
    }
    return {.play = handleIn(engine, answer),
            .trigger = answer.trigger ? static_cast<int>(numberOf(*answer.trigger)) : 0,
            .cue = words[0].c_str(),
            .text = words[1].c_str(),
            .speaker = words[2].c_str()};
}

cuestack_result fire(cuestack_engine engine, const char* name, const char* textKey, cuestack_trigger trigger,
                     cuestack_answer* answer) {
    cuestack_answer given{.cue = "", .text = "", .speaker = ""};
    const cuestack_result result = withRuntime(engine, [&](Runtime& runtime) {
        required(trigger.text, textKey);
        required(trigger.instrument, "instrument");
        const bool isNotes = trigger.kind == CUESTACK_TRIGGER_NOTES;
        const Json step = stepOf(
            name,
            {cuestack_text(textKey, trigger.text), cuestack_text("instrument", isNotes ? trigger.instrument : nullptr)},
            trigger.options);
        if (trigger.kind == CUESTACK_TRIGGER_EFFECT && step.find("emitter")) trigger.kind = CUESTACK_TRIGGER_AMBIENCE;
        if (isHandledByGame(runtime, trigger, step))
            given.is_handled = 1;
        else
            given = runtime.withSession(
                [&](Session& session) { return answerOf(engine, sendStep(session, step).answer, session.catalog()); });
    });
    give(answer, given);
    return result;
}

} // namespace

cuestack_result cuestack_play(cuestack_engine engine, const char* cue, const cuestack_option* options,
                              cuestack_play_handle* play) {
    give(play, {});
    return withSession(engine, [&](Session& session) {
        give(play, handleIn(engine, sendStep(session, stepOf("play", {cuestack_text("cue", cue)}, options)).answer));
    });
}

cuestack_result cuestack_set_play(cuestack_play_handle play, const cuestack_option* options) {
    return commandForPlay(play, "set_play", options);
}

cuestack_result cuestack_stop(cuestack_play_handle play, const cuestack_option* options) {
    return commandForPlay(play, "stop", options);
}

cuestack_result cuestack_stop_all(cuestack_engine engine, const cuestack_option* options) {
    return withSession(engine, [&](Session& session) {
        const Json step = stepOf("stop", {}, options);
        // An owner that was never set must not widen a stop to everything.
        for (const cuestack_option* option = options; option && option->key; ++option)
            if (option->type == CUESTACK_OPTION_TEXT) required(option->text, option->key);
        sendStep(session, step);
    });
}

cuestack_result cuestack_pause(cuestack_engine engine, const char* bus, const cuestack_option* options) {
    return command(engine, "pause", {cuestack_text("bus", bus)}, options);
}

cuestack_result cuestack_resume(cuestack_engine engine, const char* bus, const cuestack_option* options) {
    return command(engine, "resume", {cuestack_text("bus", bus)}, options);
}

cuestack_result cuestack_start_stack(cuestack_engine engine, const char* stack, const cuestack_option* options) {
    return command(engine, "start_stack", {cuestack_text("stack", stack)}, options);
}

cuestack_result cuestack_clear_stack(cuestack_engine engine, const char* stack, const cuestack_option* options) {
    return command(engine, "clear_stack", {cuestack_text("stack", stack)}, options);
}

cuestack_result cuestack_open_bank(cuestack_engine engine, const char* bank) {
    return command(engine, "open_bank", {cuestack_text("bank", bank)}, nullptr);
}

cuestack_result cuestack_close_bank(cuestack_engine engine, const char* bank) {
    return command(engine, "close_bank", {cuestack_text("bank", bank)}, nullptr);
}

cuestack_result cuestack_set_cue(cuestack_engine engine, const char* cue, const cuestack_option* options) {
    return command(engine, "set_cue", {cuestack_text("cue", cue)}, options);
}

cuestack_result cuestack_set_bus(cuestack_engine engine, const char* bus, const cuestack_option* options) {
    return command(engine, "set_bus", {cuestack_text("bus", bus)}, options);
}

cuestack_result cuestack_set_snapshot(cuestack_engine engine, const char* snapshot, int isOn,
                                      const cuestack_option* options) {
    return command(engine, "set_snapshot", {cuestack_text("snapshot", snapshot), cuestack_flag("on", isOn)}, options);
}

cuestack_result cuestack_set_parameter(cuestack_engine engine, const char* parameter, double value,
                                       const cuestack_option* options) {
    return command(engine, "set_parameter", {cuestack_text("parameter", parameter), cuestack_number("value", value)},
                   options);
}

cuestack_result cuestack_set_listener(cuestack_engine engine, const cuestack_option* options) {
    return command(engine, "set_listener", {}, options);
}

cuestack_result cuestack_set_emitter(cuestack_engine engine, const char* emitter, const char* cue,
                                     const cuestack_option* options) {
    return command(engine, "set_emitter",
                   {cuestack_text("emitter", emitter), cuestack_text("cue", cue), cuestack_flag("on", cue ? 1 : 0)},
                   options);
}

cuestack_result cuestack_set_score(cuestack_engine engine, const char* score, const cuestack_option* options) {
    return withSession(engine, [&](Session& session) {
        Json step = stepOf("set_score", {}, options);
        setMember(step, "score", score ? Json::ofString(score) : Json());
        sendStep(session, step);
    });
}

cuestack_result cuestack_preload(cuestack_engine engine, const char* cue) {
    return withSession(engine, [&](Session& session) {
        if (session.engine().preloadName(required(cue, "cue"))) return success;
        session.engine().logUnknownCue(cue);
        return resultOf(CUESTACK_OK, ("warning: " + noSuchCue(session.engine(), cue)).c_str());
    });
}

cuestack_result cuestack_preload_bank(cuestack_engine engine, const char* bank) {
    return withSession(engine, [&](Session& session) {
        if (!session.engine().preloadBank(required(bank, "bank")))
            throw Refusal(CUESTACK_BAD_ARGUMENT, noSuch("bank", bank, session.catalog().banks));
    });
}

cuestack_result cuestack_wait_for_media(cuestack_engine engine) {
    return withSession(engine, [](Session& session) { session.engine().waitForMedia(); });
}

cuestack_result cuestack_message(cuestack_engine engine, const char* text, const cuestack_option* options,
                                 cuestack_answer* answer) {
    return fire(engine, "message", "text", {CUESTACK_TRIGGER_MESSAGE, text, "", options}, answer);
}

cuestack_result cuestack_event(cuestack_engine engine, const char* name, const cuestack_option* options,
                               cuestack_answer* answer) {
    return fire(engine, "event", "name", {CUESTACK_TRIGGER_EFFECT, name, "", options}, answer);
}

cuestack_result cuestack_achievement(cuestack_engine engine, const char* name, const cuestack_option* options,
                                     cuestack_answer* answer) {
    return fire(engine, "event", "name", {CUESTACK_TRIGGER_ACHIEVEMENT, name, "", options}, answer);
}

cuestack_result cuestack_play_notes(cuestack_engine engine, const char* instrument, const char* notes,
                                    const cuestack_option* options, cuestack_answer* answer) {
    return fire(engine, "play_notes", "notes", {CUESTACK_TRIGGER_NOTES, notes, instrument, options}, answer);
}

cuestack_result cuestack_say(cuestack_engine engine, const char* text, const cuestack_option* options,
                             cuestack_answer* answer) {
    return fire(engine, "say", "text", {CUESTACK_TRIGGER_SPEECH, text, "", options}, answer);
}

cuestack_result cuestack_set_trigger_handler(cuestack_engine engine, unsigned mask, cuestack_trigger_handler handler,
                                             void* user) {
    return withRuntime(engine, [&](Runtime& runtime) {
        runtime.setHandler({handler ? mask & CUESTACK_TRIGGER_ALL : 0, handler, user});
    });
}
