#include "engine/catalog/files/project_writer.h"
#include "models/document/edit_field.h"
#include "models/document/rename.h"
#include "models/edits/cue_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/score_edits.h"
#include "models/edits/typed_lists.h"
#include "models/problems/problem_fixes.h"
#include "models/problems/project_check.h"
#include "tests/app/cli/program.h"
#include "tests/engine/playback/rules/scores.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class GameEditsTest : public QObject {
    Q_OBJECT

    static constexpr const char* game =
        R"("banks": [{"name": "b", "cues": {"a": {"clips": ["a.wav"]}, "z": {"clips": ["a.wav"]}}}],
        "scores": {"s": {"stinger": "a", "steps": ["a", {"cues": ["a", "z"]}, {"to": 1}]}},
        "instruments": {"i": {"cue": "z", "note_c": "a"}},
        "triggers": [{"message": "one", "cue": "a"}, {"event": "two", "cue": "a", "score": "s"}, {"event": "three", "score": "s"}])";

private slots:
    void referencesFollowARenameAndGoWithADeletion();
    void jumpsKeepTheirTargetsAsStepsMove();
    void typedValuesGiveTheSameConditions_data();
    void typedValuesGiveTheSameConditions();
    void typedListsReadBackAndSlipsAreRefused();
    void unsavedEditsAreMergedWithChangesFromOutside();
    void aGeneralRuleFromOutsideStaysAboveTheRest();
    void aListThatCouldNotBeReadIsNeverWrittenOver();
    void aListThatCouldNotBeReadStopsAnExportUntilItIsInUse();
    void aMisspeltNameIsReportedAndFixed();
    void aFixSaysWhatItRemoves();
    void anExportSoundsTheSameAndCarriesFilesNamedByPath();
};

// The bodies stand outside the class, since moc cannot read their raw strings.

void GameEditsTest::referencesFollowARenameAndGoWithADeletion() {
    SmallProject project(game);
    const Catalog before = project.catalog();
    QVERIFY(rename(project.document, project.id("a"), "bell") && rename(project.document, ScoreId{}, "war"));
    const Catalog& now = project.catalog();
    QCOMPARE(now.scores[ScoreId{}].stinger, "bell");
    QCOMPARE(now.scores[ScoreId{}].steps[1].cues, (std::vector<std::string>{"bell", "z"}));
    QCOMPARE(now.instruments[InstrumentId{}].noteC, "bell");
    QCOMPARE(now.triggers[TriggerId{1}], (Trigger{.event = "two", .cue = "bell", .score = "war"}));

    QVERIFY(
        project.edit([&](Catalog& draft, const NameIndex& names) { removeCues(draft, names, {project.id("bell")}); }));
    QCOMPARE(now.scores[ScoreId{}].steps, (std::vector<ScoreStep>{{.kind = StepKind::Pick, .cues = {"z"}}, jumpTo(1)}));
    QCOMPARE(now.triggers.records(),
             (std::vector<Trigger>{{.event = "two", .score = "war"}, {.event = "three", .score = "war"}}));
    QVERIFY(project.edit([](Catalog& draft, const NameIndex&) { removeRecord(draft, ScoreId{}); }));
    QCOMPARE(now.triggers.size(), 0U);
    project.document.undoStack().setIndex(0);
    QVERIFY(now == before);
}

void GameEditsTest::jumpsKeepTheirTargetsAsStepsMove() {
    Score score{.steps = {playing("a"), playing("b"), jumpTo(2)}};
    insertSteps(score, 1, {offer(), jumpTo(1)});
    QCOMPARE(score.steps, (std::vector{playing("a"), offer(), jumpTo(1), playing("b"), jumpTo(4)}));
    swapSteps(score, 0, 1);
    QCOMPARE(score.steps[2], jumpTo(2));
    removeSteps(score, {0, 1});
    QCOMPARE(score.steps, (std::vector{jumpTo(1), playing("b"), jumpTo(2)}));
}

void GameEditsTest::typedValuesGiveTheSameConditions_data() {
    QTest::addColumn<QString>("typed");
    for (const char* typed : {"who=old rome, repeat=true, n=3", "who = old rome; repeat = TRUE; n = 3;",
                              "who=old rome repeat=true n=3", R"( "who": "old rome", repeat: true, n == 3 )"})
        QTest::newRow(typed) << typed;
}

void GameEditsTest::typedValuesGiveTheSameConditions() {
    QFETCH(QString, typed);
    QCOMPARE(writeJsonLine({.type = Json::Type::Object, .items = parseValues(typed)}),
             R"({"who": "old rome", "repeat": true, "n": 3})");
}

