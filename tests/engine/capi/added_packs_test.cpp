#include "tests/engine/capi/packed_game.h"

#include <atomic>
#include <thread>

namespace cuestack::test {

class AddedPacksTest : public QObject {
    Q_OBJECT

    static std::string modWith(const std::string& cues, const std::string& more = {}) {
        return zipOf(filesOfPack(R"({"cuestack": 2, "banks": [{"name": "main", "cues": {)" + cues + "}}]" +
                                     (more.empty() ? "" : ", " + more) + "}",
                                 0.125));
    }

private slots:
    void itsCuesComeAndGoAndTheLogSaysSo() {
        const Game game;
        const std::string path = game.scratch.write("packs/dlc.cuepack", packOf("new", 0.125)).string();
        QVERIFY(game.engine.addPack(path));
        game.engine.play("hum");
        game.engine.play("new");
        QVERIFY(isClose(game.level(), 0.625));
        QVERIFY(game.engine.removePack(path));
        QVERIFY(isClose(game.level(), 0.5));
        game.engine.play("new");
        game.level();
        QCOMPARE(game.log(), (QStringList{"pack pack_added", "start hum", "start new", "pack pack_removed",
                                          "stop new pack_removed", "missing new unknown_name"}));
    }

    void theLatestPackWinsANameUntilItIsRemoved() {
        const PackedGame game(packOf("a", 0.5));
        QVERIFY(addBytes(game, "one/mod", packOf("a", 0.25)));
        QVERIFY(addBytes(game, "two/mod", packOf("A", 0.125)));
        QVERIFY(isClose(levelOfCue(game, "a"), 0.125));
        QVERIFY(game.engine.removePack("one/mod"));
        QVERIFY(isClose(game.level(), 0.125));
        QVERIFY(game.engine.closeBank("mod~2/main"));
        QVERIFY(isClose(levelOfCue(game, "a"), 0.5));
        QVERIFY(game.engine.removePack("two/mod"));
        QVERIFY(isClose(game.level(), 0.5));
        QVERIFY(addBytes(game, "one/mod", packOf("a", 0.75)));
        QVERIFY(isClose(levelOfCue(game, "a"), 0.75));
    }

    void theGameKeepsItsMixAndGainsWhatItLacks() {
        const Game game;
        game.engine.setBus("sfx", Options().gainDb(-20));
        const Status added =
            addBytes(game, "mod",
                     modWith(loopingCue("new", R"("bus": "drums", "stack": "own",)"),
                             R"("buses": {"sfx": {"mute": true}, "drums": {"parent": "sfx"}}, "stacks": {"own": {}},)"
                             R"("triggers": [{"event": "wind", "cue": "new"}])"));
        QVERIFY(refuses(added, CUESTACK_OK, "bus \"sfx\": the game has one of this name"));
        game.engine.event("wind");
        QVERIFY(isClose(game.level(), 0.0125));
        QCOMPARE(game.engine.playsIn("own")->size(), 1U);

        QVERIFY(game.engine.removePack("mod"));
        QVERIFY(!game.engine.bus("drums"));
        game.engine.event("wind");
        QVERIFY(isClose(game.level(), 0.05));
    }

    void aParameterGainsThePacksLabels() {
        const PackedGame game(modWith("", R"("parameters": {"ground": {"labels": ["grass", "wood"]}})"));
        game.engine.setLabel("ground", "wood");
        QVERIFY(addBytes(game, "snow",
                         modWith(R"("step": {"mode": "switch", "parameter": "ground", "parts": [)"
                                 R"({"when": "snow", "loop": true, "clips": ["media/a.wav"]}]})",
                                 R"("parameters": {"ground": {"labels": ["snow"]}})")));
        QCOMPARE(*game.engine.label("ground"), "wood");
        QVERIFY(game.engine.setLabel("ground", "snow"));
        QVERIFY(isClose(levelOfCue(game, "step"), 0.125));
    }

