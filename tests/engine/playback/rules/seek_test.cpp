#include "tests/engine/playback/rules/parts.h"
#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class SeekTest : public QObject {
    Q_OBJECT

    static constexpr int second = 48000;

    static Cue rampPart(PartRig& rig, Cue settings = {}) {
        settings.clips = {rig.clip("ramp.wav", ramp(second))};
        return settings;
    }

    static PlayTime timeOf(Rig& rig, PlayHandle play) {
        return rig.engine().timeOf(play).value_or(PlayTime{.positionMs = -1});
    }

private slots:
    void aPlayStartsWhereAskedCountingFromItsCut() {
        Rig rig;
        const CueId cue = rig.addCue("a", ramp(second), {.startRandomMs = 300});
        rig.edit(cue, [](Cue& a) { a.clips[0].startFrame = 4800; });
        rig.engine().play({.cue = "a", .fromMs = 500});
        const Samples left = rig.renderLeft(second);
        COMPARE_LEVEL(left[0], 0);
        COMPARE_LEVEL(left[2400], 0.65);
        QCOMPARE(rig.log(), QStringList({"0 start a", "19200 end a"}));
    }

    void thePlaceIsInTheSoundsOwnTimeAtAnyPitch() {
        Rig rig;
        rig.addCue("a", ramp(second), {.pitchSt = 12});
        const PlayHandle play = rig.engine().play({.cue = "a", .fromMs = 500});
        const Samples left = rig.renderLeft(3840);
        QVERIFY(std::abs(left[2400] - 0.6) < 1e-3);
        COMPARE_LEVEL(timeOf(rig, play).positionMs, 660);
        COMPARE_LEVEL(timeOf(rig, play).lengthMs.value_or(0), 1000);
    }

    void pastItsEndAOneShotIsOverAndALoopWraps() {
        Rig rig;
        rig.addCue("once", ramp(second));
        rig.addCue("round", ramp(second), {.loop = true});
        const PlayHandle once = rig.engine().play({.cue = "once", .fromMs = 5000});
        rig.engine().play({.cue = "round", .fromMs = 2250});
        const Samples left = rig.renderLeft(4800);
        COMPARE_LEVEL(left[0], 0);
        COMPARE_LEVEL(left[2400], 0.3);
        QVERIFY(!rig.engine().timeOf(once));
    }

    void aSeekIsOnItsFrameAndDoesNotClick_data() {
        QTest::addColumn<bool>("streams");
        QTest::newRow("in memory") << false;
        QTest::newRow("streamed") << true;
    }
    void aSeekIsOnItsFrameAndDoesNotClick() {
        QFETCH(const bool, streams);
        Rig rig;
        rig.addCue("a", ramp(second), {.stream = streams});
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetPlay{.play = play, .fromMs = 800}, 1000);
        rig.engine().send(SetPlay{.play = play, .fromMs = 100}, 5000);
        const Samples left = rig.renderLeft(second);
        COMPARE_LEVEL(left[1000 + 2400], 0.85);
        COMPARE_LEVEL(left[5000 + 2400], 0.15);
        QVERIFY(largestStep(left) < 1.0 / 240);
        rig.render(4800);
        QCOMPARE(rig.log(), QStringList({"0 start a", "1000 seek a", "5000 seek a", "48200 end a"}));
    }

    void aSeekKeepsTheClipTheDrawsAndTheOnlyVoice() {
        Rig rig;
        rig.catalog.voices.physical = 1;
        rig.addCue({.name = "a",
                    .clips = {rig.clip("x.wav", flat(0.25, second)), rig.clip("y.wav", flat(0.5, second))},
                    .pan = -1,
                    .gainRandomDb = 6});
        rig.addCue("waiting", flat(0.01, 64), {.loop = true});
        const PlayHandle play = rig.playAt(0, "a");
        rig.playAt(10, "waiting");
        rig.engine().send(SetPlay{.play = play, .fromMs = 500}, 1000);
        const Samples left = rig.renderLeft(4800);
        QVERIFY(left[500] > 0.1);
        COMPARE_LEVEL(left[4000], left[500]);
    }

    void aSeekSendsNoActionAndBeginsNoFadeAgain() {
        Rig rig;
        rig.addCue("other", flat(0, 64));
        Cue cue{.fadeInMs = 100};
        cue.actions.push_back({.command = "play", .cue = "other"});
        rig.addCue("a", flat(0.5, second), cue);
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetPlay{.play = play, .fromMs = 500}, 9600);
        COMPARE_LEVEL(rig.renderLeft(19200)[9600 + 240], 0.5);
        QCOMPARE(rig.decisionsOf(Event::Action).size(), 1);
    }

    void aFadeInKeepsToTheClockThroughASeek() {
        Rig rig;
        rig.addCue("a", flat(0.5, 4800), {.loop = true, .fadeInMs = 500});
        const PlayHandle play = rig.playAt(0, "a");
        for (const Frames frame : {4800, 36000}) rig.engine().send(SetPlay{.play = play, .fromMs = 10}, frame);
        const Samples left = rig.renderLeft(second);
        COMPARE_LEVEL(left[6000], 0.125);
        COMPARE_LEVEL(left[36000 + 240], 0.5);
    }

    void aSeekKeepsThePartThatWasPickedAndMeetsNoCooldown() {
        PartRig rig;
        const Cue cooling{.cooldownMs = 1000};
        rig.add("layer", rig.part(0.01, second, cooling));
        rig.add("a", PartRig::group(ClipMode::Shuffle, {rig.part(0.1, second, cooling), rig.part(0.2, second, cooling)},
                                    {.layers = {"layer"}}));
        const PlayHandle play = rig.playAt(0, "a");
        for (const Frames frame : {1000, 2000}) rig.engine().send(SetPlay{.play = play, .fromMs = 100}, frame);
        const Samples left = rig.renderLeft(3000);
        QVERIFY(left[500] > 0.1);
        COMPARE_LEVEL(left[1500], left[500]);
        COMPARE_LEVEL(left[2500], left[500]);
    }

    void aLoopingSequenceStartsAnyNumberOfRoundsIn() {
        PartRig rig;
        rig.add("a", PartRig::group(ClipMode::Sequence, {rig.part(0.1, 4800), rig.part(0.2, 4800)}, {.loop = true}));
        rig.engine().play({.cue = "a", .fromMs = 3'600'150});
        const Samples left = rig.renderLeft(4800);
        COMPARE_LEVEL(left[2399], 0.2);
        COMPARE_LEVEL(left[2400], 0.1);
    }

    void theLengthFollowsPitchedGapsEditsAndItsOwnEnd() {
        PartRig rig;
        rig.add("gaps", PartRig::group(ClipMode::Sequence, {rig.part(0.1, 4800), rig.part(0.1, 4800)}, {.gapMs = 100}));
        rig.addCue("long", flat(0.1, second));
        const CueId cue = rig.addCue("a", flat(0.1, 9600), {.layers = {"long"}});
        const PlayHandle gaps = rig.engine().play({.cue = "gaps", .pitchSt = 12});
        const PlayHandle play = rig.playAt(0, "a");
        rig.render(1280);
        COMPARE_LEVEL(timeOf(rig, gaps).lengthMs.value_or(0), 100 + 2 * 100 + 100);
        rig.edit(cue, [](Cue& a) { a.clips[0].endFrame = 4800; });
        rig.render(1280);
        COMPARE_LEVEL(timeOf(rig, play).lengthMs.value_or(0), 100);
        rig.render(4800);
        QVERIFY(!rig.engine().timeOf(play) && !rig.engine().isDone(play));
    }

    void stemsAndLayersSeekTogether() {
        PartRig rig;
        rig.add("layer", rampPart(rig));
        rig.add("a", PartRig::group(ClipMode::Together, {rampPart(rig), rampPart(rig, {.stream = true})},
                                    {.layers = {"layer"}}));
        const PlayHandle play = rig.engine().play({.cue = "a", .fromMs = 200});
        rig.engine().send(SetPlay{.play = play, .fromMs = 700}, 4800);
        const Samples left = rig.render(9600, 9600).left;
        COMPARE_LEVEL(left[2400], 3 * 0.25);
        COMPARE_LEVEL(left[4800 + 2400], 3 * 0.75);
        COMPARE_LEVEL(timeOf(rig, play).positionMs, 800);
        QVERIFY(rig.log().contains("4800 stop layer seek"));
        rig.render(9600 - 128);
        QVERIFY(!rig.engine().isDone(play));
        rig.render(256);
        QVERIFY(rig.engine().isDone(play));
    }

    void aSequenceSeeksToAnyOfItsParts() {
        PartRig rig;
        const StackId stack = rig.addStack({.name = "s"});
        rig.add("a", PartRig::group(ClipMode::Sequence, {rig.part(0.1, 4800), rig.part(0.2, 4800), rampPart(rig)},
                                    {.stack = "s"}));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetPlay{.play = play, .fromMs = 700}, 1000);
        rig.engine().send(SetPlay{.play = play, .fromMs = 150}, 5000);
        const Samples left = rig.render(12800, 12800).left;
        COMPARE_LEVEL(left[1000 + 2400], 0.55);
        COMPARE_LEVEL(left[5000 + 2399], 0.2);
        COMPARE_LEVEL(left[5000 + 2400 + 4800], 0.1);
        COMPARE_LEVEL(timeOf(rig, play).lengthMs.value_or(0), 1200);
        QVERIFY(rig.engine().status().stacks[0].stack == stack);
        QCOMPARE(rig.engine().status().stacks[0].sounding, 1);
    }

    void aPausedPlaySeeksAndGoesOnFromThere() {
        Rig rig;
        rig.addCue("a", ramp(second));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetPlay{.play = play, .paused = true}, 1000);
        rig.engine().send(SetPlay{.play = play, .fromMs = 900}, 2000);
        rig.engine().send(SetPlay{.play = play, .fromMs = 500}, 3000);
        QCOMPARE(peakFrom(rig.render(6400, 6400).left, 1240), 0);
        COMPARE_LEVEL(timeOf(rig, play).positionMs, 500);
        rig.engine().send(SetPlay{.play = play, .paused = false});
        COMPARE_LEVEL(rig.renderLeft(4800)[2400], 0.55);
    }

    void aPlayThatHasNotStartedStartsThere() {
        Rig rig;
        rig.addCue("a", ramp(second), {.delayMs = 100});
        rig.engine().send(SetPlay{.play = rig.playAt(0, "a"), .fromMs = 500}, 1000);
        rig.engine().send(SetPlay{.play = rig.playAt(second, "a"), .fromMs = 200}, 1000);
        const Samples left = rig.renderLeft(2 * second);
        COMPARE_LEVEL(left[4800 + 2400], 0.55);
        COMPARE_LEVEL(left[second + 4800 + 2400], 0.25);
    }

    void theNextInAStackWaitsForTheNewEnd() {
        Rig rig;
        rig.addStack({.name = "s", .async = false});
        rig.addCue("a", flat(0.5, second), {.stack = "s"});
        rig.addCue("b", flat(0.5, 480), {.stack = "s"});
        rig.engine().send(SetPlay{.play = rig.playAt(0, "a"), .fromMs = 900}, 1000);
        rig.playAt(0, "b");
        rig.render(second);
        QCOMPARE(startsOf(rig), QStringList({"0 a", "5800 b"}));
    }

    void theBeatFollowsASeekOfItsTrack() {
        PartRig rig;
        rig.add("a", PartRig::group(ClipMode::Together, {rig.part(0.1, 4 * second)}, {.tempoBpm = 120}));
        rig.catalog.scores.add({.name = "calm", .steps = {playing("a")}});
        rig.engine().send(SetScore{"calm"});
        rig.render(1280);
        const PlayHandle track = rig.engine().handleOf(rig.engine().status().music.play);
        rig.engine().send(SetPlay{.play = track, .fromMs = 2000});
        rig.render(128);
        COMPARE_LEVEL(rig.engine().status().music.beat.value_or(0), 4);
    }

    void aPlayThatWasStoppedCannotSeek() {
        PartRig rig;
        rig.add("a", rig.part(0.5, second, {.loop = true, .stopAt = StopAt::LoopEnd}));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(Stop{play}, 100);
        rig.engine().send(SetPlay{.play = play, .fromMs = 500}, 200);
        rig.render(2 * second);
        QCOMPARE(rig.decisionsOf(Event::Ignored).at(0).reason, Reason::CannotSeek);
        QCOMPARE(rig.decisionsOf(Event::Stop).at(0).frame, second);
    }

    void aVirtualLoopAndACueOfPartsKeepTheirOwnTime() {
        PartRig rig;
        rig.catalog.voices.physical = 1;
        rig.add("whole", PartRig::group(ClipMode::Together, {rig.part(0.1, second, {.pitchSt = -12, .delayMs = 50})}));
        rig.addCue("loop", flat(0.1, 4800), {.loop = true});
        const PlayHandle whole = rig.playAt(0, "whole");
        const PlayHandle loop = rig.playAt(3000, "loop");
        rig.engine().send(SetPlay{.play = whole, .pitchSt = 12}, 4800);
        rig.render(9600, 9600);
        COMPARE_LEVEL(timeOf(rig, whole).positionMs, 100 + 2 * 100);
        COMPARE_LEVEL(timeOf(rig, whole).lengthMs.value_or(0), 2050);
        COMPARE_LEVEL(timeOf(rig, loop).positionMs, (6600 - 4800) / 48.0);
    }

    void aScatterHasNoLength() {
        PartRig rig;
        rig.add("a", PartRig::group(ClipMode::Scatter, {rig.part(0.1, 480)}, {.intervalMs = 100}));
        const PlayHandle play = rig.playAt(0, "a");
        rig.render(9600, 9600);
        COMPARE_LEVEL(timeOf(rig, play).positionMs, 200);
        QVERIFY(!timeOf(rig, play).lengthMs);
    }
};

CUESTACK_SUITE(SeekTest)

} // namespace cuestack::test

#include "seek_test.moc"