void GameEditsTest::typedListsReadBackAndSlipsAreRefused() {
    const std::vector<Json> values = parseValues(R"(a="3", b="x, ""y""", "c=d"="", e=007)");
    QCOMPARE(writeJsonLine({.type = Json::Type::Object, .items = values}),
             R"({"a": "3", "b": "x, \"y\"", "c=d": "", "e": "007"})");
    QCOMPARE(parseValues(valuesText(values)), values);
    const std::vector<std::string> names{"dawn, slow", "peace 2", "say \"hi\""};
    QCOMPARE(parseNames(namesText(names)), names);
    for (const char* slip : {"grass", "a=", "a=1, b", "a=1, a=2", "=3"})
        QVERIFY_THROWS_EXCEPTION(EditRefused, parseValues(slip));
}

void GameEditsTest::unsavedEditsAreMergedWithChangesFromOutside() {
    SmallProject project(game);
    QVERIFY(rename(project.document, ScoreId{}, "war"));
    QVERIFY(editField(project.document, {TriggerId{0}}, fieldOf<Trigger>("gain_db"), {-6.0}));
    QString outside = QString(R"({"cuestack": 1, )") + game + '}';
    outside.replace(R"([{"message": "one", "cue": "a"})",
                    R"([{"event": "new", "score": "s"}, {"message": "one", "cue": "z"})");
    project.folder.write("game.cuestack.json",
                         outside.replace(R"("stinger")", R"("priority": 5, "stinger")").toStdString());
    QCOMPARE(project.document.reload(Side::Mine), Problems());
    const Catalog& now = project.catalog();
    QCOMPARE(now.scores[now.find<Score>("war").value()].priority, 5);
    QCOMPARE(now.scores.size(), 1U);
    QCOMPARE(now.triggers.size(), 4U);
    QCOMPARE(now.triggers[TriggerId{0}], (Trigger{.event = "new", .score = "war"}));
    QCOMPARE(now.triggers[TriggerId{1}], (Trigger{.message = "one", .cue = "z", .gainDb = -6}));
}

void GameEditsTest::aGeneralRuleFromOutsideStaysAboveTheRest() {
    SmallProject project(R"("triggers": [{"event": "a"}, {"event": "b"}])");
    QVERIFY(project.edit([](Catalog& draft, const NameIndex&) {
        draft.triggers.assign({{.event = "b"}, {.event = "a"}});
    }));
    project.folder.write(
        "game.cuestack.json",
        R"({"cuestack": 1, "triggers": [{"event": "top"}, {"event": "a"}, {"event": "b"}, {"event": "c"}]})");
    QCOMPARE(project.document.reload(Side::Mine), Problems());
    QCOMPARE(project.catalog().triggers.records(),
             (std::vector<Trigger>{{.event = "top"}, {.event = "b"}, {.event = "c"}, {.event = "a"}}));
}

void GameEditsTest::aListThatCouldNotBeReadIsNeverWrittenOver() {
    SmallProject project(R"("triggers": [{"event": "e", "gain_db": 100}])");
    QVERIFY(project.edit([](Catalog& draft, const NameIndex&) { draft.triggers.assign({{.event = "f"}}); }));
    const QString saved = toQt(writeProjectFile(project.catalog())).simplified();
    VERIFY_CONTAINS(saved, R"("triggers_format_1": [ { "event": "e", "gain_db": 100 } ])");
    VERIFY_CONTAINS(saved, R"("event": "f")");
}

void GameEditsTest::aListThatCouldNotBeReadStopsAnExportUntilItIsInUse() {
    const SmallProject project(R"("triggers": [{"event": "e", "gain_db": 100}])");
    const Scratch& folder = project.folder;
    const auto refusal = [&] {
        const auto check = runCli(folder, {"check", "game.cuestack.json"});
        const auto exported = runCli(folder, {"export", "game.cuestack.json", "--out=out"});
        return check.status == 1 && exported.status == 1 ? exported.errors : QString();
    };
    VERIFY_CONTAINS(refusal(), "error: trigger 1, gain_db");
    QString saved = toQt(writeProjectFile(project.catalog()));
    folder.write("game.cuestack.json", saved.toStdString());
    VERIFY_CONTAINS(refusal(), "error: trigger 1, gain_db");
    folder.write("game.cuestack.json", saved.replace("100", "-1").toStdString());
    VERIFY_CONTAINS(refusal(), R"(until you rename it to "triggers")");
    folder.write("game.cuestack.json", saved.remove("_format_1").toStdString());
    QCOMPARE(runCli(folder, {"export", "game.cuestack.json", "--out=out"}).status, 0);
}

void GameEditsTest::aFixSaysWhatItRemoves() {
    const SmallProject project(
        R"("banks": [{"name": "b", "cues": {"a": {"stack": "x", "bus": "x", "layers": ["x"], "clips": ["x"],
                "curves": [{"parameter": "x", "target": "gain_db", "points": [[0, 0]]}]}}}],
            "stacks": {"s": {"tracks": [{"target": "x"}]}}, "snapshots": {"n": {"buses": {"x": {"gain_db": -1}}}},
            "buses": {"fx": {"parent": "x", "sends": [{"bus": "x"}], "ducked_by": [{"bus": "x"}]}},
            "scores": {"m": {"steps": ["x"]}}, "triggers": [{"event": "e", "cue": "x", "score": "x"}])");
    QStringList texts;
    for (const Problem& problem : checkProject(project.catalog(), project.document.file()))
        if (canFix(problem, Fix::Remove))
            texts += toQt(problem.place) + ": " + fixText(project.catalog(), problem, Fix::Remove);
    texts.sort();
    QCOMPARE(texts, (QStringList{R"(bus "fx", duck 1: Remove duck)", R"(bus "fx", parent: Route to master)",
                                 R"(bus "fx", send 1: Remove send)", R"(cue "a", bus: Route to master)",
                                 R"(cue "a", clip 1: Remove clip)", R"(cue "a", curve 1: Remove curve)",
                                 R"(cue "a", layers: Remove layer)", R"(cue "a", stack: Use no stack)",
                                 R"(score "m", step 1: Remove this use)",
                                 R"(snapshot "n", buses: Remove from snapshot)", R"(stack "s", track 1: Remove track)",
                                 "trigger 1, cue: Remove this use", "trigger 1, score: Use no score"}));
}

void GameEditsTest::aMisspeltNameIsReportedAndFixed() {
    SmallProject project(
        R"("banks": [{"name": "b", "cues": {"battle": {"clips": ["a.wav"]}}}], "scores": {"peace": {"steps": ["batle"]}},
            "triggers": [{"event": "e", "cue": "battel", "score": "peice"}])");
    project.folder.writeWav("a.wav", {flat(1, 10)});
    const Problems problems = checkProject(project.catalog(), project.document.file());
    QCOMPARE(problems.size(), 3U);
    QVERIFY(fixProblems(project.document, {&problems[0], &problems[1], &problems[2]}, Fix::UseSuggestion));
    QCOMPARE(checkProject(project.catalog(), project.document.file()), Problems());
    QCOMPARE(project.catalog().triggers[TriggerId{}], (Trigger{.event = "e", .cue = "battle", .score = "peace"}));
}

void GameEditsTest::anExportSoundsTheSameAndCarriesFilesNamedByPath() {
    const SmallProject project(R"("scores": {"s": {"steps": ["x/a.wav"]}}, "instruments": {"i": {"cue": "x/b.wav"}},
            "triggers": [{"event": "level up", "when": {"repeat": false}, "cue": "x/c.wav", "score": "s"}])");
    const Scratch& folder = project.folder;
    for (const char* file : {"x/a.wav", "x/b.wav", "x/c.wav"}) folder.writeWav(file, {noise(500, file[2])});
    folder.write("s.js", "Sound.event('level up', {values: {repeat: false}}); Sound.playNotes('i', 'DE')");
    QCOMPARE(runCli(folder, {"export", "game.cuestack.json", "--out=out"}).status, 0);
    VERIFY_CONTAINS(runCli(folder, {"render", "game.cuestack.json", "--script=s.js", "--out=1.wav"}).out,
                    "4 plays started");
    QCOMPARE(runCli(folder, {"render", "out/catalog.json", "--script=s.js", "--out=2.wav"}).status, 0);
    QVERIFY(folder.read("1.wav") == folder.read("2.wav"));
    for (const char* macro : {"CUESTACK_SCORE_S ", "CUESTACK_INSTRUMENT_I ", "CUESTACK_EVENT_LEVEL_space_UP "})
        VERIFY_CONTAINS(toQt(folder.read("out/cues.h")), macro);
}

} // namespace cuestack::test

using cuestack::test::GameEditsTest;
CUESTACK_SUITE(GameEditsTest)
#include "game_edits_test.moc"
