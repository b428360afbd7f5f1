#include "engine/json/json_repair.h"

#include "engine/base/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace cuestack {
namespace {

class Repairer {
public:
    Repairer(std::string_view text, const std::string& fileName, Problems& problems)
        : text_(text), fileName_(fileName), problems_(problems) {}

    std::optional<RepairedJson> run() {
        if (text_.size() > limits::jsonFileBytes)
            fail(fmt::format("the text is over the limit of {} MiB", limits::jsonFileBytes >> 20));
        else if (text_.find('\0') != std::string_view::npos)
            fail("this is not UTF-8 text; if it is a JSON file, save it again as UTF-8");
        if (failed_) return std::nullopt;

        out_.text.reserve(text_.size());
        if (rest().starts_with("\xEF\xBB\xBF")) {
            warn(line_, "skipped a byte order mark");
            at_ += 3;
        }
        while (at_ < text_.size() && !failed_) step();
        if (!failed_ && last_ == 0) fail("the file is empty");
        if (failed_) return std::nullopt;
        return std::move(out_);
    }

private:
    std::string_view rest() const { return text_.substr(at_); }

    void step() {
        const char c = text_[at_];
        if (c == ' ') {
            out_.text += ' '; // Indentation is a third of a file, and the parser need not see it.
            at_ = std::min(text_.find_first_not_of(' ', at_), text_.size());
        } else if (c == '\t' || c == '\r' || c == '\n') {
            endOfSpace(c);
            if (out_.text.back() == '\n') endLine();
        } else if (c != '#' && c != '/' && c != '<' && c != '=' && c != '>') {
            token(c);
        } else if (c == '#' || rest().starts_with("//")) {
            takeComment(std::min(text_.find_first_of("\r\n", at_), text_.size()));
        } else if (rest().starts_with("/*")) {
            const std::size_t close = text_.find("*/", at_ + 2);
            close == std::string_view::npos ? fail("this comment is never closed") : takeComment(close + 2);
        } else if (rest().starts_with("<<<<<<<") || rest().starts_with("=======") || rest().starts_with(">>>>>>>")) {
            fail("a merge conflict marker; resolve the conflict, then open the file again");
        } else {
            token(c);
        }
    }

    void endOfSpace(char c) {
        const bool endsLine = c == '\n' || (c == '\r' && !rest().starts_with("\r\n"));
        line_ += endsLine ? 1 : 0;
        out_.text += endsLine ? '\n' : ' ';
        ++at_;
    }

    void endLine() {
        isAfterToken_ = false;
        firstOnLine_ = out_.comments.size();
    }

    void takeComment(std::size_t end) {
        if (out_.comments.size() == limits::jsonValues)
            return fail(fmt::format("more than the limit of {} comments in one file", limits::jsonValues));
        std::string text;
        while (at_ < end) {
            const char c = text_[at_];
            endOfSpace(c);
            if (c != '\r' || out_.text.back() == '\n') text += c == '\r' ? '\n' : c;
        }
        text.erase(text.find_last_not_of(" \t") + 1);
        out_.comments.push_back({std::move(text), marks_, isAfterToken_ && last_ != ':'});
    }

    /// A comment between a key and its colon, or just before a value on its line, is about that value.
    void settleComments(char next) {
        if (next != ',' && next != ']' && next != '}')
            for (FoundComment& comment : std::span(out_.comments).subspan(next == ':' ? firstInGap_ : firstOnLine_))
                comment.trails = false;
        firstInGap_ = firstOnLine_ = out_.comments.size();
    }

    bool startsMark(char c) const {
        return c == '{' || c == '[' || c == '}' || c == ']' || last_ == ':' || last_ == 0 ||
               ((last_ == '[' || last_ == ',') && open_.ends_with('['));
    }

    void countValue() {
        ++values_;
        out_.mostOpenValues = std::max(out_.mostOpenValues, ++openValues_);
    }

    void token(char c) {
        if (firstInGap_ < out_.comments.size()) settleComments(c);
        marks_ += startsMark(c) ? 1 : 0;
        isAfterToken_ = true;
        if (c == '{' && last_ == '}' && open_.ends_with('[')) {
            warn(lastLine_, "added a missing comma between two objects");
            out_.text += ',';
            countValue();
        }
        if ((c == '}' || c == ']') && last_ == ',' && commaFollowsValue_) {
            warn(lastLine_, "skipped a trailing comma");
            out_.text[lastOffset_] = ' ';
        }
        if (c == '{' || c == '[') {
            open_ += c;
            openValuesOutside_.push_back(openValues_);
        } else if ((c == '}' || c == ']') && !open_.empty()) {
            open_.pop_back();
            openValues_ = openValuesOutside_.back();
            openValuesOutside_.pop_back();
        }
        if (c == ',') commaFollowsValue_ = last_ != '[' && last_ != '{' && last_ != ',';
        if (c == '{' || c == '[' || c == ',') countValue();

        if (open_.size() > limits::jsonDepth)
            fail(fmt::format("nested deeper than the limit of {} levels", limits::jsonDepth));
        else if (values_ > limits::jsonValues)
            fail(fmt::format("more than the limit of {} values in one file", limits::jsonValues));

        last_ = c;
        lastLine_ = line_;
        lastOffset_ = out_.text.size();
        if (c == '"') return copyString();
        out_.text += c;
        ++at_;
    }

    void copyString() {
        std::size_t end = at_ + 1;
        while (end < text_.size() && text_[end] != '"' && text_[end] != '\n' && text_[end] != '\r')
            end += text_[end] == '\\' ? 2 : 1;
        if (end >= text_.size() || text_[end] != '"')
            return fail("this string is not closed on its line; it needs a straight double quote at each end");
        out_.text += text_.substr(at_, end + 1 - at_);
        at_ = end + 1;
    }

    void warn(int line, std::string message) {
        constexpr int mostListed = 1000;
        if (++repairs_ > mostListed + 1) return;
        if (repairs_ > mostListed) message = "more repairs follow, and are not listed";
        problems_.push_back({Severity::Warning, ProblemKind::Repair, fileName_, line, {}, std::move(message)});
    }

    void fail(std::string message) {
        problems_.push_back(
            {.file = fileName_, .line = at_ == 0 && last_ == 0 ? 0 : line_, .message = std::move(message)});
        failed_ = true;
    }

    std::string_view text_;
    const std::string& fileName_;
    Problems& problems_;
    RepairedJson out_;
    std::string open_;                           ///< The brackets not yet closed.
    std::vector<std::size_t> openValuesOutside_; ///< For each of them.
    std::size_t openValues_ = 0;
    std::size_t at_ = 0;
    std::size_t values_ = 0;
    std::size_t marks_ = 0;
    std::size_t firstInGap_ = 0;  ///< The first comment since the last token.
    std::size_t firstOnLine_ = 0; ///< The first of those since the last line break.
    std::size_t lastOffset_ = 0;
    int line_ = 1;
    int lastLine_ = 1;
    int repairs_ = 0;
    char last_ = 0; ///< The first character of the token before.
    bool commaFollowsValue_ = false;
    bool isAfterToken_ = false; ///< A token came since the last line break.
    bool failed_ = false;
};

} // namespace

std::optional<RepairedJson> repairJson(std::string_view text, const std::string& fileName, Problems& problems) {
    return Repairer(text, fileName, problems).run();
}

} // namespace cuestack
