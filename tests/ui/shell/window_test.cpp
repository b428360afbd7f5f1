#include "models/import/import_scan.h"
#include "models/problems/project_check.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/theme/preferences.h"
#include "ui/widgets/field_editor.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QTabBar>

namespace cuestack::test {

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void noTwoItemsOfAMenuShareALetter() {
        Editor editor;
        editor.openSample();
        QList<QWidget*> menus{editor.window.menuBar()};
        for (QMenu* menu : editor.window.findChildren<QMenu*>()) menus += menu;
        QVERIFY(menus.size() > 7);
        for (const QWidget* menu : menus) {
            QHash<QKeySequence, QString> owners;
            for (const QAction* action : menu->actions()) {
                const QKeySequence letter = QKeySequence::mnemonic(action->text());
                QVERIFY2(!owners.contains(letter), qPrintable(owners.value(letter) + " and " + action->text()));
                if (!letter.isEmpty()) owners[letter] = action->text();
            }
        }
    }

    void aTemplateMakesASavedProjectThatStandsAlone_data() {
        QTest::addColumn<QString>("title");
        for (const char* title : {"Strategy", "Adventure", "Shooter", "Flight simulator", "Roguelike"})
            QTest::newRow(title) << title;
    }

    void aTemplateMakesASavedProjectThatStandsAlone() {
        QFETCH(const QString, title);
        Editor editor;
        std::optional<NextDialog> where;
        const NextDialog which([&](QDialog& dialog) {
            named<QAbstractButton>(&dialog, title)->click();
            clickButton(&dialog, "Next…");
            where.emplace(choosing(editor.scratch.qtPath("game")));
        });
        clickButton(&editor.window, "New project…");
        Document saved;
        QVERIFY(saved.open(editor.scratch.path("game.cuestack.json")).empty());
        QVERIFY(saved.catalog().stacks.size() > 0 && saved.catalog().cues.size() > 0);
        QCOMPARE(checkProject(saved.catalog(), saved.file()), Problems());
        saved.catalog().cues.forEach(
            [](CueId, const Cue& cue) { QVERIFY(cue.clips.at(0).file.starts_with("audio/")); });
        QVERIFY(
            QFileInfo::exists(editor.scratch.qtPath(title == "Adventure" ? "scripts/dreamfactory.js" : "scenarios")));
    }

