#include "models/actions/action_field.h"

#include "engine/catalog/queries/parameter_values.h"
#include "engine/commands/cue_actions.h"
#include "models/actions/action_steps.h"
#include "models/base/qt_text.h"
#include "models/scenarios/scenario_edits.h"
#include "models/scenarios/step_keys.h"

#include <cmath>

namespace cuestack {
namespace {

bool isKey(const FieldInfo& field, std::string_view key) {
    return key == field.key;
}

const FieldInfo& actionCommandField() {
    static const auto& choices = *new std::vector([] {
        std::vector<Choice> all;
        for (const CommandType& type : commandTypes())
            if (type.isForCues) all.push_back({type.name, type.label});
        return all;
    }());
    static const FieldInfo field{
        .key = "do", .label = "Do", .help = "The command.", .type = FieldType::Choice, .choices = choices};
    return field;
}

/// What a designer looks for first, though a step can do without it.
bool isAlwaysShown(const CommandKey& key) {
    return key.isRequired() || isKey(key, "cue") || isKey(key, "bus") || isKey(key, "on");
}

/// These have a use only in a game, or another key that does the same.
bool isOffered(const CommandKey& key) {
    return !isKey(key, "identity") && !isKey(key, "volume_percent");
}

std::string captionOf(const FieldInfo& field) {
    if (isKey(field, "fade_ms")) return "Fade";
    return *field.label != 0 ? field.label : capitalised(field.key).toStdString();
}

} // namespace

ActionField::ActionField(const FieldInfo& info, const std::string& parameter, const Catalog& catalog)
    : FieldInfo(info), parameter_(parameter), label_(isOwnValue() ? parameter : captionOf(info)) {
    label = label_.c_str();
    group = "";
    if (isKey(*this, "owner")) help = "Whose plays. The word self is the owner of the play that sends the action.";
    if (isKey(*this, "cue") && saved != Saved::Required) unsetLabel = "any";
    // The record that a flag or a choice is like may have a word for none. Here none is the key left out.
    if (type == FieldType::Flag || type == FieldType::Choice) unsetLabel = nullptr;
    if (isKey(*this, "bus") && saved != Saved::Required) defaultValue = std::string(masterBusName);
    if (!isOwnValue() && !isKey(*this, "value")) return;

    target = nullptr;
    type = FieldType::Number;
    min = -maxMagnitude;
    max = maxMagnitude;
    const std::optional<ParameterId> id = catalog.find<Parameter>(parameter);
    if (!id) return;
    const Parameter& record = catalog.parameters[*id];
    const ValueRange range = rangeOf(record);
    min = range.min;
    max = range.max;
    dragSpan = max - min;
    defaultValue = std::clamp(startingValueOf(record), min, max);
    if (record.labels.empty()) return;
    labels_ = std::make_unique<LabelField>(record);
    type = FieldType::Choice;
    choices = labels_->choices;
    defaultValue = record.labels.front();
}

bool ActionField::isLike(const ActionField& other) const {
    const auto keyOfChoice = [](const Choice& choice) { return std::string_view(choice.key); };
    return isKey(other, key) && label_ == other.label_ && help == other.help && type == other.type &&
           min == other.min && max == other.max && defaultValue == other.defaultValue &&
           std::ranges::equal(choices, other.choices, {}, keyOfChoice, keyOfChoice);
}

const Json* ActionField::memberIn(const Json& step) const {
    const Json* member = step.find(key);
    return member && isOwnValue() ? member->find(parameter_) : member;
}

Value ActionField::valueIn(const Json& step) const {
    const Json* member = memberIn(step);
    if (!member) return type == FieldType::Flag && defaultValue == Value() ? Value(false) : defaultValue;
    if (member->type == Json::Type::Array) return positionText(*member).toStdString();
    if (member->type == Json::Type::Object) return keysText(*member).toStdString();
    const bool isNumeric = type == FieldType::Number || type == FieldType::Integer;
    if (isNumeric && member->type != Json::Type::Number) return defaultValue;
    if (labels_ && member->type == Json::Type::Number) {
        const auto place = static_cast<std::size_t>(std::round(std::clamp(member->number, min, max)));
        return std::string(choices[place].key);
    }
    const Choice* choice = findChoice(choices, member->text);
    return choice ? Value(std::string(choice->key)) : toValue(*member).value_or(Value());
}

void ActionField::put(Json& step, std::optional<Json> value) const {
    if (isOwnValue()) {
        Json values = step.find(key) && step.find(key)->type == Json::Type::Object ? *step.find(key) : Json::object();
        value ? setMember(values, parameter_, std::move(*value)) : removeMember(values, parameter_);
        value = values.items.empty() ? std::nullopt : std::optional(std::move(values));
    }
    value ? setMember(step, key, std::move(*value)) : removeMember(step, key);
}

void ActionField::enter(Json& step, const Entry& entry, const Catalog& catalog) const {
    if (entry.value == Value()) return put(step, std::nullopt);
    const Value value = applied(*this, entry, valueIn(step));
    if (isKey(*this, "position")) return put(step, parsePosition(exactText(*this, value)));
    if (isKey(*this, "values")) return put(step, parseKeys(exactText(*this, value)));
    if (isKey(*this, "do")) {
        step = withCommand(step, *findCommandType(std::get<std::string>(value)), catalog);
        return;
    }
    put(step, toJson(value));
    if (isKey(*this, "parameter")) fitValueToParameter(step, catalog);
}

Json ActionField::startingJson(const Catalog& catalog) const {
    if (isKey(*this, "position")) return parsePosition("0, 0");
    if (isKey(*this, "values")) return Json::object();
    if (isKey(*this, "owner")) return Json::ofString(sendersOwnerName);
    if (isKey(*this, "fade_ms")) return Json::ofNumber(500);
    if (isKey(*this, "priority")) return Json::ofNumber(Cue().priority);
    if (target) return Json::ofString(firstNameOf(*target, catalog));
    if (type == FieldType::Flag) return Json::ofBool(defaultValue != Value(true));
    if (type == FieldType::Choice) return Json::ofString(choices.front().key);
    if (type == FieldType::Text) return Json::ofString(key);
    return toJson(defaultValue != Value() ? defaultValue : std::clamp(0.0, min, max));
}

void ActionField::toggle(Json& step, const Catalog& catalog) const {
    put(step, isSetIn(step) ? std::nullopt : std::optional(startingJson(catalog)));
}

ActionFields shownFieldsOf(const Json& step, const Catalog& catalog) {
    ActionFields fields;
    const auto add = [&](const FieldInfo& info, const std::string& parameter = {}) {
        fields.push_back(std::make_unique<ActionField>(info, parameter, catalog));
    };
    add(actionCommandField());
    const CommandType* command = commandOf(step);
    const Json* parameter = step.find("parameter");
    for (const CommandKey& key : command ? std::span(command->keys) : std::span<const CommandKey>()) {
        const Json* member = step.find(key.key);
        if (!isKeyOfActions(key.key) || (!member && !isAlwaysShown(key))) continue;
        if (!isKey(key, "parameters"))
            add(key, parameter ? parameter->text : std::string());
        else
            for (const Json& value : member->items) add(key, value.key);
    }
    add(fieldOf<CueAction>("at_ms"));
    return fields;
}

ActionFields optionalFieldsOf(const Json& step, const Catalog& catalog) {
    ActionFields fields;
    const CommandType* command = commandOf(step);
    for (const CommandKey& key : command ? std::span(command->keys) : std::span<const CommandKey>()) {
        if (!isKeyOfActions(key.key) || isAlwaysShown(key) || (!isOffered(key) && !step.find(key.key))) continue;
        if (!isKey(key, "parameters"))
            fields.push_back(std::make_unique<ActionField>(key, std::string(), catalog));
        else
            catalog.parameters.forEach([&](ParameterId, const Parameter& parameter) {
                fields.push_back(std::make_unique<ActionField>(key, parameter.name, catalog));
            });
    }
    return fields;
}

} // namespace cuestack
