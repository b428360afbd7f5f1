#include "tests/engine/capi/game.h"

namespace cuestack::test {

class LibraryRequestsTest : public QObject {
    Q_OBJECT

private slots:
    void whatTheGameScheduledCanBeChangedAndCalledOff() {
        const Game game;
        const Play play = *game.engine.play("hum", Options().atMs(50));
        QVERIFY(play.set(Options().gainDb(-20)));
        QVERIFY(isClose(game.level(), 0.05));
        const Play later = *game.engine.play("hum", Options().atMs(250));
        QVERIFY(game.engine.setScore("calm", Options().atMs(250)));
        QVERIFY(game.engine.stopAll());
        game.render(256);
        QVERIFY(later.isDone());
        QCOMPARE(game.render(48000).back(), 0);
    }

    void aScenariosLaterStepsPlayAfterTheGameStopsEverything() {
        Game game;
        const std::string scenario =
            game.scratch
                .write("scenario.json", R"({"duration_ms": 900, "steps": [{"at_ms": 50, "do": "play", "cue": "hum"}]})")
                .string();
        game.engine =
            *Engine::open(game.scratch.path("catalog.json").string(), Options().offline().text("scenario", scenario));
        QVERIFY(game.engine.stopAll());
        QCOMPARE(game.level(), 0.5);
    }

    void aThirtyThirdParameterIsRefused() {
        std::string parameters;
        for (int number = 0; number <= 32; ++number)
            parameters += (number == 0 ? "\"p" : ", \"p") + std::to_string(number) + "\": {}";
        const Game game(Options().offline(),
                        catalogOf(R"("hum": {"clips": ["hum.wav"]})", R"("parameters": {)" + parameters + "}"));
        const Play play = *game.engine.play("hum");
        for (int number = 0; number < 32; ++number)
            QVERIFY(play.set(Options().parameter('p' + std::to_string(number), 1)));
        QVERIFY(refuses(play.set(Options().parameter("p32", 1)), CUESTACK_BAD_ARGUMENT, "at most 32 parameters"));
    }

    void anUnknownNameGetsASuggestion() {
        const Game game;
        const Engine& engine = game.engine;
        const auto offers = [](const Status& status, const std::string& name) {
            return refuses(status, CUESTACK_BAD_ARGUMENT, "did you mean \"" + name + "\"?");
        };
        QVERIFY(offers(engine.setCue("humm", Options().pan(1)), "hum"));
        QVERIFY(offers(engine.preloadBank("mian"), "main"));
        QVERIFY(offers(engine.playsIn("wrok"), "work"));
        QVERIFY(offers(engine.bus("sxf"), "sfx"));
        QVERIFY(offers(engine.peak("sxf"), "sfx"));
        QVERIFY(offers(engine.parameter("zom"), "zoom"));
        QVERIFY(offers(engine.snapshot("queit"), "quiet"));
        QVERIFY(offers(engine.statistic("voice"), "voices"));
        QVERIFY(offers(engine.playNotes("hrap", "A"), "harp"));
        QVERIFY(refuses(engine.preload("hmu"), CUESTACK_OK, "did you mean \"hum\"?"));
        QCOMPARE(engine.preload("hum").message, "");
        game.render(256);
        QCOMPARE(game.log(), (QStringList{"missing hrap no_instrument", "ignored hmu unknown_name"}));
        QVERIFY(engine.play("helo"));
        game.render(256);
        QVERIFY(engine.nextDecision().value().explanation.ends_with("Did you mean \"hello\"?"));
    }
};

} // namespace cuestack::test

using cuestack::test::LibraryRequestsTest;
CUESTACK_SUITE(LibraryRequestsTest)
#include "requests_test.moc"
