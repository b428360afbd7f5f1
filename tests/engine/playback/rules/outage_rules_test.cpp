#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class OutageRulesTest : public QObject {
    Q_OBJECT

private slots:
    void aOneShotWaitsForTheOutputOrItsDeadlineWhileALoopKeepsTime() {
        Rig rig;
        rig.addCue("bed", flat(0, 100), {.loop = true});
        rig.addCue("hasty", flat(1, 100), {.deadlineMs = 10});
        rig.addCue("patient", flat(1, 1000));
        rig.renderer().setOutputLost(true);
        for (const char* cue : {"bed", "hasty", "patient"}) rig.playAt(0, cue);
        rig.render(1280);
        rig.renderer().setOutputLost(false);
        QCOMPARE(rig.renderLeft(1000), flat(1, 1000));
        QCOMPARE(rig.log().first(5), (QStringList{"0 start bed", "0 wait hasty no_output", "0 wait patient no_output",
                                                  "480 drop hasty expired", "1280 start patient"}));
    }

    void oneWithNoDeadlinePlaysUnheardInTheEndAndWithItsLayers() {
        Rig rig;
        rig.addCue("tail", flat(1, 9000));
        rig.addCue("shot", flat(1, 9000), {.layers = {"tail"}});
        rig.renderer().setOutputLost(true);
        rig.playAt(0, "shot");
        rig.render(25'000);
        QCOMPARE(rig.log(), (QStringList{"0 wait shot no_output", "24000 start shot", "24000 start tail"}));
    }

    void ofManyPlaysOfOneCueOnlyTheLatestSoundsOnTheReturn() {
        Rig rig;
        rig.addCue("tail", flat(0.125F, 100));
        rig.addCue("shot", flat(0.25F, 100), {.layers = {"tail"}});
        rig.addCue("bell", flat(0.5F, 100));
        rig.renderer().setOutputLost(true);
        rig.playAt(0, "bell");
        for (int shot = 0; shot < 100; ++shot) rig.playAt(10 * shot, "shot");
        rig.render(1280);
        rig.renderer().setOutputLost(false);
        QCOMPARE(rig.renderLeft(100), flat(0.875F, 100));
        QCOMPARE(rig.log().filter("1280 drop shot replaced").size(), 99);
    }

    void aFaintPlayDoesNotReplaceALoudOne() {
        Rig rig;
        rig.addCue("shot", flat(0.5F, 100), {.falloff = {{0, 1}, {100, 0}}});
        rig.renderer().setOutputLost(true);
        rig.playAt(0, "shot");
        const PlayHandle latestLoud = rig.playAt(10, "shot");
        rig.engine().play({.cue = "shot", .gainDb = -100}, 20);
        rig.engine().play({.cue = "shot", .distance = 99}, 30);
        rig.render(1280);
        rig.renderer().setOutputLost(false);
        QCOMPARE(rig.renderLeft(100), flat(0.5F, 100));
        QCOMPARE(rig.decisionsOf(Event::Start).at(0).play, latestLoud.number);
    }

    void playsThatQueueAreAllHeard() {
        Rig rig;
        rig.addStack({.name = "voice", .async = false});
        rig.addCue("line", flat(0.25F, 100));
        rig.renderer().setOutputLost(true);
        for (const int frame : {0, 10}) rig.engine().play({.cue = "line", .stack = "voice"}, frame);
        rig.playAt(20, "line");
        rig.render(1280);
        rig.renderer().setOutputLost(false);
        rig.render(1000);
        QCOMPARE(rig.log().filter("start"), (QStringList{"1280 start line", "1280 start line", "1380 start line"}));
    }

    void aReturnIsAtMostTwiceAsLoudAndKeepsTheMostImportant() {
        Rig rig;
        for (int cue = 0; cue < 40; ++cue) rig.addCue("c" + std::to_string(cue), flat(0.125F, 100));
        rig.renderer().setOutputLost(true);
        for (int cue = 0; cue < 40; ++cue)
            rig.engine().play({.cue = "c" + std::to_string(cue), .priority = cue == 7 ? 1 : 5}, 200 * cue);
        rig.render(12'800);
        rig.renderer().setOutputLost(false);
        QCOMPARE(rig.renderLeft(100), flat(0.25F, 100));
        QCOMPARE(rig.log().filter("start"), (QStringList{"12800 start c7", "12800 start c39"}));
        QCOMPARE(rig.log().filter("drop").filter("no_output").size(), 38);
    }

    void whatWasAskedForTogetherReturnsTogether() {
        Rig rig;
        for (const char* cue : {"a", "b", "c", "d"}) rig.addCue(cue, flat(0.125F, 100));
        rig.renderer().setOutputLost(true);
        for (const char* cue : {"a", "b", "c", "d"}) rig.playAt(0, cue);
        rig.render(1280);
        rig.renderer().setOutputLost(false);
        QCOMPARE(rig.renderLeft(100), flat(0.5F, 100));
    }

    void anEmittersShotsDoNotPileUp() {
        Rig rig;
        rig.addCue("drip", flat(1, 100), {.intervalMs = 20});
        rig.renderer().setOutputLost(true);
        rig.engine().send(SetEmitter{.emitter = "tap", .play = {"drip"}});
        rig.render(12'800);
        rig.renderer().setOutputLost(false);
        QCOMPARE(peakFrom(rig.renderLeft(4800)), 1.0F);
    }
};

CUESTACK_SUITE(OutageRulesTest)
#include "outage_rules_test.moc"
