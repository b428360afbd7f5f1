#include "engine/scenario/key_reader.h"

#include "engine/catalog/records.h"
#include "engine/catalog/unknown_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace cuestack {

void ScenarioProblems::fail(int line, std::string place, std::string message) {
    if (isFull()) return;
    ++errors_;
    problems_.push_back({.file = fileName_, .line = line, .place = std::move(place), .message = std::move(message)});
}

void ScenarioProblems::failUnknown(int line, std::string place, const char* what, std::string_view name,
                                   const std::vector<std::string_view>& known) {
    if (isFull()) return;
    fail(line, std::move(place), noSuch(what, name, known));
}

void ScenarioProblems::warnOfKey(const Json& member, std::string place, const std::vector<std::string_view>& known) {
    if (warnings_++ >= screenful) return;
    const std::string nearest = nearestName(member.key, known);
    problems_.push_back({.severity = Severity::Warning,
                         .kind = ProblemKind::UnknownKey,
                         .file = fileName_,
                         .line = member.line,
                         .place = std::move(place),
                         .message = fmt::format("unknown key {}{}", inQuotes(member.key), didYouMean(nearest)),
                         .value = member.key,
                         .suggestion = nearest});
}

const Json* KeyReader::member(const char* key) {
    known_.emplace_back(key);
    return object_.find(key);
}

std::optional<Value> KeyReader::checked(const FieldInfo& field) {
    const Json* json = member(field.key);
    if (!json) return std::nullopt;
    std::optional<Value> value = toValue(*json);
    const std::optional<std::string> refusal =
        value ? field.refusal(*value) : "must be a single value, not a list or an object";
    if (!refusal) return value;
    fail(field.key, *refusal);
    return std::nullopt;
}

std::string KeyReader::text(const char* key) {
    return read<std::string>({.key = key, .type = FieldType::Text}).value_or("");
}

void KeyReader::require(const char* key) {
    if (!object_.find(key)) fail(key, "is missing");
}

std::string KeyReader::requiredText(const char* key) {
    require(key);
    return text(key);
}

std::optional<std::string> KeyReader::tag(const char* key) {
    const Json* json = object_.find(key);
    if (!json || json->type != Json::Type::Number) return read<std::string>({.key = key, .type = FieldType::Text});
    const std::optional<std::int64_t> number = wholeNumber<std::int64_t>(key);
    return number ? std::optional(std::to_string(*number)) : std::nullopt;
}

template <class Integer>
std::optional<Integer> KeyReader::wholeNumber(const char* key) {
    const Json* json = member(key);
    if (!json) return std::nullopt;
    const std::string digits = json->text.empty() ? fmt::format("{:f}", json->number) : json->text;
    const char* end = digits.data() + digits.size();
    Integer number = 0;
    const auto parsed = std::from_chars(digits.data(), end, number);
    const bool isWhole = json->text.empty() ? json->number == std::trunc(json->number) : parsed.ptr == end;
    if (json->type == Json::Type::Number && parsed.ec == std::errc() && isWhole) return number;
    fail(key, fmt::format("must be a whole number from {} to {}", std::numeric_limits<Integer>::min(),
                          std::numeric_limits<Integer>::max()));
    return std::nullopt;
}

template std::optional<std::int64_t> KeyReader::wholeNumber(const char* key);
template std::optional<std::uint64_t> KeyReader::wholeNumber(const char* key);

std::optional<Position> KeyReader::position(const char* key) {
    const Json* json = member(key);
    if (!json) return std::nullopt;
    const std::vector<Json>& items = json->items;
    const auto isCoordinate = [](const Json& item) {
        return item.type == Json::Type::Number && std::abs(item.number) <= maxMagnitude;
    };
    if (json->type == Json::Type::Array && (items.size() == 2 || items.size() == 3) &&
        std::ranges::all_of(items, isCoordinate))
        return Position{items[0].number, items[1].number, items.size() == 3 ? items[2].number : 0};
    fail(key, fmt::format("must be [x, y] or [x, y, z], each a number from {} to {}", -maxMagnitude, maxMagnitude));
    return std::nullopt;
}

void KeyReader::warnOfUnknownKeys() {
    for (const Json& item : object_.items)
        if (std::ranges::find(known_, item.key) == known_.end()) problems_.warnOfKey(item, place_, known_);
}

void KeyReader::refuseUnknownKeys() {
    for (const Json& item : object_.items)
        if (std::ranges::find(known_, item.key) == known_.end())
            problems_.failUnknown(item.line, place_, "key", item.key, known_);
}

void KeyReader::fail(const char* key, std::string message) {
    problems_.fail(lineOf(key), placeOf(key), std::move(message));
}

void KeyReader::failUnknown(const char* key, const char* what, std::string_view name,
                            const std::vector<std::string_view>& known) {
    problems_.failUnknown(lineOf(key), placeOf(key), what, name, known);
}

int KeyReader::lineOf(const char* key) const {
    const Json* json = object_.find(key);
    return json ? json->line : object_.line;
}

std::string KeyReader::placeOf(const char* key) const {
    return place_.empty() ? key : fmt::format("{}, {}", place_, key);
}

} // namespace cuestack
