#include "tests/engine/capi/game.h"

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

/// Each record but the cues is called `name`, and is second of its kind once it has an alias, so that its number
/// differs.
std::string catalogWithAllCalled(const std::string& name, const std::string& alias = {}) {
    QString text = R"({"cuestack": 2,
        "banks": [BANK {"name": "NAME", ALIAS "open": false, "cues": {
            "hum": {"loop": true, "bus": "NAME", "stack": "NAME", "clips": ["hum.wav"],
                    "curves": [{"parameter": "NAME", "target": "gain_db", "points": [[0, 0], [1, -20]]}]},
            "tune": {"loop": true, "clips": ["hum.wav"]}, "hit": {"clips": ["hit.wav"]}}}],
        "stacks": {OTHER "NAME": {ALIAS "limit": 1}}, "buses": {OTHER "NAME": {ALIAS "mute": false}},
        "parameters": {OTHER "NAME": {ALIAS "min": 0}},
        "snapshots": {OTHER "NAME": {ALIAS "buses": {"NAME": {"gain_db": -6}}}},
        "scores": {"NAME": {ALIAS "steps": ["tune"]}}, "instruments": {"NAME": {ALIAS "cue": "hit"}}})";
    const bool isRenamed = !alias.empty();
    return text.replace("BANK", isRenamed ? R"({"name": "other"},)" : "")
        .replace("OTHER", isRenamed ? R"("other": {},)" : "")
        .replace("ALIAS", isRenamed ? QString(R"("aliases": ["%1"],)").arg(alias.c_str()) : "")
        .replace("NAME", name.c_str())
        .toStdString();
}

} // namespace
#endif

namespace cuestack::test {

class RenamingTest : public QObject {
    Q_OBJECT

private slots:
    void whatTheGameSetOutlivesARenameAndItsUndo() {
        const Game game(Options().offline(), catalogWithAllCalled("old"));
        QVERIFY(game.engine.openBank("old") && game.engine.play("hum"));
        QVERIFY(game.engine.setBus("old", Options().gainDb(12)) && game.engine.setParameter("old", 1));
        QVERIFY(game.engine.setSnapshot("old", true));
        const double level = 0.5 * std::pow(10, (12 - 20 - 6) / 20.0);
        QVERIFY(isClose(game.level(), level));
        QCOMPARE(game.log(), QStringList{"start hum"});

        for (const std::string& revised : {catalogWithAllCalled("new", "old"), catalogWithAllCalled("old")}) {
            game.scratch.write("catalog.json", revised);
            QVERIFY(game.engine.reload());
            // The bank is still open, and the stack still full.
            QVERIFY(game.engine.play("hum"));
            QVERIFY(isClose(game.level(), level));
            QCOMPARE(game.log(), QStringList{"drop hum stack_full"});
        }
    }

    void theOldNameStillCommands() {
        const Game game(Options().offline(), catalogWithAllCalled("new", "old"));
        QVERIFY(game.engine.openBank("old") && game.engine.startStack("old") && game.engine.play("hum"));
        QVERIFY(game.engine.setBus("old", Options().gainDb(6)) && game.engine.setParameter("old", 1));
        QVERIFY(game.engine.setSnapshot("old", true));
        QVERIFY(isClose(game.level(), 0.05));
        QVERIFY(game.engine.clearStack("old"));
        QCOMPARE(game.level(), 0.0);
        QVERIFY(game.engine.playNotes("old", "C"));
        QVERIFY(isClose(game.render(2400).back(), 0.25));
    }

    void aRenamedScorePlaysOn() {
        const Game game(Options().offline(), catalogWithAllCalled("old"));
        QVERIFY(game.engine.openBank("old") && game.engine.setScore("old"));
        QCOMPARE(game.level(), 0.5);
        QVERIFY(game.log().contains("start tune"));
        game.scratch.write("catalog.json", catalogWithAllCalled("new", "old"));
        QVERIFY(game.engine.reload() && game.engine.setScore("old"));
        QCOMPARE(game.level(), 0.5);
        QCOMPARE(game.log(), QStringList());
    }
};

} // namespace cuestack::test

using cuestack::test::RenamingTest;
CUESTACK_SUITE(RenamingTest)
#include "renaming_test.moc"
