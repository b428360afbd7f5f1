#include "engine/devices/device_feed.h"

#include "tests/engine/devices/c_library_calls.h"
#include "tests/engine/devices/live_source.h"
#include "tests/support/allocation_guard.h"
#include "tests/support/suite.h"

#include <complex>
#include <mutex>
#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

class DeviceFeedTest : public QObject {
    Q_OBJECT

    struct Bench {
        Bench(const DeviceFormat& format, const RenderCallback& render) : gate(render), feed(format, gate, health) {
            health.isAudible = true;
        }

        std::vector<float> take(std::size_t samples, std::size_t blockSamples) {
            std::vector<float> out(samples);
            for (std::size_t at = 0; at < samples; at += blockSamples)
                feed.fill(std::span(out).subspan(at, std::min(blockSamples, samples - at)));
            return out;
        }

        RenderGate gate;
        DeviceHealth health;
        DeviceFeed feed;
    };

    static double angleOf(double hz, std::size_t frame, int rateHz) {
        return 2 * std::numbers::pi * hz * static_cast<double>(frame) / rateHz;
    }

    struct Tone {
        double level = 0;
        double restDb = 0; ///< All else, against the tone that went in.
    };

    /// What a device gets of a full-scale tone, over one second.
    static Tone converted(double hz, int rateHz) {
        Source source{[hz](Frames n) {
            const auto sample = static_cast<float>(std::sin(angleOf(hz, n, outputRateHz)));
            return StereoFrame{sample, sample};
        }};
        const std::vector<float> all = Bench({rateHz, 1}, source.callback()).take(rateHz + rateHz / 2, 441);
        const std::span heard = std::span(all).last(rateHz);
        std::complex<double> sum;
        double power = 0;
        for (std::size_t n = 0; n < heard.size(); ++n) {
            sum += std::polar(1.0, angleOf(hz, n, rateHz)) * double{heard[n]};
            power += 2.0 * heard[n] * heard[n] / rateHz;
        }
        const double level = 2 * std::abs(sum) / rateHz;
        return {level, 10 * std::log10(std::max(power - level * level, 1e-15))};
    }

    static void addRates() {
        QTest::addColumn<int>("rateHz");
        for (const int rateHz : {8000, 16000, 22050, 44100, 88200, 96000, 192000, 384000})
            QTest::addRow("%d", rateHz) << rateHz;
    }

private slots:
    void at48kHzEverySampleIsKeptWhateverTheBlock() {
        for (const std::size_t blockFrames : {1, 128, 441, 4096}) {
            Source source{[](Frames n) { return StereoFrame{static_cast<float>(n) / 3, -static_cast<float>(n)}; }};
            const std::vector<float> out = Bench({}, source.callback()).take(20'000, 2 * blockFrames);
            for (Frames n = 0; n < 10'000; ++n) QCOMPARE((StereoFrame{out[2 * n], out[2 * n + 1]}), source.signal(n));
        }
    }

    void aDeviceOfIntegersGetsNothingPastFullScale() {
        Source source{[](Frames) { return StereoFrame{1.5F, -3}; }};
        QCOMPARE(Bench({.takesFloat = false}, source.callback()).take(2, 2), (std::vector<float>{1, -1}));
    }

    void aToneKeepsItsPitchAndLevel_data() { addRates(); }
    void aToneKeepsItsPitchAndLevel() {
        QFETCH(const int, rateHz);
        const Tone tone = converted(1000, rateHz);
        QVERIFY2(std::abs(tone.level - 1) < 0.002, qPrintable(QString::number(tone.level)));
        QVERIFY2(tone.restDb < -90, qPrintable(QString::number(tone.restDb)));
    }

    void at44kHzTheTopOfHearingPassesAndNothingFoldsBack() {
        QVERIFY(std::abs(20 * std::log10(converted(18'500, 44100).level)) < 0.1);
        QVERIFY(20 * std::log10(converted(23'000, 44100).level) < -90);
    }

    void theConvertersDelayIsHowFarItRendersAhead_data() { addRates(); }
    void theConvertersDelayIsHowFarItRendersAhead() {
        QFETCH(const int, rateHz);
        // Each sample is its own time, in seconds.
        Source source{[](Frames n) {
            const float seconds = static_cast<float>(n) / outputRateHz;
            return StereoFrame{seconds, seconds};
        }};
        Bench bench({rateHz, 1}, source.callback());
        bench.take(rateHz / 2, 128);
        double furthestMs = 0;
        for (int frame = 0; frame < rateHz / 2; ++frame) {
            const double heardMs = 1000.0 * bench.take(1, 1).front();
            furthestMs = std::max(furthestMs, static_cast<double>(source.frames) / 48 - heardMs);
        }
        QVERIFY2(std::abs(furthestMs - OutputStatistics::quantumMs - bench.feed.converterMs()) < 0.2,
                 qPrintable(QString("%1 and %2").arg(furthestMs).arg(bench.feed.converterMs())));
    }

    void theCallbackNeitherAllocatesNorLocks_data() {
        addRates();
        QTest::addRow("48000") << 48000;
    }
    void theCallbackNeitherAllocatesNorLocks() {
        QFETCH(const int, rateHz);
        if (!heapAndLockCalls()) QSKIP("The C library's calls cannot be counted here");
        Bench bench({rateHz}, [](std::span<StereoFrame> out) { out[0] = {0.5F, -0.5F}; });
        std::vector<float> block(2 * quantumFrames);

        const std::optional<long> before = heapAndLockCalls();
        const AllocationGuard guard;
        for (int frames = 0; frames < 20 * rateHz; frames += quantumFrames) bench.feed.fill(block);
        const long calls = *heapAndLockCalls() - *before + guard.allocations();
        QCOMPARE(calls, 0);
        std::mutex mutex;
        const std::lock_guard lock(mutex);
        QVERIFY2(*heapAndLockCalls() > *before, "the C library's calls are not being counted");
    }
};

CUESTACK_SUITE(DeviceFeedTest)
#include "device_feed_test.moc"
