#include "models/files/folder_lock.h"
#include "tests/app/cli/program.h"
#include "tests/models/export/exporting.h"
#include "tests/support/file_tree.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

#include <future>

using namespace cuestack;
using namespace cuestack::test;

class ExportEditsTest : public QObject {
    Q_OBJECT

    static void writeGame(const Scratch& scratch, const std::string& clips = "\"a.wav\"") {
        scratch.writeWav("a.wav", {flat(0.5F, 4800)});
        scratch.write("p.json", projectWith("\"cue\": {\"clips\": [" + clips + "]}",
                                            "\"triggers\": [{\"message\": \"x\", \"cue\": \"cue\"}]"));
    }

private slots:
    void eachEditIsKeptAndNamed_data() {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("file");
        for (const char* file : {"stacks.json", "catalog.json", "catalog.schema.json", "cues.h", "media/a.wav"})
            QTest::newRow(file) << "catalog" << file;
        for (const char* file : {"audio/cue.xml", "audio/a.ogg"}) QTest::newRow(file) << "sound-groups" << file;
        for (const char* file : {"sounds.nethackrc", "sounds/a.wav"}) QTest::newRow(file) << "nethack" << file;
    }

    void eachEditIsKeptAndNamed() {
        QFETCH(const QString, format);
        QFETCH(const QString, file);
        const Scratch scratch;
        writeGame(scratch);
        const auto run = [&] {
            return runCli(scratch, {"export", "p.json", "--out=out", "--json", "--format", format});
        };
        QCOMPARE(run().status, 0);
        const QString path = "out/" + file;
        const std::string exported = scratch.read(path.toStdString());
        const auto keptAs = [&](const char* mark) { return QString(path).insert(path.lastIndexOf('.'), mark); };
        for (const auto& [edit, mark] :
             {std::pair{"first", ".edited"}, {"second", ".edited-2"}, {"first", ".edited"}}) {
            scratch.write(path.toStdString(), edit);
            const Outcome outcome = run();
            QCOMPARE(outcome.status, 0);
            VERIFY_CONTAINS(outcome.errors, path + ": warning: was edited");
            const QJsonValue kept = QJsonDocument::fromJson(outcome.out.toUtf8())["kept_files"][0];
            QCOMPARE(kept["file"].toString(), path);
            QCOMPARE(kept["kept_as"].toString(), keptAs(mark));
            QCOMPARE(scratch.read(path.toStdString()), exported);
        }
        QVERIFY(!run().errors.contains("edited"));
        QCOMPARE(scratch.read(keptAs(".edited").toStdString()), "first");
        QCOMPARE(scratch.read(keptAs(".edited-2").toStdString()), "second");
    }

    void anEditMadeWhileTheExportRunsIsKeptUnderANameThatItDoesNotNeed() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "p.json", "out").done);
        writeGame(scratch, "\"a.wav\", \"a.edited.wav\", \"z.wav\"");
        for (const char* name : {"a.wav", "a.edited.wav", "z.wav"}) scratch.writeWav(name, {ramp(10)});
        const ExportResult result = exportFrom(scratch, "p.json", "out", [&](qint64 done, qint64 total) {
            if (done == total) scratch.write("out/media/a.wav", "late");
            return true;
        });
        QCOMPARE(result.kept.size(), 1U);
        QCOMPARE(scratch.read("out/media/a.edited-2.wav"), "late");
        QCOMPARE(scratch.read("out/media/a.edited.wav"), scratch.read("a.edited.wav"));
    }

    void aManifestOfTheFirstReleaseTellsAnEditFromItsOwnFile() {
        const Scratch scratch;
        writeGame(scratch);
        scratch.write("out/stacks.json", "abc");
        scratch.write("out/cues.h", "abd");
        // Both are the MD5 of "abc".
        scratch.write("out/.cuestack-export", "{\"md5\": {\"stacks.json\": \"900150983cd24fb0d6963f7d28e17f72\", "
                                              "\"cues.h\": \"900150983cd24fb0d6963f7d28e17f72\"}}");
        QCOMPARE(exportFrom(scratch, "p.json", "out").kept.size(), 1U);
        QCOMPARE(listing(scratch, "out").filter("edited"), {"cues.edited.h"});
    }

    void exportsAtOnceAllGoThroughAndLeaveOneOfThemWhole() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "p.json", "out").done);
        scratch.write("out/cues.h", "mine");
        std::vector<FileTree> alone;
        for (const std::string name : {"0", "1", "2", "3"}) {
            scratch.writeWav(name + ".wav", {ramp(100)});
            scratch.write(name + ".json",
                          projectWith(QString(R"("%1": {"clips": ["%1.wav"]})").arg(name.c_str()).toStdString()));
            QVERIFY(exportFrom(scratch, name + ".json", name).done);
            alone.emplace_back(fileTreeOf(scratch.path(name)))["cues.edited.h"] = "mine";
        }
        std::vector<std::future<ExportResult>> runs;
        for (const char* project : {"0.json", "1.json", "2.json", "3.json"})
            runs.push_back(
                std::async(std::launch::async, [&, project] { return exportFrom(scratch, project, "out"); }));
        for (std::future<ExportResult>& run : runs) QCOMPARE(problemsOf(run.get()).contains("error"), false);
        QCOMPARE(std::ranges::count(alone, fileTreeOf(scratch.path("out"))), 1);
    }

    void theWaitForAnotherWriterCanBeCancelled() {
        const Scratch scratch;
        writeGame(scratch);
        const FolderLock other(scratch.path("out"));
        const auto giveUp = [](qint64, qint64) { return false; };
        const ExportResult result =
            std::async(std::launch::async, [&] { return exportFrom(scratch, "p.json", "out", giveUp); }).get();
        QVERIFY(result.cancelled && !hasErrors(result.problems));
    }

    void aSheetIsKeptOnlyIfItWasEdited() {
        const Scratch scratch;
        writeGame(scratch);
        const auto run = [&] { return runCli(scratch, {"sheet", "p.json", "--out=cues.csv"}); };
        QCOMPARE(run().status, 0);
        writeGame(scratch, "");
        QCOMPARE(run().errors, "");
        const std::string exported = scratch.read("cues.csv");
        scratch.write("cues.csv", exported + "main,new\r\n");
        VERIFY_CONTAINS(run().errors, "kept as cues.edited.csv");
        QCOMPARE(listing(scratch).filter("edited"), {"cues.edited.csv"});
        QCOMPARE(scratch.read("cues.edited.csv"), exported + "main,new\r\n");
        QCOMPARE(scratch.read("cues.csv"), exported);
    }
};

CUESTACK_SUITE(ExportEditsTest)
#include "export_edits_test.moc"
