#include "engine/catalog/unknown_name.h"
#include "engine/scenario/action_reader.h"
#include "engine/scenario/action_sender.h"
#include "models/base/qt_text.h"
#include "models/script/sound.h"

#include <QJSEngine>
#include <QJSValueIterator>
#include <QScopeGuard>

namespace cuestack {
namespace {

bool holdsOptions(const QJSValue& value) {
    return value.isObject() && !value.isArray() && !value.isCallable();
}

/// `set_score` is `Sound.setScore`.
std::string methodOf(std::string command) {
    if (const std::size_t gap = command.find('_'); gap != std::string::npos)
        command.replace(gap, 2, 1, static_cast<char>(command[gap + 1] - 'a' + 'A'));
    return "Sound." + command;
}

/// In a script an unknown key is an error too, since nobody would see a warning.
ScenarioStep::Action actionOf(const Json& step, const Catalog& catalog) {
    Problems problems;
    ScenarioProblems report({}, problems);
    KeyReader keys(step, {}, report);
    ScenarioStep read{*readAction(keys, ProjectNames(catalog))};
    keys.warnOfUnknownKeys();
    if (!read.labelGiven().empty()) keys.fail("as", "is for scenarios; keep the number that is returned");
    if (!problems.empty())
        throw std::runtime_error(problems.front().place + (problems.front().place.empty() ? "" : ": ") +
                                 problems.front().message);
    // A play's number came through the reader as a label.
    const auto takeHandle = [](std::string& label) { return PlayHandle{0, std::stoull(std::exchange(label, {}))}; };
    if (auto* stop = std::get_if<StopStep>(&read.action); stop && !stop->label.empty())
        stop->stop.play = takeHandle(stop->label);
    if (auto* change = std::get_if<SetPlayStep>(&read.action)) change->change.play = takeHandle(change->label);
    return std::move(read.action);
}

Json textOrNull(const std::optional<std::string>& text) {
    return text ? Json::ofString(*text) : Json();
}

Json resultOf(const ScenarioStep::Action& action, const Sent& sent, const Catalog& catalog) {
    const Answer& answer = sent.answer;
    Json play = answer.play ? Json::ofNumber(static_cast<double>(answer.play->number)) : Json();
    Json result = Json::object();
    if (std::holds_alternative<RequestStep<Say>>(action)) {
        const Cue* cue = answer.line ? &catalog.cues[*answer.line] : nullptr;
        result.add("cue", cue ? Json::ofString(cue->name) : Json());
        result.add("text", cue ? textOrNull(cue->text) : Json());
        result.add("speaker", cue ? textOrNull(cue->speaker) : Json());
    } else if (std::holds_alternative<RequestStep<Message>>(action) ||
               std::holds_alternative<RequestStep<GameEvent>>(action)) {
        result.add("trigger", answer.trigger ? Json::ofNumber(static_cast<double>(numberOf(*answer.trigger))) : Json());
    } else {
        return answer.play ? play : Json::ofBool(sent.isAccepted);
    }
    result.add("play", play);
    return result;
}

} // namespace

/// The options may stand in for any of the arguments, as in `Sound.stop({ owner: 7 })`.
Json Sound::stepOf(const char* name, Arguments arguments, const QJSValue& options) const {
    QJSValue step = js_.newObject();
    const auto takeOptions = [&](const QJSValue& object) {
        for (QJSValueIterator member(object); member.next();) step.setProperty(member.name(), member.value());
    };
    for (const auto& [key, value] : arguments) holdsOptions(value) ? takeOptions(value) : step.setProperty(key, value);
    if (!holdsOptions(options) && !options.isUndefined())
        throw std::runtime_error("the options must be an object, such as { gain_db: -3 }");
    takeOptions(options);
    step.setProperty("do", name);
    // A trigger that played nothing gives null, which must not turn a stop into one of everything.
    if (const QJSValue play = step.property("play"); !play.isUndefined())
        step.setProperty("play", QString::number(play.isNull() ? 0 : playNumberOf(play)));

    const QJSValue text = stringify_.call({step});
    Problems problems;
    std::optional<Json> json =
        text.isString() ? parseJson(text.toString().toStdString(), {}, problems).root : std::nullopt;
    if (!json || !json->find("do") || json->find("do")->text != name)
        throw std::runtime_error("the options must be plain data: " +
                                 (problems.empty() ? text.toString().toStdString() : problems.front().message));
    return std::move(*json);
}

QJSValue Sound::command(const char* name, Arguments arguments, const QJSValue& options) {
    if (js_.isInterrupted()) return {};
    try {
        noteCommand();
        const Json step = stepOf(name, arguments, options);
        const When at = landing();
        Json result;
        std::optional<ScenarioStep::Action> action;
        Sent sent;
        std::string warning;
        pulse_.isInHost = true;
        const auto leave = qScopeGuard([this] { pulse_.isInHost = false; });
        host_.withEngine([&](Controller& engine, const Catalog& catalog) {
            action = actionOf(step, catalog);
            sent = host_.send(engine, *action, at);
            result = resultOf(*action, sent, catalog);
            // With nothing to set it only asks whether the cue is there, and no is a fair answer.
            const auto* change = std::get_if<SetCue>(&*action);
            if (change && !sent.isAccepted && (change->gainDb || change->pan || change->loop))
                warning = noOpenBankHas(engine, change->cue);
        });
        if (sent.refusal == Reason::TooManyParameters) throw std::runtime_error(explanationOf(sent.refusal));
        if (!warning.empty()) host_.warn(methodOf(name) + ": " + warning);
        if (action && sent.isAccepted) host_.noteSent(*action, at);
        return fromJson(result);
    } catch (const std::runtime_error& error) {
        js_.throwError(toQt(methodOf(name) + ": " + error.what()));
        return {};
    }
}

QJSValue Sound::play(const QJSValue& cue, const QJSValue& options) {
    return command("play", {{"cue", cue}}, options);
}

QJSValue Sound::stop() {
    return command("stop", {}, {});
}

QJSValue Sound::stop(const QJSValue& play, const QJSValue& options) {
    // A variable that was never set must not widen a stop to everything.
    const auto isUnset = [&](const char* key) { return play.hasProperty(key) && play.property(key).isUndefined(); };
    if (play.isUndefined() || std::ranges::any_of(std::array{"play", "owner", "scope", "identity"}, isUnset)) {
        js_.throwError(QString("Sound.stop: what to stop is undefined"));
        return {};
    }
    return command("stop", {{"play", play}}, options);
}

QJSValue Sound::setPlay(const QJSValue& play, const QJSValue& options) {
    return command("set_play", {{"play", play}}, options);
}

QJSValue Sound::startStack(const QJSValue& stack, const QJSValue& options) {
    return command("start_stack", {{"stack", stack}}, options);
}

QJSValue Sound::clearStack(const QJSValue& stack, const QJSValue& options) {
    return command("clear_stack", {{"stack", stack}}, options);
}

QJSValue Sound::openBank(const QJSValue& bank, const QJSValue& options) {
    return command("open_bank", {{"bank", bank}}, options);
}

QJSValue Sound::closeBank(const QJSValue& bank, const QJSValue& options) {
    return command("close_bank", {{"bank", bank}}, options);
}

QJSValue Sound::setCue(const QJSValue& cue, const QJSValue& options) {
    return command("set_cue", {{"cue", cue}}, options);
}

QJSValue Sound::setBus(const QJSValue& bus, const QJSValue& options) {
    return command("set_bus", {{"bus", bus}}, options);
}

QJSValue Sound::setSnapshot(const QJSValue& snapshot, const QJSValue& on, const QJSValue& options) {
    return command("set_snapshot", {{"snapshot", snapshot}, {"on", on}}, options);
}

QJSValue Sound::setParameter(const QJSValue& parameter, const QJSValue& value, const QJSValue& options) {
    return command("set_parameter", {{"parameter", parameter}, {"value", value}}, options);
}

QJSValue Sound::setListener(const QJSValue& options) {
    return command("set_listener", {}, options);
}

QJSValue Sound::setEmitter(const QJSValue& emitter, const QJSValue& options) {
    return command("set_emitter", {{"emitter", emitter}}, options);
}

QJSValue Sound::pause(const QJSValue& bus, const QJSValue& options) {
    return command("pause", {{"bus", bus}}, options);
}

QJSValue Sound::resume(const QJSValue& bus, const QJSValue& options) {
    return command("resume", {{"bus", bus}}, options);
}

QJSValue Sound::message(const QJSValue& text, const QJSValue& options) {
    return command("message", {{"text", text}}, options);
}

QJSValue Sound::event(const QJSValue& name, const QJSValue& options) {
    return command("event", {{"name", name}}, options);
}

QJSValue Sound::setScore(const QJSValue& score, const QJSValue& options) {
    return command("set_score", {{"score", score}}, options);
}

QJSValue Sound::playNotes(const QJSValue& instrument, const QJSValue& notes, const QJSValue& options) {
    return command("play_notes", {{"instrument", instrument}, {"notes", notes}}, options);
}

QJSValue Sound::say(const QJSValue& text, const QJSValue& options) {
    return command("say", {{"text", text}}, options);
}

bool Sound::preloadWith(const std::function<std::string(Controller&, const Catalog&)>& load) {
    std::string warning;
    host_.withEngine([&](Controller& engine, const Catalog& catalog) { warning = load(engine, catalog); });
    if (!warning.empty()) host_.warn(warning);
    return warning.empty();
}

bool Sound::preload(const QString& name) {
    return preloadWith([cue = name.toStdString()](Controller& engine, const Catalog&) {
        if (engine.preloadName(cue)) return std::string();
        engine.logUnknownCue(cue);
        return "Sound.preload: " + noSuchCue(engine, cue);
    });
}

bool Sound::preloadBank(const QString& bank) {
    return preloadWith([name = bank.toStdString()](Controller& engine, const Catalog& catalog) {
        return engine.preloadBank(name) ? std::string() : "Sound.preloadBank: " + noSuch("bank", name, catalog.banks);
    });
}

} // namespace cuestack
