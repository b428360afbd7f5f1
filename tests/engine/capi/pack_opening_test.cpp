#include "tests/engine/capi/packed_game.h"

#include <fstream>
#include <set>

namespace cuestack::test {

class PackOpeningTest : public QObject {
    Q_OBJECT

    static Status opening(const std::string& pack, const Options& options = Options().offline()) {
        return Engine::openMemory(pack.data(), pack.size(), options);
    }

    static std::vector<ZippedFile> usualFiles() { return filesOfPack(catalogOf(loopingCue("a")), 0.25); }

    static std::string withSound(ZippedFile sound) {
        sound.name = "media/a.wav";
        return zipOf({usualFiles().front(), sound});
    }

    static void replaceWith(const Game& game, const std::string& pack) {
        std::filesystem::rename(game.scratch.write("new", pack), game.scratch.path("game.cuepack"));
    }

private slots:
    void itIsKnownByItsContent() {
        Game game;
        game.engine = *Engine::open(game.scratch.write("sound.json", packOf("a", 0.25)).string(), Options().offline());
        QVERIFY(isClose(levelOfCue(game, "a"), 0.25));
    }

    void bytesAreCopiedUnlessTheyAreBorrowed() {
        Game game;
        std::string pack = packOf("a", 0.25);
        game.engine = *Engine::openMemory(pack.data(), pack.size(), Options().offline());
        std::ranges::fill(pack, 'x');
        QVERIFY(isClose(levelOfCue(game, "a"), 0.25));
        QVERIFY(game.engine.reload());

        pack = packOf("a", 0.5);
        game.engine = *Engine::openMemory(pack.data(), pack.size(), Options().offline().borrow());
        std::ranges::fill(pack, 'x');
        QVERIFY(isClose(levelOfCue(game, "a"), 0));
        game.engine.close();
        QVERIFY(refuses(Engine::openMemory(nullptr, 9), CUESTACK_BAD_ARGUMENT, "bytes"));
        QVERIFY(refuses(Engine::open("a.cuepack", Options().borrow()), CUESTACK_BAD_ARGUMENT, "borrow"));
    }

