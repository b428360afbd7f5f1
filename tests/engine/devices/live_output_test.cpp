#include "tests/engine/devices/live_source.h"
#include "tests/support/suite.h"

#include <QThread>

using namespace cuestack;
using namespace cuestack::test;

class LiveOutputTest : public QObject {
    Q_OBJECT

private slots:
    void theDeviceGetsEveryFrameFromTheFirst() {
        SoundServer server;
        QVERIFY(server.start() && server.startRecording());
        Source source{[](Frames n) { return StereoFrame{static_cast<float>(n + 1) / 65536, -0.5F}; }};
        const LiveOutput output(source.callback(), {});

        const std::vector<StereoFrame> heard = hear(server, 9600);
        for (Frames n = 0; n < 9600; ++n) QVERIFY2(heard[n] == source.signal(n), qPrintable(QString::number(n)));
        QCOMPARE(source.blockFrames.load(), 128U);
        QCOMPARE(output.status().state, OutputState::Device);
        QCOMPARE(output.status().devices, std::vector{output.status().device});
    }

    void aMonoDeviceGetsTheMeanOfBothSides() {
        SoundServer server;
        QVERIFY(server.start(48000, 1) && server.startRecording());
        Source source;
        const LiveOutput output(source.callback(), {});
        QCOMPARE(hear(server, 480).back().left, 0.375F);
    }

    void withNoServerTimeRunsAndNeverAheadOfTheClock() {
        const SoundServer server;
        Source source;
        QElapsedTimer clock;
        clock.start();
        const LiveOutput output(source.callback(), {}, source.outageCallback());
        QVERIFY(reaches(output, OutputState::Silent));
        QVERIFY(!output.status().problem.empty());
        QVERIFY2(!output.status().isLost && !source.isLost, "there never was a device to lose");
        QVERIFY(source.runsOn());
        const Frames rendered = source.frames;
        QVERIFY(rendered <= (clock.elapsed() + 1) * 48 + quantumFrames);
    }

    void silenceThatWasAskedForIsNoProblem() {
        SoundServer server;
        QVERIFY(server.start() && server.startRecording());
        Source source;
        const LiveOutput output(source.callback(), {.silent = true});
        QVERIFY(source.runsOn());
        QCOMPARE(output.status(), OutputStatus{.state = OutputState::Silent});
        QVERIFY(withoutSilence(server.recording()).empty());
    }

    void devicesAreChosenByName() {
        SoundServer server;
        QVERIFY(server.start());
        Source source;
        LiveOutput output(source.callback(), {.device = "Headphones"});
        QVERIFY(reaches(output, OutputState::Silent));
        QVERIFY(output.status().problem.find("Headphones") != std::string::npos);

        QVERIFY(server.addSink("Headphones"));
        QVERIFY(reaches(output, OutputState::Device));
        QCOMPARE(output.status().device, "Headphones");

        QVERIFY(server.addSink("Desk"));
        output.refreshDevices();
        QTRY_COMPARE_WITH_TIMEOUT(output.status().devices.size(), 3U, patienceMs);
        output.choose({.device = "Desk"});
        QTRY_COMPARE_WITH_TIMEOUT(output.status().device, "Desk", patienceMs);
    }

    void theBackEndIsChosenByName() {
        SoundServer server;
        QVERIFY(server.start());
        Source source;
        LiveOutput output(source.callback(), {.backend = "gramophone"});
        QVERIFY(reaches(output, OutputState::Silent));
        QCOMPARE(output.status().problem, "There is no audio back end called \"gramophone\".");
        QVERIFY(output.status().devices.empty());

        output.choose({.backend = "pulse"});
        QVERIFY(reaches(output, OutputState::Device));
        QCOMPARE(output.status().backend, "Pulse");
    }

    void theBufferIsWholeBlocksAndBoundsHowFarItRendersAhead() {
        SoundServer server;
        QVERIFY(server.start());
        Source source;
        QElapsedTimer clock;
        clock.start();
        LiveOutput output(source.callback(), {});
        QVERIFY(reaches(output, OutputState::Device));
        if (!server.isPipeWire()) QCOMPARE(output.status().bufferMs, 7 * 128 / 48.0);
        QCOMPARE(output.status().converterMs, 0.0);

        output.choose({.bufferMs = 400});
        QVERIFY(reaches(output, OutputState::Device));
        QCOMPARE(output.status().bufferMs, 400.0);
        QVERIFY(source.runsOn(48000));
        const Frames rendered = source.frames;
        QVERIFY(rendered <= (clock.elapsed() + 400 + 100) * 48);
    }

    void aHealthyRunHasNoUnderrunAndALongSleepMakesOne() {
        SoundServer server;
        QVERIFY(server.start());
        std::atomic<bool> oversleeps = false;
        Source source{[&](Frames) {
            // Longer than a stall, too: our own slowness must not pass for the device's.
            if (oversleeps.exchange(false)) QThread::msleep(1000);
            return StereoFrame{};
        }};
        const LiveOutput output(source.callback(), {.bufferMs = 500});
        QVERIFY(source.runsOn(2 * 48000));
        QVERIFY(playsASecondWithNoUnderrun(output, source));

        const std::uint64_t underrunsBefore = output.statistics().underruns;
        oversleeps = true;
        QTRY_VERIFY_WITH_TIMEOUT(output.statistics().underruns > underrunsBefore, patienceMs);
        const OutputStatistics statistics = output.statistics();
        QCOMPARE(statistics.outages, 0U);
        QVERIFY(statistics.renderWorstMs >= 1000);
        QVERIFY(statistics.frames > 3 * 48000 - quantumFrames && statistics.frames <= source.frames);
        QVERIFY(statistics.renderMeanMs >= 1000.0 * quantumFrames / static_cast<double>(statistics.frames + 128));
        QVERIFY(statistics.renderMeanMs < statistics.renderWorstMs);
    }
};

CUESTACK_SUITE(LiveOutputTest)
#include "live_output_test.moc"
