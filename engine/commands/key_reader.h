#pragma once

#include "engine/base/limits.h"
#include "engine/base/name_cache.h"
#include "engine/catalog/field.h"
#include "engine/catalog/unknown_name.h"
#include "engine/commands/commands.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace cuestack {

/// One key with its value, as a file, a script or a game gave it. It points into what it came from.
struct Option {
    /// Those of an object, which lie beside the list that it is in.
    struct Members {
        const Option* first = nullptr;
        std::size_t count = 0;

        const Option* begin() const { return first; }
        const Option* end() const { return first + count; }
    };
    /// Any list but a position.
    enum class List : std::uint8_t {};

    Option() = default;
    explicit Option(std::string_view named) : key(named) {}

    std::string_view key;
    std::variant<std::monostate, bool, double, std::string_view, Position, Members, List> value;
    std::string_view digits; ///< Of a whole number that a double could not hold.
    int line = 0;
    bool mayHoldNul = false; ///< A C string cannot.
    bool isRead = false;

    /// For a later value of the same key.
    Option& renewed() {
        digits = {};
        return *this;
    }
    /// Nothing for a list or an object.
    std::optional<Value> single() const;
};

/// The keys of an object, which must outlive them.
class JsonOptions {
public:
    JsonOptions() = default;
    explicit JsonOptions(const Json& object);
    JsonOptions(const JsonOptions&) = delete;
    JsonOptions& operator=(const JsonOptions&) = delete;

    std::span<Option> all() { return std::span(options_).first(count_); }

private:
    std::vector<Option> options_; ///< Its own, then their members.
    std::size_t count_ = 0;
};

/// The problems of one scenario file. It takes a screenful, since each may cost a search for the nearest name.
class ScenarioProblems {
public:
    ScenarioProblems(std::string fileName, Problems& problems) : fileName_(std::move(fileName)), problems_(problems) {}

    void fail(int line, std::string place, std::string message);
    void warnOfKey(const Option& option, std::string place, const std::vector<std::string_view>& known);

    bool failed() const { return errors_ > 0; }
    bool isFull() const { return errors_ >= screenful; }

private:
    static constexpr int screenful = 50;

    std::string fileName_;
    Problems& problems_;
    int errors_ = 0;
    int warnings_ = 0;
};

/// The first fault in the options of a call. The message is for the caller.
class BadOption : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Reads the keys of one object or call, and remembers those asked for so that it can tell of the rest.
class KeyReader {
public:
    /// For a file. It notes each fault and goes on.
    KeyReader(const Json& object, std::string place, ScenarioProblems& problems);
    /// For a call. It throws `BadOption` at a fault, and at an unknown key too, since nobody would see a warning.
    explicit KeyReader(std::span<Option> options) : options_(options) {}
    KeyReader(const KeyReader&) = delete;
    KeyReader& operator=(const KeyReader&) = delete;

    /// For the next call.
    void restart(std::span<Option> options) {
        options_ = options;
        askedCount_ = askedBeforeOffer_ = 0;
        offered_ = {};
    }
    std::span<const Option> options() const { return options_; }
    /// For one who finds its own keys among them, and marks those as read. `known` must outlive the reader.
    std::span<Option> offerTo(std::span<const std::string_view> known) {
        offered_ = known;
        askedBeforeOffer_ = askedCount_;
        return options_;
    }
    /// Null when absent.
    const Option* member(const char* key) {
        Option* option = find(key);
        if (option) option->isRead = true;
        const bool isRepeat = askedCount_ > 0 && asked_[askedCount_ - 1] == key;
        if (!isRepeat && askedCount_ < asked_.size()) asked_[askedCount_++] = key;
        return option;
    }
    void require(const char* key);

