#include "models/formats/nethack/nethack_config.h"

#include "engine/catalog/queries/message_patterns.h"
#include "engine/catalog/queries/pattern_syntax.h"
#include "engine/catalog/records.h"
#include "models/base/file_text.h"

#include <QRegularExpression>

#include <cmath>

namespace cuestack {
namespace {

bool isMessageType(const QString& word) {
    static const QStringList types{"show", "hide", "noshow", "stop", "more", "norep"};
    return std::ranges::any_of(types, [&](const QString& type) { return type.startsWith(word, Qt::CaseInsensitive); });
}

SoundRule parseRule(const QString& value) {
    static const QRegularExpression form(
        R"re(^MESG ?(?:([A-Za-z]+) ?)?"([^"]+)" "([^"]+)" ?([+-]?[0-9]{1,9})(?![0-9])(?: ([+-]?[0-9]{1,9}))?)re");
    if (!value.startsWith("MESG")) throw FormatError("it must begin with MESG, in capitals");
    const QRegularExpressionMatch parts = form.match(value);
    if (!parts.hasMatch())
        throw FormatError(R"(it must read MESG "pattern" "file" volume, with straight quotes round both)");
    SoundRule rule{parts.captured(1), parts.captured(2), parts.captured(3), parts.captured(4).toInt()};
    if (parts.hasCaptured(5)) rule.index = parts.captured(5).toInt();
    if (!isMessageType(rule.type))
        throw FormatError("the type " + rule.type.toStdString() +
                          " is none of show, hide, noshow, stop, more and norep");
    if (std::max(rule.pattern.toUtf8().size(), rule.file.toUtf8().size()) > longestNetHackFieldBytes)
        throw FormatError("a pattern or a file can be at most 255 bytes long");
    if (const auto fault = faultOf(Pattern{rule.pattern.toStdString()}))
        throw FormatError("its pattern cannot be used: " + *fault);
    return rule;
}

class ConfigReader {
public:
    NetHackConfig read(const QString& text) {
        static const QRegularExpression lineBreak("\r\n|\r|\n");
        static const QRegularExpression blanks("[ \t]+");
        QString joined;
        int number = 0;
        // The blank line ends a last line that is continued.
        for (QString& line : QString(text + "\n\n").split(lineBreak)) {
            ++number;
            line = line.replace(blanks, " ").trimmed();
            if (line.startsWith('#')) continue;
            if (joined.isEmpty()) line_ = number;
            joined += line;
            if (!joined.endsWith('\\')) {
                readStatement(std::exchange(joined, {}));
            } else if (joined.startsWith("SOUNDDIR", Qt::CaseInsensitive)) {
                remark("SOUNDDIR ends in a backslash, which in the game swallows the next line; here it does not");
                readStatement(std::exchange(joined, {}));
            } else {
                joined.chop(1);
                if (!joined.endsWith(' ')) joined += ' ';
            }
        }
        return std::move(config_);
    }

private:
    void readStatement(const QString& statement) {
        static const QRegularExpression keyword("^(SOUND|SOUNDDIR) ?[=:] ?", QRegularExpression::CaseInsensitiveOption);
        if (statement.startsWith('[')) isInNewSection_ = !statement.startsWith("[]");
        const QRegularExpressionMatch start = keyword.match(statement);
        if (!start.hasMatch()) return;
        // The game reads bytes, so the lines that are not about sound may be in any encoding.
        if (statement.contains(QChar::ReplacementCharacter)) throw unknownEncoding(line_);
        if (std::exchange(isInNewSection_, false))
            remark("this is in a [section], which the game may switch off; every section's sounds come in");
        const QString value = statement.mid(start.capturedEnd()).trimmed();
        if (start.capturedLength(1) > qsizetype{5}) {
            folder_ = value;
            return;
        }
        try {
            SoundRule& rule = config_.rules.emplace_back(parseRule(value));
            rule.folder = folder_;
            rule.line = line_;
            if (const auto escape = firstOwnEscape(rule.pattern.toStdString()))
                remark("the game ignores the backslash of " + *escape +
                       ", but here it counts, so the line matches other messages");
        } catch (const FormatError& error) {
            remark(std::string("the line is left out: ") + error.what());
        }
    }

    // Made first, since GCC 12 takes a long text in a temporary for an overrun.
    void remark(std::string text) { config_.remarks.emplace_back(Remark{.line = line_}).text = std::move(text); }

    NetHackConfig config_;
    QString folder_;
    int line_ = 0;
    bool isInNewSection_ = false;
};

} // namespace

double gainDbOfVolume(int volumePercent) {
    if (volumePercent <= 0) return silenceDb;
    return std::min(std::round(2000 * std::log10(volumePercent / 100.0)) / 100, maxGainDb);
}

int volumePercentOf(double gainDb) {
    return static_cast<int>(std::lround(100 * std::pow(10, gainDb / 20)));
}

bool hasSoundLines(const QString& text) {
    static const QRegularExpression line(R"((*ANYCRLF)^[ \t]*SOUND(?:DIR[ \t]*[=:]|[ \t]*[=:][ \t]*(?:MESG|\\)))",
                                         QRegularExpression::CaseInsensitiveOption |
                                             QRegularExpression::MultilineOption);
    return text.contains(line);
}

NetHackConfig readNetHackConfig(const QString& text) {
    return ConfigReader().read(text);
}

QString soundLine(const SoundRule& rule) {
    return "SOUND=MESG " + (rule.type.isEmpty() ? "" : rule.type + ' ') + '"' + rule.pattern + "\" \"" + rule.file +
           "\" " + QString::number(rule.volumePercent) + (rule.index ? ' ' + QString::number(*rule.index) : "");
}

} // namespace cuestack
