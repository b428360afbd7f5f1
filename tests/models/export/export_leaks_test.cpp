#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/export/outside_paths.h"
#include "models/files/import_memory.h"
#include "tests/app/cli/program.h"
#include "tests/models/export/exporting.h"
#include "tests/support/file_tree.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class ExportLeaksTest : public QObject {
    Q_OBJECT

    /// It names outside files in every way there is. Each of the designer's folders has "Secret" in its name.
    static void writeGame(const Scratch& scratch, const std::string& root);
    static std::string stackFileWithSchema();

    /// The files whose name or bytes hold that word, in UTF-8 or UTF-16.
    static QStringList leaksIn(const Scratch& scratch, const std::string& folder) {
        QStringList files;
        for (const auto& [path, bytes] : fileTreeOf(scratch.path(folder)))
            if (QByteArray::fromStdString(path + bytes).replace('\0', "").toLower().contains("secret"))
                files += toQt(path);
        return files;
    }

private slots:
    void noExportNamesAFolderOfTheDesigners() {
        const Scratch scratch;
        writeGame(scratch, "");
        Catalog catalog = catalogIn(scratch, "Secret game/p.json");
        Cue missing{.name = "missing", .bank = catalog.inOrder<Bank>()[0]};
        for (const char* format : {soundGroupFormat, netHackFormat}) {
            ImportMemory memory{.format = format, .source = "../Secret/rc", .clips = {{"../../Secret/gone.ogg"}}};
            for (const char* key : {"file", "Path"})
                memory.kept.emplace_back(Json::ofString("C:\\Secret\\gone")).key = key;
            rememberImport(missing.unknown, memory);
            catalog.triggers.add({.message = missing.name += 's', .cue = missing.name});
            catalog.cues.add(missing);
        }
        for (const ExportFormat format : {ExportFormat::Catalog, ExportFormat::SoundGroups, ExportFormat::NetHack}) {
            const ExportResult result =
                exportProject(catalog, scratch.path("Secret game/p.json"), scratch.path("Secret out"), {}, format);
            QVERIFY2(result.done, qPrintable(problemsOf(result)));
            QCOMPARE(leaksIn(scratch, "Secret out"), QStringList());
        }
        scratch.write("Secret game/stacks.json", stackFileWithSchema());
        QVERIFY(exportFrom(scratch, "Secret game/stacks.json", "stacks").done);
        QCOMPARE(leaksIn(scratch, "stacks"), QStringList());
    }

    void theExportSoundsTheSameAndKeepsTheNamesInsideTheProject() {
        const Scratch scratch;
        writeGame(scratch, "");
        QVERIFY(exportFrom(scratch, "Secret game/p.json", "out").done);
        QCOMPARE(runCli(scratch, {"render", "Secret game/p.json", "--out=source.wav"}).status, 0);
        QVERIFY(scratch.read("source.wav").size() > 8 * 1000);
        for (const char* project : {"out/catalog.json", "out/stacks.json"}) {
            QCOMPARE(runCli(scratch, {"render", project, "--out=out.wav"}).status, 0);
            QVERIFY2(scratch.read("out.wav") == scratch.read("source.wav"), project);
        }
        for (const char* name : {"\"./sub/../own.wav\"", "\"/ui/click\"", "\"external/hit\"", "\"external/hit~2.wav\""})
            VERIFY_CONTAINS(toQt(scratch.read("out/cues.h")), name);
        VERIFY_CONTAINS(toQt(scratch.read("out/catalog.json")), "\"session\": \"mix.rpp\"");
        VERIFY_CONTAINS(toQt(scratch.read("out/catalog.json")), "\"external/banks~2\": \"from a.wav\"");
    }

    void theExportIsTheSameWhereverTheFoldersLie() {
        const Scratch scratch;
        writeGame(scratch, "here/");
        writeGame(scratch, "or/there/");
        QVERIFY(exportFrom(scratch, "here/Secret game/p.json", "one").done);
        QVERIFY(exportFrom(scratch, "or/there/Secret game/p.json", "two").done);
        QCOMPARE(differingPaths(fileTreeOf(scratch.path("one")), fileTreeOf(scratch.path("two"))), QStringList());
    }

    void theTextAloneTellsAPathFromAName() {
        for (const auto& [text, cleaned] : std::initializer_list<std::pair<QString, QString>>{
                 {"/Volumes/Secret/Session.logicx", "Session.logicx"},
                 {"/Données/Secret/Session.logicx", "Session.logicx"},
                 {"/Users/ann/Secret/takes", "takes"},
                 {"in /Users/ann, I think", "in , I think"},
                 {"from /tmp/x/Secret One/hit.wav, like /ui/click", "from hit.wav, like /ui/click"},
                 {"/ui/click is [/work/Secret/a.rpp]", "/ui/click is [a.rpp]"},
                 {"see C:\\Secret\\a.wav or \\\\nas\\Secret\\b.wav or ~/Secret/c", "see a.wav or b.wav or c"},
                 {"Macintosh HD:Users:Secret:a.ptx", "a.ptx"}})
            QCOMPARE(withoutOutsideFolders(text), cleaned);
        for (const char* name : {"/ui/click", "event:/ui/click", "event:/media/ui/click", "/media/click", "sfx/a.wav",
                                 "sfx:ui:click.wav", "https://example.org/home/a/b.html", "At 12:30:45 take.wav"})
            QCOMPARE(withoutOutsideFolders(name), name);
    }

    void aTagsPathIsFoundHoweverItIsWritten() {
        // How many bytes an accented letter takes is up to the tag's writer.
        for (const auto& [text, blanked] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"/Données/Secret/a.rpp", "________/______/a.rpp"},
                 {"/Données/Secret/takes", "________/______/takes"},
                 {"[/home/Secret/a.rpp]", "[/____/______/a.rpp]"},
                 {"<a>Macintosh HD:Users:Secret:a.ptx</a>", "<a>____________:_____:______:a.ptx</a>"},
                 {"<a>audio:Secret:a.ptx</a>", "<a>_____:______:a.ptx</a>"},
                 {"event:/ui/click at 01:02:03:04", "event:/ui/click at 01:02:03:04"}}) {
            const Scratch scratch;
            encode(scratch.path("a.wav"), SF_FORMAT_WAV | SF_FORMAT_PCM_16, {sine(440, 960)});
            addTags(scratch.path("a.wav"), {{"COMMENT", text}});
            scratch.write("p.json", projectWith(R"("a": {"clips": ["a.wav"]})"));
            QVERIFY(exportFrom(scratch, "p.json", "out").done);
            QCOMPARE(leaksIn(scratch, "out"), QStringList());
            QVERIFY2(QByteArray::fromStdString(scratch.read("out/media/a.wav")).contains(blanked), text);
        }
    }

    void aCoversPixelsStayWhileItsNameAndNotesAreBlanked() {
        using namespace std::string_literals;
        const std::string pixels = "\xff\xda\0\2\1q:/k7/\xff\0\2\xff\xd9"s;
        std::string exif = "\xff\xd8\xff\xe1\0\x18"s;
        for (const char letter : "C:/Secret/a"s) exif += {letter, '\0'};
        const std::string cover = "C:/Secret/cover.jpg\0"s + exif + pixels + std::string(300, ' ') +
                                  "/home/Secret/cover.psd" +
                                  "\0File\0C:/Secret/é/a.png\xfe\x81\x90\xff\0/home/Secret/Jos\xe9/a.png\0"s;
        const std::string frame = "\0image/jpeg\0\3"s + cover;
        const auto bigEndian = [](std::size_t number, int bits) {
            return "\0\0"s + static_cast<char>(number >> bits) + static_cast<char>(number % (1U << bits));
        };
        const std::string id3 =
            "ID3\3\0\0"s + bigEndian(10 + frame.size(), 7) + "APIC" + bigEndian(frame.size(), 8) + "\0\0"s + frame;
        const std::string item = littleEndian(cover.size()) + littleEndian(2) + "Cover Art (Front)\0"s + cover;
        const std::string ape = item + "APETAGEX" + littleEndian(2000) + littleEndian(item.size() + 32) +
                                littleEndian(1) + std::string(12, '\0');
        const Scratch scratch;
        encode(scratch.path("a.mp3"), mp3, {sine(440, 9600)});
        const auto unsynchronised = [](const std::string& bytes) {
            return QByteArray::fromStdString(bytes).replace("\xff", QByteArrayView("\xff\0", 2)).toStdString();
        };
        const std::string spread = unsynchronised(id3.substr(10));
        scratch.write("b.mp3", "ID3\3\0\x80"s + bigEndian(spread.size(), 7) + spread + scratch.read("a.mp3"));
        scratch.write("a.mp3", id3 + scratch.read("a.mp3") + ape);
        encode(scratch.path("c.flac"), flac24, {sine(440, 9600)});
        const std::string block = "\0\0\0\3"s + std::string(24, '\0') + bigEndian(cover.size(), 8) + cover;
        constexpr std::size_t afterStreamInfo = 42;
        scratch.write("c.flac", scratch.read("c.flac").insert(afterStreamInfo,
                                                              '\6' + bigEndian(block.size(), 8).substr(1) + block));
        scratch.write("p.json", projectWith(R"("a": {"clips": ["a.mp3", "b.mp3", "c.flac"]})"));
        QVERIFY(exportFrom(scratch, "p.json", "out").done);
        QCOMPARE(leaksIn(scratch, "out"), QStringList());
        const auto timesIn = [&](const std::string& file, const std::string& bytes) {
            return QByteArray::fromStdString(scratch.read("out/media/" + file)).count(QByteArray::fromStdString(bytes));
        };
        QCOMPARE(timesIn("a.mp3", pixels), 2);
        QCOMPARE(timesIn("b.mp3", unsynchronised(pixels)), 1);
        QCOMPARE(timesIn("c.flac", pixels), 1);
    }

    void foldersInTagsAreBlankedAndNothingElseChanges_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("format");
        QTest::newRow("WAV") << "a.wav" << (SF_FORMAT_WAV | SF_FORMAT_PCM_16);
        QTest::newRow("AIFF") << "a.aiff" << (SF_FORMAT_AIFF | SF_FORMAT_PCM_16);
        QTest::newRow("FLAC") << "a.flac" << flac24;
        QTest::newRow("Vorbis") << "a.ogg" << oggVorbis;
        QTest::newRow("Opus") << "a.opus" << oggOpus;
        QTest::newRow("MP3") << "a.mp3" << mp3;
    }

    void foldersInTagsAreBlankedAndNothingElseChanges() {
        QFETCH(const QString, file);
        QFETCH(const int, format);
        const Scratch scratch;
        const std::string name = file.toStdString();
        encode(scratch.path(name), format, {sine(440, 9600)});
        // The long tag takes an Ogg file's comments over several pages.
        addTags(scratch.path(name), {{"ALBUM", std::string(70'000, 'x')},
                                     {"ARTIST", "AC/DC, 1/2/2024, https://example.org/a/b"},
                                     {"COMMENT", "RPP:C:\\Users\\Secret One\\mix.rpp"},
                                     {"TITLE", "足音 from /home/Secret/take.wav"},
                                     {"LOOPSTART", "100"}});
        scratch.write("p.json", projectWith(R"("a": {"clips": [")" + name + R"("]})"));
        QCOMPARE(leaksIn(scratch, ""), {file});
        QVERIFY(exportFrom(scratch, "p.json", "out").done);
        QCOMPARE(leaksIn(scratch, "out"), QStringList());
        const QByteArray copy = QByteArray::fromStdString(scratch.read("out/media/" + name));
        QCOMPARE(copy.size(), std::ssize(scratch.read(name)));
        QVERIFY(copy.contains("AC/DC, 1/2/2024, https://example.org/a/b") && copy.contains("/____/______/take.wav"));
        const DecodedAudio before = decodeAudio(scratch.path(name));
        const DecodedAudio after = decodeAudio(scratch.path("out/media/" + name));
        QVERIFY(after.left == before.left && after.info.loop == before.info.loop);
        QCOMPARE(exportFrom(scratch, "p.json", "out").writtenFiles, 0);
    }

    void aWavesOwnChunksAreBlankedButNeverItsSamples() {
        const Scratch scratch;
        const auto chunk = [](const char* id, const std::string& bytes) {
            return id + littleEndian(static_cast<std::uint32_t>(bytes.size())) + bytes +
                   std::string(bytes.size() % 2, '\0');
        };
        const auto wave = [&](const QString& folder) {
            const QString wide = "D:\\" + folder + "\\a";
            const std::string format = QByteArray::fromHex("0100010080bb00000077010002001000").toStdString();
            return chunk("RIFF",
                         "WAVE" + chunk("fmt ", format) + chunk("bext", "\\\\" + folder.toStdString() + "\\ab") +
                             chunk("data", " /home/samples/a") +
                             chunk("_PMX", "<a>file:/" + folder.toStdString() + "/a</a><b>c/d/e</b>") +
                             chunk("id3 ", "\1\xff\xfe" + std::string(reinterpret_cast<const char*>(wide.utf16()),
                                                                      2 * wide.size())));
        };
        scratch.write("a.wav", wave("Secret"));
        scratch.write("p.json", projectWith(R"("a": {"clips": ["a.wav"]})"));
        QVERIFY(exportFrom(scratch, "p.json", "out").done);
        QCOMPARE(QByteArray::fromStdString(scratch.read("out/media/a.wav")), QByteArray::fromStdString(wave("______")));
    }
};

// Below the class, since moc cannot read these raw strings.
void ExportLeaksTest::writeGame(const Scratch& scratch, const std::string& root) {
    int frames = 100;
    for (const char* file : {"Secret A/hit.wav", "Secret B/hit.wav", "Secret B/note.wav", "Secret B/sting.wav",
                             "Secret game/own.wav", "Secret game/abs.wav", "Secret game/sub/x.wav"})
        scratch.writeWav(root + file, {ramp(frames += 100)});
    scratch.write(root + "Secret banks/b.json", R"({"$schema": "../Secret/s.json", "cues": {
        "../Secret Ä/old.wav": {"aliases": ["C:\\Secret\\older.wav", "ROOT/Secret A/oldest"], "clips": ["own.wav"]}}})");
    scratch.write(root + "Secret game/p.json", R"({"cuestack": 2, "$schema": "/Secret/s.json",
        "session": "/Users/Secret/mix.rpp", "/home/Secret/a/banks": 1, "/home/Secret/b/banks": "from /tmp/Secret/a.wav",
        "voices": {"$import": "Secret"},
        "banks": [{"name": "far", "file": "../Secret banks/b.json", "$import": "Secret"},
            {"name": "main", "cues": {
                "external/hit": {"clips": ["sub/x.wav"]},
                "/ui/click": {"layers": ["../secret ä/OLD.wav"], "notes": [{"$import": "Secret"}],
                              "clips": [{"file": "ROOT/Secret B/hit.wav", "$import": "Secret"}]}}}],
        "buses": {"b": {"$import": "Secret"}},
        "stacks": {"s": {"async": false, "tracks": [{"target": "../Secret A/hit.wav", "$import": "Secret"},
            {"target": "../Secret B/hit.wav"}, {"target": "ROOT/Secret game/abs.wav"},
            {"target": "../Secret game/own.wav"}, {"target": "./sub/../own.wav"}, {"target": "external/hit.wav"},
            {"target": "/ui/click"}, {"target": "ROOT/Secret A/oldest.ogg"}]}},
        "scores": {"m": {"stinger": "ROOT/Secret B/sting.wav", "steps": [{"cue": "../Secret A/hit.wav", "$import": "Secret"}]}},
        "instruments": {"i": {"cue": "../Secret B/note.wav", "note_a": "sub/../../Secret B/note.wav"}},
        "triggers": [{"message": "x", "cue": "../Secret B/hit.wav"}]})");
    for (const std::string& file : {root + "Secret banks/b.json", root + "Secret game/p.json"})
        scratch.write(file, toQt(scratch.read(file))
                                .replace("ROOT/", scratch.qtPath() + '/' + toQt(root))
                                .replace("//", "/")
                                .toStdString());
}

std::string ExportLeaksTest::stackFileWithSchema() {
    return R"({"$schema": "../Secret/s.json", "s": {"tracks": [{"target": "../Secret A/hit.wav"}]}})";
}

CUESTACK_SUITE(ExportLeaksTest)
#include "export_leaks_test.moc"
