#include "engine/dsp/butterworth.h"
#include "engine/dsp/sinc_filter.h"
#include "tests/engine/dsp/reading.h"
#include "tests/support/suite.h"

#include <hwy/targets.h>

#include <numbers>
#include <random>

using namespace cuestack;
using namespace cuestack::test;

/// Every test runs once for each vector target that this processor has.
class VectorTargetsTest : public QObject {
    Q_OBJECT

    /// A clip of noise, with samples that poison the output wherever it is cut off.
    struct Take {
        Samples clip;
        ClipRegion region;
        Frames from = 0;
        int rateHz = 0;
        double semitones = 0;
        bool looping = false;

        ClipReader reader() const {
            ClipReader reader({.left = clip.data(), .rateHz = rateHz}, region, from);
            reader.setPitch(semitones);
            reader.setLooping(looping);
            return reader;
        }

        /// The clip with its loop unrolled.
        double tape(Frames frame) const {
            const Frames edge = from < region.loopEnd ? region.loopEnd : region.end;
            if (looping && frame >= edge)
                frame = region.loopStart + (frame - edge) % (region.loopEnd - region.loopStart);
            return frame >= region.start && frame < region.end ? clip[frame] : 0;
        }

        double expected(int outputFrame) const {
            const Ticks step = std::llround(stepOf(rateHz, semitones) * ticksPerFrame);
            const Frames frame = from + outputFrame * step / ticksPerFrame;
            if (!looping && frame >= region.end) return 0;
            if (step == ticksPerFrame) return tape(frame);

            const SincFilter& filter = sincFilterFor(stepOf(rateHz, semitones));
            const Ticks phaseTicks = outputFrame * step % ticksPerFrame * filter.phases;
            const double blend = static_cast<double>(phaseTicks % ticksPerFrame) / ticksPerFrame;
            double sum = 0;
            for (int tap = 0; tap < filter.taps; ++tap) {
                const auto& group =
                    filter.groups[(phaseTicks / ticksPerFrame * filter.taps + tap) / SincFilter::groupTaps];
                const int lane = tap % SincFilter::groupTaps;
                sum += (group.weights[lane] + blend * group.slopes[lane]) * tape(frame - filter.framesBehind() + tap);
            }
            return sum;
        }
    };

    static constexpr int takeFrames = 3 * quantumFrames;
    std::mt19937 random_; // The same cases on every run.

    int below(Frames limit) { return static_cast<int>(random_() % limit); }
    float noise() { return static_cast<float>(below(2001) - 1000) / 1000; }

    StereoBlock noiseBlock() {
        StereoBlock block;
        std::ranges::generate(block.left, [this] { return noise(); });
        std::ranges::generate(block.right, [this] { return noise(); });
        return block;
    }

    Take randomTake() {
        constexpr std::array rates{1000, 22050, 44100, 44100, 48000, 48000, 96000, 384000};
        const auto length = [this] { return below(2) == 0 ? below(4) : below(400); };
        Take take;
        take.region.start = length();
        take.region.loopStart = take.region.start + length();
        take.region.loopEnd = take.region.loopStart + 1 + length();
        take.region.end = take.region.loopEnd + length();
        take.clip = flat(std::numeric_limits<float>::quiet_NaN(), static_cast<int>(take.region.end) + length());
        for (Frames frame = take.region.start; frame < take.region.end; ++frame) take.clip[frame] = noise();
        take.from = take.region.start + below(take.region.end - take.region.start);
        take.rateHz = rates[below(rates.size())];
        take.semitones = below(2) == 0 ? 0 : 24.0 * noise();
        take.looping = below(4) != 0;
        return take;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<qint64>("target");
        for (const qint64 target : hwy::SupportedAndGeneratedTargets())
            QTest::newRow(hwy::TargetName(target)) << target;
    }

