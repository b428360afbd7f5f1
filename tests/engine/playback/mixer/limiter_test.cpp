#include "engine/playback/api/bus_delay.h"
#include "tests/engine/playback/mixer/measures.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class LimiterTest : public QObject {
    Q_OBJECT

    static void limitMaster(Rig& rig, std::optional<double> ceilingDb, double releaseMs = 100) {
        rig.catalog.buses.update(masterBusId, [&](Bus& bus) {
            bus.limiterCeilingDb = ceilingDb;
            bus.limiterReleaseMs = releaseMs;
        });
    }

private slots:
    void thereIsNoneUnlessItIsAskedFor() {
        Rig rig;
        rig.addCue("loud", flat(3, 10));
        rig.playAt(0, "loud");
        QCOMPARE(rig.renderLeft(10), flat(3, 10));
        QCOMPARE(delayFramesOf(rig.catalog), 0);
    }

    void whatIsUnderTheCeilingIsOnlyDelayedByWhatItReports() {
        Rig rig;
        limitMaster(rig, 0);
        const BusId bus = rig.addBus({.name = "fx", .limiterCeilingDb = -1});
        rig.addCue("quiet", noise(1000), {.bus = "fx"});
        rig.playAt(5, "quiet");
        QCOMPARE(delayFramesOf(rig.catalog, bus), 192);
        Samples expected = noise(1000);
        expected.insert(expected.begin(), 5 + 192, 0);
        QCOMPARE(rig.renderLeft(1197), expected);
        QCOMPARE(rig.engine().status().lastEndFrame, 1197);
    }

    void noSamplePassesTheCeiling() {
        for (const double ceilingDb : {0.0, -1.0, -30.0})
            for (const double releaseMs : {1.0, 500.0}) {
                Rig rig;
                limitMaster(rig, ceilingDb, releaseMs);
                Samples spiky = noise(20'000);
                for (std::size_t frame = 0; frame < spiky.size(); frame += 1 + frame / 7) spiky[frame] *= 40;
                rig.addCue("spiky", spiky, {.gainDb = 12});
                rig.playAt(0, "spiky");
                const double peak = peakFrom(rig.renderLeft(21'000));
                QVERIFY(peak <= factorOf(ceilingDb));
                COMPARE_WITHIN(peak / factorOf(ceilingDb), 1, 1e-5);
            }
    }

    void theGainComesBackByItsReleaseTimeAndIsMetered() {
        Rig rig;
        limitMaster(rig, 0, 50);
        Samples burst = flat(0.5F, 48'000);
        std::fill_n(burst.begin(), 1000, 4.0F);
        rig.addCue("burst", burst);
        rig.playAt(0, "burst");
        const Samples left = rig.renderLeft(6400);
        COMPARE_LEVEL(rig.engine().status().buses.at(0).limiterGain, 0.25);
        COMPARE_LEVEL(left[500], 1);
        // The burst leaves the delay at 1096, and smoothing takes half of 96 frames more.
        COMPARE_WITHIN(left[1096 + 48 + 2400] / 0.5, 1 - 0.75 / std::exp(1), 0.001);
    }

    void switchingItUnderASoundDoesNotClick() {
        Rig rig;
        rig.addCue("tone", sine(250, 48'000));
        rig.playAt(0, "tone");
        Samples left = rig.renderLeft(4850);
        for (const std::optional<double> ceilingDb : {std::optional(-12.0), std::optional<double>()}) {
            limitMaster(rig, ceilingDb);
            std::ranges::copy(rig.renderLeft(4850), std::back_inserter(left));
        }
        // The tone's own steepest step is 0.0164.
        QVERIFY(largestStep(left) < 0.02F);
    }
};

CUESTACK_SUITE(LimiterTest)
#include "limiter_test.moc"
