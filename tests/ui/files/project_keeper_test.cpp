#include "models/base/qt_text.h"
#include "models/files/demo_copy.h"
#include "tests/support/disk_faults.h"
#include "tests/support/suite.h"
#include "tests/ui/files/kept_window.h"
#include "tests/ui/support/conflict_answers.h"
#include "tests/ui/support/saving.h"

#include <QProcess>
#include <QSignalSpy>
#include <QTableView>

namespace cuestack::test {

class ProjectKeeperTest : public QObject {
    Q_OBJECT

private slots:
    void closingWithUnsavedEditsAsks_data() {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<bool>("closes");
        QTest::addColumn<bool>("saves");
        QTest::newRow("save") << QByteArray("Save") << true << true;
        QTest::newRow("discard") << QByteArray("Discard") << true << false;
        QTest::newRow("cancel") << QByteArray("Cancel") << false << false;
    }

    void closingWithUnsavedEditsAsks() {
        QFETCH(QByteArray, answer);
        QFETCH(bool, closes);
        QFETCH(bool, saves);
        const Village village;
        {
            KeptWindow window(village);
            window.setGain("saw", -9);
            const NextDialog prompt(answer.constData());
            QCOMPARE(window.close(), closes);
            QVERIFY(prompt.text().contains("village"));
        }
        QCOMPARE(holdsText(village, "banks/work.json", "-9"), saves);
        QCOMPARE(Recovery::leftBehind(pathToQt(village.project())).empty(), closes);
    }

    void anEditThatWasUndoneNeedsNoPrompt() {
        const Village village;
        KeptWindow window(village);
        window.setGain("saw", -9);
        window.document.undoStack().undo();
        const NextDialog prompt("Cancel");
        QVERIFY(window.close());
        QVERIFY(!prompt.appeared());
    }

    void editsAreRecoveredAfterTheEditorIsKilled() {
        // The test runs itself as the editor that gets killed.
        if (const QString project = qEnvironmentVariable("CUESTACK_TEST_DOOMED"); !project.isEmpty()) {
            qputenv("XDG_DATA_HOME", qgetenv("CUESTACK_TEST_DATA"));
            KeptWindow window;
            window.keeper.open(project);
            window.setGain("saw", -9);
            QTest::qWait(2 * noticeMs);
            return;
        }
        const Village village;
        const Scratch doomedTemp;
        const QString project = pathToQt(village.project());
        QDir(Recovery::folder()).removeRecursively();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("CUESTACK_TEST_DOOMED", project);
        environment.insert("CUESTACK_TEST_DATA", qEnvironmentVariable("XDG_DATA_HOME"));
        environment.insert("TMPDIR", doomedTemp.qtPath());
        QProcess doomed;
        doomed.setProcessEnvironment(environment);
        doomed.start(QCoreApplication::applicationFilePath(), {"project_keeper_test", QTest::currentTestFunction()});
        QTRY_VERIFY_WITH_TIMEOUT(!QDir(Recovery::folder()).entryList({"*.edits"}).isEmpty(), noticeMs);

        KeptWindow window;
        QVERIFY(window.keeper.recoverableProjects().isEmpty());
        doomed.kill();
        QVERIFY(doomed.waitForFinished());
        QCOMPARE(window.keeper.recoverableProjects(), QStringList{project});
        village.replaceText("banks/work.json", "\"gain_db\": -1", "\"gain_db\": -11");
        {
            const NextDialog offer("Cancel");
            QVERIFY(window.keeper.open(project));
            QCOMPARE(window.cue("saw").gainDb, -4);
        }
        const NextDialog offer("Recover");
        QVERIFY(window.keeper.open(project));
        QCOMPARE(window.cue("saw").gainDb, -9);
        QCOMPARE(window.cue("axe").gainDb, -11);
        QVERIFY(window.document.isModified());
        QVERIFY(saveAndWait(window.keeper));
        QTRY_VERIFY_WITH_TIMEOUT(QDir(Recovery::folder()).isEmpty(), noticeMs);
    }

