#include "tests/engine/capi/game.h"
#include "tests/support/allocation_guard.h"

#include <atomic>
#include <thread>

namespace cuestack::test {

class LibraryHandlesTest : public QObject {
    Q_OBJECT

    /// Every call that takes an engine and gives a result, with no place for any answer.
    static std::vector<cuestack_result> callEverything(cuestack_engine engine) {
        const cuestack_play_handle play{engine, 1};
        return {cuestack_reload(engine),
                cuestack_last_reload(engine, nullptr),
                cuestack_set_output(engine, "host", nullptr),
                cuestack_get_output(engine, nullptr),
                cuestack_play(engine, "hit", nullptr, nullptr),
                cuestack_set_play(play, nullptr),
                cuestack_stop(play, nullptr),
                cuestack_stop_all(engine, nullptr),
                cuestack_pause(engine, nullptr, nullptr),
                cuestack_resume(engine, nullptr, nullptr),
                cuestack_start_stack(engine, "work", nullptr),
                cuestack_clear_stack(engine, "work", nullptr),
                cuestack_close_bank(engine, "main"),
                cuestack_open_bank(engine, "main"),
                cuestack_set_cue(engine, "hit", nullptr),
                cuestack_set_bus(engine, "sfx", CUESTACK_OPTIONS(cuestack_flag("mute", 0))),
                cuestack_set_snapshot(engine, "quiet", 0, nullptr),
                cuestack_set_parameter(engine, "zoom", 0, nullptr),
                cuestack_set_listener(engine, CUESTACK_OPTIONS(cuestack_position("position", 0, 0, 0))),
                cuestack_set_emitter(engine, "fan", nullptr, nullptr),
                cuestack_set_score(engine, nullptr, nullptr),
                cuestack_preload(engine, "hit"),
                cuestack_preload_bank(engine, "main"),
                cuestack_wait_for_media(engine),
                cuestack_message(engine, "a", nullptr, nullptr),
                cuestack_event(engine, "a", nullptr, nullptr),
                cuestack_achievement(engine, "a", nullptr, nullptr),
                cuestack_play_notes(engine, "harp", "a", nullptr, nullptr),
                cuestack_say(engine, "a", nullptr, nullptr),
                cuestack_set_trigger_handler(engine, CUESTACK_TRIGGER_ALL, nullptr, nullptr),
                cuestack_plays_in(engine, "work", nullptr, nullptr),
                cuestack_get_bus(engine, "sfx", nullptr, nullptr),
                cuestack_get_peak(engine, "sfx", nullptr, nullptr),
                cuestack_get_parameter(engine, "zoom", nullptr),
                cuestack_get_snapshot(engine, "quiet", nullptr),
                cuestack_get_music(engine, nullptr),
                cuestack_get_statistic(engine, "voices", nullptr)};
    }

private slots:
    void theStructsKeepTheSizesThatWereReleased() {
        if (sizeof(void*) != 8) QSKIP("The sizes are those of a 64-bit system.");
        QCOMPARE((std::array{sizeof(cuestack_result), sizeof(cuestack_play_handle), sizeof(cuestack_option),
                             sizeof(cuestack_files), sizeof(cuestack_output), sizeof(cuestack_device),
                             sizeof(cuestack_backend), sizeof(cuestack_answer), sizeof(cuestack_trigger),
                             sizeof(cuestack_open_play), sizeof(cuestack_music), sizeof(cuestack_decision)}),
                 (std::array<std::size_t, 12>{16, 16, 56, 40, 32, 264, 48, 48, 32, 40, 64, 80}));
    }

    void aNullOrStaleHandleIsHarmless() {
        const Game first;
        const std::vector<cuestack_result> results = callEverything(first.engine.handle());
        for (std::size_t call = 0; call < results.size(); ++call)
            QVERIFY2(results[call].status == CUESTACK_OK, qPrintable(QString::number(call)));
        first.engine.close();
        // It takes the place that the first has left.
        const Game second;
        QVERIFY(second.engine.play("hum"));
        for (const cuestack_engine bad : {cuestack_engine{}, first.engine.handle(), cuestack_engine{UINT64_MAX}}) {
            for (const cuestack_result result : callEverything(bad)) QCOMPARE(result.status, CUESTACK_BAD_HANDLE);
            QCOMPARE(cuestack_close(bad).status, CUESTACK_BAD_HANDLE);
            QCOMPARE(cuestack_is_done({bad, 1}), 1);
            QCOMPARE(cuestack_next_decision(bad, nullptr), 0);
            QCOMPARE(cuestack_capabilities(bad), 0U);
            Samples block = flat(1, 8);
            QCOMPARE(cuestack_render(bad, block.data(), 4), 0U);
            QCOMPARE(block, flat(0, 8));
        }
        QCOMPARE(second.level(), 0.5);
    }

