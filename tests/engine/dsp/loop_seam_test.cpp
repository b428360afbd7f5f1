#include "tests/engine/dsp/reading.h"
#include "tests/support/suite.h"

#include <numbers>
#include <random>

using namespace cuestack;
using namespace cuestack::test;

class LoopSeamTest : public QObject {
    Q_OBJECT

    /// A stream that has only the frames that its reader asked for.
    struct StrictStore final : SampleStore {
        explicit StrictStore(const Samples& whole) : clip(whole) {}

        void copy(int /*channel*/, Frames first, Frames count, float* out) const noexcept override {
            for (Frames frame = first; frame < first + count; ++frame) {
                const auto holds = [&](FrameRange range) { return range.start <= frame && frame < range.end; };
                *out++ = std::ranges::any_of(asked, holds) ? clip[frame] : std::numeric_limits<float>::quiet_NaN();
            }
        }

        const Samples& clip;
        ClipRanges asked{};
    };

    static Samples hiss(int frames) {
        std::minstd_rand random(1);
        Samples clip(frames);
        for (float& sample : clip) sample = static_cast<float>(random() % 1000) / 1000 - 0.5F;
        return clip;
    }

    static ClipReader looping(ClipSamples samples, ClipRegion region, double semitones = 0, Frames fromFrame = 0) {
        ClipReader reader(samples, region, fromFrame);
        reader.setPitch(semitones);
        reader.setLooping(true);
        return reader;
    }

    /// The intro and then pass after pass, end to end.
    static Samples laidOut(const Samples& clip, const ClipRegion& region, std::size_t frames) {
        Samples out;
        for (Frames frame = 0; out.size() < frames;) {
            const Frames crossed = frame - (region.loopEnd - region.seamFrames);
            const double angle = std::numbers::pi / 2 * static_cast<double>(crossed) / region.seamFrames;
            out.push_back(crossed < 0 ? clip[frame]
                                      : static_cast<float>(clip[frame] * std::cos(angle) +
                                                           clip[region.loopStart + crossed] * std::sin(angle)));
            if (++frame == region.loopEnd) frame = region.loopStart + region.seamFrames;
        }
        return out;
    }

    const Samples clip_ = hiss(4000);
    /// An ordinary seam, one of half the loop, one of a frame, and a loop shorter than the filter.
    const std::vector<ClipRegion> regions_{
        {0, 4000, 300, 3500, 900}, {0, 4000, 0, 4000, 2000}, {0, 4000, 10, 700, 1}, {0, 4000, 50, 62, 5}};

private slots:
    void theEndCrossesIntoTheStartAndLaterPassesAreShorter() {
        const Samples digits{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
        ClipReader reader = looping({.left = digits.data()}, {0, 10, 1, 7, 2});
        const double half = (6 + 2) / std::numbers::sqrt2;
        const std::array<double, 12> expected{0, 1, 2, 3, 4, 5, half, 3, 4, 5, half, 3};
        QVERIFY(worstError(readLeft(reader, 12), [&](int frame) { return expected[frame]; }) < 1e-5);
        QCOMPARE(reader.place().passStart, 3);
        QCOMPARE(reader.place().edge, 7);
        QCOMPARE(reader.seamShare(), 0.0);
        reader.skip(2);
        QCOMPARE(reader.seamShare(), 0.5);
    }

    void eachSideCrossesIntoItsOwnStartAtEqualPower() {
        Samples left = flat(0, 2000);
        Samples right = flat(0, 2000);
        std::fill_n(left.begin() + 1000, 1000, 1.0F);
        std::fill_n(right.begin(), 1000, 1.0F);
        ClipReader reader = looping({left.data(), right.data()}, {0, 2000, 0, 2000, 1000}, 0, 1000);
        for (int quantum = 0; quantum < 20; ++quantum) {
            StereoBlock block;
            reader.mixInto(block, 0, quantumFrames, {});
            for (int n = 0; n < quantumFrames; ++n)
                QVERIFY(std::abs(std::hypot(block.left[n], block.right[n]) - 1) < 1e-6);
        }
    }

    void atAnyPitchItSoundsAsThePassesLaidEndToEnd() {
        for (const ClipRegion& region : regions_) {
            const Samples straight = laidOut(clip_, region, 50'000);
            for (const double semitones : {-7, 0, 3, 24}) {
                ClipReader reader = looping({.left = clip_.data(), .rateHz = 44100}, region, semitones);
                ClipReader plain = readerOf(straight, 44100, semitones);
                const Samples expected = readLeft(plain, 12'000);
                QVERIFY(worstError(readLeft(reader, 12'000), [&](int frame) { return expected[frame]; }) < 2e-6);
            }
        }
    }

    void blocksSkipsAndStreamsChangeNoSample() {
        constexpr int frames = 64 * quantumFrames;
        for (const ClipRegion& region : regions_) {
            for (const auto& [semitones, from] : {std::pair{0, 0}, {5, 0}, {24, 0}, {5, 3505}}) {
                const ClipReader start = looping({.left = clip_.data()}, region, semitones, from);
                ClipReader reader = start;
                const Samples whole = readLeft(reader, frames);
                reader = start;
                QCOMPARE(readLeft(reader, frames, 7), whole);
                (reader = start).skip(3001);
                QCOMPARE(readLeft(reader, frames - 3001), Samples(whole.begin() + 3001, whole.end()));

                StrictStore store(clip_);
                reader = looping({}, region, semitones, from);
                for (int done = 0; done < frames; done += quantumFrames) {
                    StereoBlock block;
                    store.asked = reader.rangesOf(quantumFrames);
                    reader.mixInto(block, 0, quantumFrames, {}, &store);
                    QVERIFY(std::equal(block.left.begin(), block.left.end(), whole.begin() + done));
                }
            }
        }
    }

    void aReaderThatDoesNotLoopIgnoresIt() {
        ClipReader reader({.left = clip_.data()}, regions_[0], 0);
        QCOMPARE(reader.framesLeft(), Frames{4000});
        QCOMPARE(readLeft(reader, 4000), clip_);
    }

    void aSeamThatGrowsPastTheReaderLeavesItWhereItIs() {
        ClipReader reader = looping({.left = clip_.data()}, {0, 4000, 0, 4000, 10});
        reader.skip(4050);
        reader.setRegion({0, 4000, 0, 4000, 1000});
        QCOMPARE(readLeft(reader, 100), Samples(clip_.begin() + 60, clip_.begin() + 160));
    }
};

CUESTACK_SUITE(LoopSeamTest)
#include "loop_seam_test.moc"
