#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/scenario/offline_render.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class GameFormatTest : public QObject {
    Q_OBJECT

    static ReadProject readMembers(const std::string& members, int format = formatVersion) {
        return readText("{\"cuestack\": " + std::to_string(format) + ", " + members + '}');
    }

    static Catalog catalogOf(const std::string& members) { return readMembers(members).catalog.value(); }

    static QString problemsOf(const Catalog& catalog) {
        QStringList lines;
        for (const Problem& problem : validate(catalog, NameIndex(catalog), "p.json"))
            lines += describe(problem).c_str();
        return lines.join('\n');
    }

private slots:
    void everythingIsSavedAsItWasRead();
    void whatAnEarlierReleaseKeptUnderTheseKeysStillOpensWhole();
    void faultsAreNamed_data();
    void faultsAreNamed();
    void aTrackThatIsCutInOnByTheBarNeedsATempo();
    void aSilentMasterIsAWarning();
    void aScenarioHasEveryNewCommand();
};

// The bodies stand outside the class, since moc cannot read their raw strings.

void GameFormatTest::everythingIsSavedAsItWasRead() {
    const Catalog catalog = catalogOf(R"(
            "banks": [{"name": "b", "cues": {"a": {"tempo_bpm": 97.5, "beats_per_bar": 3, "first_bar_ms": 20, "bars": 8,
                "text": "Go!", "speaker": "Kay", "gender": "Female", "tone": "calm", "clips": [{"file": "a.wav", "placeholder": true}]}}}],
            "scores": {"s": {"priority": 3, "sync": "bar", "crossfade_ms": 5, "stinger": "a", "random_start": true, "note": 1,
                "steps": ["a", {"cues": ["a", "b"]}, {"do": "offer"}, {"to": 1, "chance_percent": 20, "why": ""}, {"do": "stop"}]}},
            "instruments": {"i": {"cue": "a", "root_note": "f#", "note_ms": 10, "note_g": "b", "gain_db": -2}},
            "triggers": [{"message": " a\\.", "ignore_case": true, "cue": "a", "gain_db": -3},
                         {"event": "e", "when": {"repeat": true, "n": 2, "who": "2"}, "score": "s"}])");
    const std::vector<ScoreStep>& steps = catalog.scores[ScoreId{}].steps;
    QCOMPARE(steps[0], playing("a"));
    QCOMPARE(steps[1].kind, StepKind::Pick);
    QCOMPARE(steps[3].kind, StepKind::Jump);
    QCOMPARE(catalog.instruments[InstrumentId{}].rootNote, PitchClass::FSharp);
    QCOMPARE(catalog.cues[CueId{}].gender, std::optional(Gender::Female));
    const std::string text = writeProjectFile(catalog);
    QCOMPARE(readProject("p.json", [&](const std::string&) { return std::string(text); }).catalog,
             std::optional(catalog));
    QVERIFY(text.find("        { \"do\": \"play\", \"cue\": \"a\" },\n") != std::string::npos);
}

void GameFormatTest::whatAnEarlierReleaseKeptUnderTheseKeysStillOpensWhole() {
    const std::string members = R"("triggers": {"mine": 1}, "scores": [10, 20], "instruments": {"i": {"cue": "a"}},
            "banks": [{"name": "b", "encoding": "utf-8", "cues": {"a": {"gender": "f", "text": ["one", "two"], "tone": "calm",
                "clips": [{"file": "a.wav", "placeholder": "soon"}]}}}])";
    const ReadProject read = readMembers(members, 1);
    const Catalog catalog = read.catalog.value();
    const std::string saved = writeProjectFile(catalog);
    QCOMPARE(readText(saved).catalog, read.catalog);
    for (const char* kept :
         {R"("triggers_format_1": { "mine": 1 })", R"("scores_format_1": [10, 20])", R"("encoding_format_1": "utf-8")",
          R"("gender_format_1": "f")", R"("text_format_1": ["one", "two"])", R"("placeholder_format_1": "soon")"})
        QVERIFY2(QString::fromStdString(saved).simplified().remove(' ').contains(QString(kept).remove(' ')), kept);
    QCOMPARE(catalog.instruments.size(), 1U);
    QCOMPARE(catalog.cues[CueId{}].tone, std::optional<std::string>("calm"));
    QCOMPARE(read.problems, Problems());
    for (const QString& report : {reportOf(read), reportOf(readText(saved))}) {
        QCOMPARE(report.count("error:"), 6);
        QVERIFY2(report.contains("error: triggers: must be a list") &&
                     report.contains("error: scores: must be an object") &&
                     report.contains(R"(error: cue "a", gender: must be "male")"),
                 qPrintable(report));
    }
    QVERIFY(!readMembers(members).catalog);
}