    void twoRecoveredEditsOfOneSettingAreAskedAbout() {
        const Village village;
        const QString project = pathToQt(village.project());
        {
            KeptWindow window(village);
            window.setGain("saw", -10);
            window.setGain("axe", -7);
        }
        QFile older(Recovery::leftBehind(project).at(0).recoveryFile);
        QVERIFY(older.open(QIODevice::ReadWrite));
        QVERIFY(older.setFileTime(QDateTime::currentDateTime().addSecs(-60), QFile::FileModificationTime));
        older.close();
        {
            const NextDialog offer("Cancel");
            KeptWindow window(village);
            window.setGain("saw", -20);
        }
        std::optional<NextDialog> second;
        std::optional<NextDialog> conflict;
        const NextDialog first([&](QDialog& dialog) {
            second.emplace([&](QDialog& next) {
                conflict.emplace(keeping("All recovered"));
                clickButton(&next, "Recover");
            });
            clickButton(&dialog, "Recover");
        });
        KeptWindow window(village);
        QVERIFY(conflict->appeared());
        QCOMPARE(window.cue("saw").gainDb, -20);
        QCOMPARE(window.cue("axe").gainDb, -7);
        QVERIFY(saveAndWait(window.keeper));
    }

    void aReadOnlyFolderKeepsTheWindowOpenAndSaveAsRescuesTheEdits() {
        if (!canFaultDisk()) QSKIP("needs folder permissions");
        const Village village;
        const Scratch elsewhere;
        const auto original = contentsOf(village.path());
        KeptWindow window(village);
        window.setGain("saw", -9);
        {
            const ReadOnlyFolder readOnly(village.path());
            std::optional<NextDialog> failure;
            const NextDialog prompt([&](QDialog& dialog) {
                failure.emplace("OK");
                clickButton(&dialog, "Save");
            });
            QVERIFY(!window.close());
            QVERIFY(failure->text().contains(village.qtPath()));
            QVERIFY(failure->text().contains("read-only"));
        }
        QVERIFY(contentsOf(village.path()) == original);

        const NextDialog where(choosing(elsewhere.qtPath("rescued")));
        QVERIFY(window.keeper.saveAs());
        QVERIFY(holdsText(elsewhere, "banks/work.json", "-9"));
        QCOMPARE(window.keeper.recentProjects().value(0), elsewhere.qtPath("rescued.cuestack.json"));
    }

    void aCleanProjectFollowsItsFilesUnaskedAndKeepsTheSelection() {
        const Village village;
        KeptWindow window(village);
        window.workspace.selection.select(window.idOf("theme"));
        const NextDialog prompt("Cancel");
        village.replaceText("banks/work.json", "\"saw\"", "\"file\": {\"clips\": []}, \"saw\"");
        QTRY_COMPARE_WITH_TIMEOUT(window.document.catalog().cues.size(), 4U, noticeMs);
        village.replaceText(Village::projectName, "\"limit\": 3", "\"limit\": 12");
        QTRY_COMPARE_WITH_TIMEOUT(window.document.catalog().stacks[StackId{0}].limit, 12, noticeMs);
        QCOMPARE(window.workspace.selection.currentCue(), window.idOf("theme"));
        QVERIFY(!prompt.appeared());
    }

    void anOutsideChangeJoinsUnsavedEditsUnaskedWhileSoundPlaysOn() {
        const Village village;
        KeptWindow window(village);
        window.setGain("saw", -9);
        window.workspace.audition.play(window.idOf("theme"));
        const QSignalSpy restarts(&window.workspace.audition, &Audition::restarted);
        const NextDialog prompt("Cancel");
        village.replaceText("banks/work.json", "\"gain_db\": -1", "\"gain_db\": -11");
        QTRY_COMPARE_WITH_TIMEOUT(window.cue("axe").gainDb, -11, noticeMs);
        QCOMPARE(window.cue("saw").gainDb, -9);
        QVERIFY(!prompt.appeared() && restarts.isEmpty());
    }

