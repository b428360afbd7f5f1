#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class ScoreTimingTest : public QObject {
    Q_OBJECT

    /// The score `old` plays the cue `old`, which the caller adds, on the left. `new` plays a flat 1 on the right.
    static void addScores(Rig& rig, Score incoming) {
        rig.edit(rig.addCue("new", flat(1, 20000)), [](Cue& cue) { cue.pan = 1; });
        rig.catalog.scores.add({.name = "old", .steps = {playing("old"), jumpTo(1)}});
        incoming.name = "new";
        incoming.steps = {playing("new")};
        rig.catalog.scores.add(incoming);
        rig.engine().send(SetScore{"old"});
    }

    static void runUntil(Rig& rig, Frames frame) {
        std::vector<StereoFrame> block(1 << 16);
        while (rig.engine().renderedFrames() < frame) {
            renderGuarded(rig.renderer(), block);
            std::ranges::move(rig.engine().poll(), std::back_inserter(rig.decisions));
        }
    }

    static Frames startOf(const Rig& rig, const std::string& cue) {
        const std::vector<Decision> starts = rig.decisionsOf(Event::Start);
        const auto start = std::ranges::find(starts, cue, &Decision::cue);
        return start == starts.end() ? -1 : start->frame;
    }

private slots:
    void aChangeLandsOnItsLine_data() {
        QTest::addColumn<int>("sync");
        QTest::addColumn<int>("rateHz");
        QTest::addColumn<double>("pitchSt");
        QTest::addColumn<qint64>("askedAt");
        QTest::addColumn<qint64>("landsAt");
        // At 600 a minute a beat is 4800 frames, and a bar of three 14400. The first bar begins at 480.
        const auto row = [](const char* name, Sync sync, int rateHz, double pitchSt, qint64 askedAt, qint64 landsAt) {
            QTest::newRow(name) << static_cast<int>(sync) << rateHz << pitchSt << askedAt << landsAt;
        };
        row("at once", Sync::Now, 48000, 0, 5000, 5000);
        row("beat", Sync::Beat, 48000, 0, 5000, 480 + 4800);
        row("on the beat", Sync::Beat, 48000, 0, 5280, 5280);
        row("just past the beat", Sync::Beat, 48000, 0, 5281, 480 + 9600);
        row("bar", Sync::Bar, 48000, 0, 5000, 480 + 14400);
        row("in the pickup", Sync::Bar, 48000, 0, 100, 480);
        row("bar at 44.1 kHz", Sync::Bar, 44100, 0, 15000, 480 + 28800);
        row("bar an octave up", Sync::Bar, 48000, 12, 5000, 240 + 7200);
        row("end", Sync::End, 48000, 0, 5000, 48000);
        row("the end comes before the bar", Sync::Bar, 48000, 0, 44000, 48000);
    }

    void aChangeLandsOnItsLine() {
        QFETCH(int, sync);
        QFETCH(int, rateHz);
        QFETCH(double, pitchSt);
        QFETCH(qint64, askedAt);
        QFETCH(qint64, landsAt);
        Rig rig;
        rig.addCue("old", flat(1, rateHz), {.pitchSt = pitchSt, .tempoBpm = 600, .beatsPerBar = 3, .firstBarMs = 10},
                   rateHz);
        addScores(rig, {.sync = static_cast<Sync>(sync)});
        rig.engine().send(SetScore{"new"}, askedAt);
        const Sound sound = rig.render(50000, 331);
        QCOMPARE(sound.right[landsAt - 1], 0);
        QCOMPARE(sound.right[landsAt], 1);
        QCOMPARE(peakFrom(sound.left, landsAt + 240), 0);
    }

    void theCrossfadeKeepsThePowerAndTheStingerIsOnTheSameFrame() {
        Rig rig;
        rig.addCue("old", flat(1, 9600), {.loop = true, .tempoBpm = 600});
        rig.addCue("hit", flat(0, 100), {.loop = true});
        addScores(rig, {.sync = Sync::Beat, .crossfadeMs = 30, .stinger = "hit"});
        rig.engine().send(SetScore{"new"}, 10000);
        const Sound sound = rig.render(20000);
        for (int frame = 0; frame < 20000; ++frame) COMPARE_LEVEL(std::hypot(sound.left[frame], sound.right[frame]), 1);
        COMPARE_LEVEL(sound.right[14400 + 480], 0.5);
        QCOMPARE(sound.left[14400 + 1440], 0);
        QCOMPARE(startsOf(rig), (QStringList{"0 old", "14400 new", "14400 hit"}));
        QVERIFY(rig.log().contains("14500 end hit"));
        QCOMPARE(scoreLogOf(rig)[1], "10000 score_wait new beat");
    }

    void aCrossfadeAtTheEndOfAOneShotComesBeforeIt() {
        for (const bool hasTempo : {false, true}) {
            Rig rig;
            rig.addCue("old", flat(1, 19200), {.tempoBpm = hasTempo ? std::optional(600.0) : std::nullopt});
            addScores(rig, {.sync = Sync::End, .crossfadeMs = 150});
            rig.engine().send(SetScore{"new"}, 100);
            const Sound sound = rig.render(20000);
            QCOMPARE(startOf(rig, "new"), hasTempo ? 14400 : 12000);
            for (int frame = 0; frame < 20000; ++frame)
                COMPARE_LEVEL(std::hypot(sound.left[frame], sound.right[frame]), 1);
        }
    }

    void aPauseAndAChangeOfPitchMoveTheLine() {
        Rig rig;
        const CueId old = rig.addCue("old", flat(1, 48000), {.tempoBpm = 600});
        addScores(rig, {.sync = Sync::Bar});
        rig.engine().send(SetScore{"new"}, 100);
        rig.engine().send(Pause{masterBusName}, 1000);
        rig.engine().send(Resume{masterBusName}, 31000);
        rig.render(38400);
        rig.edit(old, [](Cue& cue) { cue.pitchSt = 12; });
        rig.engine();
        rig.render(20000);
        QCOMPARE(startOf(rig, "new"), 38400 + (19200 - 8400) / 2);
    }

    void stemsKeepTimeByTheirParentsTempo() {
        Rig rig;
        rig.addCue("drums", flat(1, 38400), {.loop = true});
        rig.addCue({.name = "old", .tempoBpm = 600, .layers = {"drums"}});
        addScores(rig, {.sync = Sync::Bar});
        rig.engine().send(SetScore{"new"}, 100);
        QCOMPARE(peakFrom(rig.renderLeft(30000), 19200 + 240), 0);
        QCOMPARE(startOf(rig, "new"), 19200);
    }

    void theThousandthBarIsOnItsFrame_data() {
        QTest::addColumn<int>("barsInFile");
        QTest::addColumn<bool>("loops");
        QTest::addColumn<qint64>("landsAt");
        // At 997 a minute and 8 kHz, a bar of two is 962.8887 frames of the file and 5777.332 of the output.
        QTest::newRow("one long file") << 1001 << false << qint64{5'777'332};
        QTest::newRow("a bar at a time") << 1 << false << qint64{5'777'332};
        // The loop of four bars is 3852 whole frames, and the lines keep to what is heard: 250 laps of 23112.
        QTest::newRow("a loop") << 4 << true << qint64{5'778'000};
    }

    void theThousandthBarIsOnItsFrame() {
        QFETCH(int, barsInFile);
        QFETCH(bool, loops);
        QFETCH(qint64, landsAt);
        Rig rig;
        rig.options.silent = true;
        const Cue cue{.loop = loops, .stream = false, .tempoBpm = 997, .beatsPerBar = 2, .bars = barsInFile};
        rig.addCue("old", flat(1, static_cast<int>(std::lround(barsInFile * 2 * 60 * 8000 / 997.0))), cue, 8000);
        addScores(rig, {.sync = Sync::Bar});
        rig.engine().send(SetScore{"new"}, landsAt - 3000);
        runUntil(rig, landsAt + 1);
        QCOMPARE(startOf(rig, "new"), landsAt);
    }

    void aTrackOfSoManyBarsRingsOnUnderTheNext() {
        Rig rig;
        rig.addCue("old", flat(0.25F, 12000), {.tempoBpm = 600, .beatsPerBar = 1, .bars = 2});
        addScores(rig, {.sync = Sync::End});
        rig.engine().send(SetScore{"new"}, 10000);
        const Sound sound = rig.render(24000);
        QCOMPARE(startsOf(rig), (QStringList{"0 old", "9600 old", "19200 new"}));
        COMPARE_LEVEL(sound.left[11999], 0.5);
        COMPARE_LEVEL(sound.left[21599], 0.25);
        QCOMPARE(sound.left[21600], 0);
    }

    void aStopTakesTheTracksThatStillRing() {
        Rig rig;
        rig.addCue("old", flat(0.25F, 40000), {.tempoBpm = 600, .beatsPerBar = 1, .bars = 1});
        addScores(rig, {});
        rig.engine().send(SetScore(), 12000);
        const Samples left = rig.renderLeft(20000);
        COMPARE_LEVEL(left[11999], 0.75);
        QCOMPARE(peakFrom(left, 12240), 0);
    }

    void theBeatGoesOnAfterTheSoundThatKeptIt() {
        for (const bool hasLayer : {false, true}) {
            Rig rig;
            rig.addCue("late", flat(0, 40000), {.delayMs = 7});
            Cue old{.tempoBpm = 600, .bars = 2};
            if (hasLayer) old.layers = {"late"};
            rig.addCue("old", flat(1, 1000), old);
            addScores(rig, {.sync = Sync::Beat});
            rig.engine().send(Pause{masterBusName}, 2000);
            rig.engine().send(Resume{masterBusName}, 3000);
            rig.engine().send(SetScore{"new"}, 7000);
            rig.render(12000);
            QCOMPARE(startOf(rig, "new"), 1000 + 9600);
        }
    }

    void aStopCanWaitForTheBar() {
        Rig rig;
        rig.addCue("old", flat(1, 38400), {.loop = true, .tempoBpm = 600});
        addScores(rig, {});
        rig.engine().send(SetScore{.sync = Sync::Bar, .fadeMs = 100}, 100);
        const Samples left = rig.renderLeft(30000);
        QCOMPARE(left[19199], 1);
        COMPARE_LEVEL(left[19200 + 2400], 0.5);
        QCOMPARE(peakFrom(left, 24000), 0);
    }
};

} // namespace cuestack::test

using cuestack::test::ScoreTimingTest;
CUESTACK_SUITE(ScoreTimingTest)
#include "score_timing_test.moc"
