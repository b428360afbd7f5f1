#include "tests/engine/capi/game.h"
#include "tests/engine/capi/watched_files.h"

#include <QScopeGuard>

#include <future>
#include <set>

namespace cuestack::test {

class PumpTest : public QObject {
    Q_OBJECT

    static constexpr int longFrames = 200'000;

    /// `whole` and `stream` are one long ramp, which reaches the left side as it is.
    struct Level : Game {
        explicit Level(const Options& options) {
            scratch.writeWav("long.wav", {ramp(longFrames)});
            const std::string cues = R"("whole": {"pan": -1, "clips": ["long.wav"]},
                                        "stream": {"pan": -1, "stream": true, "clips": ["long.wav"]},
                                        "hit": {"clips": ["hit.wav"]})";
            engine = *Engine::open(scratch.write("catalog.json", catalogOf(cues)).string(), options, &files.calls);
        }
        ~Level() { engine.close(); }

        WatchedFiles files;
    };

    static Options pumped() { return Options().backend("host").threads(false); }

    static std::set<std::filesystem::path> threadsNow() {
        const std::filesystem::directory_iterator tasks("/proc/self/task");
        return {begin(tasks), end(tasks)};
    }

private slots:
    void anEngineWithNoThreadsStartsNone() {
        if (!std::filesystem::exists("/proc/self/task")) QSKIP("This system does not list threads");
        for (const char* backend : {"host", "silent"}) {
            const auto before = threadsNow();
            const Game game(Options().backend(backend).threads(false).watch());
            QVERIFY(game.engine.play("hum") && game.engine.pump(1000));
            QVERIFY(std::ranges::includes(before, threadsNow()));
        }
    }

    void aPlayWaitsForThePumpAndIsThenHeardWhole() {
        const Level game(pumped());
        QVERIFY(game.engine.play("whole"));
        QCOMPARE(game.render(1024), flat(0, 1024));
        QCOMPARE(game.log(), QStringList{"wait whole loading"});
        QVERIFY(!*game.engine.pump(60'000));
        QCOMPARE(game.render(longFrames), ramp(longFrames));
        QCOMPARE(game.files.callsElsewhere.load(), 0);
    }

    void aPumpWithNoBudgetReadsAtMostOnePage() {
        const Level game(pumped());
        QVERIFY(game.engine.preload("whole"));
        constexpr int pageBytes = 16'384 * sizeof(float);
        int pumps = 0;
        for (bool hasMore = true; hasMore; ++pumps) {
            const std::int64_t before = game.files.bytesRead;
            hasMore = *game.engine.pump(0);
            QVERIFY(game.files.bytesRead - before <= pageBytes);
        }
        // One to open it, and 13 pages.
        QCOMPARE(pumps, 14);
        QCOMPARE(*game.engine.statistic("cached_sounds"), 1);
        QVERIFY(refuses(game.engine.pump(-1), CUESTACK_BAD_ARGUMENT, "budget"));
        QVERIFY(refuses(game.engine.pump(std::nan("")), CUESTACK_BAD_ARGUMENT, "budget"));
    }

    void aPlayIsLoadedAheadOfAPreloadThatHasBegun() {
        const Level game(pumped());
        QVERIFY(game.engine.preload("whole") && game.engine.pump(0) && game.engine.pump(0));
        QVERIFY(game.engine.play("hit"));
        game.render(128);
        QVERIFY(*game.engine.pump(0) && *game.engine.pump(0));
        QCOMPARE(game.render(1024).back(), 0.25F);
    }

    void oneStepAFrameKeepsAStreamFed() {
        const Level game(pumped());
        QVERIFY(game.engine.preload("stream") && game.engine.waitForMedia() && game.engine.play("stream"));
        Samples left;
        while (left.size() < longFrames) {
            std::ranges::copy(game.render(800), std::back_inserter(left));
            QVERIFY(game.engine.pump(0));
        }
        QCOMPARE(left, ramp(longFrames));
        QCOMPARE(*game.engine.statistic("late_stream_frames"), 0);
    }

    void anOfflineEngineNeedsNoPumpAndGivesTheSameMix() {
        const auto mixWith = [](bool threads) {
            const Level game(Options().offline().threads(threads));
            game.engine.play("stream", Options().pitchSt(7).loop());
            game.engine.play("whole", Options().atMs(300));
            const Samples left = game.render(longFrames);
            return std::tuple(left, game.log(), left.back() > 1);
        };
        const auto mix = mixWith(false);
        QVERIFY(std::get<bool>(mix));
        QVERIFY(mix == mixWith(true));
    }

    void thePumpKeepsSilentTimeAndWatchesTheCatalog() {
        const Game game(Options().threads(false).watch());
        const Play hit = *game.engine.play("hit");
        QTRY_VERIFY(game.engine.pump(5) && hit.isDone());
        game.scratch.write("catalog.json", usualCatalog(R"("gain_db": -6,)"));
        QTRY_VERIFY(game.engine.pump(5) && *game.engine.lastReload() == 1);
    }

    void aWaitForMediaHoldsUpNeitherOtherCallsNorClosing() {
        Level game(Options().backend("host"));
        QVERIFY(game.engine.preload("hit") && game.engine.waitForMedia());
        game.files.holdUp(true);
        const int reads = game.files.readsBegun;
        QVERIFY(game.engine.preload("whole"));
        auto wait = std::async(std::launch::async, [&] { return game.engine.waitForMedia().code; });
        std::future<void> calls;
        std::future<void> closing;
        const auto letGo = qScopeGuard([&] { game.files.holdUp(false); });
        const auto ends = [](const auto& future, int ms) {
            return future.wait_for(std::chrono::milliseconds(ms)) == std::future_status::ready;
        };
        QTRY_VERIFY(game.files.readsBegun > reads);
        QVERIFY(!ends(wait, 50));

        calls = std::async(std::launch::async, [&] { game.engine.play("hit"); });
        QVERIFY(ends(calls, 20'000));
        QCOMPARE(game.render(1024).back(), 0.25F);
        QVERIFY(*game.engine.pump(0));

        closing = std::async(std::launch::async, [&] { game.engine.close(); });
        QVERIFY(ends(wait, 20'000));
        QCOMPARE(wait.get(), CUESTACK_BAD_HANDLE);
    }
};

} // namespace cuestack::test

using cuestack::test::PumpTest;
CUESTACK_SUITE(PumpTest)
#include "pump_test.moc"