void GameFormatTest::aTrackThatIsCutInOnByTheBarNeedsATempo() {
    const auto problemsWith = [](const std::string& peace, const std::string& battle) {
        return problemsOf(catalogOf(
            R"("banks": [{"name": "b", "cues": {"drums": {"clips": ["a.wav"]}, "harp": {)" + peace +
            R"("clips": ["a.wav"]}}}], "scores": {"peace": {"priority": 50, "steps": ["harp", "harp"]}, "battle": {)" +
            battle + R"(, "steps": ["drums"]}})"));
    };
    const QString problem = problemsWith("", R"("priority": 10, "sync": "bar")");
    QVERIFY2(
        problem.endsWith(
            R"(warning: cue "harp", tempo_bpm: has no Tempo, so the score "battle" cuts in on it at once, not on the next bar)") &&
            !problem.contains('\n'),
        qPrintable(problem));
    QVERIFY(problemsWith("", R"("priority": 50, "sync": "beat")").endsWith("next beat"));
    QCOMPARE(problemsWith(R"("tempo_bpm": 90, )", R"("priority": 10, "sync": "bar")"), "");
    QCOMPARE(problemsWith("", R"("priority": 10, "sync": "end")"), "");
    // A calmer score waits for an offer, and never for a bar.
    QCOMPARE(problemsWith("", R"("priority": 60, "sync": "bar")"), "");
}

void GameFormatTest::aSilentMasterIsAWarning() {
    QVERIFY(problemsOf(catalogOf(R"("buses": {"master": {"mute": true}})"))
                .contains(R"(warning: bus "master", mute: the master is muted)"));
    QVERIFY(problemsOf(catalogOf(R"("buses": {"master": {"gain_db": -96}})")).contains("the game plays nothing"));
    QCOMPARE(problemsOf(catalogOf(R"("buses": {"master": {"gain_db": -90}, "debug": {"mute": true}})")), "");
}

