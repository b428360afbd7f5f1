#include "tests/models/problems/audio/listening.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class EdgeChecksTest : public QObject {
    Q_OBJECT

private slots:
    void aLoopThatEndsOnACrestClicksUntilItsMarkersMove() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5)});
        project.open("'whole': {'loop': true, 'clips': ['a.wav']},"
                     "'once': {'clips': [{'file': 'a.wav', 'loop_end_frame': 43320}]},"
                     "'crest': {'loop': true, 'clips': [{'file': 'a.wav', 'loop_end_frame': 43320}]}");
        QCOMPARE(project.where(ProblemKind::SeamClick), "crest:1");
        QVERIFY(project.messageOf(ProblemKind::SeamClick).contains("-6 dBFS"));
        const Spot spot = *project.found(ProblemKind::SeamClick)[0]->spot;
        QCOMPARE(spot.frame, 43320);
        // At a zero crossing, about 750 ms before.
        QCOMPARE(spot.fromFrame % 240, 0);
        VERIFY_WITHIN(spot.frame - spot.fromFrame, 36'000, 960);

        QVERIFY(project.fix(ProblemKind::SeamClick, AudioFixKind::MoveMarkers));
        QVERIFY(project.report.findings->empty());
        const Clip& clip = project.cue("crest").clips[0];
        // Near the closest whole number of cycles, and going on with the sample that would have come next.
        VERIFY_WITHIN(*clip.loopEndFrame - *clip.loopStartFrame, 90 * 480, 10);
        VERIFY_WITHIN(hum(0.5)[*clip.loopStartFrame], hum(0.5)[*clip.loopEndFrame], 0.001);
    }

    void aSeamThatTurnsTheSlopeClicksButOneInNoiseDoesNot() {
        Listening project;
        // 1000 and a half cycles: the level meets, and the slope is opposite.
        project.writeWav("turn.wav", {hum(0.5, 48'024, 1000)});
        project.writeWav("noise.wav", {noise(48'000), noise(48'000, 2)});
        project.open("'turn': {'loop': true, 'clips': ['turn.wav']}, 'noise': {'loop': true, 'clips': ['noise.wav']}");
        QCOMPARE(project.where(ProblemKind::SeamClick), "turn:1");
    }

    void aSmallStepIsFoundThroughALoudTone() {
        Listening project;
        // The tone bends by 0.0086 from sample to sample, which is more than half the step.
        project.writeWav("a.wav", {followedBy(hum(0.5, 4800, 1000),
                                              changed(hum(0.5, 4800, 1000), [](float x) { return x + 0.01F; }))});
        project.open("'pad': {'loop': true, 'clips': ['a.wav']}");
        QVERIFY(project.messageOf(ProblemKind::SeamClick).contains("-40 dBFS"));
    }

    void aSeamIsMendedForBothSides() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5, 24'200), hum(0.5, 24'200, 300)});
        project.open("'pad': {'loop': true, 'clips': ['a.wav']}");
        QVERIFY(project.fix(ProblemKind::SeamClick, AudioFixKind::MoveMarkers));
        QVERIFY(project.report.findings->empty());
    }

    void cutsOnCrestsClickUnlessFadedOrFaint() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5)});
        const std::string clips = "'clips': [{'file': 'a.wav', 'start_frame': 120, 'end_frame': 24121}]";
        project.open("'clean': {'clips': ['a.wav']}, 'cut': {" + clips + "}, 'faint': {'gain_db': -30, " + clips +
                     "}, 'faded': {'fade_in_ms': 2, 'fade_out_ms': 2, " + clips + '}');
        QCOMPARE(project.where(ProblemKind::CutClick), "cut:1 cut:1");

        QVERIFY(project.fix(ProblemKind::CutClick, AudioFixKind::MoveMarkers));
        QVERIFY(project.report.findings->empty());
        QCOMPARE(project.cue("cut").clips[0].startFrame, 240);
        QCOMPARE(project.cue("cut").clips[0].endFrame, 24001);

        project.undo();
        QVERIFY(project.fix(ProblemKind::CutClick, AudioFixKind::Fade));
        QVERIFY(project.report.findings->empty());
        QCOMPARE(project.cue("cut").clips[0].startFrame, 120);
    }

    void aSharpAttackIsNoClick() {
        Listening project;
        project.writeWav("burst.wav", {noise(4800)});
        project.writeWav("square.wav", {changed(hum(1, 4800, 440), [](float x) { return x >= 0 ? 0.5F : -0.5F; })});
        project.open("'burst': {'clips': ['burst.wav']}, 'square': {'clips': ['square.wav']}");
        QVERIFY(project.report.findings->empty());
    }

    void aJoinClicksOnlyWhereItsChunksDoNotMeet() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5)});
        const std::string first = "'mode': 'join', 'clips': [{'file': 'a.wav', 'end_frame': 4920}, ";
        project.open("'meets': {" + first + "{'file': 'a.wav', 'start_frame': 4920}]}, 'jumps': {" + first +
                     "{'file': 'a.wav', 'start_frame': 360}]}");
        QCOMPARE(project.where(ProblemKind::CutClick), "jumps:1");
        QVERIFY(project.found(ProblemKind::CutClick)[0]->spot->isInJoin);
        QVERIFY(project.fix(ProblemKind::CutClick, AudioFixKind::MoveMarkers));
        QVERIFY(project.report.findings->empty());
    }

    void aLateAttackIsCutToItsSound() {
        Listening project;
        project.writeWav("late.wav", {followedBy(flat(0, 7200), hum(0.5, 4800))});
        project.writeWav("prompt.wav", {followedBy(flat(0, 480), hum(0.5, 4800))});
        project.open("'late': {'clips': ['late.wav']}, 'prompt': {'clips': ['prompt.wav']},"
                     "'fast': {'pitch_st': 12, 'clips': ['late.wav']}, 'bed': {'loop': true, 'clips': ['late.wav']},"
                     "'cut': {'clips': [{'file': 'late.wav', 'start_frame': 7000}]}");
        QCOMPARE(project.where(ProblemKind::LateAttack), "late:1");
        QVERIFY(project.messageOf(ProblemKind::LateAttack).contains("150 ms"));
        QVERIFY(project.fix(ProblemKind::LateAttack, AudioFixKind::MoveMarkers));
        QCOMPARE(project.where(ProblemKind::LateAttack), "");
        // 5 ms before its first sample that is not zero.
        QCOMPARE(project.cue("late").clips[0].startFrame, 7201 - 240);
    }

    void aFindingThatAnEditHasOutdatedIsNotActedOn() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5)});
        project.open("'cut': {'clips': [{'file': 'a.wav', 'start_frame': 120}]}");
        project.change("cut", [](Cue& cue) { cue.clips.clear(); });
        QVERIFY(!applyRemedies(project.document, project.found(ProblemKind::CutClick), AudioFixKind::MoveMarkers));
        QCOMPARE(project.document.undoStack().index(), 1);
    }

    void aSoundOfAFewFramesOrALowRateIsMeasuredSafely() {
        Listening project;
        project.writeWav("one.wav", {flat(0.5F, 1)});
        project.writeWav("slow.wav", {hum(0.5, 1000, 100, 1000)}, 1000);
        project.open("'one': {'clips': ['one.wav']}, 'round': {'loop': true, 'clips': ['one.wav']},"
                     "'slow': {'loop': true, 'clips': ['slow.wav']},"
                     "'nothing': {'clips': [{'file': 'one.wav', 'start_frame': 5}, 'gone.wav']}");
        QCOMPARE(project.where(ProblemKind::CutClick), "one:1 one:1 round:1");
        QCOMPARE(loudnessText(project.level("slow")), "none");
        QVERIFY(!project.report.levelOf(project.id("nothing"), project.cue("nothing")));
    }
};

CUESTACK_SUITE(EdgeChecksTest)

} // namespace cuestack::test

#include "edge_checks_test.moc"