    void aSettingThatBothChangedIsAskedAbout_data() {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<double>("sawDb");
        QTest::addColumn<bool>("saves");
        QTest::newRow("mine") << QByteArray("All mine") << -9.0 << true;
        QTest::newRow("theirs") << QByteArray("All on disk") << -14.0 << true;
        QTest::newRow("cancel") << QByteArray("Cancel") << -14.0 << false;
    }

    void aSettingThatBothChangedIsAskedAbout() {
        QFETCH(QByteArray, answer);
        const Village village;
        KeptWindow window(village);
        window.setGain("saw", -9);
        village.replaceText("banks/work.json", "\"gain_db\": -1,", "\"gain_db\": -11,");
        village.replaceText("banks/work.json", "\"gain_db\": -4", "\"gain_db\": -14");
        QStringList row;
        const NextDialog prompt([&](QDialog& dialog) {
            const QAbstractItemModel* model = named<QTableView>(&dialog, "Conflicts")->model();
            for (int column = 0; column < model->columnCount(); ++column)
                row += model->index(0, column).data().toString();
            clickButton(&dialog, answer);
            if (answer != "Cancel") clickButton(&dialog, "Keep these");
        });
        QTEST(saveAndWait(window.keeper), "saves");
        QCOMPARE(row, QStringList({R"(Gain of the cue "saw")", "-4.0 dB", "-9.0 dB", "-14.0 dB"}));
        QTRY_COMPARE_WITH_TIMEOUT(window.cue("saw").gainDb, answer == "All on disk" ? -14 : -9, noticeMs);
        QVERIFY(window.document.open(village.project()).empty());
        QTEST(window.cue("saw").gainDb, "sawDb");
        QCOMPARE(window.cue("axe").gainDb, -11);
    }

