#include "models/edits/cue_edits.h"
#include "models/edits/rename.h"
#include "models/scenes/scene_edits.h"
#include "models/scenes/scene_results.h"
#include "tests/models/cues/small_project.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class SceneNamesTest : public QObject {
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

constexpr const char* typedScene = R"({"duration_ms": 50, /* "work" */ "steps": [ # It's "work
        {"do": "play", "cue": "hit", "stack": "work", "owner": "work", "parameters": {"zoom": 1}},
        {"do": "set_bus", "bus": "sfx", "gain_db": -3}, {"do": "message", "text": "a \"work\" // \\"},
        {"do": "set_parameter", "parameter": "zoom", "value": 1}, {"do": "set_snapshot", "snapshot": "calm"},
        {"do": "set_score", "score": "war"}, {"do": "play_notes", "instrument": "harp", "notes": "C"},
        {"do": "open_bank", "bank": "main"},], "expect": [{"measure": "voices", "bus": "sfx", "max": 9}]})";

struct SceneGame : SmallProject {
    SceneGame()
        : SmallProject(R"("banks": [{"name": "main", "cues": {"hit": {"clips": ["hit.wav"], "bus": "sfx"},
                "miss": {"clips": ["miss.wav"]}, "mute": {}}}], "stacks": {"idle": {}, "work": {}, "rest": {}},
                "buses": {"sfx": {}}, "parameters": {"zoom": {}}, "snapshots": {"calm": {}},
                "scores": {"war": {"steps": [{"do": "play", "cue": "hit"}]}}, "instruments": {"harp": {"cue": "hit"}})") {
        folder.writeWav("hit.wav", {flat(0.5F, 480)});
        write(typedScene);
    }

    void write(const std::string& text) {
        folder.write("scenarios/s.json", text);
        document.open(document.file());
    }
    QString scene() const { return document.scenes()["s"]; }
    bool renameStack() { return rename(document, catalog().findStack("work").value(), "toil"); }

    SceneFiles files{document};
};

QString typedWith(const QString& before, const QString& after) {
    return QString(typedScene).replace(before, after);
}
QString withNewStack() {
    return typedWith(R"("stack": "work")", R"("stack": "toil")");
}

} // namespace

void SceneNamesTest::everyKindOfNameIsFollowedAndUndone() {
    SceneGame game;
    const Catalog first = game.catalog();
    QVERIFY(game.renameStack());
    QCOMPARE(game.scene(), withNewStack());
    QVERIFY(valueIn(game.files.json()->find("steps")->items[0], "stack") == Value(std::string("toil")));
    game.document.undoStack().undo();
    const std::vector<Subject> subjects{first.findBus("sfx").value(),         first.findParameter("zoom").value(),
                                        first.findSnapshot("calm").value(),   first.findScore("war").value(),
                                        first.findInstrument("harp").value(), game.bank("main")};
    for (const Subject& subject : subjects) {
        const QString renamed = typedWith('"' + nameOf(first, subject) + '"', R"("a \"new\" one")");
        QVERIFY(rename(game.document, subject, R"(a "new" one)"));
        QCOMPARE(game.scene(), renamed);
        game.document.undoStack().undo();
        QCOMPARE(game.scene(), typedScene);
        game.document.undoStack().redo();
        QCOMPARE(game.scene(), renamed);
        game.document.undoStack().undo();
    }
}

void SceneNamesTest::aCueIsRewrittenOnlyWhereItsAliasFails() {
    SceneGame game;
    QVERIFY(rename(game.document, game.id("hit"), "blow"));
    QCOMPARE(game.scene(), typedScene);
    game.document.undoStack().undo();
    QVERIFY(game.edit([&](Catalog& draft, const NameIndex& names) {
        renameCues(draft, names, {{game.id("hit"), "blow"}, {game.id("miss"), "hit"}});
    }));
    QCOMPARE(game.scene(), typedWith("hit", "blow"));
    game.document.undoStack().undo();
    QCOMPARE(game.scene(), typedScene);

    game.write(R"({"steps": [{"do": "play", "cue": "mute"}]})");
    QVERIFY(rename(game.document, game.id("mute"), "hush"));
    QCOMPARE(game.scene(), R"({"steps": [{"do": "play", "cue": "hush"}]})");
}

void SceneNamesTest::anUndoRestoresWhatWasTypedForTheStepsBeforeIt() {
    SceneGame game;
    const char* text = R"({"steps": [{"do": "start_stack", "stack": "WORK"}, {"do": "start_stack", "stack": "toil"}]})";
    game.write(text);
    QVERIFY(game.files.edit("Seed", [](Json& scene) { setMember(scene, "seed", 2.0); }));
    QVERIFY(game.renameStack());
    QCOMPARE(game.scene().count("toil"), 2);
    game.document.undoStack().undo();
    game.document.undoStack().undo();
    QCOMPARE(game.scene(), text);
}

void SceneNamesTest::aNameWhoseAliasIsDeletedIsRewritten() {
    SceneGame game;
    QVERIFY(rename(game.document, game.id("hit"), "blow"));
    QVERIFY(game.edit([&](Catalog& draft, const NameIndex&) {
        draft.cues.update(game.id("blow"), [](Cue& cue) { cue.aliases.clear(); });
    }));
    QCOMPARE(game.scene(), typedWith("hit", "blow"));
}

void SceneNamesTest::openingFinishesARewriteThatWasInterrupted() {
    SceneGame game;
    game.folder.write("scenarios/s.json.cuestack-new", "{}");
    game.folder.write("scenarios/.cuestack-journal", R"({"replace": ["s.json"]})");
    QVERIFY(game.document.open(game.document.savedFile()).empty());
    QCOMPARE(game.scene(), "{}");
}

void SceneNamesTest::theSavedProjectIsStillMeasured() {
    SceneGame game;
    SceneResults results(game.document, game.files);
    results.setWatched(true);
    QVERIFY(game.renameStack());
    QTRY_VERIFY_WITH_TIMEOUT(results.isCurrent(), 30'000);
    QVERIFY(results.verdictOn("s") == SceneResults::Verdict::Passes);
    QVERIFY(results.chosen().saved.has_value());
}

CUESTACK_SUITE(SceneNamesTest)

} // namespace cuestack::test

#include "scene_names_test.moc"
