#include "tests/app/cli/program.h"
#include "tests/models/export/exporting.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;
namespace fs = std::filesystem;

class ExportFolderTest : public QObject {
    Q_OBJECT

    using Snapshot = std::map<QString, std::string>;

    static Snapshot snapshot(const Scratch& scratch) {
        Snapshot files;
        for (const QString& name : listing(scratch)) files[name] = scratch.read(name.toStdString());
        return files;
    }

    /// Two sounds, of which the project uses those in `clips`.
    static void writeGame(const Scratch& scratch, const std::string& clips = R"("a.wav", "sub/b.wav")",
                          float level = 0.5F) {
        scratch.writeWav("game/a.wav", {flat(level, 100)});
        scratch.writeWav("game/sub/b.wav", {flat(0.25F, 200)});
        scratch.write("game/p.json", projectWith(R"("cue": {"clips": [)" + clips + "]}"));
    }

    /// The problems of an export that must fail and change nothing.
    static QString refusal(const Scratch& scratch, const std::string& project, const std::string& folder) {
        const Snapshot before = snapshot(scratch);
        const ExportResult result = exportFrom(scratch, project, folder);
        return result.done || snapshot(scratch) != before ? "something was written" : problemsOf(result);
    }

private slots:
    void theFolderHoldsTheContractsFilesAndCountsTheirBytes() {
        const Scratch scratch;
        writeGame(scratch);
        std::pair<qint64, qint64> last;
        const ExportResult result = exportFrom(scratch, "game/p.json", "new/out", [&](qint64 done, qint64 total) {
            last = {done, total};
            return true;
        });
        const QStringList names = listing(scratch, "new/out");
        QCOMPARE(names, (QStringList{".cuestack-export", "catalog.json", "catalog.schema.json", "cues.h", "media",
                                     "media/a.wav", "media/sub", "media/sub/b.wav", "stacks.json"}));
        const qint64 mediaBytes = 2 * 44 + 4 * 300;
        QCOMPARE(last, std::pair(mediaBytes, mediaBytes));
        qint64 bytes = 0;
        for (const QString& name : names.mid(1)) bytes += std::ssize(scratch.read("new/out/" + name.toStdString()));
        QCOMPARE(result.bytes, bytes);
    }

    void onlyWhatChangedIsWrittenAgain() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        const auto longAgo = fs::last_write_time(scratch.path("out")) - std::chrono::hours(1);
        for (const char* name : {"out/cues.h", "out/media/sub/b.wav"}) fs::last_write_time(scratch.path(name), longAgo);
        const auto written = fs::last_write_time(scratch.path("game/a.wav"));

        // The same size and time, with other samples.
        writeGame(scratch, R"("a.wav", "sub/b.wav")", 0.125F);
        fs::last_write_time(scratch.path("game/a.wav"), written);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        QCOMPARE(scratch.read("out/media/a.wav"), scratch.read("game/a.wav"));
        for (const char* name : {"out/cues.h", "out/media/sub/b.wav"})
            QVERIFY(fs::last_write_time(scratch.path(name)) == longAgo);
    }

    void onlyItsOwnUnchangedLeftoversAreRemoved() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        scratch.write("out/media/notes.txt", "mine");
        scratch.write("out/media/a.wav", "mine now");
        writeGame(scratch, "");
        const ExportResult result = exportFrom(scratch, "game/p.json", "out");
        QVERIFY(result.done);
        QCOMPARE(listing(scratch, "out/media"), (QStringList{"a.wav", "notes.txt"}));
        VERIFY_CONTAINS(problemsOf(result), "out/media/a.wav: warning");
    }

    void aFileThatNoExportWroteIsNotReplaced() {
        for (const std::string name : {"catalog.json", "cues.h", "media/sub/b.wav", "media"}) {
            const Scratch scratch;
            writeGame(scratch);
            scratch.write("out/" + name, "mine");
            VERIFY_CONTAINS(refusal(scratch, "game/p.json", "out"), ("out/" + name).c_str());
        }
    }

    void theProjectsOwnFilesAreNotReplaced() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        fs::create_directory_symlink("out", scratch.path("alias"));
        for (const char* project : {"out/catalog.json", "out/stacks.json"})
            VERIFY_CONTAINS(refusal(scratch, project, "alias"), "the project itself reads");
        writeGame(scratch, R"("a.wav", "../out/media/a.wav")");
        VERIFY_CONTAINS(refusal(scratch, "game/p.json", "out"), "the project itself reads");
    }

    void anExportedSoundThatTheProjectNowUsesIsKept() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        writeGame(scratch, R"("../out/media/a.wav")");
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        QCOMPARE(scratch.read("out/media/a.wav"), scratch.read("game/a.wav"));
    }

    void nothingOutsideTheFolderIsTouched() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        fs::rename(scratch.path("out/media/sub"), scratch.path("away"));
        fs::create_directory_symlink("../../away", scratch.path("out/media/sub"));
        VERIFY_CONTAINS(refusal(scratch, "game/p.json", "out"), "it is a link");

        scratch.write("copy.wav", scratch.read("game/a.wav"));
        std::string manifest = scratch.read("out/.cuestack-export");
        scratch.write("out/.cuestack-export", manifest.replace(manifest.find("media/a.wav"), 11, "../copy.wav"));
        writeGame(scratch, "");
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        QVERIFY(fs::exists(scratch.path("copy.wav")) && fs::exists(scratch.path("away/b.wav")));
    }

    void aProjectWithErrorsIsRefused() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        writeGame(scratch, R"("gone.wav")");
        VERIFY_CONTAINS(refusal(scratch, "game/p.json", "out"), "gone.wav");
        scratch.write("game/p.json", R"({"cuestack": 1, "banks": [{"name": "merged", "file": "b.json"}]})");
        scratch.write("game/b.json", "<<<<<<< ours");
        VERIFY_CONTAINS(refusal(scratch, "game/p.json", "out"), "merged");
    }

    void cancellingAtAnyPointChangesNothing() {
        const Scratch scratch;
        writeGame(scratch, R"("a.wav")");
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        writeGame(scratch, R"("a.wav", "sub/b.wav")", 0.125F);
        const Snapshot before = snapshot(scratch);
        int allowed = 0;
        for (;; ++allowed) {
            int calls = 0;
            const ExportResult result =
                exportFrom(scratch, "game/p.json", "out", [&](qint64, qint64) { return calls++ < allowed; });
            if (result.done) break;
            QVERIFY(result.cancelled && result.problems.empty());
            QVERIFY(snapshot(scratch) == before);
        }
        QVERIFY(allowed >= 3);
    }

    void aSoundThatVanishesPartWayChangesNothing() {
        const Scratch scratch;
        writeGame(scratch);
        const ExportResult result = exportFrom(scratch, "game/p.json", "out", [&](qint64 done, qint64) {
            if (done > 0) fs::remove(scratch.path("game/sub/b.wav"));
            return true;
        });
        VERIFY_CONTAINS(problemsOf(result), "b.wav");
        QVERIFY(!result.done && !fs::exists(scratch.path("out")));
    }
};

CUESTACK_SUITE(ExportFolderTest)
#include "export_folder_test.moc"
