#pragma once

#include "engine/catalog/field.h"
#include "engine/playback/api/commands.h"

namespace cuestack {

/// The problems of one scenario file. It takes a screenful, since each may cost a search for the nearest name.
class ScenarioProblems {
public:
    ScenarioProblems(std::string fileName, Problems& problems) : fileName_(std::move(fileName)), problems_(problems) {}

    void fail(int line, std::string place, std::string message);
    /// `what` is such as "stack".
    void failUnknown(int line, std::string place, const char* what, std::string_view name,
                     const std::vector<std::string_view>& known);
    void warnOfKey(const Json& member, std::string place, const std::vector<std::string_view>& known);

    bool failed() const { return errors_ > 0; }
    bool isFull() const { return errors_ >= screenful; }

private:
    static constexpr int screenful = 50;

    std::string fileName_;
    Problems& problems_;
    int errors_ = 0;
    int warnings_ = 0;
};

/// Reads the members of one object, and remembers the keys asked for so that it can tell of the rest.
class KeyReader {
public:
    KeyReader(const Json& object, std::string place, ScenarioProblems& problems)
        : object_(object), place_(std::move(place)), problems_(problems) {}

    /// Null when absent.
    const Json* member(const char* key);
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
    std::string requiredText(const char* key);
    void require(const char* key);

    /// Text or a whole number, as text.
    std::optional<std::string> tag(const char* key);
    /// From its digits, since a double does not hold every 64-bit number.
    template <class Integer>
    std::optional<Integer> wholeNumber(const char* key);
    /// Two or three numbers.
    std::optional<Position> position(const char* key);

    void warnOfUnknownKeys();
    void refuseUnknownKeys();

    void fail(const char* key, std::string message);
    void failUnknown(const char* key, const char* what, std::string_view name,
                     const std::vector<std::string_view>& known);

private:
    std::optional<Value> checked(const FieldInfo& field);
    int lineOf(const char* key) const;
    std::string placeOf(const char* key) const;

    const Json& object_;
    std::string place_;
    ScenarioProblems& problems_;
    std::vector<std::string_view> known_;
};

} // namespace cuestack
