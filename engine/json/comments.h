#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cuestack {

/// Where a comment stands, seen from its value.
enum class CommentPlace : std::uint8_t {
    Above,
    Opening, ///< At the end of the line of its opening bracket.
    Closing, ///< Above its closing bracket.
    After,   ///< At the end of its last line.
    Below,   ///< Under the root. Anywhere else it would be taken for the next value's.
};

/// One step down into a JSON value: to an object's member, or to a list's element.
struct JsonStep {
    std::string key;
    // An element has no name. It is known again by its content, or else by its index in a list of the same length.
    std::size_t index = 0;
    std::size_t listLength = 0; ///< 0 for a member.
    std::size_t digest = 0;

    auto operator<=>(const JsonStep&) const = default;
};

struct Comment {
    std::vector<JsonStep> path; ///< From its holder to the value that it stands by. Empty for the holder itself.
    CommentPlace place = CommentPlace::Above;
    std::string text; ///< As typed, with its `#`, `//` or `/* */`.

    auto operator<=>(const Comment&) const = default;
};

/// The comments of a JSON value or of a record. Few have any, so it is the size of a pointer.
class Comments {
public:
    Comments() = default;
    /// Sorts them by path and place, so that the order of a file's keys makes no difference.
    explicit Comments(std::vector<Comment> list);
    Comments(const Comments& other)
        : list_(other.list_ ? std::make_unique<std::vector<Comment>>(*other.list_) : nullptr) {}
    Comments(Comments&&) noexcept = default;
    Comments& operator=(const Comments& other) { return *this = Comments(other); }
    Comments& operator=(Comments&&) noexcept = default;
    ~Comments() = default;

    bool empty() const { return !list_; }
    std::span<const Comment> all() const { return list_ ? std::span(*list_) : std::span<Comment>(); }
    void add(Comment comment);
    /// Whether one stands by the holder's member of this key, or within that member.
    bool standBy(std::string_view key) const;
    /// Those, as seen from that member.
    Comments within(std::string_view key) const;
    void setWithin(std::string_view key, const Comments& comments);
    /// Takes in the comments of an element that is gone, at the end of the list that held it.
    void adopt(std::string_view listKey, const Comments& strays);

    bool operator==(const Comments& other) const {
        return list_ && other.list_ ? *list_ == *other.list_ : list_ == other.list_;
    }

private:
    std::unique_ptr<std::vector<Comment>> list_; ///< Null rather than empty.
};

/// Keeps what either side added, and drops what either side removed. If both reword a comment, both wordings stay.
/// The result is the same with the sides swapped, so comments never conflict.
Comments mergeComments(const Comments& base, const Comments& mine, const Comments& theirs);

} // namespace cuestack
