#include "models/scenarios/scenario_edits.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/parameter_values.h"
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

Value startingValueOf(const CommandKey& key, bool isSubject, const Catalog& catalog) {
    if (key.target && (isSubject || key.isRequired())) {
        const std::vector<std::string_view> names = catalog.namesOf(*key.target);
        return std::string(names.empty() ? "name" : names.front());
    }
    if (key.starter != Value() || !key.isRequired()) return key.starter;
    return key.type == FieldType::Text ? Value(key.key) : key.defaultValue;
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

const CommandType* commandOf(const Json& step) {
    const Json* name = step.find("do");
    return name ? findCommandType(name->text) : nullptr;
}

Json emptyScenario() {
    Json scenario = objectOf({{"seed", 1.0}, {"duration_ms", 20'000.0}});
    scenario.add("steps", Json::array());
    return scenario;
}

Json newStep(const CommandType& command, const Catalog& catalog) {
    Json step = objectOf({{"at_ms", 0.0}, {"do", command.name}});
    for (const CommandKey& key : command.keys)
        setMember(step, key.key, startingValueOf(key, &key == command.subjectKey(), catalog));
    fitValueToParameter(step, catalog);
    return step;
}

const Parameter* parameterSetBy(const Json& step, const Catalog& catalog) {
    const Json* name = commandOf(step) == &commandType<SetParameter>() ? step.find("parameter") : nullptr;
    const std::optional<ParameterId> id = name ? catalog.find<Parameter>(name->text) : std::nullopt;
    return id ? &catalog.parameters[*id] : nullptr;
}

void fitValueToParameter(Json& step, const Catalog& catalog) {
    const Parameter* parameter = parameterSetBy(step, catalog);
    if (!parameter) return;
    const Value value = valueIn(step, "value");
    const std::string* label = std::get_if<std::string>(&value);
    if (parameter->labels.empty()) {
        if (label) setMember(step, "value", Value(startingValueOf(*parameter)));
        return;
    }
    if (!label || !parameter->findLabel(*label)) setMember(step, "value", Value(parameter->labels.front()));
    removeMember(step, "from");
}

Json newParameterMove(const Parameter& parameter) {
    if (!parameter.labels.empty())
        return objectOf({{"at_ms", 0.0},
                         {"do", std::string("set_parameter")},
                         {"parameter", parameter.name},
                         {"value", parameter.labels.back()}});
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
