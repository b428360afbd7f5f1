#include "tests/engine/capi/game.h"
#include "tests/support/sound_server.h"

#include <QScopeGuard>

#include <atomic>
#include <thread>

namespace cuestack::test {
namespace {

/// A game's own mono device, which keeps the latest sample that it was given.
struct OwnDevice {
    static int describe(void* /*user*/, std::size_t index, cuestack_device* device) {
        *device = {"Beeper", 22050, 1};
        return index == 0 ? 1 : 0;
    }

    static void* start(void* /*user*/, const cuestack_device* /*device*/, double* /*bufferMs*/, cuestack_fill fill,
                       void* mix) {
        if (refusesToStart) return nullptr;
        ++streams;
        ++starts;
        return new std::jthread([=](const std::stop_token& end) {
            for (Samples block(110); !end.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
                if (isAsleep) continue;
                fill(mix, block.data(), block.size());
                loudest = std::max(loudest.load(), std::ranges::max(block));
                latest = block.back();
            }
        });
    }

    static void stop(void* /*user*/, void* stream) {
        stopBlocks.wait(true);
        delete static_cast<std::jthread*>(stream);
        --streams;
    }

    static inline std::atomic<bool> refusesToStart = false;
    static inline std::atomic<bool> isAsleep = false;
    static inline std::atomic<bool> stopBlocks = false;
    static inline std::atomic<int> starts = 0;
    static inline std::atomic<int> streams = 0;
    static inline std::atomic<float> loudest = 0;
    static inline std::atomic<float> latest = 0;
    static constexpr cuestack_backend backend{"own", nullptr, nullptr, describe, start, stop};
};

/// Sends a hundred shots that may each wait 100 ms.
bool sendsShotsUntilOver(const Game& game) {
    std::vector<Play> shots;
    shots.reserve(100);
    for (int shot = 0; shot < 100; ++shot) shots.push_back(*game.engine.play("hello", Options().deadlineMs(100)));
    return QTest::qWaitFor([&] { return std::ranges::all_of(shots, &Play::isDone); }, serverPatienceMs);
}

} // namespace

#define WAIT_FOR(...) QVERIFY(QTest::qWaitFor([&] { return __VA_ARGS__; }, serverPatienceMs))

class BackendsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QVERIFY(registerBackend(OwnDevice::backend)); }

    void theyAreListedByName() {
        const std::vector<std::string> names = backendNames();
        QCOMPARE(std::vector(names.begin(), names.begin() + 3),
                 (std::vector<std::string>{"silent", "host", "rtaudio"}));
        QCOMPARE(names.back(), "own");
        QCOMPARE(deviceNames("own"), std::vector<std::string>{"Beeper"});
        QVERIFY(deviceNames("silent").empty() && deviceNames("none of them").empty());
        for (const char* taken : {"host", "pulse"}) {
            cuestack_backend other = OwnDevice::backend;
            other.name = taken;
            QVERIFY(refuses(registerBackend(other), CUESTACK_BAD_ARGUMENT, "taken"));
        }
        QVERIFY(refuses(cuestack_register_backend(nullptr), CUESTACK_BAD_ARGUMENT, "name"));
    }

    void aPlayGoesOnThroughEverySwitch() {
        SoundServer server;
        QVERIFY(server.start() && server.startRecording());
        const Game game(Options{});
        QVERIFY(game.engine.preload("hum") && game.engine.waitForMedia() && game.engine.play("hum"));
        WAIT_FOR(game.engine.timeMs() > 50);
        QCOMPARE(game.engine.output()->state, "silent");
        QVERIFY(game.render(100).empty());

        QVERIFY(game.engine.setOutput("host"));
        WAIT_FOR(game.level() == 0.5);

        QVERIFY(game.engine.setOutput("own"));
        WAIT_FOR(std::abs(OwnDevice::latest - 0.5) < 1e-3);
        WAIT_FOR(game.engine.output()->device == "Beeper");
        QCOMPARE(*game.engine.statistic("rate_hz"), 22050);

        QVERIFY(game.engine.setOutput("rtaudio", Options().bufferMs(100)));
        WAIT_FOR(withoutSilence(server.recording()).size() > 4800);
        QCOMPARE(withoutSilence(server.recording()).back().left, 0.5);
        WAIT_FOR(OwnDevice::streams.load() == 0);

        QVERIFY(refuses(game.engine.setOutput("owm"), CUESTACK_BAD_ARGUMENT, "own"));
        QCOMPARE(game.engine.output()->backend, "rtaudio");
        QCOMPARE(game.log(), QStringList{"start hum"});
    }

    void withNoThreadsADeviceIsRefusedAndOnlyThePumpMovesSilence() {
        const Game game(Options().threads(false));
        for (const char* device : {"rtaudio", "own"})
            QVERIFY(refuses(game.engine.setOutput(device), CUESTACK_BAD_ARGUMENT, "needs threads"));
        QCOMPARE(game.engine.output()->backend, "silent");
        QTest::qWait(50);
        QCOMPARE(game.engine.timeMs(), 0);
        WAIT_FOR(game.engine.pump(0) && game.engine.timeMs() > 50);

        QVERIFY(game.engine.setOutput("host") && !game.render(480).empty());
        WAIT_FOR(game.engine.pump(0) && *game.engine.statistic("outages") == 1);
    }

    void aDeviceThatFailsKeepsTimeAndIsTriedAgain() {
        OwnDevice::refusesToStart = true;
        const Game game(Options().backend("own"));
        WAIT_FOR(!game.engine.output()->problem.empty());
        WAIT_FOR(game.engine.timeMs() > 50);
        OwnDevice::refusesToStart = false;
        WAIT_FOR(game.engine.output()->state == "playing");
        game.engine.close();
        WAIT_FOR(OwnDevice::streams.load() == 0);
    }

    void aStopThatBlocksDoesNotKeepTheNextStreamFromStarting() {
        const Game game(Options().backend("own"));
        const auto release = qScopeGuard([] {
            OwnDevice::isAsleep = OwnDevice::stopBlocks = false;
            OwnDevice::stopBlocks.notify_all();
        });
        QVERIFY(game.engine.play("hum"));
        WAIT_FOR(game.engine.output()->state == "playing");
        const int starts = OwnDevice::starts;
        OwnDevice::isAsleep = OwnDevice::stopBlocks = true;
        WAIT_FOR(OwnDevice::starts > starts);
        OwnDevice::loudest = 0;
        OwnDevice::isAsleep = false;
        WAIT_FOR(game.engine.output()->state == "playing" && OwnDevice::loudest > 0.4);
    }

    void shotsDoNotPileUpWhileAHostDoesNotPull_data() {
        QTest::addColumn<bool>("hasPulled");
        QTest::addRow("in a pause") << true;
        QTest::addRow("before the first pull") << false;
    }
    void shotsDoNotPileUpWhileAHostDoesNotPull() {
        QFETCH(const bool, hasPulled);
        const Game game(Options().backend("host"));
        QVERIFY(game.engine.preload("hit") && game.engine.waitForMedia());
        if (hasPulled) game.render(480);
        QVERIFY(game.engine.play("hum") && sendsShotsUntilOver(game));
        QCOMPARE(*game.engine.statistic("outages"), 1);
        // The loop has kept time, and is all that there is to hear.
        Samples heard;
        WAIT_FOR(heard = game.render(480), heard.back() != 0);
        QCOMPARE(std::ranges::max(heard), 0.5F);
    }

    void shotsDoNotPileUpWhileADeviceWakes() {
        WAIT_FOR(OwnDevice::streams == 0);
        OwnDevice::isAsleep = true;
        OwnDevice::loudest = 0;
        const Game game(Options().backend("own"));
        QVERIFY(sendsShotsUntilOver(game));
        QCOMPARE(game.log().filter("drop hello expired").size(), 100);
        OwnDevice::isAsleep = false;
        QVERIFY(game.engine.play("hum"));
        WAIT_FOR(OwnDevice::loudest > 0.4);
        QCOMPARE_LT(OwnDevice::loudest.load(), 0.7F);
    }

    void aHostAtAnotherRateGetsTheSameTime() {
        const Game game(Options().offline().rateHz(24000));
        QVERIFY(game.engine.play("hit"));
        QVERIFY(std::abs(std::ranges::count_if(game.render(9600), [](float one) { return one > 0.125; }) - 2400) <= 1);
    }
};

} // namespace cuestack::test

using cuestack::test::BackendsTest;
CUESTACK_SUITE(BackendsTest)
#include "backends_test.moc"
