#include "engine/capi/engine_table.h"
#include "engine/capi/handed_out.h"

using namespace cuestack;
using namespace cuestack::library;

namespace {

When readLanding(KeyReader& keys) {
    const Option* option = keys.member("at_ms");
    if (!option) return {};
    const std::optional<double> atMs = keys.read<double>({.key = "at_ms", .max = 1e12}, *option);
    return atMs ? When(framesFromMs(*atMs)) : When();
}

[[noreturn]] void refuseCall(Session& session, const Command& command, const Answer& answer) {
    if (const auto* change = std::get_if<SetCue>(&command))
        throw Refusal(CUESTACK_BAD_ARGUMENT, "cue: " + noOpenBankHas(session.engine(), change->cue));
    if (const auto* stop = std::get_if<Stop>(&command); stop && answer.refusal == Reason::UnknownName)
        throw Refusal(CUESTACK_BAD_ARGUMENT, "cue: " + noSuchCue(session.engine(), *stop->cue));
    throw Refusal(answer.refusal == Reason::QueueFull ? CUESTACK_QUEUE_FULL : CUESTACK_BAD_ARGUMENT,
                  explanationOf(answer.refusal));
}

[[gnu::always_inline]] inline Answer sendCall(Session& session, const CommandType& type, OptionList& options) {
    KeyReader& keys = options.reader();
    const bool hasOtherKeys = options.hasOtherKeys();
    // A constant, since the processor stalls on an optional that has just been put together.
    static constexpr When asSoonAsItCan;
    When landing;
    if (hasOtherKeys) {
        landing = readLanding(keys);
        keys.offerTo(type.keyNames);
    }
    const Command& command = session.calls().read(type, options.given(), keys, session.names());
    if (hasOtherKeys) keys.refuseUnknownKeys();
    Answer answer = session.engine().send(command, hasOtherKeys ? landing : asSoonAsItCan);
    if (!answer) refuseCall(session, command, answer);
    return answer;
}

cuestack_play_handle handleIn(cuestack_engine engine, const Answer& answer) {
    return answer.play ? cuestack_play_handle{engine, answer.play->number} : cuestack_play_handle{};
}

/// The arguments stand for the command's first keys.
template <class Struct, class... Arguments>
Answer readAndSend(Session& session, const cuestack_option* options, Arguments... arguments) {
    const CommandType& type = commandType<Struct>();
    session.options().assign(type, options, arguments...);
    return sendCall(session, type, session.options());
}

template <class Struct, class... Arguments>
cuestack_result command(cuestack_engine engine, const cuestack_option* options, Arguments... arguments) {
    return withSession(engine, [=](Session& session) { readAndSend<Struct>(session, options, arguments...); });
}

template <class Struct, class... Arguments>
cuestack_result commandThatPlays(cuestack_engine engine, const cuestack_option* options, cuestack_play_handle* play,
                                 Arguments... arguments) {
    give(play, {});
    return withSession(engine, [=](Session& session) {
        give(play, handleIn(engine, readAndSend<Struct>(session, options, arguments...)));
    });
}

constexpr cuestack_result noPlay{CUESTACK_BAD_HANDLE, "the handle names no play"};

/// In the words that `set_play` has for such a position.
[[noreturn]] void refuseMove(std::size_t index, const cuestack_move& move) {
    const auto& [x, y, z] = move.position;
    const std::array list{cuestack_position("position", x, y, z), cuestack_option()};
    std::string cause;
    try {
        OptionList options(list.data());
        KeyReader& keys = options.reader();
        checkOptions(commandType<SetPlay>(), {keys});
    } catch (const std::runtime_error& fault) {
        cause = fault.what();
    }
    throw Refusal(CUESTACK_BAD_ARGUMENT, "moves[" + std::to_string(index) + "]: " + cause);
}

void readMoves(cuestack_engine engine, std::span<const cuestack_move> given, std::vector<PlayMove>& moves) {
    const std::size_t mostMoves = EngineOptions().queuedCommands;
    if (given.size() > mostMoves)
        throw Refusal(CUESTACK_BAD_ARGUMENT, "count: the limit is " + std::to_string(mostMoves) + " moves in one call");
    moves.clear();
    for (const cuestack_move& move : given) {
        if (move.play.number == 0) continue;
        const auto index = static_cast<std::size_t>(&move - given.data());
        if (move.play.engine.id != engine.id)
            throw Refusal(CUESTACK_BAD_HANDLE, "moves[" + std::to_string(index) + "]: the play is another engine's");
        const Position position{move.position[0], move.position[1], move.position[2]};
        if (!isInRange(position)) refuseMove(index, move);
        moves.push_back({move.play.number, position});
    }
}

bool isHandledByGame(Runtime& runtime, cuestack_trigger trigger, const CommandType& type, OptionList& options) {
    const TriggerHandler handler = runtime.handler();
    if ((handler.mask & trigger.kind) == 0) return false;
    KeyReader& keys = options.reader();
    const When at = readLanding(keys);
    // The game may know names and notes that the catalog does not.
    checkOptions(type, {keys});
    keys.refuseUnknownKeys();
    const std::vector<cuestack_option> sent = options.spellOut(trigger.options);
    trigger.options = sent.data();
    // A text may be the library's own, from a call that the handler repeats.
    options.keepTexts();
    const std::string asked = trigger.text;
    if (HandlerScope scope; scope.outcome(handler.call(handler.user, &trigger)) == 0) return false;
    runtime.withSession([&](Session& session) { session.engine().logHandled(asked, at); });
    return true;
}

/// The call will be refused. A game seldom reads the result of a trigger, so the log tells of it too.
void logIfUnknown(Session& session, const std::string& instrument, OptionList& options) {
    if (session.catalog().find<Instrument>(instrument)) return;
    KeyReader& keys = options.reader();
    session.engine().send(PlayNotes{.instrument = instrument}, readLanding(keys));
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

/// The trigger's text is the last of the arguments.
template <class Struct, class... Arguments>
cuestack_result fire(cuestack_engine engine, cuestack_trigger trigger, cuestack_answer* answer,
                     Arguments... arguments) {
    cuestack_answer given{.cue = "", .text = "", .speaker = ""};
    const cuestack_result result = withRuntime(engine, [&](Runtime& runtime) {
        const CommandType& type = commandType<Struct>();
        required(trigger.text, type.keys[sizeof...(arguments) - 1].key);
        const std::string instrument = required(trigger.instrument, "instrument");
        OptionList options;
        options.assign(type, trigger.options, arguments...);
        if (trigger.kind == CUESTACK_TRIGGER_EFFECT && options.has("emitter")) trigger.kind = CUESTACK_TRIGGER_AMBIENCE;
        given.is_handled = isHandledByGame(runtime, trigger, type, options) ? 1 : 0;
        if (given.is_handled != 0) return;
        runtime.withSession([&](Session& session) {
            if (trigger.kind == CUESTACK_TRIGGER_NOTES) logIfUnknown(session, instrument, options);
            given = answerOf(engine, sendCall(session, type, options), session.catalog());
        });
    });
    give(answer, given);
    return result;
}

} // namespace

cuestack_result cuestack_play(cuestack_engine engine, const char* cue, const cuestack_option* options,
                              cuestack_play_handle* play) {
    return commandThatPlays<Play>(engine, options, play, cue);
}

cuestack_result cuestack_open_feed(cuestack_engine engine, const cuestack_option* options, cuestack_play_handle* play) {
    return commandThatPlays<OpenFeed>(engine, options, play);
}

cuestack_result cuestack_set_play(cuestack_play_handle play, const cuestack_option* options) {
    return play.number == 0 ? noPlay : command<SetPlay>(play.engine, options, play);
}

cuestack_result cuestack_move_plays(cuestack_engine engine, const cuestack_move* moves, size_t count,
                                    const cuestack_option* options) {
    return withSession(engine, [&](Session& session) {
        if (!moves && count > 0) throw Refusal(CUESTACK_BAD_ARGUMENT, "moves: is missing");
        session.options().assign(options);
        KeyReader& keys = session.options().reader();
        const When at = readLanding(keys);
        keys.refuseUnknownKeys();
        readMoves(engine, {moves, count}, session.moves());
        if (!session.engine().movePlays(session.moves(), at))
            throw Refusal(CUESTACK_QUEUE_FULL, explanationOf(Reason::QueueFull));
    });
}

cuestack_result cuestack_stop(cuestack_play_handle play, const cuestack_option* options) {
    return play.number == 0 ? noPlay : command<Stop>(play.engine, options, play);
}

cuestack_result cuestack_stop_all(cuestack_engine engine, const cuestack_option* options) {
    return withSession(engine, [&](Session& session) {
        session.options().assign(commandType<Stop>(), options);
        // An owner that was never set must not widen a stop to everything.
        for (const cuestack_option* option = options; option && option->key; ++option)
            if (option->type == CUESTACK_OPTION_TEXT && !option->text)
                required(nullptr, session.options().spellOut(options)[option - options].key);
        sendCall(session, commandType<Stop>(), session.options());
    });
}

cuestack_result cuestack_pause(cuestack_engine engine, const char* bus, const cuestack_option* options) {
    return command<Pause>(engine, options, bus);
}

cuestack_result cuestack_resume(cuestack_engine engine, const char* bus, const cuestack_option* options) {
    return command<Resume>(engine, options, bus);
}

cuestack_result cuestack_start_stack(cuestack_engine engine, const char* stack, const cuestack_option* options) {
    return command<StartStack>(engine, options, stack);
}

cuestack_result cuestack_clear_stack(cuestack_engine engine, const char* stack, const cuestack_option* options) {
    return command<ClearStack>(engine, options, stack);
}

cuestack_result cuestack_open_bank(cuestack_engine engine, const char* bank) {
    return command<OpenBank>(engine, nullptr, bank);
}

cuestack_result cuestack_close_bank(cuestack_engine engine, const char* bank) {
    return command<CloseBank>(engine, nullptr, bank);
}

cuestack_result cuestack_set_cue(cuestack_engine engine, const char* cue, const cuestack_option* options) {
    return command<SetCue>(engine, options, cue);
}

cuestack_result cuestack_set_bus(cuestack_engine engine, const char* bus, const cuestack_option* options) {
    return command<SetBus>(engine, options, bus);
}

cuestack_result cuestack_set_time_scale(cuestack_engine engine, double scale, const cuestack_option* options) {
    return command<SetTimeScale>(engine, options, scale);
}

cuestack_result cuestack_set_snapshot(cuestack_engine engine, const char* snapshot, int isOn,
                                      const cuestack_option* options) {
    return command<SetSnapshot>(engine, options, snapshot, isOn != 0);
}

cuestack_result cuestack_set_parameter(cuestack_engine engine, const char* parameter, double value,
                                       const cuestack_option* options) {
    return withSession(engine, [=](Session& session) {
        if (!session.plainCalls().setParameter(session.engine(), parameter, value, options))
            readAndSend<SetParameter>(session, options, parameter, value);
    });
}

cuestack_result cuestack_set_label(cuestack_engine engine, const char* parameter, const char* label,
                                   const cuestack_option* options) {
    return command<SetParameter>(engine, options, parameter, label);
}

cuestack_result cuestack_set_listener(cuestack_engine engine, const cuestack_option* options) {
    return withSession(engine, [=](Session& session) {
        if (!session.plainCalls().setListener(session.engine(), options)) readAndSend<SetListener>(session, options);
    });
}

cuestack_result cuestack_set_emitter(cuestack_engine engine, const char* emitter, const char* cue,
                                     const cuestack_option* options) {
    return command<SetEmitter>(engine, options, emitter, cue != nullptr, cue);
}

cuestack_result cuestack_set_score(cuestack_engine engine, const char* score, const cuestack_option* options) {
    return command<SetScore>(engine, options, score);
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

cuestack_result cuestack_message(cuestack_engine engine, const char* text, const cuestack_option* options,
                                 cuestack_answer* answer) {
    return fire<Message>(engine, {CUESTACK_TRIGGER_MESSAGE, text, "", options}, answer, text);
}

cuestack_result cuestack_event(cuestack_engine engine, const char* name, const cuestack_option* options,
                               cuestack_answer* answer) {
    return fire<GameEvent>(engine, {CUESTACK_TRIGGER_EFFECT, name, "", options}, answer, name);
}

cuestack_result cuestack_achievement(cuestack_engine engine, const char* name, const cuestack_option* options,
                                     cuestack_answer* answer) {
    return fire<GameEvent>(engine, {CUESTACK_TRIGGER_ACHIEVEMENT, name, "", options}, answer, name);
}

cuestack_result cuestack_play_notes(cuestack_engine engine, const char* instrument, const char* notes,
                                    const cuestack_option* options, cuestack_answer* answer) {
    return fire<PlayNotes>(engine, {CUESTACK_TRIGGER_NOTES, notes, instrument, options}, answer, instrument, notes);
}

cuestack_result cuestack_say(cuestack_engine engine, const char* text, const cuestack_option* options,
                             cuestack_answer* answer) {
    return fire<Say>(engine, {CUESTACK_TRIGGER_SPEECH, text, "", options}, answer, text);
}

cuestack_result cuestack_fail_trigger(const char* cause) {
    return guarded([=] { HandlerScope::fail(required(cause, "cause")); });
}

cuestack_result cuestack_set_trigger_handler(cuestack_engine engine, unsigned mask, cuestack_trigger_handler handler,
                                             void* user) {
    return withRuntime(engine, [&](Runtime& runtime) {
        runtime.setHandler({handler ? mask & CUESTACK_TRIGGER_ALL : 0, handler, user});
    });
}
