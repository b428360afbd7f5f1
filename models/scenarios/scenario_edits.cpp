#include "models/scenarios/scenario_edits.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/document/document.h"
#include "models/edits/entry.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

Json objectOf(std::initializer_list<std::pair<const char*, Value>> members) {
    Json object = Json::object();
    for (const auto& [key, value] : members) setMember(object, key, value);
    return object;
}

template <class Record>
std::string firstNameIn(const RecordTable<Record>& records) {
    return records.size() == 0 ? "name" : records[records.ids().front()].name;
}

} // namespace

Value valueIn(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    return member ? toValue(*member).value_or(Value()) : Value();
}

void setMember(Json& object, std::string_view key, const Value& value) {
    if (value == Value())
        removeMember(object, key);
    else
        setMember(object, key, toJson(value));
}

std::vector<Json>& listIn(Json& scenario, const char* key) {
    if (!scenario.find(key)) scenario.add(key, Json::array());
    Json& list = *std::ranges::find(scenario.items, key, &Json::key);
    if (list.type != Json::Type::Array) throw EditRefused(Document::tr("The file's %1 is not a list.").arg(key));
    return list.items;
}

std::span<const StepCommand> stepCommands() {
    static constexpr std::array commands{
        StepCommand{{"play", "Play"}, "cue", &kindOf<Cue>, true},
        StepCommand{{"set_emitter", "Emitter"}, "cue", &kindOf<Cue>, true},
        StepCommand{{"set_play", "Set play"}, "play", nullptr},
        StepCommand{{"stop", "Stop"}, "play", nullptr},
        StepCommand{{"event", "Event"}, "name", nullptr, true},
        StepCommand{{"message", "Message"}, "text", nullptr, true},
        StepCommand{{"say", "Say"}, "text", nullptr, true},
        StepCommand{{"play_notes", "Notes"}, "instrument", nullptr, true},
        StepCommand{{"set_score", "Score"}, "score", &kindOf<Score>},
        StepCommand{{"set_parameter", "Parameter"}, "parameter", &kindOf<Parameter>},
        StepCommand{{"set_snapshot", "Snapshot"}, "snapshot", nullptr},
        StepCommand{{"set_listener", "Listener"}, nullptr, nullptr},
        StepCommand{{"start_stack", "Start stack"}, "stack", &kindOf<Stack>},
        StepCommand{{"clear_stack", "Clear stack"}, "stack", &kindOf<Stack>},
        StepCommand{{"pause", "Pause"}, "bus", &kindOf<Bus>},
        StepCommand{{"resume", "Resume"}, "bus", &kindOf<Bus>},
        StepCommand{{"set_bus", "Set bus"}, "bus", &kindOf<Bus>},
        StepCommand{{"set_cue", "Set cue"}, "cue", &kindOf<Cue>},
        StepCommand{{"open_bank", "Open bank"}, "bank", nullptr},
        StepCommand{{"close_bank", "Close bank"}, "bank", nullptr},
        StepCommand{{"preview", "Preview"}, "cue", &kindOf<Cue>},
    };
    return commands;
}

const StepCommand* commandOf(const Json& step) {
    const auto found = std::ranges::find(stepCommands(), valueIn(step, "do"), [](const StepCommand& command) {
        return Value(std::string(command.choice.key));
    });
    return found == stepCommands().end() ? nullptr : &*found;
}

Json emptyScenario() {
    Json scenario = objectOf({{"seed", 1.0}, {"duration_ms", 20'000.0}});
    scenario.add("steps", Json::array());
    return scenario;
}

Json newStep(const StepCommand& command, const Catalog& catalog) {
    const std::string name = command.choice.key;
    Json step = objectOf({{"at_ms", 0.0}, {"do", name}});
    if (!command.subjectKey || name == "stop") return step;
    const std::string key = command.subjectKey;
    const std::string subject = key == "cue"          ? firstNameIn(catalog.cues)
                                : key == "parameter"  ? firstNameIn(catalog.parameters)
                                : key == "stack"      ? firstNameIn(catalog.stacks)
                                : key == "score"      ? firstNameIn(catalog.scores)
                                : key == "snapshot"   ? firstNameIn(catalog.snapshots)
                                : key == "bus"        ? firstNameIn(catalog.buses)
                                : key == "bank"       ? firstNameIn(catalog.banks)
                                : key == "instrument" ? firstNameIn(catalog.instruments)
                                                      : key;
    setMember(step, key, subject);
    if (name == "set_parameter") setMember(step, "value", 0.0);
    if (name == "play_notes") setMember(step, "notes", std::string("CEG"));
    if (name == "set_bus" || name == "set_cue" || name == "set_play") setMember(step, "gain_db", 0.0);
    return step;
}

Json newParameterMove(const Parameter& parameter) {
    return objectOf({{"at_ms", 0.0},
                     {"do", std::string("set_parameter")},
                     {"parameter", parameter.name},
                     {"from", parameter.min},
                     {"value", parameter.max},
                     {"for_ms", 5000.0}});
}

Json newExpectation(Measure measure, std::optional<double> min, double max) {
    return objectOf({{"measure", std::string(nameOf(measure))},
                     {"event", measure == Measure::Count ? Value(std::string(nameOf(Event::Drop))) : Value()},
                     {"min", detail::wrap(min)},
                     {"max", max}});
}

Json parsePosition(const QString& typed) {
    static const FieldInfo coordinate{.label = "Where", .min = -maxMagnitude, .max = maxMagnitude};
    static const QRegularExpression gap(R"(\s*;\s*|\s*,\s+|\s+,?)");
    static const QRegularExpression brackets(R"([\[\]()])");
    const QString text = QString(typed).remove(brackets).trimmed();
    // A comma with no space after it is a decimal one, unless nothing else parts the numbers.
    const QStringList parts = text.contains(gap) ? text.split(gap) : text.split(',');
    if (parts.size() < 2 || parts.size() > 3 || parts.contains(""))
        throw EditRefused(Document::tr("Type two or three numbers, such as 10, -4."));
    Json position = Json::array();
    for (const QString& part : parts)
        position.items.push_back(toJson(applied(coordinate, parseEntry(coordinate, part), 0.0)));
    return position;
}

QString positionText(const Json& position) {
    static const FieldInfo coordinate{.max = maxMagnitude};
    QStringList parts;
    for (const Json& item : position.items) parts += exactText(coordinate, item.number);
    return parts.join(", ");
}

} // namespace cuestack
