#include "tests/engine/capi/game.h"
#include "tests/engine/capi/watched_files.h"
#include "tests/support/sound_files.h"

namespace cuestack::test {

class LoadingTest : public QObject {
    Q_OBJECT

    /// The closed bank `level` has a whole sound, a stream, a cue of two clips, and one whose file is missing.
    struct Level : Game {
        explicit Level(const Options& options, const std::string& media = "{}") {
            scratch.writeWav("third.wav", {flat(1, 100)});
            const std::string catalog = R"({"cuestack": 2, "media": )" + media + R"(, "banks": [
                {"name": "main", "cues": {}},
                {"name": "level", "open": false, "preload": true, "cues": {
                    "hit": {"clips": ["hit.wav"]}, "stream": {"stream": true, "clips": ["hum.wav"]},
                    "pair": {"clips": ["hum.wav", "third.wav"]}, "gone": {"pan": -1, "clips": ["gone.wav"]}}}]})";
            engine = *Engine::open(scratch.write("catalog.json", catalog).string(), options, &files.calls);
        }
        ~Level() { engine.close(); }

        /// Loading, loaded and failed.
        QList<std::size_t> counts() const {
            const BankState bank = *engine.bank("level");
            return {bank.loading, bank.loaded, bank.failed};
        }
        /// So many frames of a game that pumps.
        Samples run(std::size_t frames) const {
            Samples left;
            while (left.size() < frames) {
                engine.pump(60'000);
                std::ranges::copy(render(2400), std::back_inserter(left));
            }
            return left;
        }

        WatchedFiles files;
    };

    static Options pumped() { return Options().backend("host").threads(false); }

private slots:
    void aBanksProgressOnlyRisesAndEndsWithItsLoading() {
        for (const char* media : {"{}", R"({"queued_loads": 1})"}) {
            const Level game(pumped(), media);
            QCOMPARE(game.counts(), (QList<std::size_t>{0, 0, 0}));
            QVERIFY(!game.engine.bank("level")->isOpen && game.engine.openBank("level"));
            QCOMPARE(game.counts(), (QList<std::size_t>{4, 0, 0}));
            QList<double> shares{0};
            for (bool hasMore = true; hasMore;) {
                hasMore = *game.engine.pump(0);
                const BankState bank = *game.engine.bank("level");
                QVERIFY(bank.isOpen && bank.cues == 4);
                QCOMPARE(bank.loading + bank.loaded + bank.failed, 4U);
                QVERIFY(hasMore || bank.loading == 0);
                if (bank.progress != shares.back()) shares += bank.progress;
            }
            QCOMPARE(shares, (QList<double>{0, 0.25, 0.5, 0.625, 0.75, 1}));
            QCOMPARE(game.counts(), (QList<std::size_t>{0, 3, 1}));
            QCOMPARE(game.engine.bank("main")->progress, 1);
            QVERIFY(refuses(game.engine.bank("levle"), CUESTACK_BAD_ARGUMENT, "level"));
        }
    }

    void askingWaitsForNoFile() {
        Level game(Options().backend("host"));
        game.files.holdUp(true);
        game.engine.openBank("level");
        const BankState bank = *game.engine.bank("level");
        game.files.holdUp(false);
        QVERIFY(bank.loading >= 3 && bank.loaded == 0);
        QTRY_COMPARE(game.counts(), (QList<std::size_t>{0, 3, 1}));
    }

    void aBankThatDoesNotFitStopsLoading() {
        const Level game(pumped(), R"({"max_sounds": 1})");
        QVERIFY(game.engine.openBank("level") && game.engine.waitForMedia());
        QCOMPARE(game.counts(), (QList<std::size_t>{0, 1, 1}));
    }

    void closingABankCallsOffItsLoading() {
        const Level game(pumped());
        QVERIFY(game.engine.openBank("level") && game.engine.closeBank("level"));
        QVERIFY(!*game.engine.pump(60'000));
        QCOMPARE(*game.engine.statistic("loads"), 0);
        QCOMPARE(game.counts(), (QList<std::size_t>{0, 0, 0}));
    }

    void aCompressedBankTouchesNoFileOnceLoadedAndIsFreedWhenItLeavesTheCatalog() {
        Level game(pumped());
        const auto file = encode(game.scratch.path("line.ogg"), oggVorbis, {sine(440, 96'000)});
        game.scratch.write("catalog.json", R"({"cuestack": 2, "banks": [{"name": "main", "cues": {}},
            {"name": "lines", "preload": true, "keep_compressed": true,
             "cues": {"line": {"pan": -1, "clips": ["line.ogg"]}}}]})");
        QVERIFY(game.engine.reload() && game.engine.waitForMedia());
        QVERIFY(*game.engine.statistic("cache_mib") * (1 << 20) < std::filesystem::file_size(file) + 1024.0);
        const int calls = game.files.allCalls();
        QVERIFY(game.engine.play("line"));
        QCOMPARE(game.run(96'000), decodeAudio(file).left);
        QCOMPARE(game.files.allCalls(), calls);

        game.scratch.write("catalog.json", catalogOf(""));
        QVERIFY(game.engine.reload());
        game.run(24'000);
        QCOMPARE(*game.engine.statistic("cache_mib"), 0);
    }

    void noCallLooksAtTheFileOfAStreamOrOfAMissingSound() {
        for (const bool isOffline : {false, true}) {
            const Level game(Options().backend("host").offline(isOffline));
            QVERIFY(game.engine.openBank("level") && game.engine.waitForMedia());
            const char* other = isOffline ? "hit" : "gone";
            for (int round = 0; round < 10; ++round) {
                const int calls = game.files.callsHere;
                for (const char* cue : {"stream", other})
                    QVERIFY(game.engine.play(cue) && game.engine.setEmitter(cue, cue));
                if (!isOffline) game.log();
                QCOMPARE(game.files.callsHere.load(), calls);
                game.render(12'000);
            }
        }
    }

    void aMissingFileThatAppearsIsHeardWithinASecondOrAtOnceAfterAPreload() {
        for (const bool preloads : {false, true}) {
            const Level game(pumped());
            QVERIFY(game.engine.openBank("level") && game.engine.waitForMedia());
            game.scratch.writeWav("gone.wav", {flat(0.5F, 48'000)});
            preloads ? void(game.engine.preload("gone")) : void(game.run(60'000));
            QVERIFY(game.engine.play("gone"));
            QCOMPARE(game.run(4800).back(), 0.5F);
        }
    }

    void offlineTheVeryNextPlayOfAStreamHasItsNewFile() {
        const Level game(Options().offline());
        QVERIFY(game.engine.openBank("level") && game.engine.play("stream"));
        QCOMPARE(game.render(72'000).front(), 0.5F);
        game.scratch.writeWav("hum.wav", {flat(0.25F, 100), flat(0.25F, 100)});
        QVERIFY(game.engine.play("stream"));
        QCOMPARE(std::ranges::max(game.render(1024)), 0.25F);
    }

    void offlineTheVeryNextPlayHasTheFileThatHasAppeared() {
        const Level game(Options().offline());
        QVERIFY(game.engine.openBank("level") && game.engine.play("gone"));
        QCOMPARE(game.level(), 0);
        game.scratch.writeWav("gone.wav", {flat(0.5F, 48'000)});
        QVERIFY(game.engine.play("gone"));
        QCOMPARE(game.level(), 0.5);
    }
};

} // namespace cuestack::test

using cuestack::test::LoadingTest;
CUESTACK_SUITE(LoadingTest)
#include "loading_test.moc"
