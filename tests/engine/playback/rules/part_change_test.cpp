#include "tests/engine/playback/rules/parts.h"
#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

#include <numbers>

namespace cuestack::test {

/// Stops, pauses and edits that come while a cue of parts plays.
class PartChangeTest : public QObject {
    Q_OBJECT

    static Cue song(PartRig& rig, double fadeInMs = 0) {
        return rig.group(ClipMode::Sequence, {rig.part(0.2F, 1000), rig.part(0.4F, 1000)},
                         {.loop = true, .fadeInMs = fadeInMs, .limit = 1});
    }
    static double songAt(int frame) { return frame / 1000 % 2 == 0 ? 0.2 : 0.4; }

private slots:
    void aSequencePlaysOnUnderTheFadeOfAStop() {
        for (const bool isNested : {false, true}) {
            PartRig rig;
            rig.add("a", isNested ? rig.group(ClipMode::Together, {song(rig)}) : song(rig));
            const PlayHandle play = rig.playAt(0, "a");
            rig.engine().send(Stop{.play = play, .fadeMs = 100}, 900);
            const Samples left = rig.renderLeft(6000);
            for (int frame = 900; frame < 6000; ++frame)
                COMPARE_LEVEL(left[frame], songAt(frame) * std::max(0, 5700 - frame) / 4800);
            QCOMPARE(rig.decisions.back().frame, 5700);
            QVERIFY(rig.engine().isDone(play));
        }
    }

    void aSequencePlaysOnUnderItsTail() {
        PartRig rig;
        Cue cue = song(rig);
        cue.tail = {rig.part(0.05F, 6200)};
        rig.add("a", cue);
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(Stop{.play = play, .fadeMs = 100}, 900);
        const Samples left = rig.renderLeft(6800);
        for (int frame = 900; frame < 6800; ++frame)
            COMPARE_LEVEL(left[frame], 0.05 + songAt(frame) * std::max(0, 5700 - frame) / 4800);
        QVERIFY(!rig.engine().isDone(play));
        rig.render(256);
        QVERIFY(rig.engine().isDone(play));
    }

    void aSequencePlaysOnUnderWhatCutsIn() {
        PartRig rig;
        rig.addStack({.name = "s", .async = false, .crossfadeMs = 100, .cutIn = true});
        rig.add("a", song(rig));
        rig.addCue("silence", flat(0, 9600), {.priority = 1});
        rig.engine().play({.cue = "a", .stack = "s"});
        rig.engine().play({.cue = "silence", .stack = "s"}, 900);
        const Samples left = rig.renderLeft(6000);
        for (int frame = 900; frame < 5700; ++frame)
            COMPARE_LEVEL(left[frame], songAt(frame) * std::cos((frame - 900) / 4800.0 * std::numbers::pi / 2));
        QVERIFY(rig.log().contains("5700 steal a cut_in"));
        QVERIFY(explanationOf(rig.decisionsOf(Event::Stopping).at(0)).ends_with("while it fades out."));
    }

    void theFadeOfAStopFallsFromWhereTheFadeInHasGot() {
        PartRig rig;
        rig.add("a", song(rig, 100));
        rig.engine().send(Stop{.play = rig.playAt(0, "a"), .fadeMs = 100}, 1200);
        COMPARE_LEVEL(rig.renderLeft(4000)[3600], 0.4 * 0.25 * 0.5);
    }

    void aFadingSequenceLeavesItsLimitAndEndsAtAPauseOrASecondStop() {
        for (const Command& second : {Command(Pause()), Command(Stop())}) {
            PartRig rig;
            rig.add("a", song(rig));
            rig.engine().send(Stop{.play = rig.playAt(0, "a"), .fadeMs = 100}, 900);
            const PlayHandle again = rig.playAt(1000, "a");
            rig.engine().send(Stop{.play = again}, 1500);
            rig.engine().send(second, 2100);
            rig.engine().send(Resume(), 2500);
            const Samples left = rig.renderLeft(4000);
            COMPARE_LEVEL(left[1380], 0.2 + 0.4 * 0.9);
            QCOMPARE(peakFrom(left, 2340), 0.0F);
            QCOMPARE(rig.engine().status().plays, 0);
        }
    }

