#include "tests/engine/playback/mixer/measures.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class DuckingTest : public QObject {
    Q_OBJECT

    /// Music of a steady 1 on the left, and a line of 10,000 frames that cannot be heard there.
    struct Mix : Rig {
        explicit Mix(const Duck& duck) {
            addBus({.name = "voice"});
            music = addBus({.name = "music", .duckedBy = {duck}});
            addCue("bed", flat(1, 480), {.loop = true, .bus = "music"});
            line = addCue({.name = "line", .clips = {clip("line.wav", flat(0.5F, 10'000))}, .pan = 1, .bus = "voice"});
            playAt(0, "bed");
        }

        BusId music{};
        CueId line{};
    };

private slots:
    void itGoesDownHoldsAndComesBackOnTime() {
        Mix mix({.bus = "voice", .gainDb = -20, .attackMs = 50, .holdMs = 100, .releaseMs = 200});
        mix.playAt(1001, "line");
        const Samples left = mix.renderLeft(30'000);
        constexpr Frames release = 1001 + 10'000 + 4800;
        for (const auto& [frame, gain] : std::vector<std::pair<Frames, double>>{{1001, 1},
                                                                                {1001 + 1200, 0.55},
                                                                                {1001 + 2400, 0.1},
                                                                                {release, 0.1},
                                                                                {release + 2400, 0.325},
                                                                                {release + 9600, 1}})
            COMPARE_LEVEL(left[frame], gain);
        QVERIFY(left[1002] < 1 && left[release + 1] > 0.1F && left[release + 9599] < 1);
    }

    void aLineDuringTheReleaseGoesDownFromThere() {
        Mix mix({.bus = "voice", .gainDb = -20, .attackMs = 50, .releaseMs = 200});
        mix.playAt(0, "line");
        mix.playAt(10'000 + 4800, "line");
        const Samples left = mix.renderLeft(20'000);
        COMPARE_LEVEL(left[14'800], 0.55);
        COMPARE_LEVEL(left[14'800 + 1200], 0.325);
    }

    void theDeepestOfTwoHoldsAndIsMetered() {
        Mix mix({.bus = "voice", .gainDb = -6});
        mix.addBus({.name = "alarms"});
        mix.catalog.buses.update(mix.music, [](Bus& bus) { bus.duckedBy.push_back({"alarms", -18}); });
        mix.addCue("alarm", flat(0, 10'000), {.bus = "alarms"});
        mix.playAt(128, "line");
        mix.playAt(128, "alarm");
        COMPARE_LEVEL(mix.renderLeft(5000).back(), factorOf(-18));
        const auto& levels = mix.engine().status().buses;
        COMPARE_LEVEL(std::ranges::find(levels, mix.music, &EngineStatus::BusLevel::bus)->duckGain, factorOf(-18));
    }

    void aLineThatIsNotHeardCausesNone() {
        const std::vector<std::function<void(Controller&)>> silencings{
            [](Controller& engine) { engine.send(SetCue{.cue = "line", .gainDb = -31}); },
            [](Controller& engine) { engine.send(SetBus{.bus = "voice", .mute = true}); },
            [](Controller& engine) { engine.send(Pause{"voice"}); }};
        for (const auto& silence : silencings) {
            Mix mix({.bus = "voice", .thresholdDb = -30});
            silence(mix.engine());
            mix.playAt(100, "line");
            QCOMPARE(mix.renderLeft(5000), flat(1, 5000));
        }
    }

    void removingADuckThatIsDownLetsTheBusUpSmoothly() {
        Mix mix({.bus = "voice", .gainDb = -20, .releaseMs = 20});
        mix.playAt(0, "line");
        COMPARE_LEVEL(mix.renderLeft(3840).back(), 0.1);
        mix.catalog.buses.update(mix.music, [](Bus& bus) { bus.duckedBy.clear(); });
        const Samples left = mix.renderLeft(3000);
        QVERIFY(left.front() < 0.11F && largestStep(left) < 0.002F);
        QCOMPARE(left.back(), 1.0F);
    }
};

CUESTACK_SUITE(DuckingTest)
#include "ducking_test.moc"
