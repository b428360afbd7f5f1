#include "engine/base/journal_name.h"
#include "tests/support/disk_faults.h"
#include "tests/support/suite.h"
#include "tests/ui/files/kept_window.h"
#include "tests/ui/support/conflict_answers.h"
#include "tests/ui/support/editor.h"
#include "tests/ui/support/saving.h"
#include "ui/widgets/job_progress.h"

#include <QApplication>
#include <QLabel>
#include <QProgressDialog>
#include <QSignalSpy>
#include <QWindow>

namespace cuestack::test {
namespace {

/// Another Cuestack at work in the folder, which holds a save up for as long as a test likes.
struct OtherWriter : QLockFile {
    explicit OtherWriter(const Scratch& folder) : QLockFile(folder.qtPath(".cuestack-lock")) {
        if (!tryLock(0)) throw std::runtime_error("the folder is taken");
    }
};

/// Deals with the progress dialog once it says that it waits for the folder.
class WhileWaiting {
public:
    explicit WhileWaiting(std::function<void(QProgressDialog&)> handle) {
        QObject::connect(&timer_, &QTimer::timeout, &timer_, [this, handle = std::move(handle)] {
            auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget());
            if (!dialog || !dialog->labelText().startsWith("Waiting for another Cuestack")) return;
            timer_.stop();
            handle(*dialog);
        });
        timer_.start(5);
    }

private:
    QTimer timer_;
};

double gainIn(const Catalog& catalog, const char* cue) {
    return catalog.cues[NameIndex(catalog).named(cue).at(0)].gainDb;
}

double gainOnDisk(const std::filesystem::path& project, const char* cue) {
    return gainIn(readProject(project).catalog.value(), cue);
}

void turnAxeDownOutside(const Village& village) {
    village.replaceText("banks/work.json", "\"gain_db\": -1,", "\"gain_db\": -11,");
}

} // namespace

class ProjectSyncTest : public QObject {
    Q_OBJECT

private slots:
    void anEditDuringASaveStaysUnsavedAndRecoverable() {
        const Village village;
        {
            KeptWindow window(village);
            OtherWriter other(village);
            window.setGain("saw", -9);
            QVERIFY(window.keeper.startSave());
            window.setGain("saw", -20);
            other.unlock();
            QTRY_COMPARE_WITH_TIMEOUT(gainIn(window.document.savedCatalog(), "saw"), -9, noticeMs);
            QCOMPARE(gainOnDisk(village.project(), "saw"), -9);
            QVERIFY(window.document.isModified());
        }
        const NextDialog offer("Recover");
        KeptWindow window(village);
        QCOMPARE(window.cue("saw").gainDb, -20);
        QVERIFY(saveAndWait(window.keeper));
    }

    void anUndoDuringASaveLeavesTheDocumentModified() {
        const Village village;
        KeptWindow window(village);
        OtherWriter other(village);
        window.setGain("saw", -9);
        window.keeper.startSave();
        window.document.undoStack().undo();
        other.unlock();
        QVERIFY(window.keeper.finishSaves());
        QCOMPARE(gainOnDisk(village.project(), "saw"), -9);
        QVERIFY(window.document.isModified());
        window.document.undoStack().redo();
        QVERIFY(!window.document.isModified());
    }

    void anOutsideChangeAndAnEditDuringASaveBothSurvive() {
        const Village village;
        KeptWindow window(village);
        OtherWriter other(village);
        window.setGain("saw", -9);
        window.keeper.startSave();
        window.setGain("theme", -6);
        turnAxeDownOutside(village);
        other.unlock();
        QTRY_COMPARE_WITH_TIMEOUT(window.cue("axe").gainDb, -11, noticeMs);
        QCOMPARE(window.cue("saw").gainDb, -9);
        QCOMPARE(window.cue("theme").gainDb, -6);
        QCOMPARE(gainOnDisk(village.project(), "saw"), -9);
        QCOMPARE(gainOnDisk(village.project(), "axe"), -11);
        QCOMPARE(gainOnDisk(village.project(), "theme"), 0);
        QVERIFY(window.document.isModified());
    }

    void aSecondSaveWritesItsOwnRevisionAndKeepsWhatTheFirstMerged() {
        const Village village;
        KeptWindow window(village);
        QList<double> written;
        connect(&window.document, &Document::saved, [&](const Catalog& catalog) { written += gainIn(catalog, "saw"); });
        OtherWriter other(village);
        for (const double gainDb : {-5, -6, -7}) {
            window.setGain("saw", gainDb);
            window.keeper.startSave();
        }
        window.setGain("saw", -8);
        turnAxeDownOutside(village);
        other.unlock();
        QVERIFY(window.keeper.finishSaves());
        QCOMPARE(written, (QList<double>{-5, -7}));
        QCOMPARE(gainOnDisk(village.project(), "saw"), -7);
        QCOMPARE(gainOnDisk(village.project(), "axe"), -11);
        QTRY_COMPARE_WITH_TIMEOUT(window.cue("axe").gainDb, -11, noticeMs);
        QCOMPARE(window.cue("saw").gainDb, -8);
    }

