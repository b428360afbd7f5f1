#include "tests/engine/devices/jack_server.h"
#include "tests/engine/devices/live_source.h"
#include "tests/support/suite.h"

#include <csignal>

using namespace cuestack;
using namespace cuestack::test;

class JackOutputTest : public QObject {
    Q_OBJECT

private slots:
    void itIsHeardBitForBitWithNoFalseUnderruns() {
        JackServer server;
        QVERIFY(server.start());
        const JackTape tape;
        Source source{[](Frames n) { return StereoFrame{static_cast<float>(n + 1) / 65536, -0.5F}; }};
        const LiveOutput output(source.callback(), {.device = "Tape", .backend = "jack"});
        QTRY_VERIFY_WITH_TIMEOUT(tape.recording().size() >= JackServer::periodFrames, patienceMs);
        // One period, since JACK skips those that a busy machine is late for.
        const std::vector<StereoFrame> heard = tape.recording();
        const auto first = static_cast<Frames>(heard[0].left * 65536) - 1;
        for (Frames n = 0; n < JackServer::periodFrames; ++n) QCOMPARE(heard[n], source.signal(first + n));
        QVERIFY(playsASecondWithNoUnderrun(output, source));
        QCOMPARE(output.status().bufferMs, 2 * JackServer::periodFrames / 48.0);
        QCOMPARE(output.status().devices, (std::vector<std::string>{"system", "Tape"}));
    }

    void aServerThatGoesIsAnOutageAndIsRejoined_data() {
        QTest::addColumn<QString>("fate");
        for (const char* fate : {"stopped", "crashed", "frozen, then crashed"}) QTest::newRow(fate) << fate;
    }
    void aServerThatGoesIsAnOutageAndIsRejoined() {
        QFETCH(const QString, fate);
        JackServer server;
        QVERIFY(server.start());
        // As in a game. QProcess has it ignored.
        std::signal(SIGPIPE, SIG_DFL);
        Source source;
        const LiveOutput output(source.callback(), {.backend = "jack"}, source.outageCallback());
        QVERIFY(reaches(output, OutputState::Device) && source.runsOn());

        if (fate.startsWith("frozen")) {
            server.freeze();
            QVERIFY(reaches(output, OutputState::Silent));
        }
        fate == "stopped" ? server.stop() : server.crash();
        QTRY_COMPARE_WITH_TIMEOUT(output.status().problem, "No output device was found.", patienceMs);
        QVERIFY(source.isLost && source.runsOn());

        QVERIFY(server.start() && reaches(output, OutputState::Device));
        QVERIFY(source.runsOn());
        QVERIFY(std::signal(SIGPIPE, SIG_DFL) == SIG_DFL);
        sigset_t blocked;
        pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
        QCOMPARE(sigismember(&blocked, SIGPIPE), 0);
    }
};

CUESTACK_SUITE(JackOutputTest)
#include "jack_output_test.moc"
