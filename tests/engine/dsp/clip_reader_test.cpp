#include "tests/engine/dsp/reading.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

class ClipReaderTest : public QObject {
    Q_OBJECT

    static constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
    const Samples digits_{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

    ClipReader digitsReader(ClipRegion region, Frames fromFrame, bool looping) const {
        ClipReader reader({.left = digits_.data()}, region, fromFrame);
        reader.setLooping(looping);
        return reader;
    }

    /// What `sine` holds at a frame that need not be whole.
    static double sineAt(double hz, double frame, int rateHz) {
        return 0.5 * std::sin(2 * std::numbers::pi * hz * frame / rateHz);
    }

private slots:
    void anUnpitchedClipPassesBitForBit() {
        Samples clip = sine(19000, 300);
        ClipReader reader = readerOf(clip);
        const Samples heard = readLeft(reader, 400);
        clip.resize(400);
        QCOMPARE(heard, clip);
        QCOMPARE(reader.framesLeft(), Frames{0});
        QCOMPARE(reader.position(), 300);
    }

    void aReaderOfNothingIsSilent() {
        ClipReader reader;
        reader.setLooping(true);
        reader.prefetch();
        QCOMPARE(reader.framesLeft(), Frames{0});
        QCOMPARE(readLeft(reader, 4), flat(0, 4));
    }

    void eachSideOfAStereoClipKeepsToItself() {
        const Samples left = flat(0.5F, 400);
        const Samples right = flat(-0.25F, 400);
        for (const int rateHz : {44100, 48000}) {
            for (const Frames from : {100, 350}) { // Clear of the seam, then across it.
                ClipReader reader({left.data(), right.data(), rateHz}, {0, 400, 0, 400}, from);
                reader.setLooping(true);
                StereoBlock block;
                reader.mixInto(block, 8, 100, {.left = 1, .right = 2});
                QCOMPARE(block.left[7], 0.0F);
                QCOMPARE(block.left[107], 0.5F);
                QCOMPARE(block.right[107], -0.5F);
                QCOMPARE(block.right[108], 0.0F);
            }
        }
    }

    void aClipKeepsItsTrueLength() {
        const Samples clip = flat(1, 4410);
        ClipReader reader = readerOf(clip, 44100);
        QCOMPARE(reader.framesLeft(), Frames{4800});
        const Samples heard = readLeft(reader, 4801);
        QVERIFY(heard[4799] > 0.5F);
        QCOMPARE(heard[4800], 0.0F);
        QCOMPARE(readerOf(clip, 44100, 12).framesLeft(), Frames{2400});
        QCOMPARE(readerOf(clip, 44100, -24).framesLeft(), Frames{19200});
    }

    void anHourLastsAnHourAtEveryRate() {
        constexpr Frames hour = Frames{3600} * outputRateHz;
        for (const int rateHz : {1000, 11025, 44100, 47999, 384000}) {
            const Frames end = Frames{3600} * rateHz;
            ClipReader reader({.rateHz = rateHz}, {0, end, 0, end}, 0);
            QCOMPARE(reader.framesLeft(), hour);
            reader.skip(hour - outputRateHz);
            QCOMPARE(reader.position(), end - rateHz);
            QCOMPARE(reader.framesLeft(), Frames{outputRateHz});
        }
    }

    void aLoopSkippedForADayIsWhereItWouldHaveBeen() {
        ClipReader reader({.rateHz = 384000}, {0, 1001, 0, 1001}, 0);
        reader.setPitch(24);
        reader.setLooping(true);
        constexpr Frames day = Frames{86400} * outputRateHz;
        reader.skip(day);
        QCOMPARE(reader.position(), day * 32 % 1001);
    }

    void resamplingAddsNoDelay() {
        for (const int rateHz : {8000, 44100, 96000, 384000}) {
            Samples clip = flat(0, rateHz / 50);
            clip[rateHz / 100] = 1;
            ClipReader reader = readerOf(clip, rateHz);
            const Samples heard = readLeft(reader, 960);
            QCOMPARE(std::ranges::max_element(heard) - heard.begin(), 480);
            QVERIFY(std::abs(heard[479] - heard[481]) < 1e-5F);
        }
    }

    void whatIsCutOffCountsAsSilence() {
        const Samples kept = sine(3000, 200);
        Samples whole = flat(notANumber, 400);
        std::ranges::copy(kept, whole.begin() + 100);
        for (const double semitones : {-24, 0, 1, 24}) {
            ClipReader alone = readerOf(kept, outputRateHz, semitones);
            ClipReader cut({.left = whole.data()}, {100, 300, 100, 300}, 100);
            cut.setPitch(semitones);
            QCOMPARE(readLeft(cut, 900), readLeft(alone, 900));
        }
    }

    void aLoopPlaysItsIntroOnceAndItsTailWhenReleased() {
        ClipReader reader = digitsReader({1, 8, 3, 5}, 1, true);
        QVERIFY(!reader.framesLeft());
        QCOMPARE(readLeft(reader, 7), (Samples{1, 2, 3, 4, 3, 4, 3}));
        reader.setLooping(false);
        QCOMPARE(reader.framesLeft(), Frames{4});
        QCOMPARE(readLeft(reader, 5), (Samples{4, 5, 6, 7, 0}));
    }

    void aReaderPastTheLoopPlaysToTheEndAndThenJoinsIt() {
        ClipReader reader = digitsReader({1, 8, 3, 5}, 5, true);
        QCOMPARE(readLeft(reader, 7), (Samples{5, 6, 7, 3, 4, 3, 4}));
    }

    void anEndMovedBehindTheReaderWrapsOrFinishesIt() {
        ClipReader looping = digitsReader({0, 10, 0, 10}, 7, true);
        looping.setRegion({0, 6, 2, 6});
        QCOMPARE(readLeft(looping, 4), (Samples{3, 4, 5, 2}));

        ClipReader once = digitsReader({0, 10, 0, 10}, 7, false);
        once.setRegion({0, 6, 2, 6});
        QCOMPARE(once.framesLeft(), Frames{0});
        QCOMPARE(readLeft(once, 2), flat(0, 2));
    }

    void aStartMovedAheadOfTheReaderIsSilentUntilReached() {
        ClipReader reader = digitsReader({0, 10, 0, 10}, 2, false);
        reader.setRegion({4, 10, 4, 10});
        QCOMPARE(readLeft(reader, 4), (Samples{0, 0, 4, 5}));
    }

    void aPitchedLoopHasNoSeam() {
        // Ten cycles in a thousand frames, between an intro and a tail that must not leak into later laps.
        Samples clip = flat(1, 1200);
        std::ranges::copy(sine(441, 1000, 44100), clip.begin() + 100);
        std::fill(clip.begin() + 1100, clip.end(), notANumber);
        for (const double semitones : {-7, 0, 3, 19}) {
            ClipReader reader({.left = clip.data(), .rateHz = 44100}, {0, 1200, 100, 1100}, 100);
            reader.setPitch(semitones);
            reader.setLooping(true);
            const auto endless = [&](int frame) { return sineAt(441, frame * stepOf(44100, semitones), 44100); };
            QVERIFY(worstError(readLeft(reader, 5000), endless, 50) < 2e-4);
        }
    }

    void aLoopOfOneFrameHoldsItsLevel() {
        for (const int rateHz : {1000, 44100, 48000, 384000}) {
            for (const double semitones : {-24, 0, 24}) {
                ClipReader reader({.left = digits_.data(), .rateHz = rateHz}, {0, 10, 1, 2}, 0);
                reader.setPitch(semitones);
                reader.setLooping(true);
                reader.skip(4000);
                QVERIFY(worstError(readLeft(reader, 200), [](int) { return 1.0; }) < 1e-5);
                QCOMPARE(reader.position(), 1);
            }
        }
    }

    void returningToNoPitchKeepsTheFraction() {
        const Samples clip = sine(5000, 1000);
        ClipReader reader = readerOf(clip, outputRateHz, 1);
        reader.skip(110); // To 116.54.
        reader.setPitch(0);
        const auto onward = [](int frame) { return sineAt(5000, 110 * stepOf(48000, 1) + frame, 48000); };
        QVERIFY(worstError(readLeft(reader, 300), onward) < 2e-4);
    }

    void aPitchPastTheLimitStepsNoFasterThanTheFiltersAllow() {
        const Samples clip = flat(1, 32000);
        QCOMPARE(readerOf(clip, 384000, 60).framesLeft(), Frames{1000});
    }
};

CUESTACK_SUITE(ClipReaderTest)
#include "clip_reader_test.moc"
