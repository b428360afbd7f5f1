#include "engine/base/text.h"
#include "engine/json/json.h"
#include "engine/json/json_repair.h"
#include "engine/json/json_syntax_error.h"

#include <nlohmann/json.hpp>

#include <memory_resource>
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

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    TreeBuilder(const RepairedJson& json, const ReadPosition& position, const std::string& fileName, Problems& problems)
        : text_(json.text), position_(position), fileName_(fileName), problems_(problems) {
        // Growing by steps would nearly double the time and memory that one long list takes.
        values_.reserve(json.mostOpenValues + 1);
    }

    Json takeRoot() { return std::move(values_.front()); }

    bool null() override { return put({}); }
    bool boolean(bool value) override { return put(Json::ofBool(value)); }
    bool number_integer(number_integer_t value) override { return integer(value); }
    bool number_unsigned(number_unsigned_t value) override { return integer(value); }
    bool string(string_t& value) override { return put(Json::ofString(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close() && hasUniqueKeys(values_.back()); }
    bool end_array() override { return close(); }

    bool number_float(number_float_t value, const string_t& digits) override {
        Json number = Json::ofNumber(value);
        // A whole number arrives here when it is too long for 64 bits.
        if (digits.find_first_not_of("-0123456789") == std::string::npos) number.text = digits;
        return put(std::move(number));
    }

    bool key(string_t& name) override {
        key_ = name;
        keyLine_ = position_.tokenLine;
        return true;
    }

    bool parse_error(std::size_t bytesRead, const std::string& /*token*/,
                     const nlohmann::detail::exception& error) override {
        return fail(position_.tokenLine,
                    explainSyntaxError(error.what(), text_, bytesRead, open_.empty() ? 0 : innermost().line));
    }

private:
    template <class Integer>
    bool integer(Integer value) {
        constexpr double largestExact = 9007199254740992.0;
        Json number = Json::ofNumber(static_cast<double>(value));
        if (std::abs(number.number) >= largestExact) number.text = std::to_string(value);
        return put(std::move(number));
    }

    bool put(Json&& value) {
        const bool isMember = !open_.empty() && innermost().type == Json::Type::Object;
        value.line = isMember ? keyLine_ : position_.tokenLine;
        if (isMember) value.key = key_;
        values_.push_back(std::move(value));
        return true;
    }

    Json& innermost() { return values_[open_.back()]; }

    bool open(Json&& container) {
        put(std::move(container));
        open_.push_back(values_.size() - 1);
        return true;
    }

    bool close() {
        constexpr std::ptrdiff_t manyItems = 65'536;
        const auto firstItem = values_.begin() + static_cast<std::ptrdiff_t>(open_.back() + 1);
        if (const std::ptrdiff_t count = values_.end() - firstItem;
            count > manyItems && 2 * static_cast<std::size_t>(count) > values_.capacity()) {
            // A list that fills most of the memory takes it over, since a copy would need as much again.
            std::vector<Json> outer(std::move_iterator(values_.begin()), std::move_iterator(firstItem));
            values_.erase(values_.begin(), firstItem);
            outer.back().items = std::move(values_);
            values_ = std::move(outer);
        } else {
            innermost().items.assign(std::move_iterator(firstItem), std::move_iterator(values_.end()));
            values_.erase(firstItem, values_.end());
        }
        open_.pop_back();
        return true;
    }

    bool hasUniqueKeys(const Json& object) {
        constexpr std::size_t fewMembers = 16;
        std::pmr::monotonic_buffer_resource memory;
        std::pmr::unordered_map<std::string_view, const Json*> seen(&memory);
        if (object.items.size() > fewMembers) seen.reserve(object.items.size());
        for (const Json& member : object.items) {
            const Json* first = object.items.size() <= fewMembers ? object.find(member.key)
                                                                  : seen.emplace(member.key, &member).first->second;
            if (first != &member)
                return fail(member.line, "duplicate key " + inQuotes(member.key) +
                                             (object.key.empty() ? "" : " in " + inQuotes(object.key)) +
                                             ", first on line " + std::to_string(first->line));
        }
        return true;
    }

    bool fail(int line, std::string message) {
        problems_.push_back({.file = fileName_, .line = line, .message = std::move(message)});
        return false;
    }

    std::string_view text_;
    const ReadPosition& position_;
    const std::string& fileName_;
    Problems& problems_;
    /// Each open container, followed by its items so far. It then takes them in one allocation of the right size.
    std::vector<Json> values_;
    std::vector<std::size_t> open_; ///< Where the open containers stand in `values_`.
    std::string key_;
    int keyLine_ = 0;
};

/// Walks the tree in the order of its text, and hands out the comments that lie between its marks.
class CommentAttacher {
public:
    explicit CommentAttacher(std::span<FoundComment> comments) : rest_(comments) {}

    void attachToRoot(Json& root) {
        attach(root);
        handOut(root, CommentPlace::Below);
    }

private:
    void attach(Json& value) {
        if (rest_.empty()) return;
        handOut(value, CommentPlace::Above);
        if (value.type == Json::Type::Array || value.type == Json::Type::Object) {
            passMark(value, CommentPlace::Opening);
            for (Json& item : value.items) attach(item);
            handOut(value, CommentPlace::Closing);
        }
        passMark(value, CommentPlace::After);
    }

    void passMark(Json& value, CommentPlace placeBehind) {
        ++marks_;
        previous_ = &value;
        placeBehind_ = placeBehind;
    }

    /// Those before the next mark, which is `next`'s.
    void handOut(Json& next, CommentPlace place) {
        for (; !rest_.empty() && rest_.front().marksBefore == marks_; rest_ = rest_.subspan(1)) {
            FoundComment& found = rest_.front();
            (found.trails ? *previous_ : next)
                .comments.add({.place = found.trails ? placeBehind_ : place, .text = std::move(found.text)});
        }
    }

    std::span<FoundComment> rest_;
    std::size_t marks_ = 0;
    Json* previous_ = nullptr; ///< Whose the last mark was.
    CommentPlace placeBehind_ = CommentPlace::After;
};

} // namespace

ParsedJson parseJson(std::string_view text, const std::string& fileName, Problems& problems) {
    std::optional<RepairedJson> strict = repairJson(text, fileName, problems);
    if (!strict) return {};
    ReadPosition position;
    TreeBuilder builder(*strict, position, fileName, problems);
    const LineCountingIterator begin{strict->text.data(), &position};
    const LineCountingIterator end{strict->text.data() + strict->text.size(), &position};
    if (!nlohmann::json::sax_parse(begin, end, &builder)) return {};
    Json root = builder.takeRoot();
    CommentAttacher(strict->comments).attachToRoot(root);
    return {std::move(root)};
}

} // namespace cuestack
