#include "tests/engine/capi/game.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace cuestack::test {

class LibraryCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aPlayIsHeardChangedAndStopped() {
        const Game game;
        const Play play = *game.engine.play("hum", Options().gainDb(-20));
        QVERIFY(isClose(game.level(), 0.05));
        QVERIFY(play.set(Options().gainDb(0)));
        QVERIFY(isClose(game.level(), 0.5));
        QVERIFY(!play.isDone());
        QVERIFY(play.stop());
        QCOMPARE(game.level(), 0);
        QVERIFY(play.isDone());
        QCOMPARE(game.log(), (QStringList{"start hum", "stop hum requested"}));
    }

    void aPlayTellsItsPlaceAndGoesBackToIt() {
        const Game game;
        const Play play = *game.engine.play("hit", Options().fromMs(20));
        QVERIFY(game.engine.setTimeScale(0.5, Options().bus("master")));
        game.render(3840);
        QVERIFY(isClose(play.time()->positionMs, 60) && isClose(play.time()->lengthMs.value_or(0), 100));
        QVERIFY(play.set(Options().fromMs(10).paused()));
        game.render(3840);
        QVERIFY(isClose(play.time()->positionMs, 10));
        QVERIFY(play.set(Options().paused(false)));
        game.render(9600);
        QVERIFY(refuses(play.time(), CUESTACK_BAD_HANDLE, "over"));
        QVERIFY(refuses(game.engine.setTimeScale(0), CUESTACK_BAD_ARGUMENT, "scale"));
    }

    void aCommandLandsOnTheFrameOfItsTime() {
        const Game game;
        game.render(3840);
        QCOMPARE(game.engine.timeMs(), 80);
        QVERIFY(game.engine.play("hit", Options().atMs(90)));
        const Samples heard = game.render(1000);
        QCOMPARE(heard[479], 0);
        QCOMPARE(heard[480], 0.25);
        QCOMPARE(game.engine.nextDecision().value().frame, 4320);
    }

    void busesSnapshotsAndCuesAreSetAndRead() {
        const Game game;
        QVERIFY(game.engine.play("hum"));
        QVERIFY(game.engine.setBus("sfx", Options().gainDb(-20)));
        QCOMPARE(game.engine.bus("sfx")->gainDb, -20);
        QVERIFY(isClose(game.level(), 0.05));
        QVERIFY(game.engine.setSnapshot("quiet", true));
        QVERIFY(game.engine.snapshot("quiet")->isOn);
        QVERIFY(isClose(game.level(), 0.005));
        QVERIFY(game.engine.setCue("hum", Options().gainDb(20)));
        QVERIFY(game.engine.stopAll() && game.engine.play("hum"));
        QVERIFY(isClose(game.level(), 0.05));
        QVERIFY(game.engine.pause("sfx"));
        QCOMPARE(game.level(), 0);
        QVERIFY(game.engine.resume("sfx"));
        QVERIFY(isClose(game.level(), 0.05));
        QVERIFY(game.engine.setBus("sfx", Options().mute()));
        QVERIFY(game.engine.bus("sfx")->isMuted);
        QCOMPARE(game.level(), 0);
    }

    void aPeakIsTheHighestSinceItWasAsked() {
        const Game game;
        QVERIFY(game.engine.play("hit"));
        game.render(48000);
        QCOMPARE(game.engine.peak("master")->left, 0.25);
        QVERIFY(game.engine.play("hit", Options().atMs(1010)));
        game.render(1024);
        QCOMPARE(game.engine.peak("master")->left, 0.25);
        game.render(9600);
        QVERIFY(game.engine.peak("master"));
        game.render(4800);
        QCOMPARE(game.engine.peak("master")->left, 0);
    }

    void aParameterIsGlobalOrAPlaysOwn() {
        const Game game;
        const Play play = *game.engine.play("fading");
        QVERIFY(game.engine.setParameter("zoom", 1));
        QCOMPARE(*game.engine.parameter("zoom"), 1);
        QVERIFY(isClose(game.level(), 0.05));
        QVERIFY(play.set(Options().parameter("zoom", 0)));
        QVERIFY(isClose(game.level(), 0.5));
    }

    void stacksAndBanksAnswer() {
        const Game game;
        for (int time = 0; time < 3; ++time) QVERIFY(game.engine.startStack("work"));
        game.render(256);
        const std::vector<OpenPlay> plays = *game.engine.playsIn("work");
        QCOMPARE(plays.size(), 2U);
        QCOMPARE(plays[1].play.number(), 2U);
        QCOMPARE(plays[1].state, "sounding");
        QCOMPARE(*game.engine.statistic("voices"), 2);
        QVERIFY(game.log().contains("drop hit stack_full"));
        QVERIFY(game.engine.clearStack("work"));
        QVERIFY(game.engine.closeBank("main"));
        QVERIFY(game.engine.play("hum"));
        QCOMPARE(game.level(), 0);
        QCOMPARE(game.log(), (QStringList{"stop hit cleared", "stop hit cleared", "missing hum unknown_name"}));
        QVERIFY(game.engine.openBank("main"));
        QVERIFY(game.engine.play("hum"));
        QCOMPARE(game.level(), 0.5);
    }

    void aFileThatHasAppearedPlaysOnceItIsPreloaded() {
        const Game game;
        QVERIFY(game.engine.play("late.wav"));
        game.scratch.writeWav("late.wav", {flat(0.25, 9600), flat(0.25, 9600)});
        QVERIFY(game.engine.preload("late.wav") && game.engine.play("late.wav"));
        QCOMPARE(game.level(), 0.25);
    }

    void aListenerInItsPlainestFormDoesAsAnyOther() {
        const auto levelWith = [](const Options& listener) {
            const Game game;
            game.engine.play("hum", Options().position(3, 4));
            return game.engine.setListener(listener) ? game.level() : -1;
        };
        // The sound is 0.6 to the right of the first, and 0.8 of the second.
        QVERIFY(isClose(levelWith(Options().position(0, 0)), 0.5 * 0.4));
        QVERIFY(isClose(levelWith(Options().position(0, 0).right(0, 2)), 0.5 * 0.2));
        QVERIFY(isClose(levelWith(Options().right(0, 2).position(0, 0)), 0.5 * 0.2));
        QVERIFY(isClose(levelWith(Options().position(6, 0).atMs(500)), 0.5 * 0.4));
        QVERIFY(isClose(levelWith(Options().position(6, 0)), 0.5));
        QCOMPARE(levelWith(Options().position(0, 0).right(0, 0)), -1);
        QCOMPARE(levelWith(Options().position(1e300, 0)), -1);
    }

    void emittersScoresAndOwnersAnswer() {
        const Game game;
        QVERIFY(game.engine.setListener(Options().position(0, 0).right(1, 0)));
        QVERIFY(game.engine.setEmitter("fan", "hum"));
        QCOMPARE(game.level(), 0.5);
        QVERIFY(game.engine.stopEmitter("fan"));
        QVERIFY(game.engine.setScore("calm"));
        game.render(36000);
        QCOMPARE(game.engine.music()->score, "calm");
        const double beat = game.engine.music()->beat.value();
        QVERIFY2(std::abs(beat - 1.5) < 0.02, qPrintable(QString::number(beat)));
        QVERIFY(game.engine.stopScore());
        QVERIFY(game.engine.play("hum", Options().owner(INT64_MAX)));
        QVERIFY(game.engine.play("hum", Options().owner(INT64_MAX - 1).gainDb(-20)));
        QVERIFY(game.engine.stopAll(Options().owner(INT64_MAX)));
        QVERIFY(isClose(game.level(), 0.05));
        QCOMPARE(game.engine.music()->score, "");
    }

    void aFaultyCallSaysWhyAndDoesNothing() {
        const Game game;
        const Engine& engine = game.engine;
        QVERIFY(refuses(engine.play("hum", Options().number("gian_db", 0)), CUESTACK_BAD_ARGUMENT, "gian_db"));
        QVERIFY(refuses(engine.play("hum", Options().pan(NAN)), CUESTACK_BAD_ARGUMENT, "finite"));
        QVERIFY(refuses(engine.play("hum", Options().text("pan", "left")), CUESTACK_BAD_ARGUMENT, "pan"));
        QVERIFY(refuses(engine.play("hum", Options().stack("wrok")), CUESTACK_BAD_ARGUMENT, "wrok"));
        QVERIFY(refuses(engine.play("hum", Options().text("do", "stop")), CUESTACK_BAD_ARGUMENT, "do"));
        QVERIFY(refuses(engine.setBus("sxf", Options().mute()), CUESTACK_BAD_ARGUMENT, "sxf"));
        QVERIFY(refuses(engine.setCue("humm", Options().pan(1)), CUESTACK_BAD_ARGUMENT, "humm"));
        QVERIFY(refuses(engine.playsIn("wrok"), CUESTACK_BAD_ARGUMENT, "wrok"));
        QVERIFY(refuses(engine.snapshot("loud"), CUESTACK_BAD_ARGUMENT, "loud"));
        QVERIFY(refuses(engine.statistic("voice"), CUESTACK_BAD_ARGUMENT, "voice"));
        QVERIFY(refuses(engine.preloadBank("mian"), CUESTACK_BAD_ARGUMENT, "mian"));
        QVERIFY(refuses(cuestack_play(engine.handle(), nullptr, nullptr, nullptr), CUESTACK_BAD_ARGUMENT, "cue"));
        QVERIFY(refuses(cuestack_stop_all(engine.handle(), CUESTACK_OPTIONS(cuestack_text("owner", nullptr))),
                        CUESTACK_BAD_ARGUMENT, "owner"));
        QCOMPARE(game.level(), 0);
        QCOMPARE(game.log(), QStringList());
    }

    void aLabelIsSetAndRead() {
        const Game game(Options().offline(), R"({"cuestack": 2, "banks": [{"name": "main", "cues": {
            "hum": {"loop": true, "clips": ["hum.wav"], "curves": [
                {"parameter": "surface", "target": "gain_db", "points": [[0, 0], [1, -20]]}]}}}],
            "parameters": {"surface": {"labels": ["grass", "Wood"]}, "zoom": {}}})");
        const Engine& engine = game.engine;
        QCOMPARE(*engine.label("surface"), "grass");
        const Play play = *engine.play("hum", Options().label("surface", "wood"));
        QVERIFY(isClose(game.level(), 0.05));
        QVERIFY(play.set(Options().label("surface", "GRASS")));
        QVERIFY(engine.setLabel("surface", "WOOD"));
        QVERIFY(isClose(game.level(), 0.5));
        QCOMPARE(*engine.label("surface"), "Wood");
        QCOMPARE(*engine.parameter("surface"), 1);
        QVERIFY(engine.label("zoom") && engine.label("zoom")->empty());

        QVERIFY(refuses(engine.setLabel("surface", "gras"), CUESTACK_BAD_ARGUMENT, R"(did you mean "grass")"));
        QVERIFY(refuses(engine.play("hum", Options().label("surface", "mud")), CUESTACK_BAD_ARGUMENT, "mud"));
        QVERIFY(refuses(cuestack_set_label(engine.handle(), "surface", nullptr, nullptr), CUESTACK_BAD_ARGUMENT,
                        "is missing"));
        QVERIFY(refuses(engine.label("surfac"), CUESTACK_BAD_ARGUMENT, R"(did you mean "surface")"));
        QCOMPARE(*engine.label("surface"), "Wood");
    }

    void aStopFindsPlaysByTheirCue() {
        const Game game;
        QVERIFY(game.engine.play("hum") && game.engine.play("theme"));
        QVERIFY(refuses(game.engine.stopAll(Options().cue("hmu")), CUESTACK_BAD_ARGUMENT, R"(did you mean "hum")"));
        QVERIFY(isClose(game.level(), 1));
        QVERIFY(game.engine.stopAll(Options().cue("hum").tail(false)));
        QVERIFY(isClose(game.level(), 0.5));
    }

    void aVolumeOfNothingIsSilence() {
        const Game game;
        QVERIFY(game.engine.play("hum", Options().gainDb(20 * std::log10(0.0))));
        QCOMPARE(game.level(), 0);
    }

    void textThatIsNotUtf8StillGivesALineOfJson() {
        const Game game;
        QVERIFY(game.engine.play("caf\xe9 \"1\"\n"));
        QVERIFY(game.engine.message("\xff\xfe"));
        game.render(256);
        for (const char* event : {"missing", "trigger"}) {
            const QByteArray line = QByteArray::fromStdString(game.engine.nextDecision().value().json);
            QVERIFY2(QJsonDocument::fromJson(line)["event"] == event, line.constData());
        }
    }

    void theLogKeepsItsLatestLinesAndCountsTheRest() {
        const Game game(Options().offline().logLines(2));
        for (const char* cue : {"a", "b", "c", "d", "e"}) QVERIFY(game.engine.play(cue));
        game.render(256);
        QCOMPARE(game.log(), (QStringList{"missing d unknown_name", "missing e unknown_name"}));
        QCOMPARE(*game.engine.statistic("dropped_log_records"), 3);
    }

    void theCatalogAnswersTriggers() {
        const Game game;
        QCOMPARE(game.engine.capabilities(), unsigned{CUESTACK_TRIGGER_ALL | CUESTACK_HAS_SCORES});
        QCOMPARE(game.engine.message("You hit it.", Options().volumePercent(40))->trigger, 1);
        QVERIFY(isClose(game.render(1000).back(), 0.1));
        QCOMPARE(game.engine.message("You miss.")->play.number(), 0U);
        QCOMPARE(game.engine.achievement("won", Options().value("rank", 3))->trigger, 3);
        QCOMPARE(game.engine.achievement("won", Options().value("rank", 2))->trigger, 0);
        const Answer line = *game.engine.say("hello there");
        QCOMPARE(line.text, "Hello there.");
        QCOMPARE(line.speaker, "guard");
        game.render(9600);
        game.log();
        QVERIFY(game.engine.playNotes("harp", "CC"));
        game.render(12000);
        QCOMPARE(game.log().count("start hit"), 2);
    }

    void aHandlerGetsOnlyTheKindsInItsMask() {
        Game game(Options().offline(), catalogOf(R"("hum": {"loop": true, "clips": ["hum.wav"]})"));
        QCOMPARE(game.engine.capabilities(), 0U);
        for (unsigned kind = 1; kind <= CUESTACK_TRIGGER_SPEECH; kind *= 2) {
            std::string seen;
            QVERIFY(game.engine.setTriggerHandler(kind, [&](const cuestack_trigger& trigger) {
                seen += std::to_string(trigger.kind) + trigger.instrument + trigger.text;
                return true;
            }));
            QCOMPARE(game.engine.capabilities(), kind);
            const std::array answers{game.engine.message("1"),
                                     game.engine.playNotes("harp", "A"),
                                     game.engine.achievement("3"),
                                     game.engine.event("4"),
                                     game.engine.event("5", Options().emitter("e")),
                                     game.engine.say("6")};
            const std::array expected{"11", "2harpA", "43", "84", "165", "326"};
            const auto index = static_cast<std::size_t>(std::countr_zero(kind));
            QCOMPARE(seen, expected[index]);
            for (std::size_t one = 0; one < answers.size(); ++one) QCOMPARE(answers[one]->isHandled, one == index);
            game.render(256);
            QCOMPARE(game.log().count("trigger host"), 1);
        }
    }

    void aHandlersOptionsAreCheckedButItsNamesAreItsOwn() {
        Game game;
        int calls = 0;
        QVERIFY(
            game.engine.setTriggerHandler(CUESTACK_TRIGGER_ALL, [&](const cuestack_trigger&) { return ++calls > 0; }));
        const Engine& engine = game.engine;
        QVERIFY(refuses(engine.message("a", Options().number("gian_db", 0)), CUESTACK_BAD_ARGUMENT, "\"gain_db\"?"));
        QVERIFY(refuses(engine.event("a", Options().volumePercent(101)), CUESTACK_BAD_ARGUMENT, "volume_percent"));
        QVERIFY(refuses(engine.say("a", Options().text("pan", "left")), CUESTACK_BAD_ARGUMENT, "pan"));
        QCOMPARE(calls, 0);
        QVERIFY(engine.playNotes("kazoo", "C#", Options().stack("toys").parameter("breath", 1))->isHandled);
        QCOMPARE(calls, 1);
    }

    void theCatalogGetsWhatWasSentThoughAHandlerChangesIt() {
        Game game;
        std::string text = "You hit it.";
        std::string key = "volume_percent";
        QVERIFY(game.engine.setTriggerHandler(CUESTACK_TRIGGER_ALL, [&](const cuestack_trigger&) {
            text[5] = key[0] = 'x';
            return false;
        }));
        QVERIFY(Status(cuestack_message(game.engine.handle(), text.c_str(),
                                        CUESTACK_OPTIONS(cuestack_number(key.c_str(), 40)), nullptr)));
        QVERIFY(isClose(game.render(1000).back(), 0.1));
    }

    void aHandlerFailsOnlyTheTriggerThatItIsIn() {
        Game game;
        Status inner;
        QVERIFY(game.engine.setTriggerHandler(CUESTACK_TRIGGER_ALL, [&](const cuestack_trigger& trigger) {
            if (trigger.kind == CUESTACK_TRIGGER_SPEECH) return true;
            cuestack_fail_trigger("no room");
            inner = game.engine.say("Hello there.");
            return false;
        }));
        QVERIFY(refuses(game.engine.message("You hit it."), CUESTACK_FAILED, "no room"));
        QVERIFY(inner);
        QCOMPARE(game.render(1000).back(), 0.0);
        QVERIFY(refuses(cuestack_fail_trigger("late"), CUESTACK_FAILED, "no trigger handler"));
    }

    void aHandlerMayPassSendCommandsOrFailButNotClose() {
        Game game;
        Status closing;
        QVERIFY(game.engine.setTriggerHandler(CUESTACK_TRIGGER_ALL, [&](const cuestack_trigger& trigger) {
            if (trigger.kind == CUESTACK_TRIGGER_SPEECH) throw std::runtime_error("no voice");
            closing = cuestack_close(game.engine.handle());
            game.engine.play("hum");
            return false;
        }));
        QCOMPARE(game.engine.message("You hit it.")->trigger, 1);
        QCOMPARE(game.render(1000).back(), 0.75);
        QVERIFY(refuses(closing, CUESTACK_FAILED, "handler"));
        QVERIFY(refuses(game.engine.say("Hello there."), CUESTACK_FAILED, "no voice"));
    }
};

} // namespace cuestack::test

using cuestack::test::LibraryCommandsTest;
CUESTACK_SUITE(LibraryCommandsTest)
#include "commands_test.moc"