    void aConflictFoundByABackgroundSaveIsAskedAboutOnceAndLaterEditsStayUnsaved() {
        const Village village;
        KeptWindow window(village);
        OtherWriter other(village);
        window.setGain("saw", -9);
        window.keeper.startSave();
        window.setGain("theme", -6);
        village.replaceText("banks/work.json", "\"gain_db\": -4", "\"gain_db\": -14");
        other.unlock();
        const NextDialog prompt(keeping("All on disk"));
        QTRY_COMPARE_WITH_TIMEOUT(window.cue("saw").gainDb, -14, noticeMs);
        QCOMPARE(window.cue("theme").gainDb, -6);
        QCOMPARE(gainOnDisk(village.project(), "saw"), -14);
        QCOMPARE(gainOnDisk(village.project(), "theme"), 0);
    }

    void cancellingAConflictAlsoCancelsTheSaveBehindIt() {
        const Village village;
        KeptWindow window(village);
        OtherWriter other(village);
        window.setGain("saw", -9);
        window.keeper.startSave();
        window.keeper.startSave();
        village.replaceText("banks/work.json", "\"gain_db\": -4", "\"gain_db\": -14");
        other.unlock();
        const NextDialog prompt("Cancel");
        const QSignalSpy jobs(&window.keeper, &ProjectKeeper::jobStarted);
        QVERIFY(!window.keeper.finishSaves());
        QVERIFY(prompt.appeared());
        for (const QVariantList& job : jobs) QVERIFY(!job.at(0).toString().startsWith("Saving"));
        QCOMPARE(gainOnDisk(village.project(), "saw"), -14);
    }

    void anEditJustAfterAConflictDoesNotBringItBack() {
        const Village village;
        KeptWindow window(village);
        window.setGain("saw", -9);
        const NextDialog prompt([&](QDialog& dialog) {
            const auto edit = [&] { window.setGain("theme", -6); };
            connect(&window.keeper, &ProjectKeeper::jobStarted, &window, edit, Qt::SingleShotConnection);
            keeping("All on disk")(dialog);
        });
        village.replaceText("banks/work.json", "\"gain_db\": -4", "\"gain_db\": -14");
        QTRY_COMPARE_WITH_TIMEOUT(window.cue("saw").gainDb, -14, noticeMs);
        QCOMPARE(window.cue("theme").gainDb, -6);
    }

    void closingWaitsForASaveAndThenAsksAboutLaterEdits() {
        const Village village;
        KeptWindow window(village);
        OtherWriter other(village);
        window.setGain("saw", -9);
        window.keeper.startSave();
        window.setGain("saw", -20);
        const WhileWaiting waiting([&](QProgressDialog&) { other.unlock(); });
        const NextDialog prompt("Discard");
        QVERIFY(window.close());
        QVERIFY(prompt.appeared());
        QCOMPARE(gainOnDisk(village.project(), "saw"), -9);
    }

    void closingAgainDuringThatWaitLosesNothing() {
        const Village village;
        KeptWindow window(village);
        OtherWriter other(village);
        window.setGain("saw", -9);
        window.keeper.startSave();
        bool hasStayed = false;
        const WhileWaiting waiting([&](QProgressDialog&) {
            // As the title bar's button does.
            QCloseEvent again;
            QApplication::sendEvent(window.windowHandle(), &again);
            hasStayed = !again.isAccepted() && window.isVisible();
            other.unlock();
        });
        QVERIFY(window.close());
        QVERIFY(hasStayed);
        QCOMPARE(gainOnDisk(village.project(), "saw"), -9);
    }

    void cancellingThatWaitKeepsTheWindowAndTheEdits() {
        const Village village;
        KeptWindow window(village);
        const OtherWriter other(village);
        window.setGain("saw", -9);
        window.keeper.startSave();
        const WhileWaiting waiting([](QProgressDialog& dialog) { clickButton(&dialog, "Cancel"); });
        QVERIFY(!window.close());
        QVERIFY(window.document.isModified());
        QCOMPARE(gainOnDisk(village.project(), "saw"), -4);
    }

    void anEditorThatEndsBeforeItsSaveLeavesTheEditsRecoverable() {
        const Village village;
        const OtherWriter other(village);
        {
            KeptWindow window(village);
            window.setGain("saw", -9);
            window.keeper.startSave();
        }
        QCOMPARE(gainOnDisk(village.project(), "saw"), -4);
        QCOMPARE(Recovery::leftBehind(pathToQt(village.project())).size(), 1U);
    }

    void openingAnotherProjectWaitsForTheSave() {
        const Village village;
        const Village next;
        KeptWindow window(village);
        OtherWriter other(village);
        window.setGain("saw", -9);
        window.keeper.startSave();
        const WhileWaiting waiting([&](QProgressDialog&) { other.unlock(); });
        QVERIFY(window.keeper.open(pathToQt(next.project())));
        QCOMPARE(gainOnDisk(village.project(), "saw"), -9);
        QCOMPARE(window.cue("saw").gainDb, -4);
        QVERIFY(!window.document.isModified());
    }

