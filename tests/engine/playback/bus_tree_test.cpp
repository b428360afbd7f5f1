#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class BusTreeTest : public QObject {
    Q_OBJECT

    struct Tree {
        BusId sfx;
        BusId steps;
        BusId music;
    };

    /// A loop on each bus, so that the level tells which are heard: master 1, sfx 2, steps 4 and music 8 sixteenths.
    static Tree playOnEveryBus(Rig& rig) {
        const Tree tree{rig.addBus({.name = "sfx"}), rig.addBus({.name = "steps", .parent = "sfx"}),
                        rig.addBus({.name = "music"})};
        float level = 1 / 32.0F;
        for (const char* bus : {"master", "sfx", "steps", "music"}) {
            rig.addCue(bus, flat(level *= 2, 64), {.loop = true, .bus = bus});
            rig.playAt(0, bus);
        }
        return tree;
    }

    static float sixteenthsOnceSettled(Rig& rig) { return rig.renderLeft(512).back() * 16; }

private slots:
    void gainsMultiplyUpTheTreeAndTheMastersCountsOnce() {
        Rig rig;
        rig.catalog.buses.update(masterBusId, [](Bus& bus) { bus.gainDb = -2; });
        rig.addBus({.name = "steps", .parent = "sfx", .gainDb = -11});
        rig.addBus({.name = "sfx", .gainDb = -7});
        rig.addCue("a", {1}, {.bus = "Steps"});
        rig.playAt(0, "a");
        COMPARE_LEVEL(rig.renderLeft(1)[0], 0.1);
    }

    void aChangeOfGainGlidesLinearlyForTenMs() {
        Rig rig;
        rig.addCue("bed", flat(1, 64), {.loop = true});
        rig.playAt(0, "bed");
        QVERIFY(rig.engine().send(SetBus{"master", -20}, 77));
        QVERIFY(!rig.engine().send(SetBus{"nowhere", -20}));
        const Samples left = rig.renderLeft(700);
        for (int n = 0; n < 700; ++n) COMPARE_LEVEL(left[n], 1 - 0.9 * std::clamp((n - 77) / 480.0, 0.0, 1.0));
    }

    void aGlideThatIsInterruptedGoesOnFromWhereItIs() {
        Rig rig;
        rig.addCue("bed", flat(1, 64), {.loop = true});
        rig.playAt(0, "bed");
        rig.engine().send(SetBus{.bus = "master", .mute = true}, 10);
        rig.engine().send(SetBus{.bus = "master", .mute = false}, 250);
        const Samples left = rig.renderLeft(800);
        COMPARE_LEVEL(left[250], 0.5);
        COMPARE_LEVEL(left[490], 0.75);
        COMPARE_LEVEL(left[730], 1);
    }

    void aLevelSetBeforeTheOutputStartsHoldsFromTheFirstFrame() {
        Rig rig;
        rig.addCue("a", {1});
        rig.engine().send(SetBus{"master", -20});
        rig.playAt(0, "a");
        COMPARE_LEVEL(rig.renderLeft(1)[0], 0.1);
    }

    void anIdleBusFinishesItsGlide() {
        Rig rig;
        rig.addBus({.name = "sfx"});
        rig.addCue("a", {1}, {.bus = "sfx"});
        rig.engine().send(SetBus{"sfx", -20}, 100);
        rig.playAt(580, "a");
        COMPARE_LEVEL(rig.renderLeft(581)[580], 0.1);
    }

    void muteSilencesABusAndWhatFeedsIt() {
        Rig rig;
        playOnEveryBus(rig);
        rig.engine().send(SetBus{.bus = "sfx", .mute = true});
        QCOMPARE(sixteenthsOnceSettled(rig), 1 + 8);
        rig.engine().send(SetBus{.bus = "sfx", .mute = false});
        QCOMPARE(sixteenthsOnceSettled(rig), 15);
    }

    void soloLeavesABusAndWhatFeedsIt() {
        Rig rig;
        const Tree tree = playOnEveryBus(rig);
        rig.engine().setSoloed({tree.sfx});
        QCOMPARE(sixteenthsOnceSettled(rig), 2 + 4);
        rig.engine().setSoloed({tree.steps, tree.music});
        QVERIFY(largestStep(rig.renderLeft(512)) < 0.001);
        QCOMPARE(sixteenthsOnceSettled(rig), 4 + 8);
        rig.engine().setSoloed({});
        QCOMPARE(sixteenthsOnceSettled(rig), 15);
    }

    void deletingTheSoloedBusEndsTheSolo() {
        Rig rig;
        const Tree tree = playOnEveryBus(rig);
        rig.engine().setSoloed({tree.music});
        rig.catalog.buses.remove(tree.music);
        QCOMPARE(sixteenthsOnceSettled(rig), 15);
    }

    void anEditReplacesOnlyTheSettingThatItChanges() {
        Rig rig;
        const Tree tree = playOnEveryBus(rig);
        rig.engine().send(SetBus{"sfx", -6, true});
        rig.catalog.buses.update(tree.sfx, [](Bus& bus) { bus.gainDb = -1; });
        const SetBus settings = rig.engine().bus("SFX").value();
        QVERIFY(settings.gainDb == -1 && settings.mute == true);
        QCOMPARE(sixteenthsOnceSettled(rig), 1 + 8);
        QVERIFY(!rig.engine().bus("nowhere"));
    }

    void aBusThatIsMovedFollowsItsNewParentAndACycleFeedsTheMaster() {
        Rig rig;
        const Tree tree = playOnEveryBus(rig);
        rig.engine().send(SetBus{.bus = "music", .mute = true});
        rig.catalog.buses.update(tree.sfx, [](Bus& bus) { bus.parent = "music"; });
        QCOMPARE(sixteenthsOnceSettled(rig), 1);
        rig.catalog.buses.update(tree.sfx, [](Bus& bus) { bus.parent = "steps"; });
        QCOMPARE(sixteenthsOnceSettled(rig), 1 + 2 + 4);
    }

    void metersReadAfterEachBusesGainAndFallWhenItIsIdle() {
        Rig rig;
        rig.addBus({.name = "sfx", .gainDb = -20});
        rig.addCue("a", {-0.5F}, {.bus = "sfx"});
        rig.addCue("b", {0.25F});
        rig.playAt(0, "a");
        rig.playAt(200, "b");
        rig.render(512);
        const EngineStatus& status = rig.engine().status();
        COMPARE_LEVEL(status.buses.at(0).peak.left, 0.25);
        COMPARE_LEVEL(status.buses.at(1).peak.left, 0.05);
        COMPARE_LEVEL(status.buses.at(1).peak.right, 0);
        rig.render(128);
        COMPARE_LEVEL(status.buses.at(1).peak.left, 0);
    }
};

CUESTACK_SUITE(BusTreeTest)
#include "bus_tree_test.moc"
