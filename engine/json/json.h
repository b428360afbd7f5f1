#pragma once

#include "engine/base/problem.h"
#include "engine/json/comments.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cuestack {

/// A JSON value that remembers its line and its comments, and keeps members in the order written, duplicates included.
struct Json {
    enum class Type : std::uint8_t { Null, Bool, Number, String, Array, Object };

    Type type = Type::Null;
    bool flag = false;
    int line = 0;
    double number = 0;
    std::string text;        ///< A string's content, or a number's digits where a double could not hold them.
    std::string key;         ///< Its name, when it is a member of an object.
    std::vector<Json> items; ///< An array's elements or an object's members.
    Comments comments;       ///< Those that stand by this value itself.

    static Json ofBool(bool flag) { return {.type = Type::Bool, .flag = flag}; }
    static Json ofNumber(double number) { return {.type = Type::Number, .number = number}; }
    static Json ofString(std::string text) { return {.type = Type::String, .text = std::move(text)}; }
    static Json array() { return {.type = Type::Array}; }
    static Json object() { return {.type = Type::Object}; }

    const Json* find(std::string_view memberKey) const;
    /// Appends a member and returns it. The reference lasts until the next one is added.
    Json& add(std::string memberKey, Json value);

    /// Comments are compared, and lines are not.
    bool operator==(const Json& other) const;
};

/// Replaces the member of that key in its place, or adds one at the end. The old member's comments stay.
void setMember(Json& object, std::string_view key, Json value);
/// The member's comments stay, at the end of the object.
void removeMember(Json& object, std::string_view key);

struct ParsedJson {
    std::optional<Json> root; ///< Absent when `problems` holds an error.
};

/// Reads JSON as people type it. Each comment goes to the value that it stands by. Each repair is a warning; a
/// duplicate key or input past a limit is an error.
ParsedJson parseJson(std::string_view text, const std::string& fileName, Problems& problems);

/// For a user's own file: with its comments, and laid out so that changing one setting changes one line. Ends with a
/// line break.
std::string writeJson(const Json& value);
/// For all that others read, since comments are private notes: the same layout, with no comments.
std::string writeStrictJson(Json value);
/// Strict JSON on one line, with no line break.
std::string writeJsonLine(const Json& value);

} // namespace cuestack
