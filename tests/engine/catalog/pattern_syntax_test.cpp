#include "engine/catalog/queries/message_patterns.h"
#include "tests/support/suite.h"

#include <clocale>
#include <random>

#ifdef __GLIBC__
#include <regex.h>
#endif

namespace cuestack::test {

class PatternSyntaxTest : public QObject {
    Q_OBJECT

    /// Anchors stay outside repeats, where glibc itself loses track of them.
    static std::string anyPattern(std::mt19937& random, int depth, bool mayAnchor) {
        const auto oneOf = [&](const std::vector<const char*>& parts) { return parts[random() % parts.size()]; };
        std::string pattern;
        for (auto parts = 1 + random() % 4; parts > 0; --parts) {
            if (mayAnchor && random() % 3 == 0) {
                pattern += oneOf({"\\<", "\\>", "\\<", "\\>", "\\b", "\\B", "^", "$", "\\`", "\\'"});
                continue;
            }
            const bool repeats = random() % 3 == 0;
            if (depth > 0 && random() % 4 == 0) {
                pattern += '(' + anyPattern(random, depth - 1, mayAnchor && !repeats) + '|';
                pattern += anyPattern(random, depth - 1, mayAnchor && !repeats) + ')';
            } else {
                pattern +=
                    oneOf({"a",       "b",        "ab",      "w",    "B",     " ",    "-",    ".",     "\\.",
                           "\\w",     "\\W",      "\\s",     "\\S",  "[ab]",  "[^a]", "[]a]", "[\\w]", "[[:alpha:]_]",
                           "[[.a.]]", "[[.-.]b]", "[[=b=]]", "[a[]", "[+--]", "}"});
            }
            if (repeats)
                pattern += oneOf({"*", "+", "?", "{,2}", "{,}", "{2}", "{1,}", "{01,02}", "{,0}", "+?", "{1\\,2}"});
        }
        return pattern;
    }

private slots:
    void wordEdgesAndOpenCountsMatch_data() {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<bool>("matches");
        const auto row = [](const char* pattern, const char* text, bool matches) {
            QTest::addRow("%s in %s", pattern, QByteArray(text).toPercentEncoding(" ").data())
                << pattern << QByteArray(text) << matches;
        };
        row("\\<cat\\>", "The cat purrs.", true);
        row("\\<cat\\>", "concatenate", false);
        row("\\<cat\\>", "<cat>s", true);
        row("cat\\<", "cat purrs", false);
        row("\\>cat", "the cat", false);
        row("a.\\<b", "a\nb", true);
        row("^\\<b", "a\nb", false);
        row("\\<Ärger\\>", "nur Ärger", true);
        row("\\<rger", "nur Ärger", false);
        row("\\<bell\\>", "\xff\xe2 bell \xf0", true);
        row("\\<\\d+\\>", "take 25 gold", true);
        row("^Wham{,2}!", "Whamm!", true);
        row("^Wham{,2}!", "Whammm!", false);
    }

    void wordEdgesAndOpenCountsMatch() {
        QFETCH(const QString, pattern);
        QFETCH(const QByteArray, text);
        QFETCH(const bool, matches);
        QVERIFY(!faultOf(Pattern{pattern.toStdString()}));
        QCOMPARE(MessagePatterns({{pattern.toStdString()}}).lastMatch(text.toStdString()).has_value(), matches);
    }

    void whatOnlyGlibcTakesIsNamed() {
        for (const char* pattern : {"(a)\\1", "a)", "\\q", "a{1001}", "a{,1001}"})
            QVERIFY2(faultOf(Pattern{pattern}), pattern);
    }

    void aPatternMatchesWhatItDoesInGlibc() {
#ifdef __GLIBC__
        const std::string locale = std::setlocale(LC_ALL, nullptr);
        std::setlocale(LC_ALL, "C");
        const auto restore = qScopeGuard([&] { std::setlocale(LC_ALL, locale.c_str()); });
        std::mt19937 random(19);
        std::array<int, 2> verdicts{};
        for (int trial = 0; trial < std::max(qEnvironmentVariableIntValue("CUESTACK_PROPERTY_RUNS"), 1500); ++trial) {
            const Pattern pattern{anyPattern(random, 2, true), trial % 5 == 0};
            regex_t peer;
            QVERIFY2(regcomp(&peer, pattern.text.c_str(), REG_EXTENDED | (pattern.ignoresCase ? REG_ICASE : 0)) == 0,
                     pattern.text.c_str());
            const auto release = qScopeGuard([&] { regfree(&peer); });
            QVERIFY2(!faultOf(pattern), pattern.text.c_str());
            MessagePatterns ours({pattern});
            for (int texts = 0; texts < 20; ++texts) {
                constexpr std::string_view letters = "aaabbwB_1  -.\v[]\\}";
                std::string text(random() % 8, ' ');
                for (char& letter : text) letter = letters[random() % letters.size()];
                regmatch_t where{};
                const bool matches = regexec(&peer, text.c_str(), 1, &where, 0) == 0;
                QVERIFY2(ours.lastMatch(text).has_value() == matches, (pattern.text + " in \"" + text + '"').c_str());
                ++verdicts.at(matches ? 1 : 0);
            }
        }
        QVERIFY(verdicts[0] > 3000 && verdicts[1] > 3000);
#else
        QSKIP("The C library is not glibc.");
#endif
    }
};

} // namespace cuestack::test

using cuestack::test::PatternSyntaxTest;
CUESTACK_SUITE(PatternSyntaxTest)
#include "pattern_syntax_test.moc"
