#include "engine/output/live_output.h"

#include "tests/support/sound_server.h"
#include "tests/support/suite.h"

#include <atomic>
#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

namespace {

using OutputState = OutputStatus::State;
constexpr int patienceMs = 30'000;

/// A source whose frame n is `signal(n)`.
struct Source {
    std::function<StereoFrame(Frames)> signal = [](Frames) { return StereoFrame{0.5F, 0.25F}; };
    std::atomic<Frames> frames = 0;
    std::atomic<std::size_t> blockFrames = 0;

    RenderCallback callback() {
        return [this](std::span<StereoFrame> out) {
            blockFrames = out.size();
            for (StereoFrame& frame : out) frame = signal(frames++);
        };
    }

    bool runsOn() {
        const Frames goal = frames + 4800;
        return QTest::qWaitFor([&] { return frames > goal; }, patienceMs);
    }
};

bool reaches(const LiveOutput& output, OutputState state) {
    return QTest::qWaitFor([&] { return output.status().state == state; }, patienceMs);
}

std::vector<StereoFrame> hear(SoundServer& server, std::size_t frames) {
    std::vector<StereoFrame> heard;
    std::ignore =
        QTest::qWaitFor([&] { return (heard = withoutSilence(server.recording())).size() >= frames; }, patienceMs);
    heard.resize(frames);
    return heard;
}

} // namespace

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
        const LiveOutput output(source.callback(), {});
        QVERIFY(reaches(output, OutputState::Silent));
        QVERIFY(!output.status().problem.empty());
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

    void aLostDeviceReturnsAtAnotherRateAndTheRightPitch() {
        SoundServer server;
        QVERIFY(server.start());
        Source source{[](Frames n) {
            const auto sample = static_cast<float>(std::sin(2 * std::numbers::pi * static_cast<double>(n) / 480));
            return StereoFrame{sample / 2, 0.25F};
        }};
        QElapsedTimer clock;
        clock.start();
        const LiveOutput output(source.callback(), {});
        QVERIFY(reaches(output, OutputState::Device));

        server.kill();
        QVERIFY(reaches(output, OutputState::Silent));
        QVERIFY(!output.status().problem.empty());
        QVERIFY(source.runsOn());
        const Frames rendered = source.frames;
        QVERIFY2(rendered < (clock.elapsed() + 500) * 48, "the dead stream ran free");

        QVERIFY(server.start(44100) && server.startRecording());
        QVERIFY(reaches(output, OutputState::Device));
        // The median period, since an underrun disturbs the one it falls in.
        const std::vector<StereoFrame> heard = hear(server, 22050);
        std::vector<std::size_t> periods;
        for (std::size_t n = 1, rise = 0; n < heard.size(); ++n)
            if (heard[n - 1].left < 0.1F && heard[n].left >= 0.1F) periods.push_back(n - std::exchange(rise, n));
        QVERIFY(periods.size() > 20);
        std::ranges::sort(periods);
        QCOMPARE(periods[periods.size() / 2], 441U);
    }

    void aFrozenServerIsLeftAndRejoined() {
        SoundServer server;
        QVERIFY(server.start());
        Source source;
        const LiveOutput output(source.callback(), {});
        QVERIFY(reaches(output, OutputState::Device));

        server.freeze();
        QVERIFY(reaches(output, OutputState::Silent));
        QVERIFY(output.status().problem.find("stopped answering") != std::string::npos);
        QVERIFY(source.runsOn());
        server.thaw();
        QVERIFY(reaches(output, OutputState::Device));
    }

    void aFrozenServerDoesNotHoldUpClosing() {
        SoundServer server;
        QVERIFY(server.start());
        Source source;
        {
            const LiveOutput output(source.callback(), {});
            QVERIFY(reaches(output, OutputState::Device));
            server.freeze();
            QVERIFY(reaches(output, OutputState::Silent));
        }
        const Frames atClose = source.frames;
        server.thaw();
        QVERIFY(server.startRecording());
        QCOMPARE(source.frames.load(), atClose);
    }
};

CUESTACK_SUITE(LiveOutputTest)
#include "live_output_test.moc"
