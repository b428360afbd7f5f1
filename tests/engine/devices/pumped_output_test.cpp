#include "engine/devices/pumped_output.h"

#include "tests/engine/devices/live_source.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class PumpedOutputTest : public QObject {
    Q_OBJECT

    /// On a clock of the test's own.
    struct PumpingGame {
        explicit PumpingGame(const std::optional<OutputChoice>& choice) {
            output.choose(choice);
            output.pump(now);
        }
        void pull(int ms) {
            std::vector<StereoFrame> block(static_cast<std::size_t>(48 * ms));
            standIn.pull(block);
        }
        void pump(int times, int everyMs) {
            for (int time = 0; time < times; ++time) output.pump(now += std::chrono::milliseconds(everyMs));
        }

        Source source;
        StandIn standIn{source.callback(), source.outageCallback()};
        PumpedOutput output{standIn};
        OutputClock::time_point now{std::chrono::hours(5)};
    };

private slots:
    void silenceKeepsRealTimeAtAnyPace() {
        for (const int everyMs : {1, 16, 400}) {
            PumpingGame game(OutputChoice{.silent = true});
            game.pump(2000 / everyMs, everyMs);
            QVERIFY(96000 - game.source.frames >= 0 && 96000 - game.source.frames <= quantumFrames);
            QCOMPARE(game.standIn.outages(), 0U);
            QCOMPARE(game.output.statistics()->device, OutputStatus{.state = OutputState::Silent});
        }
    }

    void aLongGapIsMadeUpOnlyByHalfASecond() {
        PumpingGame game(OutputChoice{.silent = true});
        game.pump(1, 3'600'000);
        QCOMPARE(game.source.frames.load(), 24000 / quantumFrames * quantumFrames);
    }

    void aHostThatStopsPullingHasAnOutageAsSoonAtAnyPace() {
        for (const int everyMs : {1, 20, 40}) {
            PumpingGame game(std::nullopt);
            game.pull(1);
            game.pump(240 / everyMs, everyMs);
            QCOMPARE(game.source.frames.load(), 48);
            game.pump(80 / everyMs, everyMs);
            QVERIFY(game.source.isLost);
            QVERIFY(std::abs(game.source.framesWhileLost - 48 * (320 - everyMs)) <= quantumFrames);
            game.pull(1);
            QVERIFY(!game.source.isLost && !game.output.statistics());
        }
    }

    void oneLongFrameIsNoOutage() {
        PumpingGame game(std::nullopt);
        game.pull(16);
        game.pump(1, 16);
        game.pump(1, 5000);
        game.pull(16);
        game.pump(1, 16);
        QCOMPARE(game.standIn.outages(), 0U);
        QCOMPARE(game.source.frames.load(), 48 * 32);
    }

    void silenceDoesNotMakeUpTheTimeThatTheHostHad() {
        PumpingGame game(std::nullopt);
        for (int frame = 0; frame < 50; ++frame) {
            game.pull(20);
            game.pump(1, 20);
        }
        game.output.choose(OutputChoice{.silent = true});
        game.pump(1, 9);
        QCOMPARE(game.source.frames.load(), 48000 + 3 * quantumFrames);
    }
};

CUESTACK_SUITE(PumpedOutputTest)
#include "pumped_output_test.moc"
