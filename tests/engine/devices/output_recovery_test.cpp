#include "tests/engine/devices/live_source.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

class OutputRecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void aLostDeviceReturnsAtAnotherRateAndTheRightPitch() {
        SoundServer server;
        QVERIFY(server.start());
        Source source{[](Frames n) {
            const auto sample = static_cast<float>(std::sin(2 * std::numbers::pi * static_cast<double>(n) / 480));
            return StereoFrame{sample / 2, 0.25F};
        }};
        QElapsedTimer clock;
        clock.start();
        const LiveOutput output(source.callback(), {}, source.outageCallback());
        QVERIFY(reaches(output, OutputState::Device));
        const std::string device = output.status().device;

        server.kill();
        QVERIFY(reaches(output, OutputState::Silent));
        QVERIFY(source.isLost && output.status().isLost && !output.status().problem.empty());
        QVERIFY(source.runsOn());
        QCOMPARE(output.status().device, device);
        const Frames rendered = source.frames;
        QVERIFY2(rendered < (clock.elapsed() + 500) * 48, "the dead stream ran free");

        QVERIFY(server.start(44100) && server.startRecording());
        QVERIFY(reaches(output, OutputState::Device));
        QVERIFY(!source.isLost && output.statistics().outages > 0 && output.statistics().reopens > 0);
        QVERIFY(output.status().converterMs > 0);
        // So the server has nothing to convert.
        QCOMPARE(server.streamFormats(), QStringList{"float32le 2ch 44100Hz"});
        // The median period, since an underrun disturbs the one it falls in.
        const std::vector<StereoFrame> heard = hear(server, 22050);
        std::vector<std::size_t> periods;
        for (std::size_t n = 1, rise = 0; n < heard.size(); ++n)
            if (heard[n - 1].left < 0.1F && heard[n].left >= 0.1F) periods.push_back(n - std::exchange(rise, n));
        QVERIFY(periods.size() > 20);
        std::ranges::sort(periods);
        QCOMPARE(periods[periods.size() / 2], 441U);
    }

    void aFrozenServerIsLeftWithItsTimeMadeUpAndRejoined() {
        SoundServer server;
        QVERIFY(server.start());
        Source source;
        QElapsedTimer clock;
        clock.start();
        std::atomic<qint64> noticedAtMs = 0;
        const LiveOutput output(source.callback(), {}, [&](bool isLost) {
            noticedAtMs = clock.elapsed();
            source.framesWhileLost = 0;
            source.isLost = isLost;
        });
        QVERIFY(source.runsOn(24000));

        server.freeze();
        QVERIFY(reaches(output, OutputState::Silent));
        QVERIFY(source.isLost && output.status().problem.find("stopped answering") != std::string::npos);
        // It was noticed a quarter of a second late at best, so that much more is rendered than has passed since.
        QTRY_VERIFY_WITH_TIMEOUT(source.framesWhileLost > (clock.elapsed() - noticedAtMs + 200) * 48, patienceMs);

        server.thaw();
        QVERIFY(reaches(output, OutputState::Device));
        QVERIFY(!source.isLost && server.startRecording());
        QCOMPARE(hear(server, 480).back(), source.signal(0));
    }

    void aFrozenServerHoldsUpNeitherAChoiceNorClosing() {
        SoundServer server;
        QVERIFY(server.start());
        Source source;
        {
            LiveOutput output(source.callback(), {}, source.outageCallback());
            QVERIFY(reaches(output, OutputState::Device));
            server.freeze();
            QVERIFY(reaches(output, OutputState::Silent));

            output.choose({.backend = "gramophone"});
            QTRY_VERIFY_WITH_TIMEOUT(output.status().problem.find("gramophone") != std::string::npos, patienceMs);
            QVERIFY(source.isLost);
            output.choose({.silent = true});
            QVERIFY(!source.isLost && source.runsOn());
        }
        const Frames atClose = source.frames;
        server.thaw();
        QVERIFY(server.startRecording());
        QCOMPARE(source.frames.load(), atClose);
    }

    void aServerFrozenFromTheStartIsNoOutage() {
        SoundServer server;
        QVERIFY(server.start());
        server.freeze();
        Source source;
        const LiveOutput output(source.callback(), {}, source.outageCallback());
        QVERIFY(source.runsOn());
        QCOMPARE(output.status().problem, "The sound system does not answer.");
        server.thaw();
        QVERIFY(reaches(output, OutputState::Device));
        QCOMPARE(source.framesWhileLost.load(), 0);
    }

    void theSystemsDefaultIsFollowed() {
        SoundServer server;
        QVERIFY(server.start() && server.addSink("Headphones"));
        Source source;
        const LiveOutput output(source.callback(), {.bufferMs = 200}, source.outageCallback());
        QVERIFY(reaches(output, OutputState::Device));
        QVERIFY(output.status().device != "Headphones");

        QVERIFY(server.setDefaultSink("Headphones"));
        QTRY_COMPARE_WITH_TIMEOUT(output.status().device, "Headphones", patienceMs);
        QCOMPARE(output.statistics().reopens, 1U);
        QCOMPARE(output.statistics().outages, 0U);
    }

    void aChosenDeviceThatIsUnpluggedIsWaitedFor() {
        SoundServer server;
        QVERIFY(server.start() && server.addSink("Headphones"));
        Source source;
        const LiveOutput output(source.callback(), {.device = "Headphones"}, source.outageCallback());
        QVERIFY(reaches(output, OutputState::Device));

        QVERIFY(server.removeSink("Headphones"));
        QVERIFY(reaches(output, OutputState::Silent));
        QVERIFY(source.isLost);
        QTRY_COMPARE_WITH_TIMEOUT(server.streamFormats(), QStringList(), patienceMs);

        QVERIFY(server.addSink("Headphones"));
        QVERIFY(reaches(output, OutputState::Device));
        QCOMPARE(output.status().device, "Headphones");
        QVERIFY(!source.isLost);
    }
};

CUESTACK_SUITE(OutputRecoveryTest)
#include "output_recovery_test.moc"
