#include "models/document/rename.h"
#include "models/edits/cue_edits.h"
#include "models/edits/subjects.h"
#include "models/scenarios/scenario_edits.h"
#include "models/scenarios/scenario_results.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class ScenarioNamesTest : public QObject {
    Q_OBJECT

private slots:
    void everyKindOfNameIsFollowedAndUndone();
    void aCueIsRewrittenOnlyWhereItsAliasFails();
    void anUndoRestoresWhatWasTypedForTheStepsBeforeIt();
    void aNameWhoseAliasIsDeletedIsRewritten();
    void openingFinishesARewriteThatWasInterrupted();
    void theSavedProjectIsStillMeasured();
};

namespace {

constexpr const char* typedScenario = R"({"duration_ms": 50, /* "work" */ "steps": [ # It's "work
        {"do": "play", "cue": "hit", "stack": "work", "owner": "work", "parameters": {"zoom": 1}},
        {"do": "set_bus", "bus": "sfx", "gain_db": -3}, {"do": "message", "text": "a \"work\" // \\"},
        {"do": "set_parameter", "parameter": "zoom", "value": 1}, {"do": "set_snapshot", "snapshot": "calm"},
        {"do": "set_score", "score": "war"}, {"do": "play_notes", "instrument": "harp", "notes": "C"},
        {"do": "open_bank", "bank": "main"},], "expect": [{"measure": "voices", "bus": "sfx", "max": 9}]})";

struct ScenarioGame : SmallProject {
    ScenarioGame()
        : SmallProject(R"("banks": [{"name": "main", "cues": {"hit": {"clips": ["hit.wav"], "bus": "sfx"},
                "miss": {"clips": ["miss.wav"]}, "mute": {}}}], "stacks": {"idle": {}, "work": {}, "rest": {}},
                "buses": {"sfx": {}}, "parameters": {"zoom": {}}, "snapshots": {"calm": {}},
                "scores": {"war": {"steps": [{"do": "play", "cue": "hit"}]}}, "instruments": {"harp": {"cue": "hit"}})") {
        folder.writeWav("hit.wav", {flat(0.5F, 480)});
        write(typedScenario);
    }

    void write(const std::string& text) {
        folder.write("scenarios/s.json", text);
        document.open(document.file());
    }
    QString scenario() const { return document.scenarios()["s"]; }
    bool renameStack() { return rename(document, catalog().find<Stack>("work").value(), "toil"); }

    ScenarioFiles files{document};
};

QString typedWith(const QString& before, const QString& after) {
    return QString(typedScenario).replace(before, after);
}
QString withNewStack() {
    return typedWith(R"("stack": "work")", R"("stack": "toil")");
}

} // namespace

void ScenarioNamesTest::everyKindOfNameIsFollowedAndUndone() {
    ScenarioGame game;
    const Catalog first = game.catalog();
    QVERIFY(game.renameStack());
    QCOMPARE(game.scenario(), withNewStack());
    QVERIFY(valueIn(game.files.json()->find("steps")->items[0], "stack") == Value(std::string("toil")));
    game.document.undoStack().undo();
    const std::vector<Subject> subjects{first.find<Bus>("sfx").value(),         first.find<Parameter>("zoom").value(),
                                        first.find<Snapshot>("calm").value(),   first.find<Score>("war").value(),
                                        first.find<Instrument>("harp").value(), game.bank("main")};
    for (const Subject& subject : subjects) {
        const QString renamed = typedWith('"' + nameOf(first, subject) + '"', R"("a \"new\" one")");
        QVERIFY(rename(game.document, subject, R"(a "new" one)"));
        QCOMPARE(game.scenario(), renamed);
        game.document.undoStack().undo();
        QCOMPARE(game.scenario(), typedScenario);
        game.document.undoStack().redo();
        QCOMPARE(game.scenario(), renamed);
        game.document.undoStack().undo();
    }
}

void ScenarioNamesTest::aCueIsRewrittenOnlyWhereItsAliasFails() {
    ScenarioGame game;
    QVERIFY(rename(game.document, game.id("hit"), "blow"));
    QCOMPARE(game.scenario(), typedScenario);
    game.document.undoStack().undo();
    QVERIFY(game.edit([&](Catalog& draft, const NameIndex& names) {
        renameCues(draft, names, {{game.id("hit"), "blow"}, {game.id("miss"), "hit"}});
    }));
    QCOMPARE(game.scenario(), typedWith("hit", "blow"));
    game.document.undoStack().undo();
    QCOMPARE(game.scenario(), typedScenario);

    game.write(R"({"steps": [{"do": "play", "cue": "mute"}]})");
    QVERIFY(rename(game.document, game.id("mute"), "hush"));
    QCOMPARE(game.scenario(), R"({"steps": [{"do": "play", "cue": "hush"}]})");
}

void ScenarioNamesTest::anUndoRestoresWhatWasTypedForTheStepsBeforeIt() {
    ScenarioGame game;
    const char* text = R"({"steps": [{"do": "start_stack", "stack": "WORK"}, {"do": "start_stack", "stack": "toil"}]})";
    game.write(text);
    QVERIFY(game.files.edit("Seed", [](Json& scenario) { setMember(scenario, "seed", 2.0); }));
    QVERIFY(game.renameStack());
    QCOMPARE(game.scenario().count("toil"), 2);
    game.document.undoStack().undo();
    game.document.undoStack().undo();
    QCOMPARE(game.scenario(), text);
}

void ScenarioNamesTest::aNameWhoseAliasIsDeletedIsRewritten() {
    ScenarioGame game;
    QVERIFY(rename(game.document, game.id("hit"), "blow"));
    QVERIFY(game.edit([&](Catalog& draft, const NameIndex&) {
        draft.cues.update(game.id("blow"), [](Cue& cue) { cue.aliases.clear(); });
    }));
    QCOMPARE(game.scenario(), typedWith("hit", "blow"));
}

void ScenarioNamesTest::openingFinishesARewriteThatWasInterrupted() {
    ScenarioGame game;
    game.folder.write("scenarios/s.json.cuestack-new", "{}");
    game.folder.write("scenarios/.cuestack-journal", R"({"replace": ["s.json"]})");
    QVERIFY(game.document.open(game.document.savedFile()).empty());
    QCOMPARE(game.scenario(), "{}");
}

void ScenarioNamesTest::theSavedProjectIsStillMeasured() {
    ScenarioGame game;
    ScenarioResults results(game.document, game.files);
    results.setWatched(true);
    QVERIFY(game.renameStack());
    QTRY_VERIFY_WITH_TIMEOUT(results.isCurrent(), 30'000);
    QVERIFY(results.verdictOn("s") == ScenarioResults::Verdict::Passes);
    QVERIFY(results.chosen().saved.has_value());
}

CUESTACK_SUITE(ScenarioNamesTest)

} // namespace cuestack::test

#include "scenario_names_test.moc"
