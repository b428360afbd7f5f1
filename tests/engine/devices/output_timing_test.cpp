#include "engine/devices/output_timing.h"

#include "tests/support/suite.h"

using namespace cuestack;

class OutputTimingTest : public QObject {
    Q_OBJECT

    static constexpr OutputMs buffer{20};

    static int msToStall(StallWatch& watch, OutputMs taken) {
        int ms = 10;
        while (ms < 10'000 && !watch.looksStalled(taken, buffer, StallWatch::lookPeriod)) ms += 10;
        return ms;
    }

    static int underrunsOf(int blocks, const std::function<double(int)>& gapMs) {
        UnderrunMeter meter(buffer);
        int underruns = 0;
        for (int block = 0; block < blocks; ++block) underruns += meter.ranDry(OutputMs(gapMs(block)), OutputMs(2));
        return underruns;
    }

private slots:
    void retriesDoubleFromATenthOfASecondToTwo() {
        QList<qint64> delaysMs;
        for (const int failures : {0, 1, 2, 3, 4, 5, 6, 40, INT_MAX}) delaysMs += retryDelayAfter(failures).count();
        QCOMPARE(delaysMs, (QList<qint64>{100, 200, 400, 800, 1600, 2000, 2000, 2000, 2000}));
    }

    void aRunningDeviceStallsAQuarterOfASecondPastItsBuffer() {
        StallWatch watch;
        QVERIFY(!watch.looksStalled(OutputMs(1000), buffer, StallWatch::lookPeriod));
        QCOMPARE(msToStall(watch, OutputMs(1000)), 270);
    }

    void aDeviceThatHasOnlyFilledItsBufferGetsTimeToWake() {
        StallWatch watch;
        QVERIFY(!watch.looksStalled(buffer, buffer, StallWatch::lookPeriod));
        QCOMPARE(msToStall(watch, buffer), 2020);
    }

    void afterASuspendADeviceGetsTimeToWakeAgain() {
        StallWatch watch;
        for (int look = 0; look < 25; ++look)
            QVERIFY(!watch.looksStalled(OutputMs(1000), buffer, StallWatch::lookPeriod));
        QVERIFY(!watch.looksStalled(OutputMs(1000), buffer, std::chrono::hours(8)));
        QCOMPARE(msToStall(watch, OutputMs(1000)), 2010);
    }

    void burstsAndASlowDeviceClockAreNoUnderrun() {
        QCOMPARE(underrunsOf(100'000, [](int block) { return block % 8 == 0 ? 16 : 0; }), 0);
        QCOMPARE(underrunsOf(100'000, [](int) { return 2.002; }), 0);
    }

    void aGapLongerThanTheBufferIsOneUnderrun() {
        QCOMPARE(underrunsOf(200, [](int block) { return block == 50 ? 19 : 2; }), 0);
        QCOMPARE(underrunsOf(200, [](int block) { return block == 50 ? 21 : 2; }), 1);
        QCOMPARE(underrunsOf(200, [](int block) { return block == 50 ? 900 : 2; }), 1);
        // The device takes its ten blocks at once, and is still 30 ms behind.
        QCOMPARE(underrunsOf(200, [](int block) { return block == 50 ? 50 : block > 50 && block < 60 ? 0 : 2; }), 1);
    }

    void aDeviceWithALongerPeriodOfItsOwnIsSeenToHoldIt() {
        UnderrunMeter meter(buffer);
        for (int block = 0; block < 10'000; ++block)
            QVERIFY(!meter.ranDry(OutputMs(block % 32 == 0 ? 64 : 0), OutputMs(2)));
        QCOMPARE(meter.buffer().count(), 64);
    }

    void renderingThatIsAlwaysTooSlowDrainsTheBufferAgainAndAgain() {
        // Each block loses 0.98 ms, so the 19th is over 20 ms behind, and 34 more use up the 100 ms of grace.
        QCOMPARE(underrunsOf(530, [](int) { return 3; }), 10);
    }
};

CUESTACK_SUITE(OutputTimingTest)
#include "output_timing_test.moc"
