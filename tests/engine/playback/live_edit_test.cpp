#include "tests/support/allocation_guard.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class LiveEditTest : public QObject {
    Q_OBJECT

    /// Leaves the cue 128 frames into a play.
    static CueId start(Rig& rig, const Samples& samples, const Cue& settings) {
        const CueId cue = rig.addCue("a", samples, settings);
        rig.playAt(0, "a");
        rig.render(128);
        return cue;
    }

private slots:
    void gainAndPanGlideToTheirNewValues() {
        Rig rig;
        const CueId cue = start(rig, flat(1, 64), {.loop = true});
        rig.edit(cue, [](Cue& edited) {
            edited.pan = 1;
            edited.gainDb = -14;
            edited.clips[0].gainDb = -6;
        });
        const Sound sound = rig.render(600);
        for (int n = 0; n < 600; ++n) {
            const double progress = std::min(n / 480.0, 1.0);
            COMPARE_LEVEL(sound.left[n], 1 - progress);
            COMPARE_LEVEL(sound.right[n], 0.1 * progress);
        }
    }

    void aNewPitchMovesTheEnd() {
        Rig rig;
        rig.edit(start(rig, flat(1, 1128), {}), [](Cue& cue) { cue.pitchSt = 12; });
        rig.render(1000);
        QCOMPARE(rig.log().back(), "628 end a");
    }

    void loopingCanBeTurnedOnAndOff() {
        Rig rig;
        const CueId cue = start(rig, ramp(200), {});
        rig.edit(cue, [](Cue& edited) { edited.loop = true; });
        COMPARE_LEVEL(rig.renderLeft(128)[122], 0.25);
        rig.edit(cue, [](Cue& edited) { edited.loop = false; });
        rig.render(256);
        QCOMPARE(rig.log().back(), "400 end a");
    }

    void aMovedLoopMarkerIsMetOnThisLap() {
        Rig rig;
        rig.edit(start(rig, ramp(1000), {.loop = true}), [](Cue& cue) {
            cue.clips[0].loopStartFrame = 100;
            cue.clips[0].loopEndFrame = 200;
        });
        const Samples left = rig.renderLeft(73);
        COMPARE_LEVEL(left[71], 0.199);
        COMPARE_LEVEL(left[72], 0.1);
    }

    void anEndMovedBehindThePlayheadEndsThePlayWithoutAClick() {
        for (const Frames end : {0, 100}) {
            Rig rig;
            rig.edit(start(rig, flat(1, 2000), {}), [&](Cue& cue) { cue.clips[0].endFrame = end; });
            const Samples left = rig.renderLeft(600);
            for (int n = 0; n < 600; ++n) COMPARE_LEVEL(left[n], std::max(1 - n / 480.0, 0.0));
            QCOMPARE(rig.log().back(), "128 end a");
        }
    }

    void loopingTurnedOnDuringAFadeOutRisesSmoothly() {
        Rig rig;
        rig.edit(start(rig, flat(1, 608), {.fadeOutMs = 20}), [](Cue& cue) { cue.loop = true; });
        const Samples left = rig.renderLeft(600);
        COMPARE_LEVEL(left.front(), 0.5);
        COMPARE_LEVEL(left.back(), 1);
        QVERIFY(largestStep(left) < 0.003);
    }

    void aPlayGlidesOverToItsCuesNewBus() {
        Rig rig;
        rig.addBus({.name = "quiet", .gainDb = -20});
        rig.edit(start(rig, flat(1, 64), {.loop = true}), [](Cue& cue) { cue.bus = "quiet"; });
        const Samples left = rig.renderLeft(600);
        for (int n = 0; n < 600; ++n) COMPARE_LEVEL(left[n], 1 - 0.9 * std::min(n / 480.0, 1.0));
    }

    void aPlayKeepsItsMediaAndFollowsItsClipInTheList() {
        Rig rig;
        const CueId cue = start(rig, flat(1, 64), {.loop = true});
        rig.edit(cue, [&](Cue& edited) {
            edited.clips[0].gainDb = -20;
            edited.clips.insert(edited.clips.begin(), rig.clip("other.wav", {0.5F}));
        });
        COMPARE_LEVEL(rig.renderLeft(512).back(), 0.1);
        QCOMPARE(rig.engine().status().voices.at(0).clip, 1U);
        rig.edit(cue, [](Cue& edited) { edited.clips.clear(); });
        COMPARE_LEVEL(rig.renderLeft(512).back(), 0.1);
    }

    void aWaitingPlayStartsWithTheNewSettings() {
        Rig rig;
        rig.addStack({.name = "m", .async = false});
        start(rig, flat(0, 200), {.stack = "m"});
        const CueId next = rig.addCue("next", {1}, {.stack = "m"});
        rig.playAt(128, "next");
        rig.edit(next, [](Cue& cue) { cue.gainDb = -20; });
        COMPARE_LEVEL(rig.renderLeft(73)[72], 0.1);
    }

    void aLoweredLimitRefusesNewcomersAndCutsNothing() {
        Rig rig;
        const StackId stack = rig.addStack({.name = "s"});
        start(rig, flat(1, 64), {.loop = true, .stack = "s"});
        rig.catalog.stacks.update(stack, [](Stack& edited) { edited.limit = 0; });
        rig.playAt(128, "a");
        QCOMPARE(rig.renderLeft(500), flat(1, 500));
        QCOMPARE(rig.log().back(), "128 drop a stack_full");
    }

    void playsSurviveRenames() {
        Rig rig;
        const StackId stack = rig.addStack({.name = "s", .limit = 1});
        const BusId bus = rig.addBus({.name = "b"});
        rig.edit(start(rig, flat(1, 64), {.loop = true, .stack = "s", .bus = "b"}), [](Cue& cue) {
            cue.name = "a2";
            cue.stack = "s2";
            cue.bus = "b2";
        });
        rig.catalog.stacks.update(stack, [](Stack& edited) { edited.name = "s2"; });
        rig.catalog.buses.update(bus, [](Bus& edited) { edited.name = "b2"; });
        rig.playAt(128, "a2");
        QCOMPARE(rig.renderLeft(512), flat(1, 512));
        QCOMPARE(rig.log().back(), "128 drop a2 stack_full");
        QCOMPARE(rig.decisions.back().stack, "s2");
        rig.engine().send(SetBus{"b2", -20});
        COMPARE_LEVEL(rig.renderLeft(512).back(), 0.1);
    }

    void playsSurviveDeletesAndAnUndoFindsThemAgain() {
        Rig rig;
        const StackId stack = rig.addStack({.name = "s"});
        const BusId bus = rig.addBus({.name = "b"});
        const CueId cue = start(rig, flat(1, 64), {.loop = true, .stack = "s", .bus = "b"});
        const Catalog before = rig.catalog;
        rig.catalog.cues.remove(cue);
        rig.catalog.stacks.remove(stack);
        rig.catalog.buses.remove(bus);
        QCOMPARE(rig.renderLeft(512), flat(1, 512));
        QVERIFY(!rig.engine().send(ClearStack{"s"}));

        rig.catalog = before;
        rig.edit(cue, [](Cue& edited) { edited.gainDb = -20; });
        COMPARE_LEVEL(rig.renderLeft(512).back(), 0.1);
        rig.engine().send(ClearStack{"s"});
        QCOMPARE(rig.renderLeft(512).back(), 0);
    }

    void oldSamplesAreFreedByThePollAfterTheirLastPlay() {
        Rig rig;
        const CueId cue = start(rig, flat(1, 300), {});
        const std::weak_ptr<const Media> old = rig.media.request(rig.folder.path("audio/a.wav"));
        rig.engine().reloadMedia("audio/a.wav");
        rig.engine().preload(cue);
        rig.render(128);
        QVERIFY(!old.expired());
        rig.render(128);
        QVERIFY(old.expired());
    }

    void anEditCostsTheSameInALargeCatalog() {
        const auto allocationsWith = [](int others) {
            Rig rig;
            for (int n = 0; n < others; ++n) rig.addCue({.name = std::to_string(n), .clips = {{.file = "none.wav"}}});
            rig.edit(start(rig, flat(1, 64), {.loop = true}), [](Cue& cue) { cue.gainDb = -3; });
            const AllocationGuard guard;
            rig.engine();
            return guard.allocations();
        };
        QVERIFY(allocationsWith(5000) <= allocationsWith(0) + 4);
    }
};

CUESTACK_SUITE(LiveEditTest)
#include "live_edit_test.moc"
