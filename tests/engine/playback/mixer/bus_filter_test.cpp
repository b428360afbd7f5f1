#include "tests/engine/playback/mixer/measures.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

class BusFilterTest : public QObject {
    Q_OBJECT

private slots:
    void theResponseIsASecondOrderButterworths_data() {
        QTest::addColumn<bool>("isHighpass");
        QTest::addColumn<double>("cutoffHz");
        QTest::addColumn<double>("hz");
        for (const bool isHighpass : {false, true})
            for (const double cutoffHz : {80.0, 1000.0, 4000.0})
                for (const double ratio : {0.25, 1.0, 4.0})
                    QTest::addRow("%s %g at %g", isHighpass ? "high" : "low", cutoffHz, cutoffHz * ratio)
                        << isHighpass << cutoffHz << cutoffHz * ratio;
    }

    void theResponseIsASecondOrderButterworths() {
        QFETCH(const bool, isHighpass);
        QFETCH(const double, cutoffHz);
        QFETCH(const double, hz);
        Rig rig;
        Bus bus{.name = "fx"};
        (isHighpass ? bus.highpassHz : bus.lowpassHz) = cutoffHz;
        rig.addBus(bus);
        rig.addCue("tone", sine(hz, 24'000), {.bus = "fx"});
        rig.playAt(0, "tone");
        const double ratio = std::tan(std::numbers::pi * hz / 48'000) / std::tan(std::numbers::pi * cutoffHz / 48'000);
        const double expectedDb = -10 * std::log10(1 + std::pow(ratio, isHighpass ? -4 : 4));
        COMPARE_WITHIN(powerDb(rig.renderLeft(24'000), 12'000, 24'000) - 10 * std::log10(0.125), expectedDb, 0.02);
    }

    /// Some processors are a hundred times slower on denormal numbers.
    void aDecayingTailIsNeverDenormalAndTheCallersArithmeticIsLeftAlone() {
        Samples tail = noise(48'000);
        for (int n = 0; n < 48'000; ++n) tail[n] = static_cast<float>(tail[n] * std::pow(10, -30 - n / 3200.0));
        const auto isDenormal = [](float sample) { return std::fpclassify(sample) == FP_SUBNORMAL; };
        QCOMPARE_GT(std::ranges::count_if(tail, isDenormal), 10'000);
        Rig rig;
        rig.addBus({.name = "fx", .lowpassHz = 1000, .reverbDecayMs = 100, .reverbDryDb = 0});
        rig.addCue("tail", tail, {.bus = "fx"});
        rig.playAt(0, "tail");
        const Samples left = rig.renderLeft(96'000);
        QCOMPARE_GT(peakFrom(left), 0.0F);
        QCOMPARE(std::ranges::count_if(left, isDenormal), 0);
        const volatile float smallest = std::numeric_limits<float>::min();
        QVERIFY(isDenormal(smallest / 2));
    }

    void switchingAFilterUnderASoundDoesNotClick() {
        Rig rig;
        const BusId bus = rig.addBus({.name = "fx"});
        rig.addCue("tone", sine(100, 48'000), {.bus = "fx"});
        rig.playAt(0, "tone");
        Samples left = rig.renderLeft(4900);
        for (const std::optional<double> cutoffHz : {std::optional(2000.0), std::optional<double>()}) {
            rig.catalog.buses.update(bus, [&](Bus& record) { record.highpassHz = record.lowpassHz = cutoffHz; });
            std::ranges::copy(rig.renderLeft(9700), std::back_inserter(left));
        }
        // The tone's own steepest step is 0.0065.
        QVERIFY2(largestStep(left) < 0.02F, qPrintable(QString::number(largestStep(left))));
        COMPARE_LEVEL(left.back(), sine(100, 48'000)[left.size() - 1]);
    }
};

CUESTACK_SUITE(BusFilterTest)
#include "bus_filter_test.moc"
