#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class StackPlayTest : public QObject {
    Q_OBJECT

private slots:
    void aFullStackDropsTheThirdFootstep() {
        Rig rig;
        rig.addStack({.name = "steps", .limit = 2});
        rig.addCue("step", flat(0.25F, 4), {.stack = "STEPS"});
        for (const int frame : {0, 1, 2}) rig.playAt(frame, "step");
        QCOMPARE(rig.renderLeft(6), (Samples{0.25F, 0.5F, 0.5F, 0.5F, 0.25F, 0}));
        QCOMPARE(rig.log(),
                 (QStringList{"0 start step", "1 start step", "2 drop step stack_full", "4 end step", "5 end step"}));
        for (const Decision& decision : rig.decisions) QCOMPARE(decision.stack, "steps");
    }

    void aLimitOfTenStillAddsTwentyDecibels() {
        Rig rig;
        rig.addStack({.name = "units", .limit = 10});
        rig.addCue("step", {0.01F}, {.stack = "units"});
        for (int play = 0; play < 100; ++play) rig.playAt(0, "step");
        COMPARE_LEVEL(rig.renderLeft(1)[0], 0.1);
        QCOMPARE(rig.decisionsOf(Event::Drop).size(), 90U);
    }

    void aPlayThatEndsMakesRoomOnTheSameFrame() {
        Rig rig;
        rig.addStack({.name = "one", .limit = 1});
        rig.addCue("a", flat(0.5F, 2), {.stack = "one"});
        for (const int frame : {0, 2}) rig.playAt(frame, "a");
        QCOMPARE(rig.renderLeft(4), flat(0.5F, 4));
    }

    void waitingPlaysCountTowardTheLimit() {
        Rig rig;
        rig.addStack({.name = "talk", .limit = 2, .async = false});
        rig.addCue("a", flat(0.5F, 200), {.stack = "talk"});
        for (const int frame : {0, 0, 5}) rig.playAt(frame, "a");
        rig.render(128);
        const EngineStatus::StackLoad load = rig.engine().status().stacks.at(0);
        QVERIFY(load.sounding == 1 && load.waiting == 1);
        rig.render(300);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "0 wait a turn", "5 drop a stack_full", "200 end a",
                                         "200 start a", "400 end a"}));
        QCOMPARE(rig.engine().status().stacks.at(0).sounding, 0);
    }

    void tracksStartByPriorityThenAsAdded() {
        Rig rig;
        rig.addCue("a", {0.125F});
        rig.addCue("b", {0.25F}, {.priority = 1});
        rig.addCue("c", {0.5F}, {.priority = 1});
        rig.addCue("d", {1});
        rig.addStack({.name = "m", .async = false, .tracks = {{"a"}, {.target = "b", .priority = 100}, {"c"}, {"d"}}});
        QVERIFY(rig.engine().send(StartStack{"M"}));
        QVERIFY(!rig.engine().send(StartStack{"n"}));
        QCOMPARE(rig.renderLeft(4), (Samples{0.5F, 0.125F, 0.25F, 1}));
        QCOMPARE(rig.decisions[0].track, 2U);
    }

    void playsAreInTheOrderTheyLandNotTheOrderSent() {
        Rig rig;
        rig.addStack({.name = "m", .async = false});
        rig.addCue("hold", flat(1, 3), {.stack = "m"});
        rig.addCue("a", {0.25F}, {.stack = "m"});
        rig.addCue("b", {0.5F}, {.stack = "m"});
        rig.playAt(2, "b");
        rig.playAt(1, "a");
        rig.playAt(0, "hold");
        QCOMPARE(rig.renderLeft(5), (Samples{1, 1, 1, 0.25F, 0.5F}));
    }

    void anAsyncTrackLetsTheStackMoveOnButWaitsItsOwnTurn() {
        Rig rig;
        rig.addCue("long", flat(0.125F, 4));
        rig.addCue("hold", flat(0.25F, 2));
        rig.addCue("last", {0.5F});
        rig.addStack({.name = "m", .tracks = {{"long"}, {"hold", false}, {"last"}}});
        rig.engine().send(StartStack{"m"});
        QCOMPARE(rig.renderLeft(4), (Samples{0.375F, 0.375F, 0.625F, 0.125F}));
    }

    void aCommandsSettingsBeatTheCuesAndStacksRunSideBySide() {
        Rig rig;
        rig.addStack({.name = "shut", .limit = 0});
        rig.addStack({.name = "left"});
        rig.addStack({.name = "right"});
        rig.addCue("a", {0.25F}, {.stack = "shut"});
        rig.addCue("b", {0.5F}, {.priority = 1});
        rig.playAt(0, "a");
        rig.engine().play({.cue = "b", .stack = "left", .async = false});
        rig.engine().play({.cue = "a", .stack = "left", .async = false, .priority = 0});
        rig.engine().play({.cue = "b", .stack = "right", .async = false, .pan = 2});
        QCOMPARE(rig.render(2), (Sound{{0.25F, 0.5F}, {0.5F, 0}}));
    }

    void aSineCutInTwoTracksIsTheUncutSine() {
        const Samples whole = sine(440, 20000);
        for (const Frames block : {1, 128, 441, 4096}) {
            Rig rig;
            rig.addCue("a", {whole.begin(), whole.begin() + 10007});
            rig.addCue("b", {whole.begin() + 10007, whole.end()});
            rig.addStack({.name = "m", .async = false, .tracks = {{"a"}, {"missing"}, {"b"}}});
            rig.engine().send(StartStack{"m"});
            QCOMPARE(rig.render(20000, block).left, whole);
        }
    }

    void clearingEmptiesTheQueueAndFadesWhatSounds() {
        Rig rig;
        rig.addCue("a", {1}, {.loop = true});
        rig.addCue("b", {1});
        rig.addCue("bystander", {0.5F}, {.loop = true});
        rig.addStack({.name = "m", .async = false, .tracks = {{"a"}, {"b"}}});
        rig.engine().send(StartStack{"m"});
        rig.engine().play({.cue = "bystander", .pan = 2});
        QVERIFY(rig.engine().send(ClearStack{"m", 20}, 100));
        QVERIFY(!rig.engine().send(ClearStack{"n"}));
        const Sound sound = rig.render(1200);
        COMPARE_LEVEL(sound.left[580], 0.5);
        QCOMPARE(peakFrom(sound.left, 1060), 0);
        QCOMPARE(sound.right, flat(0.5F, 1200));
        QCOMPARE(rig.log().mid(3), (QStringList{"100 stop a cleared", "100 stop b cleared"}));
    }

    void aPlayThatIsRampingOutHoldsNothing() {
        Rig rig;
        rig.catalog.voices = {.physical = 1, .logical = 1};
        rig.addStack({.name = "one", .limit = 1, .async = false});
        rig.addCue("old", {0.5F}, {.loop = true, .stack = "one"});
        rig.addCue("new", {1}, {.stack = "one"});
        rig.engine().send(Stop{rig.playAt(0, "old")}, 10);
        rig.engine().play({.cue = "new", .pan = 2}, 10);
        const Sound sound = rig.render(200);
        QCOMPARE(sound.right[10], 1);
        COMPARE_LEVEL(sound.left[130], 0.25);
    }

    void playsPastTheEnginesLimitsAreDroppedAndNeverPlayLate() {
        Rig rig;
        rig.catalog.voices = {.physical = 1, .logical = 2};
        rig.addStack({.name = "m", .async = false});
        for (const char* cue : {"a", "b", "c", "d"}) rig.addCue(cue, flat(0.5F, 10));
        rig.engine().play({.cue = "a", .stack = "m"}, 0);
        rig.playAt(1, "b");
        rig.engine().play({.cue = "c", .stack = "m"}, 2);
        rig.playAt(3, "d");
        rig.render(100);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "1 drop b no_voice", "2 wait c turn", "3 drop d logical_full",
                                         "10 end a", "10 start c", "20 end c"}));
    }
};

CUESTACK_SUITE(StackPlayTest)
#include "stack_play_test.moc"