    void aSequencePlaysOnUnderTheCrossfadeOfAScore() {
        PartRig rig;
        rig.add("a", song(rig));
        rig.add("b", rig.part(0, 100, {.loop = true}));
        rig.catalog.scores.add({.name = "calm", .steps = {playing("a")}});
        rig.catalog.scores.add({.name = "war", .sync = Sync::Now, .crossfadeMs = 100, .steps = {playing("b")}});
        rig.engine().send(SetScore{"calm"});
        rig.engine().send(SetScore{"war"}, 900);
        const Samples left = rig.renderLeft(6000);
        for (int frame = 900; frame < 5700; ++frame)
            COMPARE_LEVEL(left[frame], songAt(frame) * std::cos((frame - 900) / 4800.0 * std::numbers::pi / 2));
        QCOMPARE(peakFrom(left, 5700), 0.0F);
        QVERIFY(rig.log().contains("5700 stop a cut_in"));
        rig.render(quantumFrames);
        QCOMPARE(rig.engine().status().plays, 1);
    }

    void partsStillCrossWhileTheirSequenceIsCrossedOut() {
        PartRig rig;
        rig.catalog.parameters.add({.name = "p", .labels = {"x", "y"}});
        const Cue parts = rig.group(ClipMode::Sequence, {rig.part(0.2F, 2000), rig.part(0, 9000)},
                                    {.crossfadeMs = 10, .when = {"x"}});
        rig.add("a", rig.group(ClipMode::Switch, {parts, rig.part(0, 9000)}, {.parameter = "p", .follow = true}));
        rig.playAt(0, "a");
        rig.engine().send(SetParameter{.parameter = "p", .label = "y"}, 160);
        // Half way through its own overlap, and a third of the way through the switch's.
        COMPARE_LEVEL(rig.renderLeft(2000)[1760], 0.2 * 0.5 * std::cos(std::numbers::pi / 6));
    }

    void aScattersShotsDoNotPileUpOnAPausedBus() {
        PartRig rig;
        rig.addBus({.name = "birds"});
        rig.add("a", rig.group(ClipMode::Scatter, {rig.part(0.1F, 100, {.bus = "birds"})}, {.intervalMs = 10}));
        rig.playAt(0, "a");
        rig.engine().send(Pause{"birds"}, 200);
        rig.engine().send(Resume{"birds"}, 4600);
        const Samples left = rig.renderLeft(5000);
        COMPARE_LEVEL(peakFrom(left), 0.1);
        COMPARE_LEVEL(left[4800], 0.1);
    }

    void anEnvelopeResumesWhereItWasPaused() {
        PartRig rig;
        rig.catalog.parameters.add({.name = "swell", .source = ParameterSource::Envelope, .attackMs = 1000});
        rig.add("a",
                rig.part(0.5F, 100, {.loop = true, .curves = {{"swell", CurveTarget::GainDb, {{0, -40}, {1, 0}}}}}));
        rig.playAt(0, "a");
        rig.engine().send(Pause(), 4800);
        rig.engine().send(Resume(), 96000);
        // By then it has sounded for 120 ms.
        QVERIFY(peakFrom(rig.renderLeft(96960)) <= 0.5 * std::pow(10, (-40 + 40 * 0.12) / 20));
    }

    void aPlayKeepsItsOwnLabelWhenTheLabelsAreReordered() {
        PartRig rig;
        const ParameterId surface = rig.catalog.parameters.add({.name = "p", .labels = {"x", "y"}});
        rig.add("a", rig.group(ClipMode::Switch,
                               {rig.part(0.01F, 64, {.when = {"x"}}), rig.part(0.1F, 64, {.when = {"y"}}),
                                rig.part(0.5F, 64, {.when = {"z"}})},
                               {.loop = true, .parameter = "p", .follow = true}));
        const auto play = [&](const char* label) { rig.engine().play({.cue = "a", .parameters = {{"p", 0, label}}}); };
        const auto levelAfter = [&](const std::vector<std::string>& labels) {
            rig.catalog.parameters.update(surface, [&](Parameter& parameter) { parameter.labels = labels; });
            rig.engine();
            return rig.renderLeft(48000).back();
        };
        play("y");
        rig.render(128);
        COMPARE_LEVEL(levelAfter({"z", "x", "y"}), 0.1);
        play("z");
        COMPARE_LEVEL(levelAfter({"y", "z", "x"}), 0.6);
        // A label that has gone becomes the first.
        COMPARE_LEVEL(levelAfter({"x", "z"}), 0.51);
    }
};

} // namespace cuestack::test

using cuestack::test::PartChangeTest;
CUESTACK_SUITE(PartChangeTest)
#include "part_change_test.moc"
