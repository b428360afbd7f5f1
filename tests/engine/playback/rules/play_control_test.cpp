#include "tests/engine/playback/rules/parts.h"
#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

#include <numbers>

namespace cuestack::test {

/// Pauses of one play, changes that take their time, and slow motion.
class PlayControlTest : public QObject {
    Q_OBJECT

    static constexpr int second = 48000;

    static bool isNear(double actual, double expected) { return std::abs(actual - expected) < 2e-3; }

private slots:
    void onePlayPausesAloneAndKeepsItsPlace() {
        Rig rig;
        rig.addCue("a", ramp(second));
        rig.addCue("b", flat(0.1, second));
        const PlayHandle play = rig.playAt(0, "a");
        rig.playAt(0, "b");
        rig.engine().send(SetPlay{.play = play, .paused = true}, 4800);
        rig.engine().send(SetPlay{.play = play, .paused = false}, 9600);
        const Samples left = rig.renderLeft(19200);
        COMPARE_LEVEL(left[7200], 0.1);
        COMPARE_LEVEL(left[14400], 0.1 + 0.2);
        QCOMPARE(rig.log().mid(2), QStringList({"4800 pause a", "9600 resume a"}));
    }

    void aPlayGoesOnOnlyWhenNeitherItNorItsBusIsPaused() {
        Rig rig;
        rig.addCue("a", flat(0.5, second));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetPlay{.play = play, .paused = true}, 1000);
        rig.engine().send(Pause(), 2000);
        rig.engine().send(Resume(), 3000);
        rig.engine().send(Pause(), 4000);
        rig.engine().send(SetPlay{.play = play, .paused = false}, 5000);
        rig.engine().send(Resume(), 6000);
        rig.render(9600);
        QCOMPARE(rig.log(), QStringList({"0 start a", "1000 pause a", "6000 resume a"}));
    }

