#include "engine/devices/stand_in.h"

#include "tests/engine/devices/live_source.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class StandInTest : public QObject {
    Q_OBJECT

    /// On a clock of the test's own.
    struct Host {
        void pull(int ms) {
            std::vector<StereoFrame> block(static_cast<std::size_t>(48 * ms));
            standIn.pull(block);
        }
        void wait(int ms) {
            for (int look = 0; look < ms / 10; ++look) standIn.look(StallWatch::lookPeriod);
        }

        Source source;
        StandIn standIn{source.callback(), source.outageCallback()};
    };

private slots:
    void aPauseIsAnOutageWhoseTimeIsMadeUp() {
        Host host;
        host.pull(10);
        host.wait(250);
        QVERIFY(!host.source.isLost);
        QCOMPARE(host.source.frames.load(), 480);
        host.wait(760);
        QVERIFY(host.source.isLost);
        QVERIFY(std::abs(host.source.framesWhileLost - 48000) <= quantumFrames);
        host.pull(10);
        QVERIFY(!host.source.isLost);
        QCOMPARE(host.standIn.outages(), 1U);
    }

    void aHostThatPullsInBigSlowBlocksIsNoOutage() {
        for (const int blockMs : {100, 1000, 5000}) {
            Host host;
            for (int block = 0; block < 20; ++block) {
                host.pull(blockMs);
                host.wait(blockMs + (block % 2 == 0 ? 100 : -100));
            }
            QCOMPARE(host.standIn.outages(), 0U);
            QCOMPARE(host.source.frames.load(), 20 * 48 * blockMs);
        }
    }

    void aFastForwardIsSoonForgotten() {
        Host host;
        for (int block = 0; block < 300; ++block) host.pull(10);
        for (int block = 0; block < 500; ++block) {
            host.pull(10);
            host.wait(10);
        }
        QCOMPARE(host.standIn.outages(), 0U);
        host.wait(300);
        QVERIFY(host.source.isLost);
    }

    void aHostThatFillsABigBufferInSmallPullsIsNoOutage() {
        Host host;
        for (int fill = 0; fill < 10; ++fill) {
            for (int block = 0; block < 60; ++block) {
                host.pull(100);
                host.wait(10);
            }
            host.wait(5400);
        }
        QCOMPARE(host.standIn.outages(), 0U);
    }

    void timeIsHeldUntilThereIsSomethingToPileUp() {
        Host host;
        host.wait(5000);
        QCOMPARE(host.source.frames.load(), 0);
        host.standIn.noteCommand();
        host.wait(1000);
        QVERIFY(std::abs(host.source.framesWhileLost - 48000) <= quantumFrames);
    }

    void aSuspendedProcessSeesNoOutage() {
        Host host;
        host.pull(10);
        host.wait(10);
        host.standIn.look(std::chrono::hours(8));
        QCOMPARE(host.standIn.outages(), 0U);
    }

    void aLostDevicesTimeIsKeptOnce() {
        Host host;
        host.pull(10);
        host.wait(10);
        host.standIn.setDeviceLost(true);
        for (int block = 0; block < 10; ++block) {
            host.pull(10);
            host.wait(10);
        }
        QVERIFY(std::abs(host.source.framesWhileLost - 4800) <= quantumFrames);
        QCOMPARE(host.source.frames - host.source.framesWhileLost, 480);
    }
};

CUESTACK_SUITE(StandInTest)
#include "stand_in_test.moc"
