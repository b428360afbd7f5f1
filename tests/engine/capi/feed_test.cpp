#include "tests/engine/capi/game.h"

#include <atomic>
#include <thread>

namespace cuestack::test {

class LibraryFeedTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t bufferFrames = 1920;

    /// Mono and hard left, so that the left side is what was supplied.
    static Play open(const Game& game, Options options = {}) {
        return *game.engine.openFeed(options.channels(1).pan(-1));
    }

    static std::size_t give(const Play& play, const Samples& samples) {
        return *play.feed(samples.data(), samples.size());
    }

    static float largestStepIn(const Samples& samples, std::size_t first) {
        float largest = 0;
        for (std::size_t frame = first + 1; frame < samples.size(); ++frame)
            largest = std::max(largest, std::abs(samples[frame] - samples[frame - 1]));
        return largest;
    }

private slots:
    void whatIsSuppliedInStepComesOutWholeABufferLater_data() {
        QTest::addColumn<int>("block");
        for (const int block : {64, 800, 9600}) QTest::addRow("%d", block) << block;
    }
    void whatIsSuppliedInStepComesOutWholeABufferLater() {
        QFETCH(const int, block);
        const Game game;
        const Play play = open(game, Options().capacityMs(300));
        const Samples supplied = noise(96000);
        Samples heard;
        for (auto next = supplied.begin(); next != supplied.end(); next += block) {
            QCOMPARE(give(play, Samples(next, next + block)), block);
            std::ranges::copy(game.render(block), std::back_inserter(heard));
        }
        QVERIFY(std::equal(heard.begin() + bufferFrames, heard.end(), supplied.begin()));
        QCOMPARE(game.log(), QStringList("start (feed)"));
    }

    void stereoAtAnotherRateGoesThroughItsBus() {
        const Game game;
        QVERIFY(game.engine.setBus("sfx", Options().gainDb(-20)));
        const Play play = *game.engine.openFeed(Options().bus("sfx").rateHz(16000));
        Samples frames;
        for (const float sample : sine(1000, 8000, 16000)) frames.insert(frames.end(), {sample, 1});
        QCOMPARE(*play.feed(frames.data(), 8000), 8000);
        const Samples heard = game.render(12800);
        const Samples expected = sine(1000, 12800);
        for (std::size_t frame = 4800; frame < heard.size(); ++frame)
            QVERIFY(isClose(heard[frame], 0.1 * expected[frame - bufferFrames]));
        QVERIFY(isClose(play.time()->positionMs, (12800 - bufferFrames) / 48.0));
        QVERIFY(!play.time()->lengthMs);
    }

    void runningDryRampsOutAndLosesNothing() {
        const Game game;
        const Play play = open(game);
        give(play, flat(0.5, 4800));
        Samples heard = game.render(19200);
        QCOMPARE(heard.back(), 0);
        give(play, flat(0.5, 4800));
        std::ranges::copy(game.render(4800), std::back_inserter(heard));
        QCOMPARE(heard.back(), 0.5);
        QVERIFY(largestStepIn(heard, bufferFrames) < 0.51 / 240);
        QVERIFY(play.set(Options().loop(false)));
        const double leftMs = 200 - play.time()->positionMs;
        QCOMPARE(std::ranges::count(game.render(9600), 0.5F), std::lround(48 * leftMs) + 64);
        QVERIFY(play.isDone());
    }

    void oneThatIsEndedPlaysToItsLastFrame() {
        const Game game;
        const Play play = open(game);
        const Samples supplied = noise(100);
        give(play, supplied);
        QVERIFY(play.set(Options().loop(false)));
        Samples heard = game.render(4800);
        heard.resize(100);
        QCOMPARE(heard, supplied);
        QCOMPARE(game.log(), (QStringList{"start (feed)", "end (feed)"}));
        QVERIFY(refuses(play.feed(supplied.data(), 1), CUESTACK_BAD_HANDLE, "over"));
    }

    void whatComesWhileItEndsIsPlayedToo() {
        const Game game;
        const Play play = open(game);
        give(play, flat(0.5, 4800));
        QVERIFY(play.set(Options().loop(false)));
        game.render(1280);
        give(play, flat(0.5, 4800));
        QCOMPARE(std::ranges::count(game.render(19200), 0.5F), 9600 - 1280);
    }