    void eachConflictIsChosenByItselfAndNoneIsLeftOut() {
        const Village village;
        KeptWindow window(village);
        window.setGain("axe", -7);
        window.setGain("saw", -9);
        village.replaceText("banks/work.json", "\"gain_db\": -1,", "\"gain_db\": -11,");
        village.replaceText("banks/work.json", "\"gain_db\": -4", "\"gain_db\": -14");
        const NextDialog prompt([](QDialog& dialog) {
            auto* table = named<QTableView>(&dialog, "Conflicts");
            clickCell(table, table->model()->index(0, 3));
            QVERIFY(!named(&dialog, "Keep these")->isEnabled());
            for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Left, Qt::Key_Space, Qt::Key_Return})
                QTest::keyClick(table, key);
        });
        QVERIFY(saveAndWait(window.keeper));
        QVERIFY(holdsText(village, "banks/work.json", "-11") && holdsText(village, "banks/work.json", "-9"));
    }

    void aSaveAsksAboutAnOutsideChangeThatWasUndone() {
        const Village village;
        KeptWindow window(village);
        window.setGain("saw", -9);
        village.replaceText("banks/work.json", "\"gain_db\": -1,", "\"gain_db\": -11,");
        QVERIFY(window.document.reload().empty());
        window.document.undoStack().undo();
        const NextDialog prompt(keeping("All on disk"));
        QVERIFY(saveAndWait(window.keeper));
        QVERIFY(holdsText(village, "banks/work.json", "-11") && holdsText(village, "banks/work.json", "-9"));
    }

    void aSaveWaitsForAnotherWriterAndKeepsItsWork() {
        const Village village;
        KeptWindow window(village);
        window.setGain("saw", -9);
        QLockFile other(village.qtPath(".cuestack-lock"));
        QVERIFY(other.tryLock(0));
        // It fires only once the save waits, since nothing else runs the event loop.
        QTimer::singleShot(0, &window, [&] {
            village.replaceText("banks/work.json", "\"gain_db\": -1,", "\"gain_db\": -11,");
            other.unlock();
        });
        QVERIFY(saveAndWait(window.keeper));
        QVERIFY(holdsText(village, "banks/work.json", "-11"));
        QVERIFY(holdsText(village, "banks/work.json", "-9"));
    }

    void aBankWithConflictMarkersIsReportedByLineAndLoadsOnceMended() {
        const Village village;
        const std::string sound = village.read("banks/work.json");
        village.replaceText("banks/work.json", "\n", "\n<<<<<<< HEAD\n");
        const std::string broken = village.read("banks/work.json");
        const NextDialog report("OK");
        KeptWindow window(village);
        QVERIFY(report.text().contains("banks/work.json:2"));

        window.setGain("theme", -9);
        QVERIFY(saveAndWait(window.keeper));
        QCOMPARE(village.read("banks/work.json"), broken);
        village.write("banks/work.json", sound);
        QTRY_COMPARE_WITH_TIMEOUT(window.document.catalog().cues.size(), 3U, noticeMs);
    }

    void conflictMarkersThatArriveUnderUnsavedEditsAreNeverWrittenOver() {
        const Village village;
        KeptWindow window(village);
        window.setGain("saw", -9);
        village.replaceText("banks/work.json", "\n", "\n<<<<<<< HEAD\n");
        const auto broken = contentsOf(village.path());
        const NextDialog report("OK");
        QVERIFY(!saveAndWait(window.keeper));
        QVERIFY(report.text().contains("line 2"));
        QVERIFY(contentsOf(village.path()) == broken);
        QCOMPARE(window.cue("saw").gainDb, -9);
    }

    void aProjectFileThatVanishesStaysOpenAndCanBeSavedAgain() {
        const Village village;
        const auto original = contentsOf(village.path());
        KeptWindow window(village);
        const NextDialog report("OK");
        std::filesystem::remove(village.project());
        QTRY_VERIFY_WITH_TIMEOUT(report.text().contains("moved or deleted"), noticeMs);
        QVERIFY(saveAndWait(window.keeper));
        QVERIFY(contentsOf(village.path()) == original);
    }

    void aSoundReplacedByAShorterOneWhileItLoopsIsReloadedAndClamped() {
        const Village village;
        KeptWindow window(village);
        const auto playsSteadilyAt = [&](float level) {
            return std::ranges::all_of(window.ears.listen(9600),
                                       [&](StereoFrame frame) { return std::abs(frame.left - level) < 1e-4; });
        };
        window.workspace.audition.play(window.idOf("theme"));
        QTRY_VERIFY_WITH_TIMEOUT(playsSteadilyAt(0.5F), noticeMs);

        const QSignalSpy noticed(&window.keeper, &ProjectKeeper::soundsChanged);
        std::filesystem::rename(village.writeWav("audio/new.tmp", {flat(0.25F, 1000)}),
                                village.path("audio/theme.wav"));
        QTRY_COMPARE_WITH_TIMEOUT(noticed.count(), 1, noticeMs);
        window.workspace.audition.stopAll();
        window.workspace.audition.play(window.idOf("theme"));
        QTRY_VERIFY_WITH_TIMEOUT(playsSteadilyAt(0.25F), noticeMs);

        QTRY_VERIFY_WITH_TIMEOUT(window.workspace.problems.isCurrent(), noticeMs);
        QVERIFY(toQt(window.workspace.problems.problems().at(0).message).contains("loop_end_frame 4000 is past"));
        QCOMPARE(window.cue("theme").clips[0].loopEndFrame, 4000);
        QVERIFY(!window.document.isModified());
    }

    void theInstalledDemoIsNeverModifiedHoweverItIsOpened() {
        const Village installed;
        std::filesystem::rename(installed.project(), installed.path("demo.cuestack.json"));
        const auto original = contentsOf(installed.path());
        KeptWindow window(installed.qtPath());
        QDir(QFileInfo(demoCopyFile()).path()).removeRecursively();
        QVERIFY(window.keeper.openDemo());
        window.setGain("saw", -9);
        QVERIFY(saveAndWait(window.keeper));

        QVERIFY(window.keeper.open(installed.qtPath("demo.cuestack.json")));
        QCOMPARE(window.cue("saw").gainDb, -9);
        window.setGain("axe", -9);
        QVERIFY(saveAndWait(window.keeper));
        QVERIFY(contentsOf(installed.path()) == original);

        const NextDialog prompt("Reset");
        QVERIFY(window.keeper.resetDemo());
        QVERIFY(contentsOf(window.document.folder()) == original);
        QDir(QFileInfo(demoCopyFile()).path()).removeRecursively();
    }

    void aStackFileKeepsItsShape() {
        const Scratch folder;
        folder.write("stacks.json", R"({"zoo": {"limit": 2, "mood": 1, "tracks": []}, "ant": {"tracks": []}})");
        KeptWindow window;
        QVERIFY(window.keeper.open(folder.qtPath("stacks.json")));
        window.document.edit(
            "Limit", [](Catalog& draft) { draft.stacks.update(StackId{0}, [](Stack& stack) { stack.limit = 5; }); });
        QVERIFY(saveAndWait(window.keeper));
        QCOMPARE(toQt(folder.read("stacks.json")).simplified().remove(' '),
                 R"({"zoo":{"limit":5,"mood":1,"tracks":[]},"ant":{"limit":null,"tracks":[]}})");
    }

    void aStackFileBecomesAProjectOnlyWithConsentAndStaysAsItIs() {
        const Scratch folder;
        const std::string typed = R"({"zoo": {"limit": 2, "tracks": []}})";
        folder.write("stacks.json", typed);
        KeptWindow window;
        window.keeper.open(folder.qtPath("stacks.json"));
        const auto addBus = [&] {
            return window.document.edit("Bus", [](Catalog& draft) { draft.buses.add({.name = "sfx"}); });
        };
        {
            const NextDialog offer("Cancel");
            QVERIFY(!addBus());
        }
        const NextDialog offer("Make a project");
        QVERIFY(addBus());
        QVERIFY(saveAndWait(window.keeper));
        QCOMPARE(folder.read("stacks.json"), typed);
        QVERIFY(holdsText(folder, "stacks.cuestack.json", "sfx"));
    }

    void aFileThatCannotBeOpenedLeavesTheOpenProjectAlone() {
        const Village village;
        village.write("bad.json", "{\n\"cuestack\": 1,\n\"banks\": 3}");
        KeptWindow window(village);
        const NextDialog report("OK");
        QVERIFY(!window.keeper.open(village.qtPath("bad.json")));
        QVERIFY(report.text().contains("bad.json:3"));
        QCOMPARE(window.document.title(), "village");
    }

    void aNewProjectReplacesAFileOnlyWhenTold() {
        const Village village;
        const auto original = contentsOf(village.path());
        KeptWindow window;
        {
            const NextDialog prompt("Cancel");
            QVERIFY(!window.keeper.createAt(village.qtPath("village")));
            QVERIFY(contentsOf(village.path()) == original);
        }
        std::optional<NextDialog> where;
        const NextDialog which([&](QDialog& dialog) {
            dialog.accept();
            where.emplace(choosing(village.qtPath("town")));
        });
        QVERIFY(window.keeper.createNew());
        QCOMPARE(window.document.file(), village.path("town.cuestack.json"));
    }
};

} // namespace cuestack::test

using cuestack::test::ProjectKeeperTest;
CUESTACK_SUITE(ProjectKeeperTest)
#include "project_keeper_test.moc"
