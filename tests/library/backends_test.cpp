#include "tests/library/game.h"
#include "tests/support/sound_server.h"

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
        return new std::jthread([=](const std::stop_token& end) {
            for (Samples block(110); !end.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
                fill(mix, block.data(), block.size());
                latest = block.back();
            }
        });
    }

    static void stop(void* /*user*/, void* stream) {
        delete static_cast<std::jthread*>(stream);
        --streams;
    }

    static inline std::atomic<bool> refusesToStart = false;
    static inline std::atomic<int> streams = 0;
    static inline std::atomic<float> latest = 0;
    static constexpr cuestack_backend backend{"own", nullptr, nullptr, describe, start, stop};
};

} // namespace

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
        QTRY_VERIFY(game.engine.timeMs() > 50);
        QCOMPARE(game.engine.output()->state, "silent");
        QVERIFY(game.render(100).empty());

        QVERIFY(game.engine.setOutput("host"));
        QCOMPARE(game.level(), 0.5);

        QVERIFY(game.engine.setOutput("own"));
        QTRY_VERIFY(std::abs(OwnDevice::latest - 0.5) < 1e-3);
        QTRY_COMPARE(game.engine.output()->device, "Beeper");
        QCOMPARE(*game.engine.statistic("rate_hz"), 22050);

        QVERIFY(game.engine.setOutput("rtaudio", Options().bufferMs(100)));
        QTRY_VERIFY(withoutSilence(server.recording()).size() > 4800);
        QCOMPARE(withoutSilence(server.recording()).back().left, 0.5);
        QTRY_COMPARE(OwnDevice::streams.load(), 0);

        QVERIFY(refuses(game.engine.setOutput("owm"), CUESTACK_BAD_ARGUMENT, "own"));
        QCOMPARE(game.engine.output()->backend, "rtaudio");
        QCOMPARE(game.log(), QStringList{"start hum"});
    }

    void aDeviceThatFailsKeepsTimeAndIsTriedAgain() {
        OwnDevice::refusesToStart = true;
        const Game game(Options().backend("own"));
        QTRY_VERIFY(!game.engine.output()->problem.empty());
        QTRY_VERIFY(game.engine.timeMs() > 50);
        OwnDevice::refusesToStart = false;
        QTRY_COMPARE(game.engine.output()->state, "playing");
        game.engine.close();
        QTRY_COMPARE(OwnDevice::streams.load(), 0);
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