    void itDucksOnlyWhileItHasSound() {
        const Game game(Options().offline(), catalogOf(R"("hum": {"loop": true, "bus": "music", "clips": ["hum.wav"]})",
                                                       R"("buses": {"chat": {}, "music": {"ducked_by": [
            {"bus": "chat", "gain_db": -20, "attack_ms": 10, "hold_ms": 0, "release_ms": 10}]}})"));
        QVERIFY(game.engine.play("hum"));
        const Play play = open(game, Options().bus("chat"));
        QCOMPARE(game.level(), 0.5);
        give(play, flat(0, 4800));
        QVERIFY(isClose(game.level(), 0.05));
        QCOMPARE(game.level(), 0.5);
    }

    void aFullFeedTakesWhatFitsAndSaysSo() {
        const Game game;
        const Play play = open(game, Options().capacityMs(100));
        const Samples supplied = flat(0.5, 9600);
        QCOMPARE(give(play, supplied), 4800);
        QVERIFY(refuses(cuestack_feed(play.handle(), supplied.data(), 1, nullptr), CUESTACK_QUEUE_FULL, "full"));
        game.render(bufferFrames + 1280);
        QVERIFY(give(play, supplied) >= 1280 - 128);
    }

    void itTakesACuesSettingsButNeitherPitchNorSlowMotion() {
        const Game game(Options().offline(),
                        usualCatalog(R"("gain_db": -20, "pitch_st": 12, "fade_out_ms": 500, "stop_at": "loop_end", )"));
        QVERIFY(game.engine.setTimeScale(0.5));
        const Play play = open(game, Options().cue("hum"));
        const Samples supplied = ramp(9600);
        give(play, supplied);
        QVERIFY(isClose(game.render(bufferFrames + 4864).back(), 0.1 * supplied[4863]));
        // The fade outlasts what it was given.
        QVERIFY(play.stop());
        const Samples fading = game.render(48000);
        QVERIFY(largestStepIn(fading, 0) < 0.1 / 240 && fading[9600] == 0);
        QCOMPARE(game.log(), (QStringList{"start hum", "stop hum requested"}));
    }

    void aPauseKeepsItsPlaceAndASeekIsRefused() {
        const Game game;
        const Play play = open(game);
        const Samples supplied = ramp(48000);
        give(play, supplied);
        game.render(bufferFrames + 1280);
        QVERIFY(play.set(Options().paused().fromMs(500)));
        QCOMPARE(game.render(12800).back(), 0);
        QVERIFY(play.set(Options().paused(false)));
        QCOMPARE(game.render(1280).back(), supplied[2559]);
        QVERIFY(game.log().contains("ignored cannot_seek"));
    }

    void withNoVoiceItIsStillReadOnInTime() {
        const Game game(Options().offline(), catalogOf("", R"("voices": {"physical": 1})"));
        const Play first = open(game);
        const Play second = open(game, Options().capacityMs(100));
        for (int block = 0; block < 20; ++block) {
            QCOMPARE(give(second, flat(0.01F * static_cast<float>(block), 1280)), 1280);
            game.render(1280);
        }
        QVERIFY(first.stop());
        QVERIFY(isClose(game.render(1280).back(), 0.19));
    }

    void wildSamplesAndWrongCallsHarmNothing() {
        const Game game;
        const Play play = open(game);
        give(play, flat(std::numeric_limits<float>::quiet_NaN(), 4800));
        QCOMPARE(game.render(4800).back(), 0);
        QVERIFY(refuses(play.feed(nullptr, 1), CUESTACK_BAD_ARGUMENT, "NULL"));
        QVERIFY(refuses(game.engine.play("hum")->feed(flat(0, 2).data(), 1), CUESTACK_BAD_HANDLE, "not a feed"));
        QVERIFY(refuses(game.engine.openFeed(Options().channels(6)), CUESTACK_BAD_ARGUMENT, "channels"));
        QVERIFY(refuses(game.engine.openFeed(Options().bus("sfz")), CUESTACK_BAD_ARGUMENT, "sfx"));
    }

    void itsMemoryGoesWithIt() {
        const Game game;
        const Play play = *game.engine.openFeed(Options().capacityMs(10000));
        game.render(128);
        QVERIFY(*game.engine.statistic("cache_mib") > 3.6);
        QVERIFY(play.stop());
        for (int poll = 0; poll < 4; ++poll) game.render(4800);
        QCOMPARE(*game.engine.statistic("cache_mib"), 0);
    }

    void oneThreadSuppliesWhileAnotherRenders() {
        const Game game(Options().backend("host"));
        const Play play = open(game, Options().capacityMs(80));
        // Flat, since where it runs dry and ramps depends on how the threads take turns.
        const Samples supplied = flat(0.5, 48000);
        std::atomic<bool> isOver = false;
        std::thread decoder([&] {
            for (std::size_t done = 0; done < supplied.size(); std::this_thread::yield())
                done += *play.feed(supplied.data() + done, std::min<std::size_t>(1000, supplied.size() - done));
            play.set(Options().loop(false));
            isOver = true;
        });
        float highest = 0;
        while (!isOver || !play.isDone()) highest = std::max(highest, std::ranges::max(game.render(256)));
        decoder.join();
        QCOMPARE(highest, 0.5);
    }
};

CUESTACK_SUITE(LibraryFeedTest)

} // namespace cuestack::test

#include "feed_test.moc"
