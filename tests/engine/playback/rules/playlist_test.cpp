#include "engine/scenario/offline_render.h"
#include "tests/engine/dsp/reading.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

class PlaylistTest : public QObject {
    Q_OBJECT

    /// The cues a, on the left, and b, on the right, and the stack s that is not async.
    static StackId addPair(Rig& rig, Stack stack, int aFrames = 1000, int bFrames = 1000) {
        rig.addCue("a", flat(1, aFrames));
        rig.edit(rig.addCue("b", flat(1, bFrames)), [](Cue& cue) { cue.pan = 1; });
        stack.name = "s";
        stack.async = false;
        if (stack.tracks.empty()) stack.tracks = {{"a"}, {"b"}};
        return rig.addStack(stack);
    }

    static std::vector<Frames> startFrames(const Rig& rig) {
        std::vector<Frames> frames;
        for (const Decision& start : rig.decisionsOf(Event::Start)) frames.push_back(start.frame);
        return frames;
    }

private slots:
    void aCrossfadeKeepsThePowerOnEveryFrame() {
        Rig rig;
        addPair(rig, {.crossfadeMs = 10});
        rig.engine().send(StartStack{"s"});
        const Sound sound = rig.render(1520);
        QCOMPARE(startFrames(rig), (std::vector<Frames>{0, 520}));
        for (int frame = 0; frame < 1520; ++frame) COMPARE_LEVEL(std::hypot(sound.left[frame], sound.right[frame]), 1);
        COMPARE_LEVEL(sound.right[520 + 160], 0.5);
    }

    void aCrossfadeIsNoLongerThanWhatIsLeftOrThanTheNextTrack() {
        Rig shortNext;
        addPair(shortNext, {.crossfadeMs = 10}, 1000, 100);
        shortNext.engine().send(StartStack{"s"});
        shortNext.render(1100);
        QCOMPARE(startFrames(shortNext), (std::vector<Frames>{0, 900}));

        Rig lateNext;
        addPair(lateNext, {.tracks = {{"a"}}, .crossfadeMs = 10});
        lateNext.engine().send(StartStack{"s"});
        lateNext.engine().play({.cue = "b", .stack = "s"}, 700);
        COMPARE_LEVEL(lateNext.renderLeft(1000)[900], 0.5);
    }

    void thereIsNoOverlapWithoutRoomOrAKnownEnd() {
        Rig waits;
        addPair(waits, {.limit = 1, .whenFull = WhenFull::Wait, .crossfadeMs = 10});
        Rig oneVoice;
        oneVoice.catalog.voices.physical = 1;
        addPair(oneVoice, {.crossfadeMs = 10});
        for (Rig* rig : {&waits, &oneVoice}) {
            rig->engine().send(StartStack{"s"});
            const Sound sound = rig->render(1001);
            QVERIFY(sound.left[999] == 1 && sound.right[1000] == 1);
        }

        Rig loop;
        addPair(loop, {.crossfadeMs = 10});
        const PlayHandle bed = loop.engine().play({.cue = "a", .stack = "s", .loop = true}, 0);
        loop.engine().play({.cue = "b", .stack = "s"}, 0);
        loop.engine().send(SetPlay{.play = bed, .loop = false}, 2100);
        loop.render(3100);
        QCOMPARE(startFrames(loop), (std::vector<Frames>{0, 2520}));
    }

