#include "engine/devices/rate_converter.h"

#include "tests/support/suite.h"

#include <numbers>

using namespace cuestack;

class RateConverterTest : public QObject {
    Q_OBJECT

    /// A full-scale tone, whose sides are a quarter turn apart.
    static std::array<double, 2> toneAt(double hz, Frames frame, int rateHz) {
        const double angle = 2 * std::numbers::pi * hz * static_cast<double>(frame) / rateHz;
        return {std::sin(angle), std::cos(angle)};
    }

    /// How far the last 500 frames are from `level` times the tone, against the tone. So it counts every fault
    /// together: level, timing, noise, images and aliases.
    static double errorDb(int fromHz, int toHz, double hz, double level, double seconds = 0.3) {
        RateConverter converter(fromHz, toHz);
        const Frames from = std::llround(seconds * toHz);
        constexpr Frames measured = 500;
        double power = 0;
        std::array<StereoFrame, quantumFrames> block;
        for (Frames given = 0, made = 0, blocks = 0; made < from + measured;) {
            const std::span part(block.data(), 1 + 37 * blocks++ % quantumFrames);
            for (StereoFrame& frame : part) {
                const auto [left, right] = toneAt(hz, given++, fromHz);
                frame = {static_cast<float>(left), static_cast<float>(right)};
            }
            for (const StereoFrame& frame : converter.convert(part)) {
                ++made;
                if (made <= from || made > from + measured) continue;
                const auto [left, right] = toneAt(hz, made - 1, toHz);
                power += std::pow(frame.left - level * left, 2) + std::pow(frame.right - level * right, 2);
            }
        }
        return 10 * std::log10(power / measured);
    }

private slots:
    void whatBothRatesHoldIsKeptAndTheRestIsGone_data() {
        QTest::addColumn<int>("fromHz");
        QTest::addColumn<int>("toHz");
        for (const int toHz : {1000, 8000, 11025, 22050, 32000, 44100, 47999, 48001, 88200, 96000, 192000, 384000})
            QTest::addRow("to %d", toHz) << 48000 << toHz;
        QTest::addRow("the furthest up") << 1000 << 384000;
        QTest::addRow("the furthest down") << 384000 << 1000;
    }
    void whatBothRatesHoldIsKeptAndTheRestIsGone() {
        QFETCH(const int, fromHz);
        QFETCH(const int, toHz);
        const double limitHz = std::min(fromHz, toHz) / 2.0;
        double keptDb = -300;
        for (const double share : {0.0, 0.045, 0.5, 0.84, 0.91})
            keptDb = std::max(keptDb, errorDb(fromHz, toHz, share * limitHz, 1));
        double goneDb = -300;
        for (const double share : {1.0, 1.003, 1.04, 1.5, 2.9})
            if (share * limitHz < fromHz / 2.0) goneDb = std::max(goneDb, errorDb(fromHz, toHz, share * limitHz, 0));
        qInfo("error %.1f dB, aliases %.1f dB, delay %.2f ms", keptDb, goneDb, RateConverter(fromHz, toHz).delayMs());
        QCOMPARE_LT(keptDb, -110.0);
        QCOMPARE_LT(goneDb, -110.0);
    }

    void itNeverDrifts() { QCOMPARE_LT(errorDb(48000, 44100, 20000, 1, 30), -110.0); }

    void aFrameComesAsSoonAsItsDelayHasBeenGiven() {
        for (const int toHz : {8000, 44100, 384000}) {
            RateConverter converter(48000, toHz);
            const StereoFrame silence;
            int given = 0;
            while (converter.convert({&silence, 1}).empty()) ++given;
            QCOMPARE(given / 48.0, converter.delayMs());
        }
    }
};

CUESTACK_SUITE(RateConverterTest)
#include "rate_converter_test.moc"
