#include "engine/media/codecs/riff_chunks.h"
#include "engine/packs/pack_catalog.h"
#include "tests/app/cli/program.h"
#include "tests/models/export/exporting.h"
#include "tests/support/disk_faults.h"
#include "tests/support/file_tree.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"
#include "tests/support/zip_files.h"

using namespace cuestack;
using namespace cuestack::test;

namespace {

/// The closed bank `cave` and the bank `sea` ship apart. `sea` and `main` each have an `echo`, and `main` comes first.
constexpr const char* projectWithDlc = R"({"cuestack": 2, "banks": [
    {"name": "main", "cues": {"echo": {"clips": ["a.wav"]}, "both": {"mode": "together", "parts": ["echo", "wave"]}}},
    {"name": "sea", "pack": "Sea", "cues": {"wave": {"bus": "water", "clips": ["b.wav"]}, "echo": {"clips": ["b.wav"]}}},
    {"name": "cave", "pack": "sea", "open": false, "cues": {"drip": {"clips": ["a.wav", "b.wav"]}}}],
  "buses": {"water": {"gain_db": -6}}, "triggers": [{"event": "tide", "cue": "wave"}, {"event": "tide", "cue": "both"}]})";

constexpr const char* sceneWithDlc =
    R"({"steps": [{"do": "play", "cue": "echo"}, {"do": "event", "name": "tide", "at_ms": 20},
    {"do": "open_bank", "bank": "cave", "at_ms": 60},
    {"do": "play", "cue": "drip", "at_ms": 80}], "expect": [{"measure": "count", "event": "start", "cue": "drip", "min": 1}]})";

void writeLoopOf(const Scratch& scratch, const std::string& file, const std::string& clipKeys = {}) {
    scratch.write("p.json",
                  projectWith(R"("a": {"loop": true, "clips": [{)" + clipKeys + R"("file": ")" + file + "\"}]}"));
}

void writeDlcProject(const Scratch& scratch) {
    scratch.writeWav("a.wav", {noise(2000)});
    scratch.writeWav("b.wav", {noise(2000, 2)});
    scratch.write("p.json", projectWithDlc);
    scratch.write("scene.json", sceneWithDlc);
}

} // namespace

class PackExportTest : public QObject {
    Q_OBJECT

    static ExportResult packed(const Scratch& scratch, const std::string& file = "game.cuepack",
                               const Progress& progress = {}) {
        return exportPacks(catalogIn(scratch, "p.json"), scratch.path("p.json"), scratch.path(file), progress);
    }

    static PackedCatalog contentOf(const Scratch& scratch, const std::string& file = "game.cuepack") {
        Problems problems;
        return readPack(diskFiles(), scratch.path(file), PackCheck::AtOpening, problems).value();
    }

    static Clip firstClip(const PackedCatalog& content) { return content.catalog.cues.records().at(0).clips.at(0); }

    static std::string rendered(const Scratch& scratch, const QStringList& words) {
        const Outcome outcome =
            runCli(scratch, QStringList{"render", "--duration-ms", "400", "--out", "heard.wav"} + words);
        if (outcome.status != 0) throw std::runtime_error(outcome.errors.toStdString());
        return scratch.read("heard.wav");
    }

private slots:
    void everyFormatBecomesOneThatTheRuntimePlaysAndSoundsTheSame_data() {
        QTest::addColumn<int>("format");
        QTest::addColumn<int>("channels");
        QTest::addColumn<QString>("shipped");
        QTest::newRow("wav") << (SF_FORMAT_WAV | SF_FORMAT_PCM_16) << 2 << "media/a";
        QTest::newRow("vorbis") << oggVorbis << 2 << "media/a";
        QTest::newRow("aiff") << (SF_FORMAT_AIFF | SF_FORMAT_PCM_24) << 1 << "media/a.flac";
        QTest::newRow("adpcm") << (SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM) << 2 << "media/a.flac";
        QTest::newRow("u-law") << (SF_FORMAT_WAV | SF_FORMAT_ULAW) << 1 << "media/a.flac";
        QTest::newRow("32 bits") << (SF_FORMAT_AIFF | SF_FORMAT_PCM_32) << 1 << "media/a.wav";
        QTest::newRow("surround") << (SF_FORMAT_WAV | SF_FORMAT_PCM_16) << 6 << "media/a.wav";
        QTest::newRow("mp3") << mp3 << 2 << "media/a.wav";
        QTest::newRow("opus") << oggOpus << 2 << "media/a.wav";
    }

