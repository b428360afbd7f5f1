#include "engine/capi/options.h"

#include "engine/base/text.h"

#include <cmath>

namespace cuestack::library {
namespace {

[[noreturn]] void refuseOption(const cuestack_option& option, const std::string& cause) {
    throw Refusal(CUESTACK_BAD_ARGUMENT, "the option " + inQuotes(option.key) + ' ' + cause);
}

Json finiteNumber(const cuestack_option& option, double number) {
    // A game's volume of 0 comes as minus infinity.
    if (option.key == std::string_view("gain_db") && number < silenceDb) number = silenceDb;
    if (!std::isfinite(number)) refuseOption(option, "is not a finite number");
    return Json::ofNumber(number);
}

Json valueOf(const cuestack_option& option) {
    switch (option.type) {
    case CUESTACK_OPTION_NUMBER: return finiteNumber(option, option.numbers[0]);
    case CUESTACK_OPTION_FLAG: return Json::ofBool(option.integer != 0);
    case CUESTACK_OPTION_TEXT: return Json::ofString(option.text);
    case CUESTACK_OPTION_INTEGER: {
        Json integer = finiteNumber(option, static_cast<double>(option.integer));
        constexpr double largestExact = 0x1p53;
        if (std::abs(integer.number) >= largestExact) integer.text = std::to_string(option.integer);
        return integer;
    }
    case CUESTACK_OPTION_POSITION: {
        Json position = Json::array();
        for (const double coordinate : option.numbers) position.items.push_back(finiteNumber(option, coordinate));
        return position;
    }
    }
    refuseOption(option, "has no known type");
}

Json& memberOf(Json& object, std::string_view key) {
    const auto found = std::ranges::find(object.items, key, &Json::key);
    return found != object.items.end() ? *found : object.add(std::string(key), Json::object());
}

} // namespace

Json objectOf(const cuestack_option* options) {
    constexpr std::ptrdiff_t mostOptions = 256;
    Json object = Json::object();
    for (const cuestack_option* option = options; option && option->key; ++option) {
        if (option - options == mostOptions)
            throw Refusal(CUESTACK_BAD_ARGUMENT, "there are more than 256 options; a list ends with a NULL key");
        if (option->type == CUESTACK_OPTION_TEXT && !option->text) continue;
        const std::string_view key = option->key;
        if (const std::size_t dot = key.find('.'); dot != std::string_view::npos)
            setMember(memberOf(object, key.substr(0, dot)), key.substr(dot + 1), valueOf(*option));
        else
            setMember(object, key, valueOf(*option));
    }
    return object;
}

void OptionReader::check() const {
    if (problems_.empty()) return;
    const Problem& first = problems_.front();
    throw Refusal(CUESTACK_BAD_ARGUMENT, first.place + (first.place.empty() ? "" : ": ") + first.message);
}

void OptionReader::finish() {
    keys_.warnOfUnknownKeys();
    check();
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
