#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QtEndian>

#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

class CueSoundTest : public QObject {
    Q_OBJECT

    static Cue loopOf(Clip markers) { return {.clips = {std::move(markers)}, .loop = true}; }

    /// A ramp of 1000 frames whose `smpl` chunk loops frames 100 to 199, both included.
    static Clip clipWithOwnLoop(const Rig& rig) {
        Clip clip = rig.clip("own.wav", ramp(1000));
        QByteArray bytes = QByteArray::fromStdString(rig.folder.read(clip.file)) + "smpl";
        for (const quint32 word : {60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 100, 199, 0, 0}) {
            const quint32_le stored(word);
            bytes.append(reinterpret_cast<const char*>(&stored), 4);
        }
        qToLittleEndian<quint32>(bytes.size() - 8, bytes.data() + 4);
        rig.folder.write(clip.file, bytes.toStdString());
        return clip;
    }

private slots:
    void aClipPassesUnchangedFromItsCommandsFrame() {
        Rig rig;
        rig.addCue("tick", {0.5F, -0.25F, 0.125F});
        rig.playAt(2, "tick");
        const Sound sound = rig.render(6);
        QCOMPARE(sound.left, (Samples{0, 0, 0.5F, -0.25F, 0.125F, 0}));
        QCOMPARE(sound.right, flat(0, 6));
        QCOMPARE(rig.log(), (QStringList{"2 start tick", "5 end tick"}));
        QCOMPARE(rig.decisions[0].file, "audio/tick.wav");
    }

    void gainsOfCueClipAndPlayAdd() {
        Rig rig;
        rig.addCue("a", flat(0.5F, 4), {.clips = {{.gainDb = -4}}, .gainDb = -6});
        rig.engine().play({.cue = "a", .gainDb = -10});
        COMPARE_LEVEL(rig.renderLeft(1)[0], 0.05);
    }

    void aSumIsClampedAndTheBottomIsSilence() {
        Rig rig;
        rig.addCue("a", {0.01F}, {.gainDb = 20});
        rig.addCue("b", {1}, {.gainDb = -90});
        rig.engine().play({.cue = "a", .gainDb = 20}, 0);
        rig.engine().play({.cue = "b", .gainDb = -6}, 1);
        const Samples left = rig.renderLeft(2);
        COMPARE_LEVEL(left[0], 0.01 * std::pow(10, 1.2));
        QVERIFY(left[1] == 0);
    }

    void monoFollowsTheEqualPowerLaw() {
        Rig rig;
        rig.addCue("a", {1});
        rig.engine().play({.cue = "a", .pan = 1}, 0);
        rig.engine().play({.cue = "a", .pan = 1.5}, 1);
        rig.engine().play({.cue = "a", .pan = 5}, 2);
        const Sound sound = rig.render(3);
        COMPARE_LEVEL(sound.left[0], std::sqrt(0.5));
        COMPARE_LEVEL(sound.right[0], std::sqrt(0.5));
        COMPARE_LEVEL(sound.left[1], std::cos(1.5 * std::numbers::pi / 4));
        COMPARE_LEVEL(sound.right[1], std::sin(1.5 * std::numbers::pi / 4));
        QVERIFY(sound.left[2] == 0 && sound.right[2] == 1);
    }

    void panningStereoScalesTheFarSide() {
        Rig rig;
        rig.folder.writeWav("both.wav", {{0.5F}, {0.25F}});
        rig.playAt(0, "both.wav");
        rig.engine().play({.cue = "both.wav", .pan = 0.5}, 1);
        rig.engine().play({.cue = "both.wav", .pan = -0.75}, 2);
        QCOMPARE(rig.render(3), (Sound{{0.5F, 0.25F, 0.5F}, {0.25F, 0.25F, 0.0625F}}));
    }

    void pitchAndRateSetTheLength() {
        Rig rig;
        rig.addCue("octave", flat(0.1F, 1000), {.pitchSt = 5});
        rig.addCue("clamped", flat(0.1F, 1000), {.pitchSt = 24});
        rig.addCue("slow", flat(0.1F, 441), {}, 22050);
        rig.engine().play({.cue = "octave", .pitchSt = 7});
        rig.engine().play({.cue = "clamped", .pitchSt = 12});
        rig.playAt(0, "slow");
        rig.render(1000);
        QCOMPARE(rig.log().mid(3), (QStringList{"250 end clamped", "500 end octave", "960 end slow"}));
    }

    void numbersThatAreNotNumbersNeverReachTheMix() {
        Rig rig;
        rig.addCue("a", flat(0.5F, 4));
        rig.engine().send(SetBus{"master", NAN});
        rig.engine().play({.cue = "a", .gainDb = NAN, .pan = NAN, .pitchSt = NAN});
        QCOMPARE(rig.renderLeft(4), flat(0.5F, 4));
    }

    void cutsAreExactToTheFrame() {
        Rig rig;
        rig.addCue("cut", ramp(8), {.clips = {{.startFrame = 2, .endFrame = 5}}});
        rig.playAt(0, "cut");
        QCOMPARE(rig.renderLeft(4), (Samples{0.25F, 0.375F, 0.5F, 0}));
    }

