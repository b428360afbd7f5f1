#include "ui/stacks/json_highlighter.h"

#include "ui/theme/theme.h"

namespace cuestack {
namespace {

qsizetype endOfString(QStringView line, qsizetype start) {
    for (qsizetype at = start + 1; at < line.size(); at += line[at] == '\\' ? 2 : 1)
        if (line[at] == '"') return at + 1;
    return line.size();
}

bool isWordPart(QChar letter) {
    return letter.isLetterOrNumber() || letter == '-' || letter == '+' || letter == '.';
}

} // namespace

void JsonHighlighter::highlightBlock(const QString& line) {
    constexpr int inComment = 1;
    bool isInComment = previousBlockState() == inComment;
    for (qsizetype at = 0, end = 0; at < line.size(); at = end) {
        const QStringView rest = QStringView(line).mid(at);
        const QColor* color = &colors().dimText;
        end = at + 1;
        if (isInComment || rest.startsWith(u"/*")) {
            const qsizetype close = line.indexOf("*/", isInComment ? at : at + 2);
            isInComment = close < 0;
            end = isInComment ? line.size() : close + 2;
        } else if (rest.startsWith('#') || rest.startsWith(u"//")) {
            end = line.size();
        } else if (rest.startsWith('"')) {
            end = endOfString(line, at);
            color = QStringView(line).mid(end).trimmed().startsWith(':') ? &colors().text : &colors().good;
        } else if (isWordPart(rest.front())) {
            while (end < line.size() && isWordPart(line[end])) ++end;
            color = &colors().accent;
        }
        setFormat(static_cast<int>(at), static_cast<int>(end - at), *color);
    }
    setCurrentBlockState(isInComment ? inComment : -1);
}

} // namespace cuestack
