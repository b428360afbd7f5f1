#include "engine/catalog/queries/message_patterns.h"
#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

#include <random>
#include <regex>

namespace cuestack::test {

class TriggerTest : public QObject {
    Q_OBJECT

    static std::vector<Json> conditions(const char* text) {
        Problems problems;
        return parseJson(text, {}, problems).root->items;
    }

private slots:
    void patternsArePosixExtended_data() {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("matches");
        const auto row = [](const char* pattern, const char* text, bool matches) {
            QTest::addRow("%s in %s", pattern, text) << pattern << text << matches;
        };
        row("You hear", "Listen! You hear a drip.", true);
        row("You hear", "you hear", false);
        row("^bell$", "a\nbell", false);
        row("a.b", "a\nb", true);
        row("[[:digit:]]{2} gold", "25 gold", true);
        row(R"(dir[\/]file)", R"(dir\file)", true);
        row(R"(a[\]b)", R"(a\b)", true);
        row(R"(a[]\]b)", "a]b", true);
        row(R"(\[x\.)", "[x.", true);
        row(R"(\bcat\b)", "concatenate", false);
        row("Дверь открыта", "Скрип. Дверь открыта", true);
        row("Дверь открыта", "дверь открыта", false);
        row("ÄRGER.", "ÄRGERß", true);
        row("足音", "遠くの足音", true);
        row("x*", "", true);
    }

    void patternsArePosixExtended() {
        QFETCH(QString, pattern);
        QFETCH(QString, text);
        QFETCH(bool, matches);
        QVERIFY(!faultOf(Pattern{pattern.toStdString()}));
        QCOMPARE(MessagePatterns({{pattern.toStdString()}}).lastMatch(text.toStdString()).has_value(), matches);
    }

    void aBadPatternIsNamedAndSpoilsNoOther() {
        for (const char* bad : {"(bell", "[a", "*", R"((a)\1)", "(?i)a", "((a{1000}){1000}){1000}", "a\\"})
            QVERIFY2(faultOf(Pattern{bad}), bad);
        MessagePatterns patterns({{"(bell"}, {"ÉCHO", true}, {"bell"}, {"[a"}});
        QCOMPARE(patterns.lastMatch("a bell"), std::optional<std::size_t>(2));
        QCOMPARE(patterns.lastMatch("un écho"), std::optional<std::size_t>(1));
        QCOMPARE(patterns.lastMatch("\xff\xe2 bell \xf0"), std::optional<std::size_t>(2));
    }

    void theFilterFindsWhatTryingEachPatternFinds() {
        std::mt19937 random(6);
        const auto oneOf = [&](const std::vector<std::string>& parts) { return parts[random() % parts.size()]; };
        const std::vector<std::string> words{"ab", "abc", "Bc", "cab", " ", "d", "abcd"};
        const std::vector<std::string> marks{"(ab|cd)", "[a-c]", ".", "d*", "(abc)?", "c+", "(d|Bc){2}"};
        std::vector<Pattern> patterns(150);
        std::vector<std::regex> peers;
        for (Pattern& pattern : patterns) {
            for (int part = 0; part < 4; ++part) pattern.text += oneOf(random() % 3 == 0 ? marks : words);
            peers.emplace_back(pattern.text, std::regex::extended);
        }
        MessagePatterns index(patterns);
        int matches = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::string text;
            for (int part = 0; part < 5; ++part) text += oneOf(words);
            std::optional<std::size_t> last;
            for (std::size_t place = 0; place < peers.size(); ++place)
                if (std::regex_search(text, peers[place])) last = place;
            QCOMPARE(index.lastMatch(text), last);
            matches += last ? 1 : 0;
        }
        QVERIFY(matches > 20 && matches < 200);
    }