    void everyFormatBecomesOneThatTheRuntimePlaysAndSoundsTheSame() {
        QFETCH(int, format);
        QFETCH(int, channels);
        QFETCH(QString, shipped);
        const Scratch scratch;
        encode(scratch.path("a"), format, std::vector(channels, noise(9001)));
        writeLoopOf(scratch, "a");
        const ExportResult result = packed(scratch);
        QVERIFY2(result.done && result.losses.empty(), qPrintable(problemsOf(result)));
        const PackedCatalog content = contentOf(scratch);
        QCOMPARE(firstClip(content).file, shipped.toStdString());
        const std::string sound = bytesAt(*content.pack->open(firstClip(content).file), 0, 1 << 20);
        QVERIFY(AudioFile(scratch.write("shipped", sound)).info().fitsPack);
        QVERIFY(rendered(scratch, {"game.cuepack", "--cue", "a"}) == rendered(scratch, {"p.json", "--cue", "a"}));
    }

    void aFilesOwnLoopIsWrittenOnItsClip() {
        const Scratch scratch;
        addTags(encode(scratch.path("a.mp3"), mp3, {noise(9001)}), {{"LOOPSTART", "1000"}, {"LOOPLENGTH", "5000"}});
        const auto loopWith = [&](const std::string& keys) {
            writeLoopOf(scratch, "a.mp3", keys);
            packed(scratch);
            const Clip clip = firstClip(contentOf(scratch));
            const bool isSame =
                rendered(scratch, {"game.cuepack", "--cue", "a"}) == rendered(scratch, {"p.json", "--cue", "a"});
            return isSame ? FrameRange{clip.loopStartFrame.value_or(-1), clip.loopEndFrame.value_or(-1)} : FrameRange();
        };
        QCOMPARE(loopWith(""), (FrameRange{1000, 6000}));
        QCOMPARE(loopWith("\"end_frame\": 4000, "), (FrameRange{1000, 4000}));
        QCOMPARE(loopWith("\"loop_start_frame\": 7, "), (FrameRange{7, -1}));
    }

    void soundsThatGrowAreToldOf() {
        const Scratch scratch;
        encode(scratch.path("theme.mp3"), mp3, {sine(440, 200'000), sine(660, 200'000)});
        writeLoopOf(scratch, "theme.mp3");
        VERIFY_CONTAINS(problemsOf(packed(scratch)), "Ogg Vorbis: \"theme.mp3\"");
    }

    void theSameProjectGivesTheSameBytesAndNamesNoFolder() {
        std::set<std::string> packs;
        for (const std::string folder : {"ann", "secret"}) {
            const Scratch scratch;
            for (const std::string& made : {folder, std::string("project")})
                std::filesystem::create_directory(scratch.path(made));
            addTags(encode(scratch.path(folder + "/a.flac"), flac24, {noise(99)}),
                    {{"COMMENT", "/home/secret/mix.rpp"}});
            writeLoopOf(scratch, scratch.path(folder + "/a.flac").generic_string());
            std::filesystem::rename(scratch.path("p.json"), scratch.path("project/p.json"));
            QVERIFY(exportPacks(catalogIn(scratch, "project/p.json"), scratch.path("project/p.json"), scratch.path("a"))
                        .done);
            packs.insert(scratch.read("a"));
        }
        QCOMPARE(packs.size(), 1U);
        QCOMPARE(packs.begin()->find("secret"), std::string::npos);
    }

