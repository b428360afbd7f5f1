#include "engine/commands/key_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace cuestack {
namespace {

Option optionOf(const Json& json) {
    Option option{.key = json.key, .line = json.line};
    const std::vector<Json>& items = json.items;
    switch (json.type) {
    case Json::Type::Null: break;
    case Json::Type::Bool: option.value = json.flag; break;
    case Json::Type::Number:
        option.value = json.number;
        option.digits = json.text;
        break;
    case Json::Type::String: option.value = std::string_view(json.text); break;
    case Json::Type::Object: option.value = optionsOf(json); break;
    case Json::Type::Array:
        option.value = Option::List();
        if ((items.size() == 2 || items.size() == 3) &&
            std::ranges::all_of(items, [](const Json& item) { return item.type == Json::Type::Number; }))
            option.value = Position{items[0].number, items[1].number, items.size() == 3 ? items[2].number : 0};
    }
    return option;
}

std::string unknownKey(std::string_view key, const std::string& nearest) {
    return "unknown key " + inQuotes(key) + didYouMean(nearest);
}

} // namespace

std::optional<Value> Option::single() const {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* text = std::get_if<std::string_view>(&value)) return std::string(*text);
    return std::holds_alternative<std::monostate>(value) ? std::optional(Value()) : std::nullopt;
}

std::vector<Option> optionsOf(const Json& object) {
    std::vector<Option> options(object.items.size());
    std::ranges::transform(object.items, options.begin(), optionOf);
    return options;
}

void ScenarioProblems::fail(int line, std::string place, std::string message) {
    if (isFull()) return;
    ++errors_;
    problems_.push_back({.file = fileName_, .line = line, .place = std::move(place), .message = std::move(message)});
}

void ScenarioProblems::warnOfKey(const Option& option, std::string place, const std::vector<std::string_view>& known) {
    if (warnings_++ >= screenful) return;
    const std::string nearest = nearestName(option.key, known);
    problems_.push_back({.severity = Severity::Warning,
                         .kind = ProblemKind::UnknownKey,
                         .file = fileName_,
                         .line = option.line,
                         .place = std::move(place),
                         .message = unknownKey(option.key, nearest),
                         .value = std::string(option.key),
                         .suggestion = nearest});
}

KeyReader::KeyReader(const Json& object, std::string place, ScenarioProblems& problems)
    : ofFile_(optionsOf(object)), options_(ofFile_), unread_(options_.size()), line_(object.line),
      place_(std::move(place)), problems_(&problems) {}

KeyReader::KeyReader(std::span<Option> options) : options_(options), unread_(options.size()) {
    for (Option& option : options) option.isRead = false;
}

Option* KeyReader::find(std::string_view key) const {
    const auto found = std::ranges::find(options_, key, &Option::key);
    return found == options_.end() ? nullptr : &*found;
}

const Option* KeyReader::member(const char* key) {
    Option* option = find(key);
    if (option && !std::exchange(option->isRead, true)) --unread_;
    const bool isRepeat = askedCount_ > 0 && asked_[askedCount_ - 1] == key;
    if (!isRepeat && askedCount_ < asked_.size()) asked_[askedCount_++] = key;
    return option;
}

void KeyReader::require(const char* key) {
    if (!find(key)) fail(key, "is missing");
}

std::optional<Value> KeyReader::checked(const FieldInfo& field) {
    const Option* option = member(field.key);
    if (!option) return std::nullopt;
    std::optional<Value> value = option->single();
    const std::optional<std::string> refusal =
        value ? field.refusal(*value) : "must be a single value, not a list or an object";
    if (!refusal) return value;
    fail(field.key, *refusal);
    return std::nullopt;
}

std::string KeyReader::text(const char* key) {
    std::optional<Value> value = checked({.key = key, .type = FieldType::Text});
    return value ? std::get<std::string>(std::move(*value)) : std::string();
}

std::string KeyReader::tag(const char* key) {
    const Option* option = find(key);
    if (!option || !std::holds_alternative<double>(option->value)) return text(key);
    const std::optional<std::int64_t> number = wholeNumber<std::int64_t>(key);
    return number ? std::to_string(*number) : std::string();
}

template <class Integer>
std::optional<Integer> KeyReader::wholeNumber(const char* key) {
    using Limits = std::numeric_limits<Integer>;
    const Option* option = member(key);
    if (!option) return std::nullopt;
    const double* number = std::get_if<double>(&option->value);
    if (const std::string& digits = option->digits; !digits.empty()) {
        Integer whole = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), whole).ec == std::errc()) return whole;
    } else if (number && *number == std::trunc(*number) && *number >= static_cast<double>(Limits::min()) &&
               *number < std::ldexp(1.0, Limits::digits)) {
        return static_cast<Integer>(*number);
    }
    fail(key, fmt::format("must be a whole number from {} to {}", Limits::min(), Limits::max()));
    return std::nullopt;
}

template std::optional<std::int64_t> KeyReader::wholeNumber(const char* key);
template std::optional<std::uint64_t> KeyReader::wholeNumber(const char* key);

std::optional<Position> KeyReader::position(const char* key) {
    const Option* option = member(key);
    if (!option) return std::nullopt;
    const auto* at = std::get_if<Position>(&option->value);
    if (at && std::max({std::abs(at->x), std::abs(at->y), std::abs(at->z)}) <= maxMagnitude) return *at;
    fail(key, fmt::format("must be [x, y] or [x, y, z], each a number from {} to {}", -maxMagnitude, maxMagnitude));
    return std::nullopt;
}

void KeyReader::warnOfUnknownKeys() {
    for (const Option& option : options_) {
        if (option.isRead) continue;
        if (!problems_) throw BadOption(unknownKey(option.key, nearestName(option.key, known())));
        problems_->warnOfKey(option, place_, known());
    }
}

void KeyReader::refuseUnknownKeys() {
    if (!problems_) return warnOfUnknownKeys();
    for (const Option& option : options_)
        if (!option.isRead && !problems_->isFull())
            problems_->fail(option.line, place_, noSuch("key", option.key, known()));
}

void KeyReader::fail(const char* key, std::string message) {
    if (!problems_) throw BadOption(fmt::format("{}: {}", key, message));
    const Option* option = find(key);
    problems_->fail(option ? option->line : line_, place_.empty() ? key : fmt::format("{}, {}", place_, key),
                    std::move(message));
}

} // namespace cuestack