    void theLastMatchPlaysAtItsGainAndTheRestIsLogged() {
        Rig rig;
        rig.addCue("a", flat(1, 10));
        rig.addCue("b", flat(1, 10));
        rig.catalog.triggers.assign({{.message = "You hear", .cue = "a"},
                                     {.message = "bell", .cue = "b", .gainDb = -6},
                                     {.message = "far bell"}});
        QCOMPARE(rig.engine().send(Message{"You hear a bell", {.gainDb = -14}}).trigger, std::optional(TriggerId{1}));
        QVERIFY(!rig.engine().send(Message{"You hear a far bell"}, 20).play);
        QVERIFY(!rig.engine().send(Message{"Nothing"}, 30).trigger);
        COMPARE_LEVEL(rig.renderLeft(100)[0], 0.1);
        QCOMPARE(
            toJsonLine(rig.decisions[0]),
            R"({"frame": 0, "event": "start", "play": 1, "cue": "b", "asked": "You hear a bell", "trigger": 2, "file": "audio/b.wav"})");
        QCOMPARE(
            toJsonLine(rig.decisions[2]),
            R"({"frame": 20, "event": "trigger", "play": 0, "cue": "", "asked": "You hear a far bell", "trigger": 3})");
        QCOMPARE(
            toJsonLine(rig.decisions[3]),
            R"({"frame": 30, "event": "trigger", "play": 0, "cue": "", "asked": "Nothing", "reason": "no_trigger"})");
    }

    void anEventFallsBackToItsGeneralRule() {
        Rig rig;
        rig.catalog.triggers.assign({{.event = "hit"},
                                     {.event = "hit", .when = conditions(R"({"faction": "rome"})")},
                                     {.event = "hit", .when = conditions(R"({"faction": "rome", "weapon": 7})")},
                                     {.event = "won", .when = conditions(R"({"repeat": true})")}});
        const auto winner = [&](const std::string& name, const char* values) {
            const std::optional<TriggerId> trigger =
                rig.engine().send(GameEvent{name, valuesOf(conditions(values))}).trigger;
            return trigger ? numberOf(*trigger) : 0;
        };
        QCOMPARE(winner("hit", "{}"), 1U);
        QCOMPARE(winner("hit", R"({"faction": "gaul", "weapon": 7})"), 1U);
        QCOMPARE(winner("hit", R"({"faction": "rome", "weapon": 8})"), 2U);
        QCOMPARE(winner("hit", R"({"faction": "rome", "weapon": "7", "surface": "mud"})"), 3U);
        QCOMPARE(winner("won", R"({"repeat": true})"), 4U);
        QCOMPARE(winner("won", R"({"repeat": false})"), 0U);
        QCOMPARE(winner("Hit", "{}"), 0U);
    }

    void anEventCanAskForAScoreOrFeedAnEmitter() {
        Rig rig;
        rig.addCue("theme", flat(0, 5000));
        rig.addCue("drip", flat(1, 100), {.falloff = {{0, 1}, {10, 0}}});
        rig.catalog.scores.add({.name = "war", .steps = {playing("theme")}});
        rig.catalog.triggers.assign({{.event = "fight", .score = "war"}, {.event = "cave", .cue = "drip"}});
        rig.engine().send(GameEvent{"fight"}, 50);
        rig.engine().send(GameEvent{.name = "cave", .play = {.distance = 5}, .emitter = "near"});
        rig.engine().send(GameEvent{.name = "cave", .play = {.distance = 9}, .emitter = "near"}, 1000);
        rig.engine().send(GameEvent{.name = "open air", .emitter = "near"}, 2000);
        const Samples left = rig.renderLeft(3000);
        QCOMPARE(startsOf(rig), (QStringList{"0 drip", "50 theme"}));
        COMPARE_LEVEL(left[900], 0.5);
        COMPARE_LEVEL(left[1900], 0.1);
        QCOMPARE(left[2900], 0);
    }

    void anEditedPatternIsUsedAtOnce() {
        Rig rig;
        QVERIFY(!rig.engine().capabilities().messages);
        rig.catalog.triggers.assign({{.message = "old"}});
        QVERIFY(rig.engine().send(Message{"old"}).trigger);
        rig.catalog.triggers.assign({{.event = "old"}, {.message = "new"}});
        QVERIFY(!rig.engine().send(Message{"old"}).trigger);
        QCOMPARE(rig.engine().send(Message{"new"}).trigger, std::optional(TriggerId{1}));
        QVERIFY(rig.engine().capabilities().messages && !rig.engine().capabilities().speech);
    }
};

} // namespace cuestack::test

using cuestack::test::TriggerTest;
CUESTACK_SUITE(TriggerTest)
#include "trigger_test.moc"