    void aLoopPlaysItsIntroOnceThenRepeats() {
        Rig rig;
        rig.addCue("loop", ramp(8), loopOf({.startFrame = 1, .loopStartFrame = 2, .loopEndFrame = 4}));
        rig.playAt(0, "loop");
        QCOMPARE(rig.renderLeft(6), (Samples{0.125F, 0.25F, 0.375F, 0.25F, 0.375F, 0.25F}));
    }

    void aFilesOwnLoopHasAPeriodThatIncludesItsEnd() {
        Rig rig;
        rig.addCue({.name = "own", .clips = {clipWithOwnLoop(rig)}, .pan = -1, .loop = true});
        rig.playAt(0, "own");
        const Samples left = rig.renderLeft(1000);
        COMPARE_LEVEL(left[199], 0.199);
        COMPARE_LEVEL(left[200], 0.1);
        COMPARE_LEVEL(left[900], 0.1);
    }

    void oneLoopKeySetsTheFilesOwnLoopAside() {
        Rig rig;
        Clip clip = clipWithOwnLoop(rig);
        clip.loopStartFrame = 500;
        rig.addCue({.name = "own", .clips = {clip}, .pan = -1, .loop = true});
        rig.playAt(0, "own");
        const Samples left = rig.renderLeft(1001);
        COMPARE_LEVEL(left[999], 0.999);
        COMPARE_LEVEL(left[1000], 0.5);
    }

    void markersPastTheFileAreClamped() {
        Rig rig;
        rig.addCue("overrun", ramp(4), loopOf({.endFrame = 99, .loopStartFrame = 2, .loopEndFrame = 50}));
        rig.addCue("beyond", ramp(4), loopOf({.loopStartFrame = 20, .loopEndFrame = 50}));
        rig.addCue("nothing", ramp(4), loopOf({.startFrame = 4}));
        rig.playAt(0, "overrun");
        rig.engine().play({.cue = "beyond", .pan = 2});
        rig.playAt(0, "nothing");
        QCOMPARE(rig.render(6), (Sound{{0, 0.25F, 0.5F, 0.75F, 0.5F, 0.75F}, {0, 0.25F, 0.5F, 0.75F, 0, 0.25F}}));
        QCOMPARE(rig.log().back(), "0 missing nothing empty_cut");
    }

    void aPitchedLoopNeverReadsTheNoiseAfterIt() {
        Samples samples = sine(441, 1000, 44100);
        for (int n = 0; n < 200; ++n) samples.push_back(n % 3 == 0 ? 1 : -1);
        Rig rig;
        rig.addCue("hum", samples, loopOf({.loopEndFrame = 1000}), 44100);
        rig.engine().play({.cue = "hum", .pitchSt = 3});
        const Samples left = rig.renderLeft(6000);
        const Samples pure = sine(441 * std::exp2(0.25), 6000);
        for (int n = 100; n < 6000; ++n) QVERIFY2(std::abs(left[n] - pure[n]) < 5e-4, qPrintable(QString::number(n)));
    }

    void fadesAreLinearAndTheFadeOutEndsAOneShot() {
        Rig rig;
        rig.addCue("a", flat(1, 1000), {.fadeInMs = 2, .fadeOutMs = 10});
        rig.playAt(7, "a");
        const Samples left = rig.renderLeft(1008);
        for (int n = 0; n <= 1000; ++n) COMPARE_LEVEL(left[7 + n], std::min({n / 96.0, 1.0, (1000 - n) / 480.0}));
    }

    void aLoopIsNotFadedAtItsSeam() {
        Rig rig;
        rig.addCue("a", flat(1, 100), {.loop = true, .fadeOutMs = 10});
        rig.playAt(0, "a");
        QCOMPARE(rig.renderLeft(500), flat(1, 500));
    }

    void aPlayMayTurnLoopingOnOrOff() {
        Rig rig;
        rig.addCue("once", {0.5F});
        rig.addCue("ever", {0.25F}, {.loop = true});
        rig.engine().play({.cue = "once", .loop = true});
        rig.engine().play({.cue = "ever", .loop = false});
        QCOMPARE(rig.renderLeft(3), (Samples{0.75F, 0.5F, 0.5F}));
    }

    void setCueReplacesTheCuesOwnForLaterPlays() {
        Rig rig;
        rig.addCue("a", flat(0.5F, 2), {.gainDb = -20});
        rig.playAt(0, "a");
        QVERIFY(rig.engine().send(SetCue{.cue = "A", .gainDb = 0, .pan = 1}));
        QVERIFY(rig.engine().send(SetCue{.cue = "a", .loop = true}));
        QVERIFY(!rig.engine().send(SetCue{.cue = "b", .loop = true}));
        rig.playAt(0, "a");
        const Sound sound = rig.render(3);
        COMPARE_LEVEL(sound.left[1], 0.05);
        COMPARE_LEVEL(sound.left[2], 0);
        QCOMPARE(sound.right, flat(0.5F, 3));
    }

    void samplesTooSmallToHearAreFlushed() {
#if !defined(__SSE2__) && !defined(__aarch64__)
        QSKIP("This processor has no switch for it");
#endif
        Rig rig;
        rig.addCue("faint", flat(1e-37F, 4), {.gainDb = -60});
        rig.playAt(0, "faint");
        QVERIFY(rig.renderLeft(1)[0] == 0);
        const volatile float faint = 1e-37F;
        QVERIFY2(faint / 1000 > 0, "The caller's own arithmetic is left as it was");
    }
};

CUESTACK_SUITE(CueSoundTest)
#include "cue_sound_test.moc"
