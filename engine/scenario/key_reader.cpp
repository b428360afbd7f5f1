#include "engine/scenario/key_reader.h"

#include "engine/catalog/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuestack {
namespace {

std::string didYouMean(const std::string& nearest) {
    return nearest.empty() ? std::string() : fmt::format("; did you mean {}?", inQuotes(nearest));
}

} // namespace

void ScenarioProblems::fail(int line, std::string place, std::string message) {
    if (isFull()) return;
    ++errors_;
    problems_.push_back({.file = fileName_, .line = line, .place = std::move(place), .message = std::move(message)});
}

void ScenarioProblems::failUnknown(int line, std::string place, const char* what, std::string_view name,
                                   const std::vector<std::string_view>& known) {
    if (isFull()) return;
    fail(line, std::move(place),
         fmt::format("there is no {} {}{}", what, inQuotes(name), didYouMean(nearestName(name, known))));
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

std::string KeyReader::requiredText(const char* key) {
    if (!object_.find(key)) fail(key, "is missing");
    return text(key);
}

void KeyReader::refuseUnbuilt(const char* key) {
    if (member(key)) fail(key, "is not supported by this version");
}

void KeyReader::warnOfUnknownKeys() {
    for (const Json& item : object_.items)
        if (std::ranges::find(known_, item.key) == known_.end()) problems_.warnOfKey(item, place_, known_);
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
