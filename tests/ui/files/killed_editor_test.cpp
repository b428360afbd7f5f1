#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/record_edits.h"
#include "models/export/exporter.h"
#include "tests/support/file_tree.h"
#include "tests/support/suite.h"
#include "tests/ui/files/traced_run.h"
#include "tests/ui/support/editor.h"

#include <QProcess>

#include <random>

#define COMPARE_TREES(actual, expected) QCOMPARE(differingPaths(actual, expected), QStringList())

namespace cuestack::test {

/// The editor is this program, started again with `childVariable` set.
class KilledEditorTest : public QObject {
    Q_OBJECT

    using Path = std::filesystem::path;

    static constexpr const char* childVariable = "CUESTACK_KILLED_EDITOR";
    static constexpr const char* projectName = "game.cuestack.json";
    static constexpr const char* journal = ".cuestack-journal";

    struct Tally {
        int old = 0;
        int revised = 0;
        int staged = 0; ///< Left temporaries and no journal.
        int mixed = 0;  ///< Left some files old and some new, until the folder was opened.
    };

    static void writeGame(const Scratch& scratch) {
        QStringList banks;
        for (const QString name : {"a", "b", "c", "d", "e"}) {
            for (const int take : {1, 2})
                scratch.writeWav(QString("start/%1/%2.wav").arg(name).arg(take).toStdString(),
                                 {noise(500, name[0].unicode() + 100U * take)});
            scratch.write(QString("start/banks/%1.json").arg(name).toStdString(),
                          QString(R"({"cues": {"%1": {"clips": ["%1/1.wav"]}}})").arg(name).toStdString());
            banks += QString(R"({"name": "%1", "file": "banks/%1.json"})").arg(name);
        }
        scratch.write(std::string("start/") + projectName,
                      R"({"cuestack": 1, "banks": [)" + banks.join(',').toStdString() + "]}");
    }

    /// A bank that was made since the project opened is the kind whose file a save removes.
    static void saveANewBank(Document& document) {
        document.edit("", [&](Catalog& draft) { addBank(draft, document.folder(), "brief"); });
        document.save();
    }

    static void editEveryBank(Document& document) {
        document.edit("", [&](Catalog& draft) {
            for (const char* name : {"e", "brief"})
                if (const auto bank = draft.find<Bank>(name)) removeRecord(draft, *bank);
            for (const CueId id : draft.cues.ids()) draft.cues.update(id, [](Cue& cue) { cue.gainDb = -6; });
            renameRecord(draft, *draft.find<Bank>("a"), "renamed");
            draft.banks.update(*draft.find<Bank>("b"), [](Bank& bank) { bank.encoding = BankEncoding::Flac; });
            const BankId added = addBank(draft, document.folder(), "added");
            draft.cues.add(
                {.name = "fresh", .bank = added, .clips = {{.file = "c/2.wav"}, {.file = "new/deep/1.wav"}}});
        });
    }

    static int runEditor(const QString& job, const QString& project) {
        Editor editor;
        if (!editor.window.keeper().open(project)) return 1;
        if (job == "save") saveANewBank(editor.workspace.document);
        editEveryBank(editor.workspace.document);
        startCountingDiskSteps();
        press(Qt::CTRL | (job == "save" ? Qt::Key_S : Qt::Key_E));
        editor.window.keeper().finishSaves();
        std::_Exit(editor.message().startsWith(job == "save" ? "Saved" : "Exported") ? 0 : 1);
    }

    static Path copyOf(const Scratch& scratch, const std::string& from, const std::string& to) {
        std::filesystem::remove_all(scratch.path(to));
        std::filesystem::copy(scratch.path(from), scratch.path(to), std::filesystem::copy_options::recursive);
        return scratch.path(to);
    }

