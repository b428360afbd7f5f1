#include "engine/capi/options.h"

#include <cmath>

namespace cuestack::library {
namespace {

[[noreturn]] void refuseOption(const cuestack_option& option, const std::string& cause) {
    throw Refusal(CUESTACK_BAD_ARGUMENT, "the option " + inQuotes(option.key) + ' ' + cause);
}

double finiteNumber(const cuestack_option& option, double number) {
    // A game's volume of 0 comes as minus infinity.
    if (number < silenceDb && option.key == std::string_view("gain_db")) number = silenceDb;
    if (!std::isfinite(number)) refuseOption(option, "is not a finite number");
    return number;
}

Option optionOf(std::string_view key, const cuestack_option& given) {
    const auto number = [&](int index) { return finiteNumber(given, given.numbers[index]); };
    switch (given.type) {
    case CUESTACK_OPTION_NUMBER: return {key, number(0)};
    case CUESTACK_OPTION_FLAG: return {key, given.integer != 0};
    case CUESTACK_OPTION_TEXT: return given.text ? Option{key, std::string_view(given.text)} : Option{key};
    case CUESTACK_OPTION_INTEGER: {
        constexpr double largestExact = 0x1p53;
        const double whole = finiteNumber(given, static_cast<double>(given.integer));
        return {key, whole, std::abs(whole) < largestExact ? std::string() : std::to_string(given.integer)};
    }
    case CUESTACK_OPTION_POSITION: return {key, Position{number(0), number(1), number(2)}};
    }
    refuseOption(given, "has no known type");
}

/// Of two with one key, the later counts.
void put(std::vector<Option>& options, std::string_view key, const cuestack_option& given, bool mayBeMember = true) {
    const std::size_t dot = mayBeMember ? key.find('.') : std::string_view::npos;
    const auto found = std::ranges::find(options, key.substr(0, dot), &Option::key);
    Option& option = found != options.end() ? *found : options.emplace_back();
    if (dot == std::string_view::npos) {
        option = optionOf(key, given);
        return;
    }
    if (!std::holds_alternative<Option::Members>(option.value)) option = {key.substr(0, dot), Option::Members()};
    put(std::get<Option::Members>(option.value), key.substr(dot + 1), given, false);
}

bool isNull(const cuestack_option& option) {
    return option.type == CUESTACK_OPTION_TEXT && !option.text;
}

} // namespace

void OptionList::add(const cuestack_option* options) {
    constexpr std::ptrdiff_t mostOptions = 256;
    for (const cuestack_option* option = options; option && option->key; ++option) {
        if (option - options == mostOptions)
            throw Refusal(CUESTACK_BAD_ARGUMENT, "there are more than 256 options; a list ends with a NULL key");
        if (!isNull(*option)) put(options_, option->key, *option);
    }
}

void OptionList::assign(const CommandType& type, Arguments arguments, const cuestack_option* options) {
    options_.clear();
    add(options);
    // The function and its handles say what these do in a file.
    for (const std::string_view key : {"do", "as", "play"})
        if (has(key)) throw Refusal(CUESTACK_BAD_ARGUMENT, "unknown key " + inQuotes(key));
    const CommandKey* key = type.keys.data();
    for (cuestack_option argument : arguments) {
        argument.key = key->key;
        if (!isNull(argument) || key->unsetLabel) put(options_, argument.key, argument);
        ++key;
    }
}

void OptionList::keepTextsOf(std::vector<Option>& options) {
    for (Option& option : options) {
        option.key = texts_.emplace_front(option.key);
        if (auto* text = std::get_if<std::string_view>(&option.value)) *text = texts_.emplace_front(*text);
        if (auto* members = std::get_if<Option::Members>(&option.value)) keepTextsOf(*members);
    }
}

} // namespace cuestack::library

cuestack_option cuestack_number(const char* key, double number) {
    return {.key = key, .type = CUESTACK_OPTION_NUMBER, .numbers = {number}};
}

cuestack_option cuestack_integer(const char* key, int64_t integer) {
    return {.key = key, .type = CUESTACK_OPTION_INTEGER, .integer = integer};
}

cuestack_option cuestack_flag(const char* key, int isOn) {
    return {.key = key, .type = CUESTACK_OPTION_FLAG, .integer = isOn != 0 ? 1 : 0};
}

cuestack_option cuestack_text(const char* key, const char* text) {
    return {.key = key, .type = CUESTACK_OPTION_TEXT, .text = text};
}

cuestack_option cuestack_position(const char* key, double x, double y, double z) {
    return {.key = key, .type = CUESTACK_OPTION_POSITION, .numbers = {x, y, z}};
}
