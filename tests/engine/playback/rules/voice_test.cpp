#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class VoiceTest : public QObject {
    Q_OBJECT

private slots:
    void aSineThatIsStoppedStolenOrPausedOnACrestRampsOutIn5Ms() {
        for (const QString fate : {"stopped", "stolen", "paused"}) {
            Rig rig;
            rig.catalog.voices.physical = 1;
            const Samples tone = sine(100, 4800);
            rig.addCue("tone", tone);
            rig.edit(rig.addCue("line", flat(1, 900), {.priority = 1}), [](Cue& cue) { cue.pan = 1; });
            rig.playAt(0, "tone");
            if (fate == "stopped") rig.engine().send(Stop(), 120);
            if (fate == "paused") rig.engine().send(Pause{"master"}, 120);
            if (fate != "paused") rig.playAt(120, "line");
            const Sound sound = rig.render(600);
            for (int frame = 120; frame < 600; ++frame)
                COMPARE_LEVEL(sound.left[frame], tone[frame] * std::max(360 - frame, 0) / 240);
            QCOMPARE(sound.right[120], fate == "paused" ? 0 : 1);
        }
    }

    void inACrowdTheLineFinishesAndTheLoopReturnsInTime() {
        Rig rig;
        rig.catalog.voices.physical = 16;
        rig.addCue("loop", ramp(4800), {.loop = true, .priority = 300});
        rig.addCue("line", flat(0, 3000), {.priority = 1});
        rig.addCue("debris", flat(0, 1000), {.priority = 200});
        rig.playAt(0, "loop");
        rig.playAt(100, "line");
        for (int play = 0; play < 50; ++play) rig.playAt(200, "debris");
        const Samples left = rig.renderLeft(6000);
        QCOMPARE(rig.decisionsOf(Event::Drop).size(), 35U);
        QCOMPARE(rig.decisionsOf(Event::Start).back().frame, 200);
        for (const char* line : {"200 virtual loop no_voice", "1200 real loop", "3100 end line"})
            QVERIFY2(rig.log().contains(line), line);
        QCOMPARE(left[1000], 0);
        COMPARE_LEVEL(left[1320], 0.5 * 1320 / 4800);
        COMPARE_LEVEL(left[5280], 0.1);
    }

    void theLeastImportantLosesItsVoiceAndTheOldestOfEquals() {
        Rig rig;
        rig.catalog.voices.physical = 3;
        rig.addCue("a", flat(0, 900));
        Frames frame = 0;
        for (const int priority : {5, 9, 9, 9, 8}) rig.engine().play({.cue = "a", .priority = priority}, frame++);
        rig.render(10);
        QCOMPARE(rig.log().mid(3), (QStringList{"3 drop a no_voice", "4 steal a no_voice", "4 start a"}));
        QVERIFY(rig.decisions[4].play == 2 && rig.decisions[4].by == 5);
    }

    void aLoopWithNoVoiceKeepsTimeAtItsChangingPitchAndCountsAsHeld() {
        Rig rig;
        rig.catalog.voices = {.physical = 1, .logical = 2};
        rig.addCue("line", flat(0, 1000));
        rig.addCue("loop", ramp(4800), {.loop = true});
        rig.playAt(0, "line");
        const PlayHandle loop = rig.playAt(0, "loop");
        rig.playAt(1, "loop");
        rig.engine().send(SetPlay{.play = loop, .pitchSt = 12}, 100);
        rig.engine().send(SetPlay{.play = loop, .pitchSt = 0}, 400);
        COMPARE_LEVEL(rig.renderLeft(2101)[2100], 0.5);
        QCOMPARE(rig.log().mid(1), (QStringList{"0 virtual loop no_voice", "1 drop loop logical_full", "1000 end line",
                                                "1000 start loop", "1000 real loop"}));
    }

    void aQueueOfOneShotsDrainsAsVoicesFree() {
        Rig rig;
        rig.catalog.voices.physical = 1;
        rig.addStack({.name = "s", .maxWaitMs = 5});
        rig.addCue("a", flat(0, 100), {.stack = "s"});
        for (int play = 0; play < 4; ++play) rig.playAt(0, "a");
        rig.render(400);
        QCOMPARE(rig.log().filter("wait"), QStringList(3, "0 wait a no_voice"));
        QCOMPARE(rig.log().mid(4), (QStringList{"100 end a", "100 start a", "200 end a", "200 start a",
                                                "240 drop a expired", "300 end a"}));
    }

    void aProtectedAttackOutlastsAStealButNotAStop() {
        for (const bool isStopped : {false, true}) {
            Rig rig;
            rig.addCue("shot", flat(1, 4800), {.limit = 1, .whenFull = WhenFull::StealOldest, .protectAttack = true});
            const PlayHandle first = rig.playAt(0, "shot");
            rig.engine().play({.cue = "shot", .pan = 2}, 100);
            if (isStopped) rig.engine().send(Stop{first}, 200);
            const Sound sound = rig.render(1300);
            const int rampStart = isStopped ? 200 : 960;
            QVERIFY(sound.right[100] == 1 && sound.left[rampStart] == 1);
            COMPARE_LEVEL(sound.left[rampStart + 120], 0.5);
            QCOMPARE(peakFrom(sound.left, rampStart + 240), 0);
        }
    }

    void aPauseHoldsPlacesDelaysAndWaitsOnItsBusAlone() {
        Rig rig;
        rig.addBus({.name = "game"});
        rig.addBus({.name = "steps", .parent = "game"});
        rig.addCue("song", ramp(1000), {.bus = "steps"});
        rig.addCue("late", flat(0, 9000), {.bus = "game", .delayMs = 5, .deadlineMs = 1});
        rig.addCue("new", flat(0, 9000), {.bus = "game"});
        rig.addCue("menu", flat(0, 9000));
        for (const char* cue : {"song", "late"}) rig.playAt(0, cue);
        rig.engine().send(Pause{"game"}, 100);
        for (const char* cue : {"new", "menu"}) rig.playAt(500, cue);
        rig.engine().send(Resume{"master"}, 2000);
        const Samples left = rig.renderLeft(3000);
        COMPARE_LEVEL(left[2120], 0.5 * 0.22);
        COMPARE_LEVEL(left[2400], 0.5);
        QCOMPARE(rig.log().mid(2),
                 (QStringList{"100 pause song", "500 wait new paused", "500 start menu", "2000 resume song",
                              "2000 start new", "2140 start late", "2900 end song"}));
    }

    void oneBusCanBeResumedUnderAPauseAndAPausedPlayStopsSilently() {
        Rig rig;
        rig.addBus({.name = "ui"});
        rig.addCue("song", flat(0.5, 9000));
        rig.addCue("click", flat(0.25, 9000), {.bus = "ui"});
        const PlayHandle song = rig.playAt(0, "song");
        rig.engine().send(Pause{"master"}, 10);
        rig.engine().send(Resume{"ui"}, 10);
        rig.playAt(300, "click");
        rig.engine().send(Stop{song, 100}, 400);
        const Samples left = rig.renderLeft(600);
        QCOMPARE(Samples(left.begin() + 300, left.end()), flat(0.25, 300));
    }

    void stopsGetThroughAQueueFullOfMoves() {
        Rig rig;
        rig.options.queuedCommands = 16;
        rig.catalog.parameters.add({.name = "p"});
        rig.addCue("a", flat(1, 64), {.loop = true, .curves = {{"p", CurveTarget::GainDb, {{0, 0}, {1, -20}}}}});
        const PlayHandle owned = rig.engine().play({.cue = "a", .owner = "movie"});
        rig.engine().play({.cue = "a", .scope = "match"});
        rig.engine().play({.cue = "a"});
        int accepted = 0;
        for (int move = 0; move <= 5000; ++move) {
            accepted += rig.engine().send(SetPlay{.play = owned, .gainDb = 0}).refusal == Reason::None ? 1 : 0;
            rig.engine().send(SetParameter{"p", move / 5000.0});
        }
        QVERIFY(accepted < 16);
        rig.engine().send(Stop{.owner = "movie"});
        rig.engine().send(Stop{.scope = "match"});
        rig.render(128);
        QCOMPARE(rig.log().mid(3), QStringList(2, "0 stop a requested"));
        COMPARE_LEVEL(rig.renderLeft(1000).back(), 0.1);
    }

    void queriesKnowAPlayFromTheMomentItIsSent() {
        Rig rig;
        rig.addStack({.name = "voice", .async = false});
        rig.addBus({.name = "speech", .gainDb = -20});
        for (const char* name : {"hello", "bye"}) rig.addCue(name, flat(0.5, 200), {.stack = "voice", .bus = "speech"});
        Controller& engine = rig.engine();
        const PlayHandle hello = engine.play({"hello"});
        const PlayHandle bye = engine.play({"bye"});
        QVERIFY(!engine.isDone(hello) && engine.playsIn("Voice").size() == 2);
        rig.render(128);
        const std::vector<OpenPlay> plays = engine.playsIn("voice");
        QVERIFY(plays[0].play == hello && plays[0].cue == "hello" && plays[0].state == OpenPlay::State::Sounding);
        QVERIFY(plays[1].state == OpenPlay::State::Waiting);
        COMPARE_LEVEL(engine.peakOf("speech")->left, 0.05);
        QVERIFY(engine.bus("speech")->gainDb == -20 && !engine.peakOf("nothing"));
        rig.render(128);
        QVERIFY(engine.isDone(hello) && !engine.isDone(bye) && engine.playsIn("voice").at(0).cue == "bye");
        QVERIFY(engine.isDone({bye.engine + 1, bye.number}));
    }

    void aPlayIsDoneEvenWhenItsDecisionsWereLost() {
        Rig rig;
        rig.options.queuedCommands = 64;
        rig.catalog.voices.logical = 64;
        rig.addCue("a", {1});
        rig.polls = false;
        const PlayHandle loop = rig.engine().play({.cue = "a", .loop = true});
        PlayHandle last;
        for (int round = 0; round < 50; ++round) {
            for (int play = 0; play < 60; ++play) last = rig.engine().play({"a"});
            rig.render(128);
        }
        rig.polls = true;
        rig.render(50'000);
        rig.render(128);
        QVERIFY(rig.engine().status().lostDecisions > 0 && rig.engine().isDone(last) && !rig.engine().isDone(loop));
    }
};

CUESTACK_SUITE(VoiceTest)
#include "voice_test.moc"