    void aPauseHoldsEveryPartAndThoseToCome() {
        PartRig rig;
        rig.add("a", PartRig::group(ClipMode::Sequence, {rig.part(0.1, 2400), rig.part(0.2, 2400)}, {.gapMs = 50}));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetPlay{.play = play, .paused = true}, 3000);
        rig.engine().send(SetPlay{.play = play, .paused = false}, 13000);
        const Samples left = rig.renderLeft(19200);
        COMPARE_LEVEL(left[14799], 0);
        COMPARE_LEVEL(left[14800], 0.2);
    }

    void aScheduledPlayCanBePausedBeforeItStarts() {
        Rig rig;
        rig.addCue("a", flat(0.5, second));
        const PlayHandle play = rig.playAt(1000, "a");
        rig.engine().send(SetPlay{.play = play, .paused = true}, 0);
        rig.engine().send(SetPlay{.play = play, .paused = false}, 3000);
        rig.render(4800);
        QCOMPARE(rig.log(), QStringList({"1000 wait a paused", "3000 start a"}));
    }

    void aGainMovesInAStraightLineOfAmplitude() {
        Rig rig;
        rig.addCue("a", flat(1, 480), {.loop = true});
        const PlayHandle play = rig.playAt(0, "a");
        // As a game does that states it every frame.
        for (Frames frame = 4801; frame < second; frame += 800)
            rig.engine().send(SetPlay{.play = play, .gainDb = -20, .fadeMs = 1000}, frame);
        const Samples left = rig.renderLeft(2 * second);
        for (const double share : {0.0, 0.01, 0.25, 0.5, 0.9})
            COMPARE_LEVEL(left[4801 + std::lround(share * second)], 1 - 0.9 * share);
        QVERIFY(isNear(left[4801 + second], 0.1));
        COMPARE_LEVEL(left[4801 + second + 128], 0.1);
    }

    void aSecondFadeLeavesFromWhereTheFirstHadGot() {
        Rig rig;
        rig.addCue("a", flat(1, 480), {.loop = true});
        const PlayHandle play = rig.engine().play({.cue = "a", .gainDb = -96});
        rig.engine().send(SetPlay{.play = play, .gainDb = 0, .fadeMs = 1000}, 0);
        rig.engine().send(SetPlay{.play = play, .gainDb = -96, .fadeMs = 100}, 24000);
        const Samples left = rig.renderLeft(second);
        COMPARE_LEVEL(left[0], 0);
        QVERIFY(isNear(left[12000], 0.25) && isNear(left[24000 + 2400], 0.25));
        QCOMPARE(left.back(), 0);
    }

    void panAndPitchMoveToo() {
        Rig rig;
        rig.addCue("a", flat(1, 10 * second));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetPlay{.play = play, .pan = 2, .pitchSt = 12, .fadeMs = 1000}, 0);
        const Sound sound = rig.render(second, second);
        QVERIFY(isNear(sound.left[24000], std::sqrt(0.5)) && isNear(sound.right[24000], std::sqrt(0.5)));
        // The integral of 2^t.
        QVERIFY(std::abs(rig.engine().timeOf(play).value_or(PlayTime()).positionMs - 1000 / std::numbers::ln2) < 2);
    }

    void partsThatComeLaterJoinTheFadeAndAPauseHoldsIt() {
        PartRig rig;
        rig.add("a", PartRig::group(ClipMode::Sequence, {rig.part(1, 4800)}, {.loop = true}));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetPlay{.play = play, .gainDb = -96, .fadeMs = 1000}, 0);
        rig.engine().send(SetPlay{.play = play, .paused = true}, 13000);
        rig.engine().send(SetPlay{.play = play, .paused = false}, 13000 + second);
        const Samples left = rig.renderLeft(2 * second);
        QVERIFY(isNear(left[12000], 0.75) && isNear(left[second + 36000], 0.25));
    }

    void aBusFadesToItsGainAndToItsMute() {
        Rig rig;
        rig.addCue("a", flat(1, 480), {.loop = true});
        rig.playAt(0, "a");
        rig.engine().send(SetBus{.bus = "master", .gainDb = -20, .fadeMs = 1000}, 100);
        rig.engine().send(SetBus{.bus = "master", .mute = true, .fadeMs = 500}, 2 * second);
        const Samples left = rig.renderLeft(3 * second);
        COMPARE_LEVEL(left[100 + 24000], 0.55);
        COMPARE_LEVEL(left[2 * second + 12000], 0.05);
        QCOMPARE(left[2 * second + 24000 + 128], 0);
    }

    void aMuteWithNoFadeDoesNotWaitForOne() {
        Rig rig;
        rig.addCue("a", flat(1, 480), {.loop = true});
        rig.playAt(0, "a");
        rig.engine().send(SetBus{.bus = "master", .gainDb = -20, .fadeMs = 1000}, 100);
        rig.engine().send(SetBus{.bus = "master", .mute = true, .fadeMs = 1000}, 2400);
        rig.engine().send(SetBus{.bus = "master", .mute = true}, 4800);
        QCOMPARE(peakFrom(rig.renderLeft(9600), 4800 + 480), 0);
    }

    void aParametersFadeReplacesItsRates() {
        Rig rig;
        rig.catalog.parameters.add({.name = "p", .risePerS = 0.01});
        rig.addCue("a", flat(1, 64),
                   {.loop = true, .curves = {{"p", CurveTarget::GainDb, {{0, -96}, {1, 0}}, CurveShape::Amplitude}}});
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetParameter{.parameter = "p", .value = 1, .fadeMs = 1000}, 0);
        rig.engine().send(SetParameter{.parameter = "p", .value = 0, .play = play, .fadeMs = 2000}, 2 * second);
        const Samples left = rig.renderLeft(5 * second);
        // A gain trails its parameter by the glide.
        QVERIFY(std::abs(left[24000 + 480] - 0.5) < 0.01 && std::abs(left[3 * second + 480] - 0.5) < 0.01);
        COMPARE_LEVEL(left[2 * second], 1);
        QCOMPARE(left.back(), 0);
    }

    void aLabelPassesThroughNoOtherOnItsWay() {
        PartRig rig;
        rig.catalog.parameters.add({.name = "p", .labels = {"x", "y", "z"}});
        rig.add("a", PartRig::group(ClipMode::Switch, {rig.part(0.1, 480), rig.part(0.3, 480, {.when = {"z"}})},
                                    {.parameter = "p"}));
        rig.engine().send(SetParameter{.parameter = "p", .label = "z", .fadeMs = 1000}, 0);
        rig.playAt(100, "a");
        COMPARE_LEVEL(rig.renderLeft(480)[200], 0.3);
    }

    void slowMotionReachesWhatFeedsItsBusUntilThatIsGivenItsOwn() {
        Rig rig;
        rig.addBus({.name = "world"});
        rig.addBus({.name = "menu"});
        rig.addCue("hit", flat(0.1, 4800), {.bus = "world"});
        rig.addCue("click", flat(0.1, 4800), {.bus = "menu"});
        rig.engine().send(SetTimeScale{0.125}, 0);
        rig.engine().send(SetTimeScale{1, "menu"}, 0);
        rig.playAt(0, "hit");
        rig.playAt(0, "click");
        rig.render(second);
        QCOMPARE(rig.log().mid(2), QStringList({"4800 end click", "38400 end hit"}));
    }

    void delaysGapsAndIntervalsStretchFromTheFrameOfTheChange() {
        PartRig rig;
        rig.addCue("late", flat(0.1, 48), {.delayMs = 100});
        rig.addCue("shot", flat(0.1, 48), {.intervalMs = 150});
        rig.add("gaps", PartRig::group(ClipMode::Sequence, {rig.part(0.1, 3000), rig.part(0.1, 48)}, {.gapMs = 10}));
        rig.playAt(0, "late");
        rig.playAt(0, "gaps");
        rig.engine().send(SetEmitter{.emitter = "e", .play = {.cue = "shot"}}, 0);
        rig.engine().send(SetTimeScale{0.5}, 2400);
        rig.render(28000);
        const QStringList starts = startsOf(rig);
        QCOMPARE(starts.filter("late"), QStringList("7200 late"));
        QCOMPARE(starts.filter("shot"), QStringList({"0 shot", "12000 shot", "26400 shot"}));
        QCOMPARE(rig.decisionsOf(Event::Start).at(3).frame, 2400 + 2 * 600 + 2 * 480);
    }

    void aScatterSlowsDown() {
        PartRig rig;
        rig.add("a", PartRig::group(ClipMode::Scatter, {rig.part(0.1, 48)}, {.intervalMs = 100}));
        rig.playAt(0, "a");
        rig.engine().send(SetTimeScale{0.5}, 2400);
        rig.render(19200);
        const std::vector<Decision> shots = rig.decisionsOf(Event::Choose);
        QCOMPARE(shots.at(1).frame, 7200);
        QCOMPARE(shots.at(2).frame, 16800);
    }

    void theTimeScaleFadesInAStraightLine() {
        Rig rig;
        rig.addCue("a", flat(0.1, 2 * second));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetTimeScale{.scale = 0.2, .fadeMs = 1000}, 0);
        rig.render(2 * second, 2 * second);
        QVERIFY(std::abs(rig.engine().timeOf(play).value_or(PlayTime()).positionMs - (600 + 200)) < 2);
    }
};

CUESTACK_SUITE(PlayControlTest)

} // namespace cuestack::test

#include "play_control_test.moc"
