#include "models/base/qt_text.h"
#include "tests/support/suite.h"
#include "tests/support/village.h"
#include "tests/ui/support/hands.h"
#include "ui/problems/problems_panel.h"
#include "ui/problems/relink_model.h"

#include <QClipboard>
#include <QComboBox>
#include <QTableView>

namespace cuestack::test {
namespace {

constexpr int checkMs = 60'000;

struct ProblemDesk {
    explicit ProblemDesk(const std::filesystem::path& project) {
        showActive(panel, {840, 200});
        document.open(project);
        settle();
    }

    void settle() const {
        if (!QTest::qWaitFor([this] { return workspace.problems.isCurrent(); }, checkMs))
            throw std::runtime_error("the check never ended");
    }
    /// Fingerprints are taken after the problems are shown.
    void awaitFingerprint(const std::string& path) const {
        if (!QTest::qWaitFor([&] { return SoundMemory(document.file()).recall(path).has_value(); }, checkMs))
            throw std::runtime_error("no fingerprint was stored");
    }
    void changeCue(const char* name, const std::function<void(Cue&)>& change) {
        document.edit("Edit", [&](Catalog& draft) { draft.cues.update(idOf(name), change); });
        settle();
    }
    void pressButton(const QString& text) {
        clickButton(&panel, text);
        settle();
    }

    CueId idOf(const std::string& name) const { return document.names().named(name).at(0); }
    const Cue& cue(const std::string& name) const { return document.catalog().cues[idOf(name)]; }
    QTableView* table() const { return named<QTableView>(&panel, "Problems"); }
    int rows() const { return table()->model()->rowCount(); }
    void clickRow(int row) const { clickCell(table(), table()->model()->index(row, 0)); }

    Workspace workspace{{.silent = true}};
    Document& document = workspace.document;
    ProblemsPanel panel{workspace};
};

void moveSound(const Scratch& folder, const std::string& from, const std::filesystem::path& to) {
    std::filesystem::create_directories(to.parent_path());
    std::filesystem::rename(folder.path(from), to);
}

/// Each row of the relink dialog as `MISSING > FOUND`, with a `?` after one that is not ticked.
QStringList offersIn(const QDialog& dialog) {
    const QAbstractItemModel* model = named<QTableView>(&dialog, "Missing files")->model();
    QStringList offers;
    for (int row = 0; row < model->rowCount(); ++row)
        offers += model->index(row, 0).data().toString() + " > " + model->index(row, 1).data().toString() +
                  (model->index(row, 0).data(Qt::CheckStateRole) == Qt::Checked ? "" : "?");
    return offers;
}

qint64 bytesReadSoFar() {
    QFile counters("/proc/self/io");
    return counters.open(QIODevice::ReadOnly) ? counters.readLine().mid(qstrlen("rchar:")).trimmed().toLongLong() : -1;
}

} // namespace

class ProblemsPanelTest : public QObject {
    Q_OBJECT

private slots:
    void theListFollowsEditsAndAClickGoesToTheClip() {
        const Village village;
        ProblemDesk desk(village.project());
        QCOMPARE(desk.rows(), 0);
        desk.changeCue("axe", [](Cue& cue) { cue.clips[1].file = "<b>gone</b>.wav"; });
        QCOMPARE(desk.rows(), 1);

        desk.clickRow(0);
        QCOMPARE(desk.workspace.selection.currentCue(), desk.idOf("axe"));
        QCOMPARE(desk.workspace.selection.clipIndex(), 1U);
        press(Qt::CTRL | Qt::Key_C);
        QVERIFY(QApplication::clipboard()->text().contains("clip 2: \"<b>gone</b>.wav\" is missing"));

        desk.pressButton("Remove clip");
        QCOMPARE(desk.rows(), 0);
        QCOMPARE(desk.cue("axe").clips.size(), 1U);
        desk.document.undoStack().undo();
        desk.settle();
        QCOMPARE(desk.rows(), 1);
    }

    void nextGoesRoundAndSkipsNothingAfterAFix() {
        const Village village;
        ProblemDesk desk(village.project());
        for (const char* name : {"axe", "saw", "theme"}) desk.changeCue(name, [](Cue& cue) { cue.bus = "nowhere"; });
        const auto nextIs = [&](const char* name) {
            desk.panel.showNext();
            return desk.workspace.selection.currentCue() == desk.idOf(name);
        };
        QVERIFY(nextIs("axe"));
        desk.pressButton("Route to master");
        QVERIFY(nextIs("saw"));
        QVERIFY(nextIs("theme"));
        QVERIFY(nextIs("saw"));
    }