    void aPlaylistRepeatsWithoutAGapUntilItIsCleared() {
        Rig rig;
        addPair(rig, {.limit = 2, .repeat = true}, 100, 50);
        rig.engine().send(StartStack{"s"});
        rig.engine().send(ClearStack{"s"}, 420);
        rig.render(256);
        QVERIFY(rig.engine().status().stacks.at(0).repeats);
        rig.render(60'000);
        QCOMPARE(startFrames(rig), (std::vector<Frames>{0, 100, 150, 250, 300, 400}));
        QCOMPARE(rig.decisionsOf(Event::Start).at(2).play, firstOwnPlayNumber);
        QVERIFY(!rig.engine().status().stacks.at(0).repeats);
    }

    void aLoneTrackCrossfadesWithItself() {
        Rig rig;
        addPair(rig, {.tracks = {{"a"}}, .crossfadeMs = 5, .repeat = true});
        rig.engine().send(StartStack{"s"});
        rig.render(2000);
        QCOMPARE(startFrames(rig), (std::vector<Frames>{0, 760, 1520}));
    }

    void theNextRoundPlaysTheTracksAsEdited() {
        Rig rig;
        const StackId stack = addPair(rig, {}, 200, 100);
        rig.engine().send(StartStack{"s"});
        rig.render(128);
        rig.catalog.stacks.update(stack, [](Stack& edited) {
            edited.repeat = true;
            edited.tracks = {{"b"}};
        });
        rig.render(384);
        QCOMPARE(startFrames(rig), (std::vector<Frames>{0, 200, 300, 400, 500}));
    }

    void aPlaylistThatCannotPlayTriesOnceASecond() {
        Rig rig;
        addPair(rig, {.tracks = {{"nothing"}}, .repeat = true});
        rig.engine().send(StartStack{"s"});
        rig.render(50'000);
        QCOMPARE(rig.log(), (QStringList{"0 missing nothing unknown_name", "48000 missing nothing unknown_name"}));
    }

    void onlyAMoreImportantTrackCutsInAndOnlyWhenAsked() {
        for (const bool cutsIn : {false, true}) {
            Rig rig;
            addPair(rig, {.crossfadeMs = 10, .cutIn = cutsIn}, 5000);
            rig.engine().play({.cue = "a", .stack = "s"}, 0);
            rig.engine().play({.cue = "a", .stack = "s"}, 50);
            rig.engine().play({.cue = "b", .stack = "s", .priority = 99}, 100);
            const Sound sound = rig.render(500);
            QCOMPARE(rig.log().mid(2),
                     cutsIn ? (QStringList{"100 steal a cut_in", "100 start b"}) : QStringList{"100 wait b turn"});
            COMPARE_LEVEL(sound.right[260], cutsIn ? 0.5 : 0);
            COMPARE_LEVEL(sound.left[420], cutsIn ? 0.5 : 1);
        }
    }

    void tenCyclesAt44100HzLoopCleanlyThreeSemitonesUp() {
        Rig rig;
        Samples clip = sine(441, 1000, 44100);
        for (int frame = 0; frame < 500; ++frame) clip.push_back(frame % 2 == 0 ? 1 : -1);
        rig.addCue("a", clip, {.clips = {{.loopEndFrame = 1000}}, .pitchSt = 3, .loop = true}, 44100);
        rig.playAt(0, "a");
        const auto tone = [](int frame) {
            return 0.5 * std::sin(2 * std::numbers::pi * 441 * std::exp2(0.25) * frame / 48000);
        };
        QVERIFY(worstError(rig.renderLeft(20'000), tone, 100) < 1e-4);
    }

    void aRoundThatCannotCrossfadeFollowsWithNoGap() {
        for (const Cue& settings : {Cue{.limit = 1}, Cue{.cooldownMs = 19}}) {
            Rig rig;
            rig.addStack({.name = "s", .async = false, .tracks = {{"a"}}, .crossfadeMs = 5, .repeat = true});
            rig.addCue("a", flat(0.5, 960), settings);
            rig.engine().send(StartStack{"s"});
            QCOMPARE(rig.renderLeft(3000), flat(0.5, 3000));
            QCOMPARE(rig.log().filter("cue_limit"), QStringList());
        }
    }

    void setCueReachesLaterRoundsButNotAClipsOwnLoop() {
        Rig rig;
        rig.addStack({.name = "s", .async = false, .tracks = {{"a"}}, .repeat = true});
        rig.edit(rig.addCue("a", flat(0.5, 100)), [](Cue& cue) { cue.clips[0].loop = false; });
        rig.engine().send(StartStack{"s"});
        rig.engine().send(SetCue{.cue = "a", .gainDb = -20, .loop = true}, 50);
        const Samples left = rig.renderLeft(256);
        COMPARE_LEVEL(left[99], 0.5);
        COMPARE_LEVEL(left[100], 0.05);
        QCOMPARE(rig.log().last(), "200 start a");
    }

    void filteredTracksMeetAsIfTheyWereOneFile() {
        const Samples whole = sine(100, 2000);
        const Cue filtered{.curves = {{"p", CurveTarget::LowpassHz, {{0, 1000}}}}};
        std::vector<Samples> heard;
        for (const std::vector<Track>& tracks : {std::vector<Track>{{"whole"}}, {{"head"}, {"rest"}}}) {
            Rig rig;
            rig.catalog.parameters.add({.name = "p"});
            rig.addStack({.name = "s", .async = false, .tracks = tracks});
            rig.addCue("whole", whole, filtered);
            rig.addCue("head", {whole.begin(), whole.begin() + 1007}, filtered);
            rig.addCue("rest", {whole.begin() + 1007, whole.end()}, filtered);
            rig.engine().send(StartStack{"s"});
            heard.push_back(rig.renderLeft(2500));
        }
        for (std::size_t frame = 0; frame < heard[0].size(); ++frame) COMPARE_LEVEL(heard[1][frame], heard[0][frame]);
    }

    void aLoopingLayerThatACrossfadeWillEndIsNotEndless() {
        Rig rig;
        rig.addStack({.name = "s", .async = false, .tracks = {{"a"}, {"b"}}, .crossfadeMs = 10});
        rig.addCue("a", flat(0, 48'000), {.layers = {"bed"}});
        rig.addCue("b", flat(0, 960));
        rig.addCue("bed", flat(0, 64), {.loop = true});
        const Scenario scenario{.steps = {{StartStack{"s"}}}};
        QCOMPARE(measureScenario(scenario, rig.catalog, rig.folder.path(), rig.media), 48'480);
    }
};

CUESTACK_SUITE(PlaylistTest)
#include "playlist_test.moc"
