#include "engine/capi/options.h"

#include "engine/base/limits.h"
#include "engine/base/name_cache.h"
#include "engine/capi/option_texts.h"

#include <bit>
#include <charconv>
#include <cmath>

namespace cuestack::library {
namespace {

constexpr std::size_t mostOptions = 256;

[[noreturn]] void refuseOption(const char* key, const char* cause) {
    throw Refusal(CUESTACK_BAD_ARGUMENT, "the option " + inQuotes(key) + ' ' + cause);
}

[[gnu::noinline, gnu::cold]] void refuseUnlessFinite(const cuestack_option& position) {
    for (const double number : position.numbers)
        if (!std::isfinite(number)) refuseOption(position.key, "is not a finite number");
}

[[noreturn, gnu::noinline]] void refuseEndlessList() {
    throw Refusal(CUESTACK_BAD_ARGUMENT, "there are more than 256 options; a list ends with a NULL key");
}

/// The function and its handles say what these do in a file.
constexpr std::array<std::string_view, 3> keysOfFiles{"do", "as", "play"};

bool isKeyOfFiles(std::string_view key) {
    return key.size() <= 4 && std::ranges::count(keysOfFiles, key) > 0;
}

Option* findOption(std::span<Option> options, std::string_view key) {
    for (Option& option : options)
        if (isSameText(option.key, key)) return &option;
    return nullptr;
}

} // namespace

double OptionList::unusualNumber(const char* key, double number) {
    // A game's volume of 0 comes as minus infinity.
    if (number < silenceDb && key == std::string_view("gain_db")) number = silenceDb;
    if (!std::isfinite(number)) refuseOption(key, "is not a finite number");
    return number;
}

void OptionList::reserve() {
    constexpr std::size_t mostArguments = 4;
    constexpr std::size_t usualTexts = 8;
    makeRoom(mostOptions + mostArguments);
    members_.reserve(mostOptions);
    while (texts_.size() < usualTexts) texts_.emplace_back().reserve(limits::nameBytes);
}

void OptionList::makeRoom(std::size_t count) {
    options_.resize(count);
    room_ = count;
}

std::string& OptionList::nextText() {
    if (textsInUse_ == texts_.size()) texts_.emplace_back();
    return texts_[textsInUse_++];
}

[[gnu::noinline]] Option& OptionList::optionFor(const char* key, KnownKey& known) {
    const std::string_view whole = key;
    if (const std::uint8_t* place = type_ && !isKeyOfFiles(whole) ? type_->keyPlaces.find(whole) : nullptr) {
        if (isLastingKey(key)) known = {key, type_, *place};
        return optionAt(*place);
    }
    const std::size_t dot = whole.find('.');
    return dot == std::string_view::npos ? optionFor(whole) : memberFor(whole.substr(0, dot), whole.substr(dot + 1));
}

Option& OptionList::optionFor(std::string_view key) {
    if (const std::uint8_t* place = type_ && !isKeyOfFiles(key) ? type_->keyPlaces.find(key) : nullptr)
        return optionAt(*place);
    hasOtherKeys_ = true;
    Option* found = findOption(all(), key);
    if (found) return found->renewed();
    return append(key, /*isRead=*/false);
}

Option& OptionList::memberFor(std::string_view parentKey, std::string_view key) {
    members_.reserve(mostOptions);
    const std::size_t countBefore = count_;
    Option& parent = optionFor(parentKey);
    if (count_ > countBefore || !std::holds_alternative<Option::Members>(parent.value))
        parent.value = Option::Members{members_.data() + members_.size()};
    auto& own = std::get<Option::Members>(parent.value);
    const auto first = members_.begin() + (own.first - members_.data());
    const auto end = first + static_cast<std::ptrdiff_t>(own.count);
    if (Option* found = findOption({first, end}, key)) return found->renewed();
    for (Option& other : all())
        if (auto* others = std::get_if<Option::Members>(&other.value); others && others->first > own.first)
            ++others->first;
    ++own.count;
    return *members_.emplace(end, key);
}

void OptionList::setDigits(Option& option, std::int64_t integer) {
    std::array<char, 20> digits{};
    option.digits =
        nextText().assign(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), integer).ptr);
}

cuestack_option OptionList::recalled(const cuestack_option& marked) {
    cuestack_option plain{.key = recallKey(marked, nextText()), .type = marked.type};
    if (marked.type != CUESTACK_OPTION_TEXT) {
        plain.integer = marked.integer;
        plain.numbers[0] = marked.numbers[0];
    } else if (marked.text) {
        plain.text = recallText(marked, nextText());
    }
    return plain;
}

[[gnu::always_inline]] inline void OptionList::add(const cuestack_option& given) {
    if (given.type == CUESTACK_OPTION_TEXT && !given.text) return;
    const auto bits = reinterpret_cast<std::uintptr_t>(given.key) + reinterpret_cast<std::uintptr_t>(type_) / 8;
    KnownKey& known = knownKeys_[bits % knownKeys_.size()];
    Option& option =
        known.key == given.key && known.type == type_ ? optionAt(known.place) : optionFor(given.key, known);
    switch (given.type) {
    case CUESTACK_OPTION_NUMBER: option.value.emplace<double>(finiteNumber(given.key, given.numbers[0])); return;
    case CUESTACK_OPTION_FLAG: option.value.emplace<bool>(given.integer != 0); return;
    case CUESTACK_OPTION_TEXT: option.value.emplace<std::string_view>(given.text); return;
    case CUESTACK_OPTION_POSITION:
        if (!std::isfinite(given.numbers[0] + given.numbers[1] + given.numbers[2])) refuseUnlessFinite(given);
        option.value.emplace<Position>(std::bit_cast<Position>(given.numbers));
        return;
    case CUESTACK_OPTION_INTEGER:
        setInteger(option, given.integer);
        option.value.emplace<double>(finiteNumber(given.key, static_cast<double>(given.integer)));
        return;
    }
    refuseOption(given.key, "has no known type");
}

[[gnu::noinline, gnu::cold]] void OptionList::addRecalled(const cuestack_option& marked) {
    add(recalled(marked));
}

void OptionList::add(const cuestack_option* options) {
    if (!options) return;
    for (std::size_t index = 0; options->key; ++options, ++index) {
        if (index == mostOptions) refuseEndlessList();
        if (mayBeMarked(*options))
            addRecalled(*options);
        else
            add(*options);
    }
}

void OptionList::refuseKeysOfFiles() const {
    for (const std::string_view key : keysOfFiles)
        if (has(key)) throw Refusal(CUESTACK_BAD_ARGUMENT, "unknown key " + inQuotes(key));
}

void OptionList::keepTexts() {
    for (const std::span<Option> list : {all(), std::span(members_)})
        for (Option& option : list) {
            option.key = nextText().assign(option.key);
            if (auto* text = std::get_if<std::string_view>(&option.value)) *text = nextText().assign(*text);
        }
}

std::vector<cuestack_option> OptionList::spellOut(const cuestack_option* options) {
    std::vector<cuestack_option> plain;
    for (; options && options->key; ++options) plain.push_back(mayBeMarked(*options) ? recalled(*options) : *options);
    plain.emplace_back();
    return plain;
}

} // namespace cuestack::library