void GameFormatTest::faultsAreNamed_data() {
    QTest::addColumn<QString>("members");
    QTest::addColumn<QString>("problem");
    const auto score = [](const char* name, const QString& steps, const char* problem) {
        QTest::newRow(name) << R"("scores": {"calm": {"priority": 200, "steps": ["a"]}, "s": {"steps": )" + steps + "}}"
                            << problem;
    };
    score("clean", R"(["a", {"do": "offer"}, {"to": 1}])", "");
    score("clean by chance", R"([{"cue": "a", "chance_percent": 1}, {"do": "offer"}, {"to": 1}])", "");
    score("clean loop", R"(["a", "bed"])", "");
    score("empty", "[]", R"(warning: score "s": can never play a cue)");
    score("stops first", R"([{"do": "stop"}, "a"])", "can never play a cue");
    score("spins", R"(["a", {"do": "offer"}, {"to": 2}])",
          R"(error: score "s", step 3: from here the score goes round)");
    score("spins on no chance", R"([{"cue": "a", "chance_percent": 0}, {"to": 1}])",
          "step 2: from here the score goes round");
    score("behind a loop", R"(["bed", "a"])", "step 2: never plays, since a cue before it loops");
    score("jumped over", R"([{"to": 3}, "a", "a"])", "step 2: never plays, since no step leads to it");
    score("no offer", R"(["a", {"to": 1}])", R"(a calmer score such as "calm" never gets in)");
    score("bad jump", R"(["a", {"to": 3}])", "error: score \"s\", step 2: must jump to a step from 1 to 2");
    score("no cue", R"([{"do": "pick"}])", "step 1: has no cue to play");
    score("cue on a jump", R"([{"do": "jump", "cue": "a"}])", R"("cue" is only for the step "play")");
    score("slip", R"([{"cue": "a", "chance_precent": 5}])", R"(did you mean "chance_percent"?)");
    const auto triggers = [](const char* name, const QString& list, const char* problem) {
        QTest::newRow(name) << R"("triggers": [)" + list + "]" << problem;
    };
    triggers("in order", R"({"event": "e"}, {"event": "e", "when": {"a": 1}}, {"message": "e"})", "");
    triggers("bad pattern", R"({"message": "(a"})", "error: trigger 1: bad pattern: missing )");
    triggers("both", R"({"message": "a", "event": "b"})", "keep one");
    triggers("neither", R"({"cue": "a"})", "has no message pattern and no event name");
    triggers("overruled", R"({"event": "e", "when": {"a": 1, "b": 2}}, {"event": "e", "when": {"b": "2"}})",
             "trigger 1: never wins, since trigger 2");
    triggers("catch-all last", R"({"event": "e"}, {"message": "a"}, {"message": ".*"})",
             "trigger 2: never wins, since trigger 3");
    triggers("two spellings", R"({"event": "Hit"}, {"event": "hit"})",
             R"(trigger 1: "Hit" and "hit" are different events)");
    triggers("stray space", R"({"event": "hit "})", R"(warning: trigger 1: the event "hit " has a space at one end)");
    triggers("no score", R"({"event": "e", "score": "war"})", R"(error: trigger 1, score: there is no score "war")");
    triggers("loud", R"({"event": "e", "gain_db": 100})", "error: trigger 1, gain_db: must be a number from -96 to 24");
    triggers("listed value", R"({"event": "e", "when": {"a": [1]}})", "when, a: must be text, a number, true or false");
    QTest::newRow("notes") << R"("instruments": {"i": {"note_c": "a", "note_d": "a", "note_e": "a", "note_f": "a"}})"
                           << "has no cue for G A B";
}

void GameFormatTest::faultsAreNamed() {
    QFETCH(QString, members);
    QFETCH(QString, problem);
    const QString problems = reportOf(readMembers(
        R"("banks": [{"name": "b", "cues": {"a": {"clips": ["a.wav"]}, "bed": {"loop": true, "clips": ["a.wav"]}}}], )" +
        members.toStdString()));
    QVERIFY2(problem.isEmpty() ? problems.isEmpty() : problems.contains(problem), qPrintable(problems));
}

void GameFormatTest::aScenarioHasEveryNewCommand() {
    Rig rig;
    rig.addCue("tone", flat(1, 4800), {.text = "Go", .gender = Gender::Female});
    rig.catalog.scores.add({.name = "s", .steps = {playing("tone"), jumpTo(1)}});
    rig.catalog.instruments.add({.name = "i", .noteC = "tone"});
    rig.catalog.triggers.assign(
        {{.message = "bell", .cue = "tone"},
         {.event = "e", .when = {{.type = Json::Type::Bool, .flag = true, .key = "repeat"}}, .cue = "tone"}});
    Problems problems;
    const std::optional<Scenario> scenario = readScenario(R"({"steps": [
            {"do": "message", "text": "a bell", "volume_percent": 25, "as": "m"}, {"at_ms": 50, "do": "stop", "play": "m"},
            {"at_ms": 100, "do": "event", "name": "e", "values": {"repeat": true}, "volume_percent": 0},
            {"at_ms": 200, "do": "say", "text": "go", "gender": "female", "tone": 0, "gain_db": -20},
            {"at_ms": 300, "do": "play_notes", "instrument": "i", "notes": "c c", "note_ms": 50},
            {"at_ms": 500, "do": "set_score", "score": "s"}, {"at_ms": 550, "do": "set_score", "score": null, "sync": "end"}]})",
                                                          "s.json", rig.catalog, problems);
    QCOMPARE(problems, Problems());
    Samples left;
    const auto keep = [&](std::span<const StereoFrame> frames) {
        std::ranges::copy(soundOf(frames).left, std::back_inserter(left));
    };
    renderOffline(scenario.value(), rig.catalog, rig.folder.path(), rig.media, {.onSamples = keep});
    QCOMPARE(left.size(), 600U * 48);
    for (const auto& [ms, level] : {std::pair{25, 0.25}, {75, 0}, {150, 0}, {250, 0.1}, {375, 2}, {599, 1}})
        COMPARE_LEVEL(left[ms * 48], level);

    for (const char* step : {R"({"do": "set_score"})", R"({"do": "set_score", "score": "t"})", R"({"do": "message"})",
                             R"({"do": "play_notes", "instrument": "i", "notes": "C#"})",
                             R"({"do": "event", "name": "e", "values": [1]})"})
        QVERIFY2(!readScenario(std::string(R"({"steps": [)") + step + "]}", "s.json", rig.catalog, problems), step);
}

} // namespace cuestack::test

using cuestack::test::GameFormatTest;
CUESTACK_SUITE(GameFormatTest)
#include "game_format_test.moc"