    void aSaveThatFailsInTheBackgroundSaysSoAndCanBeRepeated() {
        if (!canFaultDisk()) QSKIP("needs folder permissions");
        const Village village;
        KeptWindow window(village);
        const QSignalSpy saves(&window.document, &Document::saved);
        window.setGain("saw", -9);
        {
            const ReadOnlyFolder readOnly(village.path());
            const NextDialog failure("OK");
            window.keeper.startSave();
            QTRY_VERIFY_WITH_TIMEOUT(failure.text().contains("read-only"), noticeMs);
        }
        QVERIFY(window.document.isModified() && saves.isEmpty());
        QVERIFY(saveAndWait(window.keeper));
        QCOMPARE(gainOnDisk(village.project(), "saw"), -9);
    }

    void whatIsDoneDuringAReloadIsKept_data() {
        QTest::addColumn<bool>("saves");
        QTest::newRow("an edit") << false;
        QTest::newRow("an edit and a save") << true;
    }

    void whatIsDoneDuringAReloadIsKept() {
        QFETCH(bool, saves);
        const Village village;
        KeptWindow window(village);
        // It comes after the reload has taken its revision, and before it can be concluded.
        const auto edit = [&] {
            window.setGain("saw", -9);
            if (saves) window.keeper.startSave();
        };
        connect(&window.keeper, &ProjectKeeper::jobStarted, &window, edit, Qt::SingleShotConnection);
        turnAxeDownOutside(village);
        QTRY_COMPARE_WITH_TIMEOUT(window.cue("axe").gainDb, -11, noticeMs);
        QCOMPARE(window.cue("saw").gainDb, -9);
        QCOMPARE(gainOnDisk(village.project(), "saw"), saves ? -9 : -4);
        QCOMPARE(window.document.isModified(), !saves);
    }

    void aSlowOpeningLetsSoundPlayOnAndCanBeCancelled() {
        const Village village;
        const Village next;
        KeptWindow window(village);
        window.workspace.audition.play(window.idOf("theme"));
        const auto isHeard = [&] { return window.ears.listen(4800).back().left > 0.4F; };
        QTRY_VERIFY_WITH_TIMEOUT(isHeard(), noticeMs);
        const OtherWriter other(next);
        next.write(journalName, "{}");
        const WhileWaiting waiting([](QProgressDialog& dialog) { clickButton(&dialog, "Cancel"); });
        const NextDialog complaint("OK");
        QVERIFY(!window.keeper.open(pathToQt(next.project())));
        QCOMPARE(window.document.file(), village.project());
        QVERIFY(isHeard() && !complaint.appeared());
    }

    void anEditThatSlipsInDuringSaveAsIsNotLost() {
        const Village village;
        const Scratch elsewhere;
        KeptWindow window(village);
        OtherWriter other(elsewhere);
        std::optional<NextDialog> refusal;
        const WhileWaiting waiting([&](QProgressDialog&) {
            window.setGain("saw", -9);
            refusal.emplace("OK");
            other.unlock();
        });
        const NextDialog where(choosing(elsewhere.qtPath("copy")));
        QVERIFY(!window.keeper.saveAs());
        QVERIFY(refusal->text().contains("edited meanwhile"));
        QCOMPARE(window.cue("saw").gainDb, -9);
    }

    void theStatusBarShowsAWaitingSaveAndCancelsIt() {
        Editor editor;
        editor.openSample();
        editor.clickCues({"hum"});
        Editor::typeInto(named(editor.inspector(), "gain_db"), "-9");
        const OtherWriter other(editor.scratch);
        press(Qt::CTRL | Qt::Key_S);
        auto* bar = editor.window.findChild<JobBar*>();
        QTRY_VERIFY_WITH_TIMEOUT(bar->isVisible() && bar->findChild<QLabel*>()->text().startsWith("Waiting"), noticeMs);
        clickButton(bar, "Cancel");
        QTRY_VERIFY_WITH_TIMEOUT(bar->isHidden(), noticeMs);
        QVERIFY(editor.window.isWindowModified());
    }

    void exportOnSaveShipsWhatWasWrittenAndClosingWaitsForIt() {
        const Village village;
        Editor editor;
        Document& document = editor.workspace.document;
        QVERIFY(editor.window.keeper().open(pathToQt(village.project())));
        editor.chooseMenu({"File", "Export on every save"});
        const auto setSaw = [&](double gainDb) {
            document.edit("Gain", [&](Catalog& draft) {
                draft.cues.update(document.names().named("saw").at(0), [&](Cue& cue) { cue.gainDb = gainDb; });
            });
        };
        OtherWriter other(village);
        setSaw(-9);
        editor.window.keeper().startSave();
        setSaw(-20);
        turnAxeDownOutside(village);
        other.unlock();
        const NextDialog prompt("Discard");
        QVERIFY(editor.window.close());
        QCOMPARE(gainOnDisk(village.path("export/catalog.json"), "saw"), -9);
        QCOMPARE(gainOnDisk(village.path("export/catalog.json"), "axe"), -11);
    }
};

} // namespace cuestack::test

using cuestack::test::ProjectSyncTest;
CUESTACK_SUITE(ProjectSyncTest)
#include "project_sync_test.moc"