    // These give nothing, or empty text, for a key that is absent or refused.
    template <class T>
    std::optional<T> read(const FieldInfo& field) {
        const Option* option = member(field.key);
        return option ? read<T>(field, *option) : std::nullopt;
    }
    std::string text(const char* key);
    /// Text or a whole number, as text.
    std::string tag(const char* key);
    /// From its digits, since a double does not hold every 64-bit number.
    template <class Integer>
    std::optional<Integer> wholeNumber(const char* key) {
        const Option* option = member(key);
        return option ? wholeNumber<Integer>(key, *option) : std::nullopt;
    }

    // The same for an option that has been found. They allocate only to refuse it.
    template <class T>
    [[gnu::always_inline]] std::optional<T> read(const FieldInfo& field, const Option& option) {
        if constexpr (std::is_same_v<T, double>) {
            const double* number = std::get_if<double>(&option.value);
            if (number && field.type == FieldType::Number && *number >= field.min && *number <= field.max)
                return *number;
        }
        if constexpr (std::is_same_v<T, bool>) {
            const bool* flag = std::get_if<bool>(&option.value);
            if (flag && field.type == FieldType::Flag) return *flag;
        }
        T value{};
        return readChecked(field, option, value) ? std::optional(value) : std::nullopt;
    }
    [[gnu::always_inline]] std::string_view text(const char* key, const Option& option) {
        const auto* text = std::get_if<std::string_view>(&option.value);
        const bool isPlain = text && !text->empty() && text->size() <= limits::nameBytes && !option.mayHoldNul;
        return isPlain ? *text : checkedText(key, option);
    }
    /// A number's digits last until the next call.
    [[gnu::always_inline]] std::string_view tag(const char* key, const Option& option) {
        return std::holds_alternative<double>(option.value) ? digitsOf(key, option) : text(key, option);
    }
    template <class Integer>
    [[gnu::always_inline]] std::optional<Integer> wholeNumber(const char* key, const Option& option) {
        constexpr double largestExact = 0x1p53;
        const double* number = std::get_if<double>(&option.value);
        if (number && option.digits.empty() && *number >= 0 && *number < largestExact)
            if (const auto whole = static_cast<Integer>(*number); static_cast<double>(whole) == *number) return whole;
        Integer whole = 0;
        return readWholeNumber(key, option, whole) ? std::optional(whole) : std::nullopt;
    }

    void warnOfUnknownKeys();
    void refuseUnknownKeys() {
        if (!std::ranges::all_of(options_, &Option::isRead)) refuseUnreadKeys();
    }

    void fail(const char* key, std::string message);
    /// The message offers the nearest of `known`.
    void failUnknown(const char* key, const char* noun, std::string_view name,
                     const std::vector<std::string_view>& known) {
        if (!problems_ || !problems_->isFull()) fail(key, noSuch(noun, name, known));
    }

private:
    Option* find(std::string_view key) const {
        for (Option& option : options_)
            if (isSameText(option.key, key)) return &option;
        return nullptr;
    }
    std::vector<std::string_view> known() const;
    std::optional<Value> checked(const FieldInfo& field, const Option& option);
    template <class T>
    [[gnu::noinline]] bool readChecked(const FieldInfo& field, const Option& option, T& result) {
        const std::optional<Value> value = checked(field, option);
        if (!value || std::holds_alternative<std::monostate>(*value)) return false;
        detail::unwrap(result, *value);
        return true;
    }
    [[gnu::cold]] std::string_view checkedText(const char* key, const Option& option);
    std::string_view digitsOf(const char* key, const Option& option);
    template <class Integer>
    bool readWholeNumber(const char* key, const Option& option, Integer& whole);
    void refuseUnreadKeys();

    JsonOptions ofFile_;
    std::span<Option> options_;
    int line_ = 0;
    std::string place_;
    ScenarioProblems* problems_ = nullptr;
    // The keys asked for, from which to suggest one. Not on the heap, since a game makes hundreds of calls a frame.
    std::array<const char*, 64> asked_;
    std::size_t askedCount_ = 0;
    std::span<const std::string_view> offered_;
    std::size_t askedBeforeOffer_ = 0;
    std::array<char, 20> digits_;
};

} // namespace cuestack