    void theGamesCallbacksAreAskedOnlyForThePack() {
        static const std::string pack = packOf("a", 0.25, R"("stream": true,)", 96'000);
        static std::set<std::string> asked;
        const cuestack_files files{.open = [](void*, const char* path, std::int64_t* bytes) -> void* {
                                       asked.insert(path);
                                       *bytes = std::ssize(pack);
                                       return &asked;
                                   },
                                   .read =
                                       [](void*, void*, std::int64_t offset, void* buffer, std::size_t bytes) {
                                           return pack.copy(static_cast<char*>(buffer),
                                                            std::min<std::size_t>(bytes, 999),
                                                            static_cast<std::size_t>(offset));
                                       },
                                   .close = [](void*, void*) {}};
        Game game;
        game.engine = *Engine::open("res://sound/game.pak", Options().offline(), &files);
        QVERIFY(isClose(levelOfCue(game, "a"), 0.25));
        QVERIFY(isClose(game.render(200'000).back(), 0.25));
        game.engine.close();
        QCOMPARE(asked, std::set<std::string>{"res://sound/game.pak"});
    }

    void oneThatWasZippedAgainPlays() {
        std::vector<ZippedFile> files{{"game/"}, {"game/media/"}, {"__MACOSX/game/._catalog.json", "?"}};
        for (const ZippedFile& file : filesOfPack(catalogOf(loopingCue("a", R"("stream": true,)")), 0.25, 96'000))
            files.push_back({"game\\" + file.name, file.content, /*isDeflated=*/true});
        const PackedGame game(zipOf(files));
        QVERIFY(isClose(levelOfCue(game, "a"), 0.25));
        QVERIFY(isClose(game.render(200'000).back(), 0.25));
    }

    void zip64IsRead() {
        std::vector<ZippedFile> files = usualFiles();
        files.front().isDeflated = true;
        QVERIFY(isClose(levelOfCue(PackedGame(zip64Of(files)), "a"), 0.25));
    }

    void aDamagedOneIsRefusedWithTheCause_data() {
        QTest::addColumn<QByteArray>("pack");
        QTest::addColumn<QString>("cause");
        int count = 0;
        const auto row = [&](const char* cause, const std::string& pack) {
            QTest::addRow("%d %s", ++count, cause) << QByteArray::fromStdString(pack) << cause;
        };
        const auto withExtra = [](const ZippedFile& extra) {
            std::vector<ZippedFile> files = usualFiles();
            files.push_back(extra);
            return zipOf(files);
        };
        const std::string whole = zipOf(usualFiles());
        const std::string wav = flatWav(0.25, 4800);
        row("empty", "");
        row("not a pack", catalogOf(""));
        row("cut short", whole.substr(0, whole.size() / 2));
        row("\"media/a.wav\" is damaged: it does not match its checksum", std::string(whole).replace(9000, 1, "!"));
        row("\"catalog.json\" is damaged", std::string(whole).replace(50, 1, "!"));
        row("list of files is damaged", std::string(whole).replace(whole.rfind("PK\1\2"), 1, "!"));
        row("does not agree", std::string(whole).replace(whole.rfind("PK\3\4") + 8, 1, "!"));
        row("claims a size", withSound({.content = wav, .bytes = 1 << 30, .storedBytes = 1 << 30}));
        row("claims a size", withSound({.content = wav, .bytes = 9}));
        row("does not unpack", withSound({.content = wav, .isDeflated = true, .bytes = 9}));
        row("does not unpack", withSound({.content = wav, .isDeflated = true, .bytes = 99'999}));
        row("limit of 64 MiB", withSound({.content = wav, .isDeflated = true, .bytes = 1 << 30}));
        row("100 times", zipOf({{"catalog.json", "", true, 60 << 20}, {"b", "", true, 60 << 20}}));
        row("overlaps", zipOf({{"catalog.json", "", false, 99, 99}, {"b", wav}}));
        row("encrypted", withSound({.content = wav, .flags = 1}));
        row("with deflate", withSound({.content = wav, .method = 14}));
        for (const char* name : {"../a", "media/../../a", "/a", "C:a", "..\\a"})
            row("leads outside", withExtra({name}));
        row("twice", withExtra(usualFiles().back()));
        row("no catalog.json", zipOf({usualFiles().back()}));
        row("in each of", zipOf({{"a/catalog.json"}, {"b/catalog.json"}}));
        row("\"media/a.wav\" is not in the pack", zipOf({usualFiles().front()}));
        row("catalog.json:1: error", zipOf(filesOfPack(catalogOf(loopingCue("a", R"("bus": "b",)")), 0.25)));
    }

    void aDamagedOneIsRefusedWithTheCause() {
        QFETCH(QByteArray, pack);
        QFETCH(QString, cause);
        QVERIFY(refuses(opening(pack.toStdString()), CUESTACK_BAD_FILE, cause.toStdString()));
    }

    void noFlippedByteChangesWhatIsHeard() {
        const std::string whole = packOf("a", 0.25, {}, 8);
        Game game;
        int refused = 0;
        for (std::size_t at = 0; at < whole.size(); ++at) {
            std::string pack = whole;
            pack[at] = static_cast<char>(~pack[at]);
            Result<Engine> opened = Engine::openMemory(pack.data(), pack.size(), Options().offline());
            refused += opened ? 0 : 1;
            QVERIFY(opened || opened.code == CUESTACK_BAD_FILE);
            game.engine = *std::move(opened);
            if (game.engine.play("a")) QVERIFY(isClose(game.render(512).back(), 0.25));
        }
        QVERIFY(refused > std::ssize(whole) / 2);
    }

    void withoutVerifyADamagedSoundIsMissing() {
        const PackedGame game(packOf("a", 0.25).replace(9000, 1, "!"), Options().offline().verify(false));
        game.engine.play("a");
        QCOMPARE(game.render(4800), flat(0, 4800));
        QCOMPARE(game.log(), QStringList{"missing a unreadable"});
    }

    void aPackThatIsOverwrittenUnderAStreamIsNeverNoise() {
        const std::string pack = packOf("a", 0.25, R"("stream": true,)", 480'000);
        const PackedGame game(pack);
        QVERIFY(isClose(levelOfCue(game, "a"), 0.25));
        std::ofstream(game.scratch.path("game.cuepack"), std::ios::binary) << std::string(pack.size(), 'x');
        QVERIFY(std::ranges::all_of(game.render(480'000), [](float sample) { return sample >= 0 && sample < 0.26F; }));
        QVERIFY(game.log().contains("stop a stream_lost"));
    }

    void itsCatalogReachesNoFileOutside() {
        const Game around;
        const std::string outside = around.scratch.path("hum.wav").generic_string();
        for (const std::string& clip : {outside, std::string("hum.wav"), std::string("../hum.wav")}) {
            const auto pack = around.scratch.write(
                "a.cuepack", zipOf({{"catalog.json", catalogOf("\"a\": {\"clips\": [\"" + clip + "\"]}")}}));
            QVERIFY(refuses(Engine::open(pack.string()), CUESTACK_BAD_FILE, "is not in the pack"));
        }
        const auto banked =
            zipOf({{"catalog.json", R"({"cuestack": 2, "banks": [{"name": "a", "file": "bank.json"}]})"}});
        around.scratch.write("bank.json", R"({"cues": {}})");
        QVERIFY(refuses(Engine::open(around.scratch.write("a.cuepack", banked).string()), CUESTACK_BAD_FILE,
                        "no such file in the pack"));

        const PackedGame game(
            zipOf({{"catalog.json", catalogOf("", R"("triggers": [{"event": "near", "cue": "hum.wav"},)"
                                                  "{\"event\": \"far\", \"cue\": \"" +
                                                      outside + "\"}]")}}));
        game.engine.event("near");
        game.engine.event("far");
        QCOMPARE(game.level(), 0);
        QCOMPARE(game.log().filter("unknown_name").size(), 2);
    }

    void aStreamPlaysOnWhileItsPackIsReplacedAndMovesAtTheReload() {
        const std::string streams = R"("stream": true,)";
        const PackedGame game(packOf("a", 0.25, streams, 480'000));
        game.engine.play("a");
        game.level();
        replaceWith(game, packOf("a", 0.5, streams, 480'000));
        QCOMPARE(game.render(144'000), flat(0.25F, 144'000));
        QVERIFY(game.engine.reload());
        QVERIFY(isClose(game.render(96'000).back(), 0.5));

        replaceWith(game, "PK");
        QVERIFY(refuses(game.engine.reload(), CUESTACK_BAD_FILE, "cut short"));
        QCOMPARE(game.render(144'000), flat(0.5F, 144'000));
    }

    void aReloadReadsOnlyTheSoundsThatChanged() {
        const PackedGame game(packOf("a", 0.25), Options().offline().watch());
        levelOfCue(game, "a");
        replaceWith(game, packOf("a", 0.25, R"("gain_db": -20,)"));
        QTRY_COMPARE(*game.engine.lastReload(), 1U);
        QVERIFY(isClose(levelOfCue(game, "a"), 0.025));
        QCOMPARE(*game.engine.statistic("loads"), 1);
    }
};

} // namespace cuestack::test

using cuestack::test::PackOpeningTest;
CUESTACK_SUITE(PackOpeningTest)
#include "pack_opening_test.moc"
