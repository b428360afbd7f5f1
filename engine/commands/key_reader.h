#pragma once

#include "engine/catalog/field.h"
#include "engine/catalog/unknown_name.h"
#include "engine/commands/commands.h"

#include <array>
#include <stdexcept>

namespace cuestack {

/// One key with its value, as a file, a script or a game gave it. It points into what it came from.
struct Option {
    using Members = std::vector<Option>;
    /// Any list but a position.
    enum class List : std::uint8_t {};

    std::string_view key;
    std::variant<std::monostate, bool, double, std::string_view, Position, Members, List> value;
    std::string digits; ///< Of a whole number that a double could not hold.
    int line = 0;
    bool isRead = false;

    /// Nothing for a list or an object.
    std::optional<Value> single() const;
};

std::vector<Option> optionsOf(const Json& object);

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
    explicit KeyReader(std::span<Option> options);
    KeyReader(const KeyReader&) = delete;
    KeyReader& operator=(const KeyReader&) = delete;

    bool hasUnread() const { return unread_ > 0; }
    /// Null when absent.
    const Option* member(const char* key);
    void require(const char* key);

    /// Nothing when absent or refused.
    template <class T>
    std::optional<T> read(const FieldInfo& field) {
        const std::optional<Value> value = checked(field);
        std::optional<T> result;
        if (value) detail::unwrap(result, *value);
        return result;
    }
    /// Empty when absent or refused.
    std::string text(const char* key);
    /// Text or a whole number, as text. Empty when absent or refused.
    std::string tag(const char* key);
    /// From its digits, since a double does not hold every 64-bit number.
    template <class Integer>
    std::optional<Integer> wholeNumber(const char* key);
    std::optional<Position> position(const char* key);

    void warnOfUnknownKeys();
    void refuseUnknownKeys();

    void fail(const char* key, std::string message);
    /// The message offers the nearest of `known`.
    void failUnknown(const char* key, const char* noun, std::string_view name,
                     const std::vector<std::string_view>& known) {
        if (!problems_ || !problems_->isFull()) fail(key, noSuch(noun, name, known));
    }

private:
    Option* find(std::string_view key) const;
    std::vector<std::string_view> known() const { return {asked_.begin(), asked_.begin() + askedCount_}; }
    std::optional<Value> checked(const FieldInfo& field);

    std::vector<Option> ofFile_;
    std::span<Option> options_;
    std::size_t unread_;
    int line_ = 0;
    std::string place_;
    ScenarioProblems* problems_ = nullptr;
    // The keys asked for, from which to suggest one. Not on the heap, since a game makes hundreds of calls a frame.
    std::array<const char*, 64> asked_;
    std::size_t askedCount_ = 0;
};

} // namespace cuestack
