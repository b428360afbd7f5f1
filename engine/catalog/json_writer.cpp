#include "engine/catalog/json.h"
#include "engine/catalog/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace cuestack {
namespace {

void appendString(std::string& out, const std::string& text) {
    // Setting up the library's escaper costs more than the rest of a save, and few strings need it.
    if (std::ranges::all_of(text, [](unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }))
        ((out += '"') += text) += '"';
    else
        out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool isContainer(const Json& value) {
    return value.type == Json::Type::Array || value.type == Json::Type::Object;
}

/// A record of plain settings, a point, or a list of one: adding a setting to it then touches no other line's comma.
bool fitsOneLine(const Json& value) {
    if (std::ranges::any_of(value.items, isContainer)) return false;
    return value.type == Json::Type::Object || value.items.size() <= 1 ||
           std::ranges::all_of(value.items, [](const Json& item) { return item.type == Json::Type::Number; });
}

/// With no `depth`, everything goes on one line.
void appendValue(std::string& out, const Json& value, std::optional<std::size_t> depth) {
    switch (value.type) {
    case Json::Type::Null: out += "null"; return;
    case Json::Type::Bool: out += value.flag ? "true" : "false"; return;
    case Json::Type::Number: out += value.text.empty() ? numberText(value.number) : value.text; return;
    case Json::Type::String: appendString(out, value.text); return;
    case Json::Type::Array:
    case Json::Type::Object: break;
    }
    const bool isObject = value.type == Json::Type::Object;
    // The top level always has a line a member, however plain.
    const bool breaksLines = depth && (*depth == 0 || !fitsOneLine(value));
    const bool padsBraces = depth && isObject;
    const auto startLine = [&](std::size_t level) { (out += '\n').append(2 * level, ' '); };

    out += isObject ? '{' : '[';
    for (const Json& item : value.items) {
        const bool isFirst = &item == value.items.data();
        if (!isFirst) out += ',';
        if (breaksLines)
            startLine(*depth + 1);
        else if (!isFirst || padsBraces)
            out += ' ';
        if (isObject) {
            appendString(out, item.key);
            out += ": ";
        }
        appendValue(out, item, depth ? std::optional(*depth + 1) : std::nullopt);
    }
    if (!value.items.empty() && breaksLines)
        startLine(*depth);
    else if (!value.items.empty() && padsBraces)
        out += ' ';
    out += isObject ? '}' : ']';
}

} // namespace

std::string writeJson(const Json& value) {
    std::string out;
    appendValue(out, value, 0);
    return out += '\n';
}

std::string writeJsonLine(const Json& value) {
    std::string out;
    appendValue(out, value, std::nullopt);
    return out;
}

} // namespace cuestack
