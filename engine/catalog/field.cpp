#include "engine/catalog/field.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/schema.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace cuestack {
namespace {

std::string keysInWords(std::span<const Choice> choices) {
    std::string list;
    for (const Choice& choice : choices)
        list += (list.empty() ? "" : &choice == &choices.back() ? " or " : ", ") + inQuotes(choice.key);
    return list;
}

std::string expectation(const FieldInfo& field) {
    switch (field.type) {
    case FieldType::Flag: return "true or false";
    case FieldType::Number: return fmt::format("a number from {} to {}", field.min, field.max);
    case FieldType::Integer: return fmt::format("a whole number from {} to {}", field.min, field.max);
    case FieldType::Text: return "text that is not empty";
    case FieldType::Reference: return fmt::format("{}'s name", withArticle(field.target->noun));
    case FieldType::Choice: return keysInWords(field.choices);
    }
    return {};
}

bool accepts(const FieldInfo& field, const Value& value) {
    if (std::holds_alternative<std::monostate>(value)) return field.unsetLabel != nullptr;
    if (field.type == FieldType::Flag) return std::holds_alternative<bool>(value);
    if (field.type == FieldType::Number || field.type == FieldType::Integer) {
        const double* number = std::get_if<double>(&value);
        return number && *number >= field.min && *number <= field.max &&
               (field.type == FieldType::Number || *number == std::trunc(*number));
    }
    const std::string* text = std::get_if<std::string>(&value);
    if (field.type == FieldType::Choice) return text && findChoice(field.choices, *text);
    return text && isStorableText(*text);
}

} // namespace

bool isStorableText(std::string_view text) {
    return !text.empty() && text.size() <= limits::nameBytes && text.find('\0') == std::string_view::npos;
}

std::optional<std::string> FieldInfo::refusal(const Value& value) const {
    if (accepts(*this, value)) return std::nullopt;
    const std::string* text = std::get_if<std::string>(&value);
    if (text && text->size() > limits::nameBytes)
        return fmt::format("is longer than the limit of {} bytes", limits::nameBytes);
    if (text && text->find('\0') != std::string::npos) return "cannot hold a NUL character, as in " + inQuotes(*text);
    return fmt::format("must be {}, not {}", expectation(*this), text ? inQuotes(*text) : writeJsonLine(toJson(value)));
}

const Choice* findChoice(std::span<const Choice> choices, std::string_view key) {
    const auto found = std::ranges::find_if(choices, [&](const Choice& choice) { return sameName(choice.key, key); });
    return found == choices.end() ? nullptr : &*found;
}

std::optional<std::string> FieldInfo::refusalOfJson(const Json& json) const {
    const std::optional<Value> value = toValue(json);
    return value ? refusal(*value) : "must be one value, not a list or an object";
}

Json toJson(const Value& value) {
    if (const bool* flag = std::get_if<bool>(&value)) return Json::ofBool(*flag);
    if (const double* number = std::get_if<double>(&value)) return Json::ofNumber(*number);
    if (const std::string* text = std::get_if<std::string>(&value)) return Json::ofString(*text);
    return {};
}

std::optional<Value> toValue(const Json& json) {
    switch (json.type) {
    case Json::Type::Null: return Value();
    case Json::Type::Bool: return json.flag;
    case Json::Type::Number: return json.number;
    case Json::Type::String: return json.text;
    default: return std::nullopt;
    }
}

} // namespace cuestack