    /// On a fresh copy of the project, in `killed`.
    static TracedRun runJob(const Scratch& scratch, const QString& job, std::optional<int> stepsAllowed) {
        const Path folder = std::filesystem::canonical(copyOf(scratch, "start", "killed"));
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(childVariable, job + ':' + pathToQt(folder / projectName));
        environment.insert("TMPDIR", scratch.qtPath("temporary"));
        std::filesystem::create_directory(scratch.path("temporary"));
        return runSelfTraced({"killed_editor_test", "-o", QProcess::nullDevice() + ",txt"}, environment, folder,
                             stepsAllowed);
    }

    /// One from each equal stretch of the work, so that even a few reach every part of it. The first finds the lock
    /// file made and still empty.
    static std::vector<int> killPoints(int diskSteps) {
        const int kills = std::max(qEnvironmentVariableIntValue("CUESTACK_KILL_RUNS"), 16);
        std::mt19937 random(7);
        std::vector<int> points{1};
        for (int stretch = 0; stretch < kills - 1; ++stretch)
            points.push_back((stretch * diskSteps + static_cast<int>(random() % diskSteps)) / (kills - 1));
        return points;
    }

    static int cli(const QStringList& arguments) {
        QProcess process;
        process.start(CUESTACK_BIN_DIR "/cuestack-cli", arguments);
        return process.waitForFinished() && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

    /// Less what a transaction keeps for itself, and less folders.
    static FileTree ordinaryFiles(FileTree tree) {
        std::erase_if(tree, [](const auto& entry) {
            return entry.second == "folder" ||
                   (entry.first.find(".cuestack-") != std::string::npos && entry.first != exportManifestName);
        });
        return tree;
    }

    /// Whether opening must give the new state. A journal is the promise of that.
    static bool countAsNew(const FileTree& left, const FileTree& old, const FileTree& revised, Tally& tally) {
        const FileTree files = ordinaryFiles(left);
        const bool isNew = left.contains(journal) || files == ordinaryFiles(revised);
        ++(isNew ? tally.revised : tally.old);
        tally.mixed += files != ordinaryFiles(old) && files != ordinaryFiles(revised) ? 1 : 0;
        const auto isTemporary = [](const auto& entry) { return entry.first.ends_with(".cuestack-new"); };
        tally.staged += !isNew && std::ranges::any_of(left, isTemporary) ? 1 : 0;
        return isNew;
    }

    static void verifyKillsLandedInside(const Tally& tally, int diskSteps) {
        qInfo("%d kills among %d disk steps: %d old, %d of them with temporaries; %d new, %d of them half renamed",
              tally.old + tally.revised, diskSteps, tally.old, tally.staged, tally.revised, tally.mixed);
        QVERIFY(tally.staged > 0);
        QVERIFY(tally.mixed > 0);
    }

    static FileTree exportOf(const Document& document, const Path& folder) {
        if (!exportProject(document.catalog(), document.file(), folder).done)
            throw std::runtime_error("the export failed");
        return fileTreeOf(folder);
    }

private slots:
    void initTestCase() {
        if (const QString child = qEnvironmentVariable(childVariable); !child.isEmpty())
            std::_Exit(runEditor(child.section(':', 0, 0), child.section(':', 1)));
        if (!canTraceChildren()) QSKIP("needs ptrace");
    }

    void aKilledSaveOpensWhollyOldOrWhollyNew() {
        const Scratch scratch;
        writeGame(scratch);
        scratch.writeWav("start/new/deep/1.wav", {noise(500)});
        Document model;
        QVERIFY(model.open(copyOf(scratch, "start", "model") / projectName).empty());
        saveANewBank(model);
        const FileTree old = fileTreeOf(model.folder());
        const FileTree oldExport = exportOf(model, scratch.path("old export"));
        editEveryBank(model);
        model.save();
        const FileTree revised = fileTreeOf(model.folder());
        const FileTree revisedExport = exportOf(model, scratch.path("new export"));
        QCOMPARE(differingPaths(old, revised).size(), 7); // The project, four edited banks, one added and one removed.

        const TracedRun whole = runJob(scratch, "save", {});
        QCOMPARE(whole.exitStatus, 0);
        COMPARE_TREES(fileTreeOf(scratch.path("killed")), revised);

        Tally tally;
        for (const int point : killPoints(whole.diskSteps)) {
            QVERIFY(runJob(scratch, "save", point).wasKilled);
            const bool isNew = countAsNew(fileTreeOf(scratch.path("killed")), old, revised, tally);
            const FileTree& expected = isNew ? revised : old;

            const Path checked = copyOf(scratch, "killed", "checked");
            QCOMPARE(cli({"check", pathToQt(checked / projectName)}), 0);
            COMPARE_TREES(ordinaryFiles(fileTreeOf(checked)), ordinaryFiles(expected));
            const Path exported = copyOf(scratch, "killed", "exported");
            QCOMPARE(cli({"export", pathToQt(exported / projectName), "--out", pathToQt(exported / "out")}), 0);
            COMPARE_TREES(fileTreeOf(exported / "out"), isNew ? revisedExport : oldExport);

            Document document;
            QVERIFY(document.open(scratch.path("killed") / projectName).empty());
            QVERIFY(document.readProblems().empty());
            COMPARE_TREES(ordinaryFiles(fileTreeOf(document.folder())), ordinaryFiles(expected));
            COMPARE_TREES(exportOf(document, scratch.path("reopened")), &expected == &old ? oldExport : revisedExport);

            document.edit("", [](Catalog& draft) { draft.voices.physical = 9; });
            document.save();
            QCOMPARE(differingPaths(fileTreeOf(document.folder()), expected), QStringList{projectName});
        }
        verifyKillsLandedInside(tally, whole.diskSteps);
    }

    void aKilledExportIsWhollyOldOrWhollyNewAndTheNextLeavesNoLitter() {
        const Scratch scratch;
        writeGame(scratch);
        scratch.write("start/export/media/notes.txt", "the user's own");
        Document saved;
        QVERIFY(saved.open(scratch.path("start") / projectName).empty());
        const FileTree old = exportOf(saved, scratch.path("start/export"));
        scratch.writeWav("start/d/1.wav", {noise(700)});
        scratch.writeWav("start/new/deep/1.wav", {noise(500)});
        // Of the project without its edits, so it writes over none of the killed export's temporaries.
        const FileTree next = exportOf(saved, copyOf(scratch, "start/export", "next"));
        Document edited;
        QVERIFY(edited.open(saved.file()).empty());
        editEveryBank(edited);
        const FileTree revised = exportOf(edited, copyOf(scratch, "start/export", "new"));

        const TracedRun whole = runJob(scratch, "export", {});
        const Path folder = scratch.path("killed/export");
        QCOMPARE(whole.exitStatus, 0);
        COMPARE_TREES(fileTreeOf(folder), revised);

        Tally tally;
        for (const int point : killPoints(whole.diskSteps)) {
            QVERIFY(runJob(scratch, "export", point).wasKilled);
            const FileTree left = fileTreeOf(folder);
            const FileTree& expected = countAsNew(left, old, revised, tally) ? revised : old;

            // Even before anything mends the folder, its catalog is whole and names no sound that is gone.
            QVERIFY(left.at("catalog.json") == old.at("catalog.json") ||
                    left.at("catalog.json") == revised.at("catalog.json"));
            const Catalog catalog = readProject(folder / "catalog.json").catalog.value();
            for (const CueId id : catalog.cues.ids())
                for (const Clip& clip : catalog.cues[id].clips) QVERIFY2(left.contains(clip.file), clip.file.c_str());

            const Path checked = copyOf(scratch, "killed/export", "checked");
            QCOMPARE(cli({"check", pathToQt(checked / "catalog.json")}), 0);
            COMPARE_TREES(ordinaryFiles(fileTreeOf(checked)), ordinaryFiles(expected));

            COMPARE_TREES(exportOf(saved, folder), next);
        }
        verifyKillsLandedInside(tally, whole.diskSteps);
    }
};

} // namespace cuestack::test

using cuestack::test::KilledEditorTest;
CUESTACK_SUITE(KilledEditorTest)
#include "killed_editor_test.moc"
