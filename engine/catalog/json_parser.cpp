#include "engine/catalog/json.h"
#include "engine/catalog/json_repair.h"
#include "engine/catalog/text.h"

#include <nlohmann/json.hpp>

#include <unordered_map>

namespace cuestack {
namespace {

struct ReadPosition {
    int line = 1;
    int tokenLine = 1; ///< The parser looks one character past a number, which may be a line break.
};

/// The parser's events carry no position, so its input keeps count.
struct LineCountingIterator {
    // NOLINTBEGIN(readability-identifier-naming): the standard's names
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char* at;
    ReadPosition* position;

    reference operator*() const { return *at; }
    LineCountingIterator& operator++() {
        if (*at == '\n')
            ++position->line;
        else if (*at != ' ')
            position->tokenLine = position->line;
        ++at;
        return *this;
    }
    bool operator==(const LineCountingIterator& other) const { return at == other.at; }
};

/// The library's message, less its error number, its position and the raw bytes it quotes.
std::string syntaxCause(std::string_view what) {
    const std::size_t dash = what.find(" - ");
    std::string_view cause = what.substr(dash != std::string_view::npos ? dash + 3 : what.find("] ") + 2);
    cause = cause.substr(0, cause.find("; last read"));
    if (cause.find("UTF-8") != std::string_view::npos) return "this is not UTF-8 text; save the file again as UTF-8";
    if (cause.find("backslash") != std::string_view::npos || cause.find("'\\u'") != std::string_view::npos)
        return "a backslash in a string; write paths with /";
    if (cause == "invalid literal")
        return "not JSON: text needs straight double quotes, and true, false and null lower case";
    if (cause.starts_with("unexpected string literal; expected '}'") || cause.ends_with("literal; expected ']'"))
        return "not JSON: a comma is missing before this line's value, or a bracket is not closed";
    return "not JSON: " + std::string(cause.substr(0, 200));
}

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    TreeBuilder(const ReadPosition& position, const std::string& fileName, Problems& problems)
        : position_(position), fileName_(fileName), problems_(problems) {}

    Json takeRoot() { return std::move(root_); }

    bool null() override { return put({}); }
    bool boolean(bool value) override { return put(Json::ofBool(value)); }
    bool number_integer(number_integer_t value) override { return integer(value); }
    bool number_unsigned(number_unsigned_t value) override { return integer(value); }
    bool number_float(number_float_t value, const string_t& /*digits*/) override { return put(Json::ofNumber(value)); }
    bool string(string_t& value) override { return put(Json::ofString(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return hasUniqueKeys(open_.back()) && close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        key_ = name;
        keyLine_ = position_.tokenLine;
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const nlohmann::detail::exception& error) override {
        return fail(position_.tokenLine, syntaxCause(error.what()));
    }

private:
    template <class Integer>
    bool integer(Integer value) {
        constexpr double largestExact = 9007199254740992.0;
        Json number = Json::ofNumber(static_cast<double>(value));
        if (std::abs(number.number) >= largestExact) number.text = std::to_string(value);
        return put(std::move(number));
    }

    void label(Json& value) {
        const bool isMember = !open_.empty() && open_.back().type == Json::Type::Object;
        value.line = isMember ? keyLine_ : position_.tokenLine;
        if (isMember) value.key = std::move(key_);
    }

    bool attach(Json value) {
        if (open_.empty())
            root_ = std::move(value);
        else
            open_.back().items.push_back(std::move(value));
        return true;
    }

    bool put(Json value) {
        label(value);
        return attach(std::move(value));
    }

    bool open(Json container) {
        label(container);
        open_.push_back(std::move(container));
        return true;
    }

    bool close() {
        Json done = std::move(open_.back());
        open_.pop_back();
        return attach(std::move(done));
    }

    bool hasUniqueKeys(const Json& object) {
        constexpr std::size_t fewMembers = 16;
        std::unordered_map<std::string_view, const Json*> seen;
        for (const Json& member : object.items) {
            const Json* first = object.items.size() <= fewMembers ? object.find(member.key)
                                                                  : seen.emplace(member.key, &member).first->second;
            if (first != &member)
                return fail(member.line,
                            "duplicate key " + inQuotes(member.key) + ", first on line " + std::to_string(first->line));
        }
        return true;
    }

    bool fail(int line, std::string message) {
        problems_.push_back({.file = fileName_, .line = line, .message = std::move(message)});
        return false;
    }

    const ReadPosition& position_;
    const std::string& fileName_;
    Problems& problems_;
    Json root_;
    std::vector<Json> open_;
    std::string key_;
    int keyLine_ = 0;
};

} // namespace

ParsedJson parseJson(std::string_view text, const std::string& fileName, Problems& problems) {
    const std::optional<RepairedJson> strict = repairJson(text, fileName, problems);
    if (!strict) return {};
    ReadPosition position;
    TreeBuilder builder(position, fileName, problems);
    const LineCountingIterator begin{strict->text.data(), &position};
    const LineCountingIterator end{strict->text.data() + strict->text.size(), &position};
    if (!nlohmann::json::sax_parse(begin, end, &builder)) return {};
    return {builder.takeRoot(), strict->hasComments};
}

} // namespace cuestack