    void aNameInTheWrongCaseIsCorrected() {
        const Village village;
        moveSound(village, "audio/saw.wav", village.path("audio/Saw.WAV"));
        village.write("audio/._saw.wav", "a resource fork");
        ProblemDesk desk(village.project());
        desk.clickRow(0);
        desk.pressButton("Correct case");
        QCOMPARE(desk.cue("saw").clips[0].file, "audio/Saw.WAV");
        QCOMPARE(desk.rows(), 0);
    }

    void unknownNamesTakeTheNearestOrAreRemovedTogether() {
        const Village village;
        village.replaceText(Village::projectName, "\"axe\"", "\"themr\"}, {\"target\": \"nothing like it\"");
        village.replaceText("banks/work.json", "\"gain_db\": -4", R"("stack": "job", "colour": 1)");
        ProblemDesk desk(village.project());
        const auto tracks = [&] { return desk.document.catalog().stacks[StackId{0}].tracks; };
        const auto fixAll = [&](const QString& button) {
            desk.clickRow(0);
            press(Qt::CTRL | Qt::Key_A);
            desk.pressButton(button);
        };
        QCOMPARE(desk.rows(), 4);
        fixAll("Use nearest names (2)");
        QCOMPARE(desk.cue("saw").stack, "jobs");
        QCOMPARE(tracks().at(0).target, "theme");
        fixAll("Remove (2)");
        QCOMPARE(tracks().size(), 1U);
        QCOMPARE(desk.rows(), 0);

        QCOMPARE(desk.document.undoStack().count(), 2);
        desk.document.undoStack().setIndex(0);
        QVERIFY(!desk.document.isModified());
    }