    void aPackAndItsSiblingPlayAsTheProjectDoes() {
        const Scratch scratch;
        writeDlcProject(scratch);
        const Outcome outcome =
            runCli(scratch, {"export", "p.json", "--pack", "ship/game.pak", "--header", "src/cues.h"});
        VERIFY_CONTAINS(outcome.out, "to ship/game.pak, ship/Sea.pak");
        QCOMPARE(listing(scratch, "ship"), (QStringList{"Sea.pak", "game.pak"}));
        QVERIFY(scratch.read("src/cues.h").find("CUESTACK_CUE_DRIP") != std::string::npos);
        QCOMPARE(scratch.read("ship/game.pak").find("drip"), std::string::npos);
        QVERIFY(!contentOf(scratch, "ship/game.pak").pack->has("media/b.wav"));

        const std::string whole = rendered(scratch, {"p.json", "--scenario", "scene.json"});
        for (const char* file : {"a.wav", "b.wav"}) std::filesystem::remove(scratch.path(file));
        const QStringList both{"ship/game.pak", "--add-pack", "ship/Sea.pak"};
        QVERIFY(rendered(scratch, both + QStringList{"--scenario", "scene.json"}) == whole);
        QVERIFY(rendered(scratch, {"ship/game.pak", "--scenario", "scene.json"}) != whole);
        VERIFY_CONTAINS(runCli(scratch, {"check", "ship/game.pak"}).errors, "\"wave\" is missing until");
        const Outcome checked = runCli(scratch, QStringList{"check"} + both);
        QVERIFY2(checked.out.contains(" in 5 cues") && checked.status == 0 && !checked.errors.contains("missing"),
                 qPrintable(checked.errors));
        VERIFY_CONTAINS(runCli(scratch, QStringList{"test"} + both + QStringList{"scene.json"}).out, "PASS");
        const QStringList sweep{"scene.json", "--setting", "buses.water.gain_db", "--from", "-6", "--to", "0",
                                "--values",   "2"};
        const Outcome swept = runCli(scratch, QStringList{"sweep"} + both + sweep);
        QVERIFY2(swept.status == 0 && !swept.out.contains("silent"), qPrintable(swept.out + swept.errors));
        QVERIFY(!runCli(scratch, QStringList{"explain"} + both + QStringList{"scene.json"}).out.contains("a.wav"));
        VERIFY_CONTAINS(runCli(scratch, QStringList{"render", "--out", "ship/Sea.pak"} + both).errors,
                        "one of the inputs");
        VERIFY_CONTAINS(runCli(scratch, {"export", "ship/game.pak", "--out", "x"}).errors, "not a project");
    }

    void onlyItsOwnPacksAreReplaced() {
        const Scratch scratch;
        writeDlcProject(scratch);
        QVERIFY(packed(scratch).done);
        const std::string good = scratch.read("game.cuepack");
        scratch.write("game.cuepack", good.substr(0, 999));
        QVERIFY(packed(scratch).done);
        QVERIFY(scratch.read("game.cuepack") == good);

        scratch.write("edited.cuepack", std::string(good).replace(good.rfind("cues.h"), 4, "mine"));
        scratch.write("other.zip", zipOf({{"catalog.json", "{}"}}));
        scratch.write("notes/Sea.txt", "mine");
        std::filesystem::create_symlink("game.cuepack", scratch.path("link"));
        const FileTree before = fileTreeOf(scratch.path());
        for (const auto& [file, cause] : std::map<std::string, const char*>{{"p.json", "the project itself reads"},
                                                                            {"a.wav", "the project itself reads"},
                                                                            {"other.zip", "no export wrote"},
                                                                            {"notes/game.txt", "no export wrote"},
                                                                            {"edited.cuepack", "changed since"},
                                                                            {"notes", "it is a folder"},
                                                                            {"link", "it is a link"},
                                                                            {"SEA.cuepack", "as the main pack is"}})
            VERIFY_CONTAINS(problemsOf(packed(scratch, file)), cause);
        VERIFY_CONTAINS(runCli(scratch, {"export", "p.json", "--pack", "new", "--header", "notes/Sea.txt"}).errors,
                        "no export wrote");
        QCOMPARE(differingPaths(before, fileTreeOf(scratch.path())), QStringList());
    }

    void aCancelOrAFullDiskLeavesEveryPackAsItWas() {
        const Scratch scratch;
        writeDlcProject(scratch);
        QVERIFY(packed(scratch).done);
        scratch.writeWav("a.wav", {noise(2000, 3)});
        scratch.writeWav("b.wav", {noise(90'000, 4)});
        const FileTree before = fileTreeOf(scratch.path());
        // The main pack, which holds only the short sound, is whole by then.
        QVERIFY(packed(scratch, "game.cuepack", [](qint64 done, qint64) { return done < 12'000; }).cancelled);
        if (canFaultDisk()) {
            const FullDisk full(100'000);
            VERIFY_CONTAINS(problemsOf(packed(scratch)), "cannot write");
        }
        QCOMPARE(differingPaths(before, fileTreeOf(scratch.path())), QStringList());
    }
};

CUESTACK_SUITE(PackExportTest)
#include "pack_export_test.moc"