    void aDroppedStackFileCanBeImported() {
        Editor editor;
        editor.openSample();
        editor.scratch.writeWav("in/bell.wav", {flat(0.1F, 100)});
        editor.scratch.write("in/stacks.json", R"({"chimes": {"limit": 2, "tracks": [{"target": "bell.wav"}]}})");
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(editor.scratch.qtPath("in/stacks.json"))});
        std::optional<NextDialog> preview;
        const NextDialog question([&](QDialog& dialog) {
            clickButton(&dialog, "Import");
            preview.emplace("Import");
        });
        QVERIFY(drop(&editor.window, {400, 10}, file));
        QTRY_VERIFY(editor.workspace.catalog().find<Stack>("chimes"));
        QCOMPARE(editor.cue("bell.wav").clips.at(0).file, "in/bell.wav");
        QCOMPARE(editor.undoSteps(), 1);
    }

    void theMenusExportASheetAndAGamesFiles() {
        Editor editor;
        editor.openSample();
        {
            const NextDialog where(choosing(editor.scratch.qtPath("cues")));
            editor.chooseMenu({"File", "Export as", "Spreadsheet of cues…"});
        }
        QVERIFY(editor.scratch.read("cues.csv").find(",step10,") != std::string::npos);
        std::filesystem::create_directory(editor.scratch.path("mod"));
        std::optional<NextDialog> leftOut;
        const NextDialog where([&](QDialog& dialog) {
            choosing(editor.scratch.qtPath("mod"))(dialog);
            leftOut.emplace("OK");
        });
        editor.chooseMenu({"File", "Export as", "0 A.D. sound groups…"});
        QVERIFY(editor.scratch.read("mod/audio/step10.xml").find("<Sound>") != std::string::npos);
        QVERIFY(leftOut.value().text().contains("cannot hold"));
    }

    void aFolderDroppedOnTheWelcomePageBecomesAProject() {
        Editor editor;
        for (const char* name : {"foley/step_01.wav", "foley/step_02.wav", "foley/door.wav"})
            editor.scratch.writeWav(name, {flat(0.1F, 100)});
        QMimeData folder;
        folder.setUrls({QUrl::fromLocalFile(editor.scratch.qtPath("foley"))});
        const NextDialog preview([](QDialog& dialog) { dialog.accept(); });
        QVERIFY(drop(&editor.window, {400, 300}, folder));
        QTRY_COMPARE(editor.workspace.catalog().cues.size(), 2U);
        QCOMPARE(editor.selectedNames(), (QStringList{"door", "step"}));
        QCOMPARE(editor.workspace.document.file(), editor.scratch.path("foley/foley.cuestack.json"));
        QCOMPARE(editor.cue("step").clips[1].file, "step_02.wav");

        press(Qt::CTRL | Qt::Key_E);
        QVERIFY(!editor.scratch.read("foley/export/media/door.wav").empty());
        QCOMPARE(scanSounds({editor.scratch.path("foley")}, {}, {}).sounds.size(), 3U);
    }

    void aStackFileOpensOnItsStacksAndOffersToBecomeAProject() {
        Editor editor;
        editor.scratch.write("stacks.json", R"({"music": {"limit": 1, "tracks": []}})");
        const NextDialog which(choosing(editor.scratch.qtPath("stacks.json")));
        clickButton(&editor.window, "Open a project…");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, editor.table());
        Editor::goTo("master");
        const NextDialog offer("Make a project");
        Editor::typeInto(named(editor.inspector(), "gain_db"), "-3");
        QCOMPARE(editor.workspace.catalog().shape, Shape::Project);
        QCOMPARE(editor.workspace.catalog().buses[masterBusId].gainDb, -3);
    }

    void goToFindsCuesAndRunsCommands() {
        Editor editor;
        editor.openSample();
        Editor::goTo("step1");
        QCOMPARE(editor.selectedNames(), QStringList{"step10"});
        Editor::goTo("loop on");
        QVERIFY(editor.cue("step10").loop);
        Editor::goTo("talk");
        QCOMPARE(editor.workspace.selection.subject(), Subject(*editor.workspace.catalog().find<Stack>("talk")));
        Editor::goTo("nothing of the kind");
        QCOMPARE(editor.undoSteps(), 1);
    }

    void theLayoutIsRememberedAndCanBeReset() {
        Editor editor;
        editor.openSample();
        editor.chooseMenu({"View", "Panels", "Inspector"});
        QVERIFY(editor.window.close());
        MainWindow again(editor.workspace);
        showActive(again);
        const auto* inspector = again.findChild<QDockWidget*>("inspectorDock");
        QVERIFY(!inspector->isVisible());
        Editor::goTo("reset layout");
        QVERIFY(inspector->isVisible());
    }

    void closingAsksAboutUnsavedEdits() {
        Editor editor;
        editor.openSample();
        editor.clickCues({"hum"});
        press(Qt::Key_L);
        const NextDialog question("Cancel");
        press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(question.appeared() && editor.window.isVisible());
    }

    void theThemeAndTheOutputAreRemembered() {
        Editor editor;
        editor.chooseMenu({"View", "Light theme"});
        QCOMPARE(preferredTheme(), Theme::Light);
        QVERIFY(editor.window.palette().window().color().lightness() > 200);
        editor.chooseMenu({"View", "Light theme"});
        editor.chooseMenu({"Audition", "Output", "No output"});
        QCOMPARE(preferredOutput(), OutputChoice{.silent = true});
    }

    void f8GoesToTheCueWithTheProblem() {
        Editor editor;
        editor.openSample();
        std::filesystem::remove(editor.scratch.path("audio/hum.wav"));
        editor.workspace.problems.recheck();
        QTRY_COMPARE(named<QAbstractButton>(&editor.window, "Problem count")->text(), "1 problem");
        press(Qt::Key_F8);
        QCOMPARE(editor.selectedNames(), QStringList{"hum"});
    }

    void everyControlIsNamedAndExplainedAndTheWindowFitsASmallScreen() {
        Editor editor;
        editor.openSample();
        editor.clickCues({"hum"});
        QStringList bare;
        int controls = 0;
        for (const auto tab : {Qt::Key_1, Qt::Key_2, Qt::Key_3}) {
            press(Qt::CTRL | tab);
            for (const QWidget* widget : editor.window.findChildren<QWidget*>()) {
                const bool isControl =
                    qobject_cast<const QAbstractButton*>(widget) || qobject_cast<const QLineEdit*>(widget) ||
                    qobject_cast<const QComboBox*>(widget) || widget->inherits("cuestack::NumberField");
                if (!isControl || !widget->isVisible() || widget->inherits("QLineEditIconButton")) continue;
                ++controls;
                if (widget->accessibleName().isEmpty() || widget->toolTip().isEmpty())
                    bare += widget->metaObject()->className() + (" in " + widget->parentWidget()->accessibleName());
            }
        }
        QVERIFY(controls > 50);
        QCOMPARE(bare, QStringList());
        QCOMPARE(editor.window.minimumSizeHint().boundedTo({1280, 680}), editor.window.minimumSizeHint());
    }

    void theStatusBarSaysWhatIsSoloedOrMuted() {
        Editor editor;
        editor.openSample();
        editor.clickCues({"bell"});
        press(Qt::Key_S);
        press(Qt::Key_M);
        QCOMPARE(named<QAbstractButton>(&editor.window, "Soloed and muted buses")->text(), "Solo: sfx · Muted: sfx");
    }

    void anUnreadableBankStopsAnExportUntilItIsDeleted() {
        Editor editor;
        editor.scratch.write("broken.json", "<<<<<<< HEAD");
        editor.scratch.write("a.cuestack.json",
                             R"({"cuestack": 1, "banks": [{"name": "broken", "file": "broken.json"}]})");
        const NextDialog warning("OK");
        QVERIFY(editor.window.keeper().open(editor.scratch.qtPath("a.cuestack.json")));
        const NextDialog refusal("OK");
        press(Qt::CTRL | Qt::Key_E);
        QVERIFY2(refusal.text().contains("broken"), qPrintable(refusal.text()));
        editor.workspace.document.edit("Delete",
                                       [](Catalog& draft) { draft.banks.remove(*draft.find<Bank>("broken")); });
        press(Qt::CTRL | Qt::Key_E);
        QVERIFY(!editor.scratch.read("export/catalog.json").empty());
    }
};

} // namespace cuestack::test

using cuestack::test::WindowTest;
CUESTACK_SUITE(WindowTest)
#include "window_test.moc"