    void oneDialogRelinks200MovedAndRenamedFilesAfterTheProjectMoved() {
        constexpr int files = 200;
        const Scratch disk;
        const auto oldName = [](int n) { return "audio/take" + std::to_string(n) + ".wav"; };
        // The same length, and a new name that points to another take: only the content tells.
        const auto newName = [](int n) {
            return "new/" + std::to_string(n % 7) + "/take" + std::to_string(files - 1 - n) + ".wav";
        };
        QStringList cues;
        for (int n = 0; n < files; ++n) {
            disk.writeWav("here/" + oldName(n), {flat(static_cast<float>(n) / files, 6000)});
            cues += QString(R"("c%1": {"clips": [{"file": "%2", "start_frame": %1}]})").arg(n).arg(toQt(oldName(n)));
        }
        disk.write("here/big.cuestack.json",
                   R"({"cuestack": 1, "stacks": {"s": {"tracks": [{"target": "audio/take0.wav"}]}},
            "banks": [{"name": "b", "cues": {)" +
                       cues.join(',').toStdString() + "}}]}");
        ProblemDesk(disk.path("here/big.cuestack.json")).awaitFingerprint(oldName(files - 1));
        std::filesystem::rename(disk.path("here"), disk.path("there"));
        QCOMPARE(ProblemDesk(disk.path("there/big.cuestack.json")).rows(), 0);
        for (int n = 0; n < files; ++n) moveSound(disk, "there/" + oldName(n), disk.path("there/" + newName(n)));

        ProblemDesk desk(disk.path("there/big.cuestack.json"));
        QCOMPARE(desk.rows(), files + 1);
        desk.changeCue("c5", [](Cue& cue) { cue.clips[0].gainDb = -3; });
        const NextDialog dialog("Relink 200 files");
        desk.pressButton("Relink missing files…");
        QCOMPARE(desk.rows(), 0);
        for (int n = 0; n < files; ++n) {
            const Clip& clip = desk.cue("c" + std::to_string(n)).clips[0];
            QCOMPARE(clip.file, newName(n));
            QCOMPARE(clip.startFrame, n);
        }
        QCOMPARE(desk.cue("c5").clips[0].gainDb, -3);
        desk.document.undoStack().undo();
        QCOMPARE(desk.cue("c5").clips[0].file, oldName(5));
        QCOMPARE(desk.cue("c5").clips[0].gainDb, -3);
    }

    void relinkingByNameAsksWhenUnsure() {
        const Village village;
        village.replaceText("banks/work.json", "audio/saw.wav", "old/a/cut.wav");
        village.replaceText("banks/work.json", "audio/axe1.wav", "old/AxeHit1.wav");
        village.replaceText("banks/work.json", "audio/axe2.wav", "old/chop.wav");
        village.replaceText("banks/music.json", "audio/theme.wav", "old/tune.wav");
        for (const char* file : {"x/cut.wav", "y/cut.wav", "x/axe_hit_01.wav", "x/axe_hit_02.wav", "x/chop.wav",
                                 "x/._chop.wav", "export/tune.wav"})
            village.writeWav(file, {flat(0.1F, 480)});
        for (const char* file : {"export/catalog.json", "export/cues.h"}) village.write(file, "");
        ProblemDesk desk(village.project());

        const NextDialog dialog([](QDialog& relink) {
            QCOMPARE(offersIn(relink), (QStringList{"old/AxeHit1.wav > x/axe_hit_01.wav?", "old/a/cut.wav > x/cut.wav?",
                                                    "old/tune.wav > ?", "old/chop.wav > x/chop.wav"}));
            auto* table = named<QTableView>(&relink, "Missing files");
            clickCell(table, table->model()->index(1, RelinkModel::FoundColumn));
            QTest::keyClick(named<QComboBox>(&relink, "Relink to"), Qt::Key_Down);
            clickButton(&relink, "Relink 2 files");
        });
        desk.pressButton("Relink missing files…");
        QCOMPARE(desk.cue("saw").clips[0].file, "y/cut.wav");
        QCOMPARE(desk.cue("axe").clips[0].file, "old/AxeHit1.wav");
        QCOMPARE(desk.cue("axe").clips[1].file, "x/chop.wav");

        const NextDialog again([](QDialog& relink) {
            clickButton(&relink, "Accept guesses");
            clickButton(&relink, "Relink 1 file");
        });
        desk.pressButton("Relink missing files…");
        QCOMPARE(desk.cue("axe").clips[0].file, "x/axe_hit_01.wav");
    }

    void soundsOutsideTheProjectAreFoundByFolderOrChosen() {
        const Village village;
        const Scratch library;
        ProblemDesk desk(village.project());
        desk.awaitFingerprint("audio/saw.wav");
        moveSound(village, "audio/saw.wav", library.path("Größe/足音 01.wav"));
        moveSound(village, "audio/axe1.wav", library.path("other/axe.wav"));
        village.writeWav("impostor/axe1.wav", {flat(0.9F, 480)});

        const NextDialog dialog([&](QDialog& relink) {
            QCOMPARE(offersIn(relink), (QStringList{"audio/axe1.wav > impostor/axe1.wav?", "audio/saw.wav > ?"}));
            const NextDialog file(choosing(library.qtPath("other/axe.wav")));
            clickButton(&relink, "Choose file…");
            const NextDialog folder(choosing(library.qtPath("Größe")));
            clickButton(&relink, "Search another folder…");
            clickButton(&relink, "Relink 2 files");
        });
        desk.panel.relinkMissing();
        QCOMPARE(desk.document.resolve(desk.cue("saw").clips[0].file), library.path("Größe/足音 01.wav"));
        QCOMPARE(desk.document.resolve(desk.cue("axe").clips[0].file), library.path("other/axe.wav"));
    }

    void aProblemGivesNoLineOnceASaveHasMovedIt() {
        const Village village;
        std::filesystem::remove(village.path("audio/saw.wav"));
        ProblemDesk desk(village.project());
        QVERIFY(desk.workspace.problems.problems().at(0).line > 1);
        desk.changeCue("axe", [](Cue& cue) { cue.loop = true; });
        desk.document.save();
        desk.settle();
        QCOMPARE(desk.workspace.problems.problems().at(0).line, 0);
    }

    void openingAndCheckingReadOnlyASliverOfALongSound() {
        if (bytesReadSoFar() < 0) QSKIP("needs the system's count of bytes read");
        constexpr int frames = 1'000'000;
        const Village village;
        ProblemDesk desk(village.project());
        village.writeWav("audio/long.wav", {flat(0.5F, frames)});
        village.replaceText("banks/music.json", "theme.wav", "long.wav");
        const qint64 before = bytesReadSoFar();
        desk.document.open(village.project());
        desk.settle();
        desk.awaitFingerprint("audio/long.wav");
        QCOMPARE(desk.workspace.problems.lengthSeconds(desk.document.names().named("theme").at(0)), frames / 48000.0);
        QVERIFY(bytesReadSoFar() - before < frames);
    }
};

} // namespace cuestack::test

using cuestack::test::ProblemsPanelTest;
CUESTACK_SUITE(ProblemsPanelTest)
#include "problems_panel_test.moc"
