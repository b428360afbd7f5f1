#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class StopTest : public QObject {
    Q_OBJECT

private slots:
    void aStopTakesItsOwnFadeElseTheCuesAndNeverUnderFiveMs_data() {
        QTest::addColumn<double>("cueMs");
        QTest::addColumn<double>("stopMs");
        QTest::addColumn<double>("frames");
        QTest::newRow("neither") << 0.0 << -1.0 << 240.0;
        QTest::newRow("the cue's") << 10.0 << -1.0 << 480.0;
        QTest::newRow("its own") << 10.0 << 15.0 << 720.0;
        QTest::newRow("zero") << 10.0 << 0.0 << 240.0;
    }

    void aStopTakesItsOwnFadeElseTheCuesAndNeverUnderFiveMs() {
        QFETCH(double, cueMs);
        QFETCH(double, stopMs);
        QFETCH(double, frames);
        Rig rig;
        rig.addCue("bed", flat(1, 64), {.loop = true, .fadeOutMs = cueMs});
        rig.engine().send(Stop{rig.playAt(0, "bed"), stopMs < 0 ? std::nullopt : std::optional(stopMs)}, 100);
        const Samples left = rig.renderLeft(1000);
        for (int n = 0; n < 1000; ++n) COMPARE_LEVEL(left[n], std::clamp(1 - (n - 100) / frames, 0.0, 1.0));
        QCOMPARE(rig.log(), (QStringList{"0 start bed", "100 stop bed requested"}));
    }

    void aSineStoppedOnACrestDoesNotClick() {
        Rig rig;
        rig.addCue("tone", sine(100, 480), {.loop = true});
        rig.engine().send(Stop{rig.playAt(0, "tone")}, 120);
        const Samples left = rig.renderLeft(500);
        COMPARE_LEVEL(left[120], 0.5);
        QVERIFY(largestStep(left) < 0.009); // The sine's own slope, 0.0066, and the ramp's, 0.0021.
        QCOMPARE(peakFrom(left, 360), 0);
    }

    void aStopDuringAFadeInFallsFromWhereItIs() {
        Rig rig;
        rig.addCue("bed", flat(1, 64), {.loop = true, .fadeInMs = 20});
        rig.engine().send(Stop{rig.playAt(0, "bed")}, 480);
        const Samples left = rig.renderLeft(800);
        COMPARE_LEVEL(left[480], 0.5);
        COMPARE_LEVEL(left[600], 0.25);
    }

    void aSecondStopCanHastenAFadeButNotDrawItOut() {
        Rig rig;
        rig.addCue("bed", flat(1, 64), {.loop = true});
        const PlayHandle bed = rig.playAt(0, "bed");
        rig.engine().send(Stop{bed, 20}, 10);
        rig.engine().send(Stop{bed, 1000}, 20);
        rig.engine().send(Stop(), 490);
        const Samples left = rig.renderLeft(800);
        COMPARE_LEVEL(left[610], 0.25);
        QCOMPARE(peakFrom(left, 730), 0);
        QCOMPARE(rig.decisions.size(), 2U);
    }

    void staleAndForeignHandlesStopNothing() {
        Rig rig;
        Rig other;
        rig.catalog.voices = {.physical = 1, .logical = 1};
        rig.addCue("a", flat(1, 10));
        const PlayHandle stale = rig.playAt(0, "a");
        rig.engine().play({.cue = "a", .loop = true}, 10);
        rig.render(128);
        other.playAt(0, "a");
        QVERIFY(!rig.engine().send(Stop{other.playAt(0, "a")}));
        rig.engine().send(Stop{stale});
        QCOMPARE(rig.renderLeft(500), flat(1, 500));
    }

    void theReserveIsBoundedAndGivesUpItsQuietest() {
        Rig rig;
        rig.catalog.voices.physical = 1;
        rig.addCue("loud", flat(1, 64), {.loop = true});
        rig.addCue("soft", flat(1, 64), {.gainDb = -40, .loop = true});
        rig.engine().send(Stop{rig.playAt(0, "loud"), 1000}, 0);
        for (int frame = 1; frame < 100; ++frame)
            rig.engine().send(Stop{rig.engine().play({.cue = "soft", .pan = 2}, frame), 1000}, frame);
        COMPARE_LEVEL(rig.renderLeft(481)[480], 0.99);
        QCOMPARE(rig.engine().status().rampingOut, 32);
        QCOMPARE(rig.decisionsOf(Event::Start).size(), 100U);
    }

    void aFullQueueDropsPlaysButNeverAStop() {
        Rig rig;
        rig.options.queuedCommands = 8;
        rig.addCue("bed", flat(1, 64), {.loop = true});
        const PlayHandle bed = rig.playAt(0, "bed");
        rig.render(128);
        for (int play = 0; play < 10; ++play) rig.playAt(90'000, "bed");
        for (int change = 0; change < 3000; ++change) rig.engine().send(SetBus{"master", -change / 1000.0}, 50'000);
        rig.engine().send(SetBus{"master", -20}, 50'000);
        rig.engine().send(Stop{bed});
        QCOMPARE(peakFrom(rig.renderLeft(256), 240), 0);
        QCOMPARE(rig.log().mid(1),
                 (QStringList{"128 stop bed requested", "384 drop bed queue_full", "384 drop bed queue_full"}));

        Samples left;
        while (rig.engine().status().frame < 91'000) left = rig.renderLeft(4096);
        COMPARE_LEVEL(left.back(), 8 * 0.1);
    }

    void decisionsThatNobodyPollsAreCounted() {
        Rig rig;
        rig.options.queuedCommands = 64;
        rig.catalog.voices.logical = 64;
        rig.addCue("a", {1});
        rig.polls = false;
        for (int round = 0; round < 50; ++round) {
            for (int play = 0; play < 60; ++play) rig.engine().play({"a"});
            rig.render(128);
        }
        rig.polls = true;
        rig.render(128);
        QVERIFY(rig.engine().status().lostDecisions > 0);
        QCOMPARE(rig.decisions.size() + rig.engine().status().lostDecisions, 2U * 50 * 60);
    }

    void aStopSparesAPlayStillToComeThatMatchesOnlyPartOfIt() {
        Rig rig;
        rig.addCue("a", flat(0, 900));
        rig.engine().send(Stop{.play = rig.engine().play({.cue = "a", .owner = "tank"}, 100), .owner = "jeep"});
        rig.render(128);
        QCOMPARE(rig.log(), QStringList{"100 start a"});
    }
};

CUESTACK_SUITE(StopTest)
#include "stop_test.moc"
