#include "tests/engine/playback/rules/parts.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class TailTest : public QObject {
    Q_OBJECT

    static Cue gun(PartRig& rig, StopAt stopAt) {
        return rig.part(0.1F, 1000, {.loop = true, .limit = 1, .stopAt = stopAt, .tail = {rig.part(0.2F, 500)}});
    }

private slots:
    void aTailPlaysAsTheLoopRampsOut() {
        PartRig rig;
        Cue cue = gun(rig, StopAt::Now);
        cue.gainDb = -20;
        rig.add("a", cue);
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(Stop{play}, 1500);
        const Samples left = rig.renderLeft(1900);
        COMPARE_LEVEL(left[1620], 0.005 + 0.02);
        COMPARE_LEVEL(left[1800], 0.02);
        QVERIFY(!rig.engine().isDone(play));
        rig.render(200);
        QVERIFY(rig.engine().isDone(play));
        QCOMPARE(rig.log(), (QStringList{"0 start a", "1500 stopping a tail", "1500 start a", "2000 end a",
                                         "2000 stop a requested"}));
    }

    void atTheLoopsEndThePassFinishesWithNoRamp() {
        PartRig rig;
        Cue cue = gun(rig, StopAt::LoopEnd);
        cue.clips[0].loopEndFrame = 800;
        cue.fadeOutMs = 10;
        rig.add("a", cue);
        rig.engine().send(Stop{rig.playAt(0, "a")}, 900);
        const Samples left = rig.renderLeft(2200);
        for (int frame = 0; frame < 2200; ++frame)
            COMPARE_LEVEL(left[frame], frame < 1600 ? 0.1 : frame < 2100 ? 0.2 : 0);
    }

    void anIntroALoopAndAnEndAreOneSound() {
        for (const auto& [stopFrame, tailFrame] : {std::pair(100, 300), {1400, 2300}}) {
            PartRig rig;
            rig.add("a", rig.group(ClipMode::Sequence, {rig.part(0.1F, 300), rig.part(0.2F, 1000, {.loop = true})},
                                   {.stopAt = StopAt::LoopEnd, .tail = {rig.part(0.3F, 100)}}));
            rig.engine().send(SetEmitter{"e", true, {.cue = "a"}});
            rig.engine().send(SetEmitter{"e", false}, stopFrame);
            const Samples left = rig.renderLeft(2600);
            for (int frame = 0; frame < 2600; ++frame)
                COMPARE_LEVEL(left[frame], frame < 300               ? 0.1
                                           : frame < tailFrame       ? 0.2
                                           : frame < tailFrame + 100 ? 0.3
                                                                     : 0);
            QCOMPARE(rig.engine().status().plays, 0);
        }
    }

    void aSequenceThatLoopsFinishesItsRound() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Sequence, {rig.part(0.1F, 100), rig.part(0.2F, 100), rig.part(0.3F, 100)},
                               {.loop = true, .stopAt = StopAt::LoopEnd, .tail = {rig.part(0.4F, 100)}}));
        for (const Frames stopFrame : {350, 550}) {
            const Frames start = rig.engine().renderedFrames();
            rig.engine().send(Stop{rig.playAt(start, "a")}, start + stopFrame);
            const Samples left = rig.renderLeft(1024);
            for (const auto& [frame, level] : {std::pair(599, 0.3), {600, 0.4}, {700, 0.0}})
                COMPARE_LEVEL(left[frame], level);
        }
    }

    void aPartPlaysItsOwnTail() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Together, {gun(rig, StopAt::LoopEnd), rig.part(0.5F, 64, {.loop = true})}));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(Stop{play}, 100);
        const Samples left = rig.renderLeft(1600);
        for (const auto& [frame, level] : {std::pair(500, 0.1), {1000, 0.2}, {1500, 0.0}})
            COMPARE_LEVEL(left[frame], level);
        QCOMPARE(rig.log().back(), "1500 stop a requested");
    }

    void aTailLeavesItsLimitToTheNextPlay() {
        PartRig rig;
        rig.add("a", gun(rig, StopAt::Now));
        rig.engine().send(Stop{rig.playAt(0, "a")}, 100);
        rig.playAt(400, "a");
        COMPARE_LEVEL(rig.renderLeft(500).back(), 0.3);
    }

    void anEmitterDoesNotWaitOutItsOwnTail() {
        PartRig rig;
        Cue cue = gun(rig, StopAt::LoopEnd);
        cue.tail = {rig.part(0.2F, 48000)};
        rig.add("a", cue);
        for (const Frames frame : {0, 100, 200}) rig.engine().send(SetEmitter{"e", frame != 100, {.cue = "a"}}, frame);
        // The pass still holds the limit, so it looks again a quarter of a second later.
        const Samples left = rig.renderLeft(13000);
        COMPARE_LEVEL(left[12199], 0.2);
        COMPARE_LEVEL(left[12200], 0.3);
    }

    void onlyAStopThatSaysSoCutsATailShort() {
        const auto levelAfter = [](const Stop& second) {
            PartRig rig;
            rig.add("a", gun(rig, StopAt::Now));
            rig.engine().send(Stop{rig.playAt(0, "a")}, 100);
            rig.engine().send(second, 200);
            return rig.renderLeft(500).back();
        };
        COMPARE_LEVEL(levelAfter({}), 0.2);
        COMPARE_LEVEL(levelAfter({.fadeMs = 0}), 0);
        COMPARE_LEVEL(levelAfter({.tail = false}), 0);
    }

    void noTailFollowsATheftAClearOrANaturalEnd() {
        PartRig rig;
        rig.addStack({.name = "s", .limit = 1, .whenFull = WhenFull::StealOldest});
        rig.add("a", rig.part(0.1F, 300, {.stack = "s", .tail = {rig.part(0.9F, 500)}}));
        for (const Frames frame : {0, 100, 600, 1200}) rig.playAt(frame, "a");
        rig.engine().sendAsSteps(true);
        rig.engine().send(ClearStack{"s"}, 700);
        rig.engine().send(Stop{.tail = false}, 1300);
        QVERIFY(peakFrom(rig.renderLeft(2000)) < 0.21F);
        QCOMPARE(rig.decisionsOf(Event::Start).size(), 4U);
    }

    void aSeamCrossfadeShortensEachPass() {
        PartRig rig;
        rig.addCue("a", ramp(4800), {.loop = true, .loopCrossfadeMs = 10});
        rig.playAt(0, "a");
        const Samples left = rig.renderLeft(12000);
        COMPARE_LEVEL(left[4800], ramp(4800)[480]);
        COMPARE_LEVEL(left[1000 + 2 * 4320], left[1000]);
        QVERIFY(largestStep(left) < largestStep(ramp(4800)) * 20);
    }
};

} // namespace cuestack::test

using cuestack::test::TailTest;
CUESTACK_SUITE(TailTest)
#include "tail_test.moc"
