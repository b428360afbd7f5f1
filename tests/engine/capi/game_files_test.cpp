#include "tests/engine/capi/game.h"
#include "tests/support/sound_files.h"

#include <atomic>
#include <cstring>

namespace cuestack::test {
namespace {

/// A game's pack of files, which hands out at most 1,000 bytes a call.
struct Pack {
    static void* open(void* user, const char* path, std::int64_t* bytes) {
        Pack& pack = *static_cast<Pack*>(user);
        const auto found = pack.files.find(path);
        if (found == pack.files.end()) return nullptr;
        ++pack.openFiles;
        *bytes = std::ssize(found->second);
        return &found->second;
    }

    static std::size_t read(void* user, void* file, std::int64_t offset, void* buffer, std::size_t bytes) {
        if (offset > static_cast<Pack*>(user)->failsPastByte) return static_cast<std::size_t>(-1);
        const std::string& content = *static_cast<std::string*>(file);
        if (static_cast<std::size_t>(offset) + bytes > content.size()) qFatal("a read goes past the end");
        return content.copy(static_cast<char*>(buffer), std::min<std::size_t>(bytes, 1000),
                            static_cast<std::size_t>(offset));
    }

    static void close(void* user, void* /*file*/) { --static_cast<Pack*>(user)->openFiles; }

    std::map<std::string, std::string> files;
    std::atomic<int> openFiles = 0;
    std::int64_t failsPastByte = INT64_MAX;
    const cuestack_files calls{this, open, read, close, nullptr};
};

std::string catalogOfFile(const std::string& file, bool streams) {
    return catalogOf(R"("cue": {"loop": true, "stream": )" + std::string(streams ? "true" : "false") +
                     R"(, "clips": ["media/)" + file + R"("]})");
}

} // namespace

class GameFilesTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormatSoundsAsFromTheDisk_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("format");
        QTest::newRow("wav") << "足音.wav" << (SF_FORMAT_WAV | SF_FORMAT_PCM_16);
        QTest::newRow("flac") << "a.flac" << flac24;
        QTest::newRow("vorbis") << "a.ogg" << oggVorbis;
        QTest::newRow("opus") << "a.opus" << oggOpus;
        QTest::newRow("mp3") << "a.mp3" << mp3;
    }

    void everyFormatSoundsAsFromTheDisk() {
        QFETCH(const QString, name);
        QFETCH(const int, format);
        const std::string file = name.toStdString();
        for (const bool streams : {false, true}) {
            Pack pack;
            Game game(Options().offline(), catalogOfFile(file, streams));
            const std::filesystem::path path = game.scratch.write("media/" + file, "");
            encode(path, format, {sine(440, 60000), sine(660, 60000)});
            if (format == oggVorbis || format == flac24)
                addTags(path, {{"LOOPSTART", "1001"}, {"LOOPLENGTH", "40003"}});
            QVERIFY(game.engine.play("cue"));
            const Samples fromDisk = game.render(130000);
            QVERIFY(amplitudeAt(Samples(fromDisk.begin(), fromDisk.begin() + 24000), 440) > 0.4);

            pack.files = {{"pack/catalog.json", catalogOfFile(file, streams)},
                          {"pack/media/" + file, game.scratch.read("media/" + file)}};
            game.engine = *Engine::open("pack/catalog.json", Options().offline(), &pack.calls);
            QVERIFY(game.engine.play("cue"));
            QVERIFY(game.render(130000) == fromDisk);
            game.engine.close();
            QCOMPARE(pack.openFiles.load(), 0);
        }
    }

    void aFileThatIsAbsentOrFailsIsLoggedAndTheDiskIsNotAsked() {
        Pack pack;
        Game game;
        pack.files = {{"catalog.json", usualCatalog()}};
        game.engine = *Engine::open("catalog.json", Options().offline(), &pack.calls);
        QVERIFY(game.engine.play("hum") && game.engine.play(game.scratch.path("hit.wav").string()));
        QCOMPARE(game.level(), 0);
        const QStringList log = game.log();
        QCOMPARE(log.value(0), "missing hum unreadable");
        QVERIFY(log.value(1).endsWith("hit.wav unknown_name"));
        game.engine.close();

        pack.failsPastByte = -1;
        QVERIFY(refuses(Engine::open("catalog.json", {}, &pack.calls), CUESTACK_BAD_FILE, "could not be read"));
        QVERIFY(refuses(Engine::open("other.json", {}, &pack.calls), CUESTACK_BAD_FILE, "no such file"));
        QVERIFY(refuses(Engine::open("catalog.json", Options().watch(), &pack.calls), CUESTACK_BAD_ARGUMENT, "stamp"));
        const cuestack_files none{};
        QVERIFY(refuses(Engine::open("catalog.json", {}, &none), CUESTACK_BAD_ARGUMENT, "open"));
    }

    void theCatalogsFolderComesBackAsItWasGiven() {
        for (const std::string folder : {"res://sound/", "./", "a/../b/", "/", ""}) {
            Pack pack;
            Game game;
            pack.files = {{folder + "catalog.json", usualCatalog()},
                          {folder + "hum.wav", game.scratch.read("hum.wav")}};
            game.engine = *Engine::open(folder + "catalog.json", Options().offline(), &pack.calls);
            QVERIFY2(game.engine.play("hum"), folder.c_str());
            QCOMPARE(game.level(), 0.5);
        }
    }

    void withNoStampsAReloadReadsEverySoundAgain() {
        Pack pack;
        Game game;
        pack.files = {{"catalog.json", usualCatalog()}, {"hit.wav", game.scratch.read("hit.wav")}};
        game.engine = *Engine::open("catalog.json", Options().offline(), &pack.calls);
        QVERIFY(game.engine.play("hit"));
        QCOMPARE(game.render(9600)[100], 0.25);
        pack.files["hit.wav"] = game.scratch.read("hum.wav");
        QVERIFY(game.engine.reload() && game.engine.play("hit"));
        QCOMPARE(game.level(), 0.5);
    }
};

} // namespace cuestack::test

using cuestack::test::GameFilesTest;
CUESTACK_SUITE(GameFilesTest)
#include "game_files_test.moc"