    void aPlayThatIsOverOrWasNeverGivenStopsNoOther() {
        const Game game;
        const Play old = *game.engine.play("hit");
        game.render(9600);
        QVERIFY(game.engine.play("hum"));
        QVERIFY(old.stop());
        QVERIFY(Play({game.engine.handle(), 999}).isDone());
        QVERIFY(Play({game.engine.handle(), 999}).stop());
        QCOMPARE(Play().stop().code, CUESTACK_BAD_HANDLE);
        QCOMPARE(game.level(), 0.5);
    }

    void openingNamesWhatIsWrong() {
        const Game game;
        const std::string catalog = game.scratch.path("catalog.json").string();
        const std::string broken = game.scratch.write("broken.json", "{\n\"cuestack\": 1,\n\"banks\": 3}").string();
        QVERIFY(refuses(Engine::open(catalog + "x"), CUESTACK_BAD_FILE, "catalog.jsonx"));
        QVERIFY(refuses(Engine::open(broken), CUESTACK_BAD_FILE, "broken.json:3"));
        QVERIFY(refuses(Engine::open(catalog, Options().backend("oss4")), CUESTACK_BAD_ARGUMENT, "silent"));
        QVERIFY(refuses(Engine::open(catalog, Options().rateHz(1)), CUESTACK_BAD_ARGUMENT, "rate_hz"));
        QVERIFY(refuses(Engine::open(catalog, Options().scenario(broken + "x")), CUESTACK_BAD_FILE, "broken.jsonx"));
        QVERIFY(refuses(Engine::open(catalog, Options().offline().backend("silent")), CUESTACK_BAD_ARGUMENT, "host"));
        QVERIFY(refuses(cuestack_open(nullptr, nullptr, nullptr, nullptr), CUESTACK_BAD_ARGUMENT, "catalog"));
        game.scratch.write("catalog.json", usualCatalog(R"("colour": 1, )"));
        QVERIFY(refuses(Engine::open(catalog), CUESTACK_OK, "colour"));
    }

    void theSixtyFifthEngineIsRefused() {
        const Game game;
        const std::string catalog = game.scratch.path("catalog.json").string();
        std::vector<Engine> others(63);
        for (Engine& other : others) other = *Engine::open(catalog, Options().offline());
        QVERIFY(others.back().play("hum"));
        QVERIFY(refuses(Engine::open(catalog), CUESTACK_FAILED, "64"));
        others.pop_back();
        QVERIFY(Engine::open(catalog));
    }

    void renderingLeavesTheHeapAlone() {
        for (const int rateHz : {48000, 44100}) {
            const Game game(Options().backend("host").rateHz(rateHz));
            QVERIFY(game.engine.preloadBank("main") && game.engine.waitForMedia());
            QVERIFY(game.engine.play("hum") && game.engine.play("hit") && game.engine.reload());
            Samples block(std::size_t{2} * 441);
            const AllocationGuard guard;
            for (int call = 0; call < 40; ++call) game.engine.render(block.data(), 441);
            QCOMPARE(guard.allocations() + guard.frees(), 0);
            QVERIFY(isClose(block.back(), 0.5));
            // The guard does see into the library.
            cuestack_play(game.engine.handle(), "hit", nullptr, nullptr);
            QVERIFY(guard.allocations() > 0);
        }
    }

    void threadsMayCallAndRenderWhileItIsClosed() {
        const Game game(Options().backend("host"));
        const cuestack_engine engine = game.engine.handle();
        std::atomic<int> rounds = 0;
        std::atomic<int> faults = 0;
        const auto call = [&] {
            for (; cuestack_set_output(engine, rounds % 2 ? "host" : "silent", nullptr).status == CUESTACK_OK; ++rounds)
                for (const cuestack_result result : callEverything(engine))
                    if (result.status == CUESTACK_FAILED || result.status == CUESTACK_BAD_FILE) ++faults;
        };
        const auto render = [&](const std::stop_token& end) {
            for (Samples block(512); !end.stop_requested(); std::this_thread::yield())
                cuestack_render(engine, block.data(), 256);
        };
        {
            const std::array threads{std::jthread(call), std::jthread(call), std::jthread(render),
                                     std::jthread(render)};
            const bool hasRun = QTest::qWaitFor([&] { return rounds >= 30; }, 60000);
            QCOMPARE(cuestack_close(engine).status, CUESTACK_OK);
            QVERIFY(hasRun);
        }
        QCOMPARE(faults.load(), 0);
    }
};

} // namespace cuestack::test

using cuestack::test::LibraryHandlesTest;
CUESTACK_SUITE(LibraryHandlesTest)
#include "handles_test.moc"
