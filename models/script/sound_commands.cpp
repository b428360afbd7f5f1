#include "models/script/sound_commands.h"

#include "models/base/qt_text.h"

#include <QJSEngine>
#include <QJSValueIterator>

#include <cmath>

namespace cuestack {
namespace {

bool holdsOptions(const QJSValue& value) {
    return value.isObject() && !value.isArray() && !value.isCallable();
}

/// A variable that was never set must not widen a stop to everything.
void refuseUnsetFilter(const CommandType& stop, const QJSValue& what) {
    const auto isUnset = [&](const CommandKey& key) {
        const bool isFilter = key.type != FieldType::Number && key.type != FieldType::Flag;
        return isFilter && what.hasProperty(key.key) && what.property(key.key).isUndefined();
    };
    if (what.isUndefined() || std::ranges::any_of(stop.keys, isUnset))
        throw std::runtime_error("what to stop is undefined");
}

} // namespace

QString methodOf(const CommandType& type) {
    QString name = type.name;
    for (qsizetype gap = 0; (gap = name.indexOf('_')) >= 0;) name.replace(gap, 2, name.at(gap + 1).toUpper());
    return name;
}

std::uint64_t playNumberOf(const QJSValue& play) {
    const double number = play.isNumber() || play.isNull() ? play.toNumber() : -1;
    if (number >= 0 && number < 0x1p53 && number == std::trunc(number)) return static_cast<std::uint64_t>(number);
    throw std::runtime_error("a play must be the number that Sound.play returned, not " +
                             play.toString().left(60).toStdString());
}

SoundCommands::SoundCommands(QJSEngine& js, SoundHost& host, ScriptClock& clock)
    : js_(js), host_(host), clock_(clock), stringify_(js.evaluate("JSON.stringify")) {
    QJSEngine::setObjectOwnership(this, QJSEngine::CppOwnership);
}

void SoundCommands::addTo(QJSValue sound) {
    const QJSValue self = js_.newQObject(this);
    const QJSValue method = self.property("call");
    // Unlike a function of our own, a bound one is not on the stack, so an error has the line of the script's call.
    for (const CommandType& type : commandTypes())
        if (const int row = static_cast<int>(type.blank.index()); type.isForGames)
            sound.setProperty(methodOf(type), method.property("bind").callWithInstance(method, {self, row}));
}

/// The options may stand in for any of the arguments, as in `Sound.stop({ owner: 7 })`.
Json SoundCommands::stepOf(const CommandType& type, const QJSValueList& values) const {
    if (&type == &commandType<Stop>() && !values.empty()) refuseUnsetFilter(type, values.front());
    QJSValue step = js_.newObject();
    for (qsizetype place = 0; std::cmp_less_equal(place, type.arguments); ++place) {
        const QJSValue value = values.value(place);
        if (holdsOptions(value))
            for (QJSValueIterator member(value); member.next();) step.setProperty(member.name(), member.value());
        else if (std::cmp_less(place, type.arguments))
            step.setProperty(type.keys[place].key, value);
        else if (!value.isUndefined())
            throw std::runtime_error("the options must be an object, such as { gain_db: -3 }");
    }
    step.setProperty("do", type.name);
    // A trigger that played nothing gives null, which must not turn a stop into one of everything.
    if (const QJSValue play = step.property("play"); !play.isUndefined())
        step.setProperty("play", static_cast<double>(playNumberOf(play)));

    const QJSValue text = stringify_.call({step});
    Problems problems;
    std::optional<Json> json =
        text.isString() ? parseJson(text.toString().toStdString(), {}, problems).root : std::nullopt;
    if (!json || !json->find("do") || json->find("do")->text != type.name)
        throw std::runtime_error("the options must be plain data: " +
                                 (problems.empty() ? text.toString().toStdString() : problems.front().message));
    return std::move(*json);
}

QJSValue SoundCommands::resultOf(const Command& command, const Answer& answer, const std::optional<Cue>& line) const {
    const QJSValue none(QJSValue::NullValue);
    const QJSValue play = answer.play ? static_cast<double>(answer.play->number) : none;
    const bool isLine = std::holds_alternative<Say>(command);
    if (!isLine && !std::holds_alternative<Message>(command) && !std::holds_alternative<GameEvent>(command))
        return answer.play ? play : static_cast<bool>(answer);
    QJSValue result = js_.newObject();
    if (isLine) {
        result.setProperty("cue", line ? toQt(line->name) : none);
        result.setProperty("text", line && line->text ? toQt(*line->text) : none);
        result.setProperty("speaker", line && line->speaker ? toQt(*line->speaker) : none);
    } else {
        result.setProperty("trigger", answer.trigger ? static_cast<double>(numberOf(*answer.trigger)) : none);
    }
    result.setProperty("play", play);
    return result;
}

QJSValue SoundCommands::send(const CommandType& type, const QJSValueList& values) {
    if (js_.isInterrupted()) return {};
    const auto said = [&](const std::string& words) { return "Sound." + methodOf(type).toStdString() + ": " + words; };
    try {
        clock_.noteCommand();
        const Json step = stepOf(type, values);
        if (!values.value(static_cast<qsizetype>(type.arguments) + 1).isUndefined())
            host_.warn(said("what follows the options is ignored"));
        JsonOptions options(step);
        const When at = clock_.landing();
        std::optional<Command> command;
        Answer answer;
        std::optional<Cue> line;
        const auto inHost = clock_.enterHost();
        host_.withEngine([&](Controller& engine, const Catalog& catalog) {
            KeyReader keys(options.all());
            const ProjectNames names(catalog);
            command = readCommand({keys, &names});
            keys.refuseUnknownKeys();
            answer = host_.send(engine, *command, at);
            if (answer.line) line = catalog.cues[*answer.line];
        });
        if (!command) return QJSValue::NullValue;
        if (answer.refusal == Reason::TooManyParameters) throw std::runtime_error(explanationOf(answer.refusal));
        if (answer) host_.noteSent(*command, at);
        // With nothing to set it only asks whether the cue is there, and no is a fair answer.
        const auto* change = std::get_if<SetCue>(&*command);
        const auto* stop = std::get_if<Stop>(&*command);
        if (answer.refusal == Reason::UnknownName &&
            (stop || (change && (change->gainDb || change->pan || change->loop)))) {
            std::string warning;
            host_.withEngine([&](Controller& engine, const Catalog&) {
                warning = stop ? noSuchCue(engine, *stop->cue) : noOpenBankHas(engine, change->cue);
            });
            if (!warning.empty()) host_.warn(said(warning));
        }
        return resultOf(*command, answer, line);
    } catch (const std::runtime_error& error) {
        js_.throwError(toQt(said(error.what())));
        return {};
    }
}

} // namespace cuestack