    void init() {
        QFETCH_GLOBAL(const qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void readingMatchesAPlainConvolutionOfTheUnrolledClip() {
        for (int round = 0; round < 120; ++round) {
            const Take take = randomTake();
            ClipReader reader = take.reader();
            const auto expected = [&](int frame) { return take.expected(frame); };
            QCOMPARE_LT(worstError(readLeft(reader, takeFrames), expected), 1e-5);
        }
    }

    void splittingOrSkippingChangesNoBit() {
        for (int round = 0; round < 60; ++round) {
            const Take take = randomTake();
            ClipReader whole = take.reader();
            const Samples expected = readLeft(whole, takeFrames);

            ClipReader split = take.reader();
            QCOMPARE(readLeft(split, takeFrames, 1 + below(quantumFrames - 1)), expected);

            const int skipped = below(takeFrames);
            ClipReader late = take.reader();
            late.skip(skipped);
            QCOMPARE(readLeft(late, takeFrames - skipped), Samples(expected.begin() + skipped, expected.end()));
            QCOMPARE(late.position(), whole.position());
        }
    }

    void sixteenBitsAreReadAsTheirFloatsAre() {
        for (int round = 0; round < 120; ++round) {
            Take take = randomTake();
            std::vector<std::int16_t> narrow;
            for (float& sample : take.clip)
                sample = static_cast<float>(narrow.emplace_back(static_cast<std::int16_t>(random_()))) / 32768;
            ClipReader wide = take.reader();
            ClipReader reader = wide;
            reader.setSamples({.rateHz = take.rateHz, .left16 = narrow.data()});
            const int stretch = round % 2 == 0 ? quantumFrames : 1 + below(quantumFrames);
            QCOMPARE(readLeft(reader, takeFrames, stretch), readLeft(wide, takeFrames));
        }
    }

    void addingABlockFollowsTheRampAndTheEnvelope() {
        for (int round = 0; round < 100; ++round) {
            const StereoBlock from = noiseBlock();
            const StereoBlock envelope = noiseBlock();
            const int offset = below(quantumFrames);
            const int count = below(quantumFrames - offset + 1);
            const MixGains gains{noise(), noise(), noise() / 100, noise() / 100,
                                 round % 2 == 0 ? envelope.left.data() : nullptr};
            StereoBlock expected = noiseBlock();
            StereoBlock sum = expected;
            addBlock(sum, from, offset, count, gains);

            for (int n = 0; n < count; ++n) {
                const float shape = gains.envelope != nullptr ? gains.envelope[n] : 1;
                const auto steps = static_cast<float>(n);
                expected.left[offset + n] += from.left[offset + n] * (gains.left + steps * gains.leftStep) * shape;
                expected.right[offset + n] += from.right[offset + n] * (gains.right + steps * gains.rightStep) * shape;
            }
            for (int frame = 0; frame < quantumFrames; ++frame) {
                QCOMPARE_LT(std::abs(sum.left[frame] - expected.left[frame]), 1e-6F);
                QCOMPARE_LT(std::abs(sum.right[frame] - expected.right[frame]), 1e-6F);
            }
        }
    }

    void aWholeQuantumAtSteadyGainsIsAddedAsItsHalvesAre() {
        const StereoBlock from = noiseBlock();
        const MixGains gains{noise(), noise()};
        constexpr int half = quantumFrames / 2;
        for (const float* right : {from.left.data(), from.right.data()}) {
            const StereoBlock before = noiseBlock();
            StereoBlock whole = before;
            StereoBlock halves = before;
            addSamples(whole, from.left.data(), right, 0, quantumFrames, gains);
            for (const int at : {0, half}) addSamples(halves, from.left.data() + at, right + at, at, half, gains);
            QVERIFY(whole.left == halves.left && whole.right == halves.right);
            for (int n = 0; n < quantumFrames; ++n) {
                QCOMPARE_LT(std::abs(whole.left[n] - before.left[n] - from.left[n] * gains.left), 1e-6F);
                QCOMPARE_LT(std::abs(whole.right[n] - before.right[n] - right[n] * gains.right), 1e-6F);
            }
        }
    }

    void theLowpassMatchesAPlainButterworthBiquadHoweverItIsCut() {
        for (const double cutoffHz : {10.0, 1000.0, 19'999.0}) {
            const double k = std::tan(std::numbers::pi * cutoffHz / outputRateHz);
            const double scale = 1 / (1 + std::numbers::sqrt2 * k + k * k);
            std::array<double, 2> in{};
            std::array<double, 2> out{};
            Butterworth lowpass;
            lowpass.moveTo(cutoffHz, 0);
            std::mt19937 random(1);
            for (int cut = 0; cut < quantumFrames; ++cut) {
                StereoBlock block;
                std::ranges::generate(block.right, [&] { return static_cast<float>(random() % 2001) / 1000 - 1; });
                const StereoBlock dry = block;
                lowpass.process(block, 0, cut, true);
                lowpass.process(block, cut, quantumFrames - cut, true);
                for (int frame = 0; frame < quantumFrames; ++frame) {
                    const double expected =
                        scale * (k * k * (dry.right[frame] + 2 * in[0] + in[1]) - 2 * (k * k - 1) * out[0] -
                                 (1 - std::numbers::sqrt2 * k + k * k) * out[1]);
                    in = {dry.right[frame], in[0]};
                    out = {expected, out[0]};
                    QVERIFY(std::abs(block.right[frame] - expected) < 1e-5 && block.left[frame] == 0);
                }
            }
        }
    }

    void thePeakIsFoundInAnyFrame() {
        for (int frame = 0; frame < quantumFrames; ++frame) {
            StereoBlock block = noiseBlock();
            block.left[frame] = -3;
            block.right[quantumFrames - 1 - frame] = 2;
            QCOMPARE(peakOf(block), (StereoFrame{3, 2}));
        }
    }

    void interleavingPairsTheSides() {
        const StereoBlock block = noiseBlock();
        std::array<StereoFrame, quantumFrames> out;
        interleave(block, out.data());
        for (int frame = 0; frame < quantumFrames; ++frame)
            QCOMPARE(out[frame], (StereoFrame{block.left[frame], block.right[frame]}));
    }
};

CUESTACK_SUITE(VectorTargetsTest)
#include "vector_targets_test.moc"
