#include "engine/commands/key_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace cuestack {
namespace {

Option optionOf(const Json& json) {
    Option option(json.key);
    option.line = json.line;
    option.mayHoldNul = true;
    const std::vector<Json>& items = json.items;
    switch (json.type) {
    case Json::Type::Null: break;
    case Json::Type::Bool: option.value = json.flag; break;
    case Json::Type::Number:
        option.value = json.number;
        option.digits = json.text;
        break;
    case Json::Type::String: option.value = std::string_view(json.text); break;
    case Json::Type::Object: option.value = Option::Members(); break;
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

JsonOptions::JsonOptions(const Json& object) : count_(object.items.size()) {
    std::size_t all = count_;
    for (const Json& item : object.items) all += item.type == Json::Type::Object ? item.items.size() : 0;
    options_.reserve(all);
    for (const Json& item : object.items) options_.push_back(optionOf(item));
    for (std::size_t place = 0; place < count_; ++place) {
        const Json& item = object.items[place];
        if (item.type != Json::Type::Object) continue;
        options_[place].value = Option::Members{options_.data() + options_.size(), item.items.size()};
        for (const Json& member : item.items) options_.push_back(optionOf(member));
    }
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
    : ofFile_(object), options_(ofFile_.all()), line_(object.line), place_(std::move(place)), problems_(&problems) {}

std::vector<std::string_view> KeyReader::known() const {
    std::vector<std::string_view> keys(asked_.begin(), asked_.begin() + askedCount_);
    keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(askedBeforeOffer_), offered_.begin(), offered_.end());
    return keys;
}

void KeyReader::require(const char* key) {
    if (!find(key)) fail(key, "is missing");
}

std::optional<Value> KeyReader::checked(const FieldInfo& field, const Option& option) {
    std::optional<Value> value = option.single();
    const std::optional<std::string> refusal =
        value ? field.refusal(*value) : "must be a single value, not a list or an object";
    if (!refusal) return value;
    fail(field.key, *refusal);
    return std::nullopt;
}

std::string KeyReader::text(const char* key) {
    const Option* option = member(key);
    return std::string(option ? text(key, *option) : std::string_view());
}

std::string_view KeyReader::checkedText(const char* key, const Option& option) {
    const auto* text = std::get_if<std::string_view>(&option.value);
    if (text && isStorableText(*text)) return *text;
    checked({.key = key, .type = FieldType::Text}, option);
    return {};
}

std::string KeyReader::tag(const char* key) {
    const Option* option = member(key);
    return std::string(option ? tag(key, *option) : std::string_view());
}

std::string_view KeyReader::digitsOf(const char* key, const Option& option) {
    const std::optional<std::int64_t> number = wholeNumber<std::int64_t>(key, option);
    if (!number) return {};
    return {digits_.data(), std::to_chars(digits_.data(), digits_.data() + digits_.size(), *number).ptr};
}

template <class Integer>
bool KeyReader::readWholeNumber(const char* key, const Option& option, Integer& whole) {
    using Limits = std::numeric_limits<Integer>;
    const double* number = std::get_if<double>(&option.value);
    if (const std::string_view digits = option.digits; !digits.empty()) {
        if (std::from_chars(digits.data(), digits.data() + digits.size(), whole).ec == std::errc()) return true;
    } else if (number && *number >= static_cast<double>(Limits::min()) && *number < std::ldexp(1.0, Limits::digits)) {
        whole = static_cast<Integer>(*number);
        if (static_cast<double>(whole) == *number) return true;
    }
    fail(key, fmt::format("must be a whole number from {} to {}", Limits::min(), Limits::max()));
    return false;
}

template bool KeyReader::readWholeNumber(const char* key, const Option& option, std::int64_t& whole);
template bool KeyReader::readWholeNumber(const char* key, const Option& option, std::uint64_t& whole);

void KeyReader::warnOfUnknownKeys() {
    for (const Option& option : options_) {
        if (option.isRead) continue;
        if (!problems_) throw BadOption(unknownKey(option.key, nearestName(option.key, known())));
        problems_->warnOfKey(option, place_, known());
    }
}

void KeyReader::refuseUnreadKeys() {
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