    void aPartIsMissingUntilItsPackComes() {
        const PackedGame game(
            modWith(R"("both": {"mode": "together", "parts": ["own", "later"]},)" + loopingCue("own")));
        QVERIFY(refuses(game.engine.lastReload(), CUESTACK_OK, "\"later\" is missing until"));
        QVERIFY(isClose(levelOfCue(game, "both"), 0.125));
        QVERIFY(addBytes(game, "dlc", packOf("later", 0.25)));
        QVERIFY(isClose(levelOfCue(game, "both"), 0.375));
        QVERIFY(game.engine.removePack("dlc"));
        QVERIFY(isClose(game.level(), 0.125));
    }

    void itsCueStopsAtOnceAsAPartOfTheGames() {
        const std::string cues = R"("both": {"mode": "together", "parts": ["own", "later"]},)"
                                 R"("over": {"mode": "together", "parts": ["own"]},)"
                                 R"("then": {"mode": "sequence", "parts": [{"clips": ["media/a.wav"]}, "later"]},)";
        const std::string bank = R"({"name": "main", "cues": {)" + cues + loopingCue("own") + "}}";
        const PackedGame game(zipOf(filesOfPack(R"({"cuestack": 2, "banks": [)" + bank + "]}", 0.125, 24'000)));
        const auto levelsAroundRemoval = [&](const std::string& cue, const auto& start, double before, double after) {
            game.engine.stopAll();
            if (!addBytes(game, "dlc", packOf(cue, 0.25, {}, 480'000))) return false;
            start();
            return isClose(game.level(), before) && game.engine.removePack("dlc") && isClose(game.level(), after);
        };
        QVERIFY(levelsAroundRemoval(
            "later", [&] { game.engine.play("both"); }, 0.375, 0.125));
        QVERIFY(game.log().contains("stop later pack_removed"));
        QVERIFY(levelsAroundRemoval(
            "own", [&] { game.engine.play("over"); }, 0.25, 0));
        QVERIFY(levelsAroundRemoval(
            "later", [&] { game.engine.setEmitter("e", "both"); }, 0.375, 0.125));
        // Its turn had not yet come.
        QVERIFY(levelsAroundRemoval(
            "later", [&] { game.engine.play("then"); }, 0.125, 0.125));
        QCOMPARE(game.render(24'000).back(), 0);
        QCOMPARE(*game.engine.statistic("plays"), 0);
    }

    void aCueThatAReloadDroppedStopsWithItsPack() {
        const Game game;
        const std::filesystem::path path = game.scratch.write("dlc.cuepack", packOf("old", 0.125));
        QVERIFY(game.engine.addPack(path.string()));
        QVERIFY(isClose(levelOfCue(game, "old"), 0.125));
        std::filesystem::rename(game.scratch.write("new", packOf("newer", 0.125)), path);
        QVERIFY(game.engine.reload());
        QVERIFY(isClose(game.level(), 0.125));
        QVERIFY(game.engine.removePack(path.string()));
        QCOMPARE(game.level(), 0);
    }

    void aReloadKeepsTheNamesThatAPackWasGiven() {
        const Game game;
        const std::string pack = zipOf(
            filesOfPack(R"({"cuestack": 2, "banks": [{"name": "extra", "cues": {)" + loopingCue("hum") + "}}]}", 0.25));
        QVERIFY(addBytes(game, "one/mod", pack) && addBytes(game, "two/mod", pack));
        QVERIFY(game.engine.closeBank("mod~2/extra"));
        QVERIFY(game.engine.removePack("one/mod"));
        QVERIFY(game.engine.reload());
        QVERIFY(isClose(levelOfCue(game, "hum"), 0.5));
        QVERIFY(game.engine.openBank("mod~2/extra") && game.engine.closeBank("main"));
        game.log();
        game.engine.play("hum");
        game.level();
        QVERIFY(game.engine.nextDecision()->json.find("mod~2.cuepack/media/a.wav") != std::string::npos);
    }

    /// Or the engine's state would grow with each visit.
    void aPackThatComesBackHasTheRecordsThatItHad() {
        const Game game;
        const auto pack = [](double level) {
            return zipOf(
                filesOfPack(catalogOf(loopingCue("new", R"("bus": "own",)"), R"("buses": {"own": {}})"), level));
        };
        QVERIFY(addBytes(game, "mod", pack(0.25)));
        QVERIFY(game.engine.setCue("new", Options().gainDb(-20)));
        QVERIFY(isClose(levelOfCue(game, "new"), 0.025));
        QVERIFY(game.engine.removePack("mod"));
        QVERIFY(addBytes(game, "mod", pack(0.5)));
        QCOMPARE(game.level(), 0);
        QVERIFY(isClose(levelOfCue(game, "new"), 0.05));
    }

    void aPlaylistTakesUpAPacksCueAndLetsItGo() {
        const Game game(
            Options().offline(),
            catalogOf(R"("song": {"clips": ["hit.wav"]})",
                      R"("stacks": {"radio": {"limit": 1, "repeat": true, "tracks": [{"target": "song"}]}})"));
        const auto soonPlays = [&](double level) {
            game.render(18'000);
            return isClose(std::ranges::max(game.render(6000)), level);
        };
        game.engine.startStack("radio");
        QVERIFY(soonPlays(0.25));
        QVERIFY(addBytes(game, "mod", modWith(R"("song": {"clips": ["media/a.wav"]})")));
        QVERIFY(soonPlays(0.125));
        QVERIFY(game.engine.removePack("mod"));
        QVERIFY(soonPlays(0.25));
    }

    void oneThatIsRefusedChangesNothing() {
        const Game game;
        const std::string good = packOf("hum", 0.125);
        const auto naming = [](const std::string& file) {
            return modWith("", "\"triggers\": [{\"event\": \"e\", \"cue\": \"" + file + "\"}]");
        };
        std::string buses;
        for (int bus = 0; bus < 255; ++bus) buses += "\"b" + std::to_string(bus) + "\": {},";
        const std::vector<std::pair<std::string, std::string>> cases{
            {std::string(good).replace(9000, 1, "!"), "checksum"},
            {usualCatalog(), "not a pack"},
            {naming("hum.wav"), "outside the pack"},
            {naming("../absent.wav"), "outside the pack"},
            {naming(game.scratch.path("hum.wav").generic_string()), "outside the pack"},
            {modWith("", "\"buses\": {" + buses + "}"), "limit of 256 buses"},
            {modWith(R"("hit": {"clips": ["media/a.wav"], "actions": [{"do": "start_stack", "stack": "work"}]})",
                     R"("stacks": {"work": {}})"),
             "leads back"}};
        for (const auto& [pack, cause] : cases) QVERIFY(refuses(addBytes(game, "mod", pack), CUESTACK_BAD_FILE, cause));
        QVERIFY(refuses(game.engine.addPack("absent.cuepack"), CUESTACK_BAD_FILE, "no such file"));
        QVERIFY(isClose(levelOfCue(game, "hum"), 0.5));
        QCOMPARE(game.log(), QStringList{"start hum"});

        QVERIFY(addBytes(game, "horses", good));
        QVERIFY(refuses(addBytes(game, "horses", good), CUESTACK_BAD_ARGUMENT, "already"));
        QVERIFY(refuses(game.engine.removePack("horse"), CUESTACK_BAD_ARGUMENT, "\"horses\"?"));
    }

    void removingOneFreesItsSounds() {
        const std::string dlc = R"({"cuestack": 2, "banks": [{"name": "dlc", "pack": "dlc", "cues": {)";
        const std::string parts = R"("a": {"mode": "together", "parts": [{"loop": true, "clips": ["media/a.wav"]}]},)";
        // As a mod, and as a bank whose place the game keeps.
        for (const std::string& catalog : {catalogOf(""), dlc + "}}]}"}) {
            const Game game(Options().offline(), catalog);
            QVERIFY(addBytes(game, "dlc", zipOf(filesOfPack(dlc + parts + loopingCue("b") + "}}]}", 0.25, 480'000))));
            game.engine.play("a");
            game.engine.setEmitter("e", "b");
            game.level();
            QVERIFY(*game.engine.statistic("cache_mib") > 1.8);
            QVERIFY(game.engine.removePack("dlc"));
            QTRY_VERIFY(game.level() == 0 && *game.engine.statistic("cache_mib") < 0.1);
            QCOMPARE(*game.engine.statistic("emitters"), 0);
        }
    }

    void afterItsRemovalNoCallbackIsCalled() {
        static const std::string pack = packOf("new", 0.125, R"("stream": true,)", 480'000);
        static std::atomic<int> openFiles;
        static std::atomic<int> calls;
        const cuestack_files files{.open = [](void*, const char*, std::int64_t* bytes) -> void* {
                                       ++openFiles;
                                       *bytes = std::ssize(pack);
                                       return &calls;
                                   },
                                   .read =
                                       [](void*, void*, std::int64_t offset, void* buffer, std::size_t bytes) {
                                           ++calls;
                                           return pack.copy(static_cast<char*>(buffer), bytes,
                                                            static_cast<std::size_t>(offset));
                                       },
                                   .close = [](void*, void*) { --openFiles; }};
        const Game game;
        QVERIFY(game.engine.addPack("dlc", {}, &files));
        QVERIFY(isClose(levelOfCue(game, "new"), 0.125));
        // With no stamps this opens it again, while the stream reads on in the first.
        QVERIFY(game.engine.reload());
        QVERIFY(game.engine.removePack("dlc"));
        QCOMPARE(openFiles, 0);
        const int callsThen = calls;
        QVERIFY(game.engine.reload());
        QCOMPARE(game.render(96'000).back(), 0);
        QCOMPARE(calls, callsThen);
    }

    void anAddedPackIsWatchedAndOutlastsAReloadOfTheGame() {
        const Game game(Options().offline().watch());
        const std::filesystem::path path = game.scratch.write("dlc.cuepack", packOf("new", 0.125));
        QVERIFY(game.engine.addPack(path.string()));
        QVERIFY(isClose(levelOfCue(game, "new"), 0.125));
        QVERIFY(game.engine.reload());
        QVERIFY(isClose(game.level(), 0.125));
        std::filesystem::rename(game.scratch.write("new", packOf("new", 0.25, {}, 2400)), path);
        QTRY_COMPARE(*game.engine.lastReload(), 2U);
        QVERIFY(isClose(levelOfCue(game, "new"), 0.25));
    }

    /// Under the sanitizers this shows that nothing reads the bytes once they are given back.
    void packsComeAndGoWhileAnotherThreadPlays() {
        const Game game(Options().backend("host"));
        std::atomic<bool> isOver = false;
        std::thread player([&] {
            while (!isOver) {
                game.engine.play("new");
                game.render(2048);
            }
        });
        int changes = 0;
        for (int round = 0; round < 30; ++round) {
            const std::string pack =
                packOf("new", 0.125, round % 2 == 0 ? R"("stream": true, "limit": 4,)" : R"("limit": 4,)", 48'000);
            changes += game.engine.addPackMemory("dlc", pack.data(), pack.size(), Options().borrow()) ? 1 : 0;
            std::this_thread::sleep_for(std::chrono::milliseconds(round % 5));
            changes += game.engine.removePack("dlc") ? 1 : 0;
        }
        isOver = true;
        player.join();
        QCOMPARE(changes, 60);
        QTRY_COMPARE(game.level(), 0);
    }
};

} // namespace cuestack::test

using cuestack::test::AddedPacksTest;
CUESTACK_SUITE(AddedPacksTest)
#include "added_packs_test.moc"
