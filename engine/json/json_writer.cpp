#include "engine/base/text.h"
#include "engine/json/json.h"
#include "engine/json/json_comments.h"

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
    if (std::ranges::any_of(value.items, [](const Json& item) { return isContainer(item) || !item.comments.empty(); }))
        return false;
    return value.type == Json::Type::Object || value.items.size() <= 1 ||
           std::ranges::all_of(value.items, [](const Json& item) { return item.type == Json::Type::Number; });
}

/// A value's comments, by the place where each can be written and read back.
struct CommentLayout {
    using Texts = std::vector<std::string_view>;
    Texts above, opening, closing, after, below;

    CommentLayout(const Json& value, bool isRoot) {
        for (const Comment& comment : value.comments.all())
            listFor(comment.place, value, isRoot).push_back(comment.text);
        makeRoomIn(opening);
        makeRoomIn(after);
    }

    Texts& listFor(CommentPlace place, const Json& value, bool isRoot) {
        if (place == CommentPlace::After) return after;
        if (place == CommentPlace::Below && isRoot) return below;
        if (place == CommentPlace::Above || !isContainer(value)) return above;
        return place == CommentPlace::Opening ? opening : closing;
    }

    /// A comment that runs to the end of its line would swallow any other behind it.
    void makeRoomIn(Texts& line) {
        Texts kept;
        for (const std::string_view& text : line)
            (text.starts_with("/*") || &text == &line.back() ? kept : above).push_back(text);
        line = std::move(kept);
    }
};

class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_(out) {}

    /// A value on lines of its own, with its comments. The first line is already begun.
    void writeLines(const Json& value, std::size_t depth, bool hasKey, bool hasComma) {
        std::optional<CommentLayout> comments;
        if (!value.comments.empty()) {
            for (const std::string_view text : comments.emplace(value, depth == 0).above) {
                out_ += text;
                startLine(depth);
            }
        }
        if (hasKey) writeKey(value);
        const bool holdsComments = comments && !(comments->opening.empty() && comments->closing.empty());
        // The top level always has a line a member, however plain.
        if (holdsComments || (!value.items.empty() && (depth == 0 || !fitsOneLine(value))))
            writeItemLines(value, depth, comments);
        else
            writeInLine(value, true);
        if (hasComma) out_ += ',';
        if (!comments) return;
        writeAtLineEnd(comments->after);
        writeOnOwnLines(comments->below, depth);
    }

    void writeInLine(const Json& value, bool padsBraces) {
        switch (value.type) {
        case Json::Type::Null: out_ += "null"; return;
        case Json::Type::Bool: out_ += value.flag ? "true" : "false"; return;
        case Json::Type::Number: out_ += value.text.empty() ? numberText(value.number) : value.text; return;
        case Json::Type::String: appendString(out_, value.text); return;
        case Json::Type::Array:
        case Json::Type::Object: break;
        }
        const bool isObject = value.type == Json::Type::Object;
        const bool isPadded = padsBraces && isObject && !value.items.empty();
        out_ += isObject ? '{' : '[';
        if (isPadded) out_ += ' ';
        for (const Json& item : value.items) {
            if (&item != value.items.data()) out_ += ", ";
            if (isObject) writeKey(item);
            writeInLine(item, padsBraces);
        }
        if (isPadded) out_ += ' ';
        out_ += isObject ? '}' : ']';
    }

private:
    void writeItemLines(const Json& container, std::size_t depth, const std::optional<CommentLayout>& comments) {
        const bool isObject = container.type == Json::Type::Object;
        out_ += isObject ? '{' : '[';
        if (comments) writeAtLineEnd(comments->opening);
        for (const Json& item : container.items) {
            startLine(depth + 1);
            writeLines(item, depth + 1, isObject, &item != &container.items.back());
        }
        if (comments) writeOnOwnLines(comments->closing, depth + 1);
        startLine(depth);
        out_ += isObject ? '}' : ']';
    }

    void writeKey(const Json& member) {
        appendString(out_, member.key);
        out_ += ": ";
    }

    void startLine(std::size_t depth) { (out_ += '\n').append(2 * depth, ' '); }

    void writeAtLineEnd(const CommentLayout::Texts& texts) {
        for (const std::string_view text : texts) (out_ += ' ') += text;
    }

    void writeOnOwnLines(const CommentLayout::Texts& texts, std::size_t depth) {
        for (const std::string_view text : texts) {
            startLine(depth);
            out_ += text;
        }
    }

    std::string& out_;
};

} // namespace

std::string writeJson(const Json& value) {
    std::string out;
    JsonWriter(out).writeLines(value, 0, false, false);
    return out += '\n';
}

std::string writeStrictJson(Json value) {
    return writeJson(withoutComments(std::move(value)));
}

std::string writeJsonLine(const Json& value) {
    std::string out;
    JsonWriter(out).writeInLine(value, false);
    return out;
}

} // namespace cuestack
