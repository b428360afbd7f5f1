#include "tests/engine/capi/game.h"

namespace cuestack::test {

class ReloadTest : public QObject {
    Q_OBJECT

    static std::string withBanksSwapped();
    static std::string withHumRenamed();
    static std::string withEmitters(int intervalMs, int triggerGainDb);

private slots:
    void aPlayUnderWayTakesOnTheNewSettings() {
        const Game game;
        const Play play = *game.engine.play("hum");
        QCOMPARE(game.level(), 0.5);
        game.scratch.write("catalog.json", usualCatalog("\"gain_db\": -20, "));
        QVERIFY(game.engine.reload());
        QVERIFY(isClose(game.level(), 0.05));
        QVERIFY(!play.isDone());
        QCOMPARE(game.log(), QStringList{"start hum"});
    }

    void itKeepsItsOwnCueAndBusWhenOthersComeBefore() {
        for (const std::string& revised : {withBanksSwapped(), withHumRenamed()}) {
            const Game game;
            QVERIFY(game.engine.play("hum") && game.engine.setBus("sfx", Options().gainDb(-20)));
            QVERIFY(isClose(game.level(), 0.05));
            game.scratch.write("catalog.json", revised);
            QVERIFY(game.engine.reload());
            QVERIFY(isClose(game.level(), 0.005));
            QVERIFY(game.engine.setBus("new", Options().mute()));
            QVERIFY(isClose(game.level(), 0.005));
        }
    }

    void aBadCatalogLeavesTheOldOneInUse() {
        const Game game;
        QVERIFY(game.engine.play("hum"));
        std::uint64_t count = 0;
        for (const std::string& bad : {usualCatalog().substr(0, 100), usualCatalog("\"stack\": \"wrok\", "),
                                       usualCatalog("\"gain_db\": 99, "), std::string(), std::string("{}")}) {
            game.scratch.write("catalog.json", bad);
            QVERIFY(refuses(game.engine.reload(), CUESTACK_BAD_FILE, "catalog.json"));
            QVERIFY(refuses(game.engine.lastReload(), CUESTACK_BAD_FILE, "catalog.json"));
            QCOMPARE(*game.engine.lastReload(), ++count);
            QVERIFY(game.engine.play("hit"));
            QCOMPARE(game.render(9600)[1000], 0.75);
        }
    }

    void aFolderThatIsHalfExportedIsRefusedUntilItIsFinished() {
        const Game game;
        QVERIFY(game.engine.play("hum"));
        game.scratch.write("catalog.json", usualCatalog("\"gain_db\": -20, "));
        const std::filesystem::path journal = game.scratch.write(".cuestack-journal", "{}");
        QVERIFY(refuses(game.engine.reload(), CUESTACK_BAD_FILE, "unfinished"));
        QCOMPARE(game.level(), 0.5);
        std::filesystem::remove(journal);
        QVERIFY(game.engine.reload());
        QVERIFY(isClose(game.level(), 0.05));
    }

    void aSoundThatChangedIsHeardAtItsNextPlay() {
        const Game game;
        QVERIFY(game.engine.play("hit"));
        QCOMPARE(game.render(9600)[100], 0.25);
        game.scratch.writeWav("hit.wav", {flat(0.125F, 999), flat(0.125F, 999)});
        QVERIFY(game.engine.reload() && game.engine.play("hit"));
        QCOMPARE(game.render(9600)[100], 0.125);
    }

    void anEmitterTakesOnItsIntervalAndItsTriggersGain() {
        const Game game(Options().offline(), withEmitters(200, 0));
        QVERIFY(game.engine.setEmitter("clock", "tick"));
        game.render(47000);
        QCOMPARE(game.log().count("start tick"), 5);
        game.scratch.write("catalog.json", withEmitters(500, 0));
        QVERIFY(game.engine.reload());
        game.render(47000);
        QCOMPARE(game.log().count("start tick"), 2);

        QVERIFY(game.engine.stopAll() && game.engine.event("wind", Options().emitter("air")));
        QCOMPARE(game.level(), 0.5);
        game.scratch.write("catalog.json", withEmitters(500, -20));
        QVERIFY(game.engine.reload() && game.engine.event("wind", Options().emitter("air")));
        QVERIFY(isClose(game.level(), 0.05));
    }

    void aCueThatIsGoneIsMissing() {
        const Game game;
        QVERIFY(game.engine.play("hum"));
        game.render(256);
        game.scratch.write("catalog.json", catalogOf(""));
        QVERIFY(game.engine.reload() && game.engine.play("hum"));
        QVERIFY(refuses(game.engine.startStack("work"), CUESTACK_BAD_ARGUMENT, "work"));
        QVERIFY(game.engine.stopAll());
        QCOMPARE(game.level(), 0);
        QVERIFY(game.log().contains("missing hum unknown_name"));
    }

    void aWatchedCatalogIsReloadedThroughABadOneAndAnAbsence() {
        const Game game(Options().offline().watch());
        QVERIFY(game.engine.play("hum"));
        game.scratch.write("catalog.json", "{");
        // The watcher may also catch a file that is half written, so its reloads are not counted.
        constexpr int patienceMs = 120'000;
        QTRY_COMPARE_WITH_TIMEOUT(game.engine.lastReload().code, CUESTACK_BAD_FILE, patienceMs);
        std::filesystem::remove(game.scratch.path("catalog.json"));
        QTRY_VERIFY_WITH_TIMEOUT(game.engine.lastReload().message.find("such file") != std::string::npos, patienceMs);
        QCOMPARE(game.level(), 0.5);
        game.scratch.write("catalog.json", usualCatalog("\"gain_db\": -20, "));
        QTRY_COMPARE_WITH_TIMEOUT(game.engine.lastReload().code, CUESTACK_OK, patienceMs);
        QVERIFY(isClose(game.level(), 0.05));
    }
};

std::string ReloadTest::withBanksSwapped() {
    return R"({"cuestack": 1, "buses": {"new": {}, "sfx": {}}, "banks": [
        {"name": "first", "cues": {"other": {"bus": "new", "gain_db": 6, "clips": ["hit.wav"]}}},
        {"name": "main", "cues": {"HUM": {"gain_db": -20, "loop": true, "bus": "sfx", "clips": ["hum.wav"]}}}]})";
}

std::string ReloadTest::withEmitters(int intervalMs, int triggerGainDb) {
    return catalogOf(R"("hum": {"clips": ["hum.wav"]}, "tick": {"clips": ["hit.wav"], "interval_ms": )" +
                         std::to_string(intervalMs) + "}",
                     R"("triggers": [{"event": "wind", "cue": "hum", "gain_db": )" + std::to_string(triggerGainDb) +
                         "}]");
}

std::string ReloadTest::withHumRenamed() {
    return catalogOf(R"("other": {"clips": ["hit.wav"]},
        "drone": {"aliases": ["hum"], "gain_db": -20, "loop": true, "bus": "sfx", "clips": ["hum.wav"]})",
                     R"("buses": {"new": {}, "sfx": {}})");
}

} // namespace cuestack::test

using cuestack::test::ReloadTest;
CUESTACK_SUITE(ReloadTest)
#include "reload_test.moc"
