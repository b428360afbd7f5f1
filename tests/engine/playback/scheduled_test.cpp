#include "engine/scenario/scenario_feed.h"
#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class ScheduledTest : public QObject {
    Q_OBJECT

    static void furnish(Rig& rig) {
        rig.edit(rig.addCue("a", flat(1, 500)), [](Cue& cue) { cue.text = "hello"; });
        rig.addCue("both", flat(1, 500), {.layers = {"a"}});
        rig.addStack({.name = "radio", .tracks = {{"a"}}, .repeat = true});
        rig.catalog.instruments.add({.name = "harp", .cue = "a"});
        rig.catalog.scores.add({.name = "calm", .steps = {playing("a"), jumpTo(1)}});
        rig.catalog.triggers.add({.message = "boom", .cue = "a", .score = "calm"});
        rig.catalog.triggers.add({.event = "wind", .cue = "a"});
    }

private slots:
    void stoppingEverythingCallsOffEveryKindOfSound() {
        Rig rig;
        furnish(rig);
        Controller& engine = rig.engine();
        const PlayHandle play = engine.play({"both"}, 5000);
        engine.send(PlayNotes{"harp", "AB"}, 5000);
        engine.send(Say{"hello"}, 5000);
        engine.send(Message{"boom"}, 5000);
        engine.send(GameEvent{.name = "wind", .emitter = "air"}, 5000);
        engine.send(SetEmitter{.emitter = "fan", .play = {"a"}}, 5000);
        engine.send(SetScore{"calm"}, 5000);
        engine.send(StartStack{"radio"}, 5000);
        engine.send(SetBus{"master", -20}, 5000);
        rig.render(128);
        engine.send(Stop());
        rig.render(128);
        QVERIFY(engine.isDone(play));
        QCOMPARE(engine.status().pendingCommands, 1U);
        QCOMPARE(rig.log().first(2), (QStringList{"128 stop both requested", "128 stop a requested"}));
        QCOMPARE(rig.log().count("128 ignored  called_off"), 4);
        QCOMPARE(peakFrom(rig.renderLeft(60'000)), 0);
        engine.play({"a"});
        COMPARE_LEVEL(rig.renderLeft(128).back(), 0.1);
    }

    void aStopCallsOffOnlyWhatItMatches_data() {
        QTest::addColumn<int>("kind");
        for (int kind = 0; kind < 5; ++kind)
            QTest::newRow(std::array{"owner", "scope", "identity", "stack", "handle"}.at(kind)) << kind;
    }

    void aStopCallsOffOnlyWhatItMatches() {
        QFETCH(const int, kind);
        Rig rig;
        furnish(rig);
        Controller& engine = rig.engine();
        const PlayHandle play =
            engine.play({.cue = "a", .stack = "radio", .owner = "tank", .scope = "match", .identity = 7}, 300);
        engine.play({.cue = "a", .owner = "jeep", .scope = "menu", .identity = 8}, 400);
        const std::array<Stop, 5> stops{{{.owner = "tank"}, {.scope = "match"}, {.identity = 7}, {}, {play}}};
        QVERIFY(kind == 3 ? engine.send(ClearStack{"radio"}) : engine.send(stops.at(kind)));
        rig.render(401);
        QCOMPARE(rig.log(), (QStringList{kind == 3 ? "0 stop a cleared" : "0 stop a requested", "400 start a"}));
    }

    void aStopSparesWhatIsAskedForAfterItOrDueBeforeIt() {
        Rig rig;
        furnish(rig);
        rig.playAt(10, "a");
        rig.playAt(300, "a");
        rig.engine().send(Stop(), 50);
        rig.playAt(400, "a");
        rig.render(401);
        QCOMPARE(startsOf(rig), (QStringList{"10 a", "400 a"}));
    }

    void switchingOffCallsOffThatEmitterAndSilenceCallsOffScores() {
        Rig rig;
        furnish(rig);
        Controller& engine = rig.engine();
        for (const char* name : {"fan", "fridge"}) engine.send(SetEmitter{.emitter = name, .play = {"a"}}, 300);
        engine.send(SetScore{"calm"}, 300);
        engine.send(SetEmitter{.emitter = "fan", .on = false});
        engine.send(SetScore());
        rig.render(400);
        QCOMPARE(rig.decisionsOf(Event::Start).size(), 1U);
        QCOMPARE(rig.decisionsOf(Event::Start).at(0).emitter, "fridge");
    }

    void aScenariosStepsAndAGamesPlaysOutliveEachOthersStops() {
        Rig rig;
        furnish(rig);
        Controller& engine = rig.engine();
        ScenarioFeed feed({.steps = {{.command = Stop(), .atMs = 5}, {.command = Play{"a"}, .atMs = 20}}}, rig.catalog,
                          0);
        engine.play({"a"}, 100);
        engine.send(Stop());
        engine.play({"a"}, 480);
        feed.feed(engine, 0);
        engine.send(Stop{.owner = "nobody"});
        engine.send(Stop(), 500);
        rig.render(1000);
        QCOMPARE(startsOf(rig), (QStringList{"480 a", "960 a"}));
    }

    void aFullQueueLeavesNoScorePlaying() {
        for (const int how : {0, 1, 2, 3}) {
            Rig rig;
            rig.options.queuedCommands = 8;
            furnish(rig);
            Controller& engine = rig.engine();
            for (int play = 0; play < 8; ++play) engine.send(SetBus{"master", 0}, 200);
            engine.send(SetScore{"calm"}, how % 2 == 0 ? When() : When(1000));
            QVERIFY(how < 2 ? engine.send(Stop()) : engine.send(SetScore()));
            for (int poll = 0; poll < 9; ++poll) QCOMPARE(peakFrom(rig.renderLeft(256)), 0);
            QVERIFY(!engine.status().music.score);
        }
    }

    void aScheduledPlayStartsWithAllThatItWasGivenSince() {
        Rig rig;
        rig.options.queuedCommands = 8;
        furnish(rig);
        const PlayHandle play = rig.playAt(5000, "both");
        rig.engine().send(SetPlay{.play = play, .gainDb = -20}, 4000);
        // Far more changes than the queue holds, since none of them waits for the play.
        for (int frame = 0; frame < 3840; frame += 128) {
            QCOMPARE(rig.engine().send(SetPlay{.play = play, .gainDb = -3}).refusal, Reason::None);
            rig.render(128);
        }
        COMPARE_LEVEL(rig.renderLeft(1161).back(), 0.2);
    }

    void aLayerOfAScheduledPlayCanBeChanged() {
        Rig rig;
        furnish(rig);
        const PlayHandle play = rig.playAt(300, "both");
        rig.engine().send(SetPlay{.play = {play.engine, play.number + 1}, .gainDb = -20});
        COMPARE_LEVEL(rig.renderLeft(301).back(), 1.1);
    }

    void aFadingPlayFollowsItsChangesAndTheListener() {
        Rig rig;
        rig.addCue("a", flat(1, 64), {.loop = true, .falloff = {{0, 1}, {10, 0}}});
        const PlayHandle play = rig.engine().play({.cue = "a", .position = Position()});
        rig.engine().send(Stop{play, 1000}, 0);
        rig.engine().send(SetPlay{.play = play, .gainDb = -20}, 1000);
        rig.engine().send(SetListener{.position = Position{0, 5}}, 30'000);
        rig.engine().send(SetPlay{.play = play, .gainDb = 0}, 48'001);
        const Samples left = rig.renderLeft(49'000);
        COMPARE_LEVEL(left[24'000], 0.5 * 0.1);
        COMPARE_LEVEL(left[36'000], 0.25 * 0.1 * 0.5);
        QCOMPARE(rig.log().mid(2), QStringList{"48001 ignored  play_over"});
        QCOMPARE(rig.decisions.back().target, play.number);
    }

    void aPhrasesPanAndPitchReachItsNotes() {
        Rig rig;
        rig.addCue("note", flat(1, 1000));
        rig.catalog.instruments.add({.name = "harp", .noteA = "note"});
        const PlayHandle phrase = *rig.engine().send(PlayNotes{"harp", "AAA", {.pan = 1, .pitchSt = -12}}).play;
        rig.engine().send(SetPlay{.play = phrase, .pan = 2, .pitchSt = 12}, 2000);
        const Sound sound = rig.render(3000);
        QCOMPARE(startsOf(rig), (QStringList{"0 note", "2000 note", "2500 note"}));
        QVERIFY(sound.left[1000] > 0.7F);
        QCOMPARE(sound.left[2750], 0);
    }
};

} // namespace cuestack::test

using cuestack::test::ScheduledTest;
CUESTACK_SUITE(ScheduledTest)
#include "scheduled_test.moc"
