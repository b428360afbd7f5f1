#include "models/tables/cue_mime.h"
#include "models/workspace/folder_commands.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/browser/browser_list.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace cuestack::test {

class FolderTreeTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> editor_;

    BrowserList* tree() const {
        QCoreApplication::processEvents();
        return named<BrowserList>(&editor_->window, "Folders");
    }
    QPoint middleOf(int row) const { return tree()->visualRect(tree()->model()->index(row, 0)).center(); }
    void chooseRow(int row) const { clickCell(tree(), tree()->model()->index(row, 0)); }

    QString listed() const {
        QStringList rows;
        for (int row = 0; row < tree()->rows().rowCount(); ++row) {
            const BrowserModel::Row& folder = tree()->rows().rowAt(row);
            rows += QString(*folder.depth, '>') + folder.name + ' ' + folder.figure;
        }
        return rows.join(", ");
    }

    void file(const QStringList& cues, const QString& path) const {
        editor_->clickCues(cues);
        sendCuesToFolder(editor_->workspace.document, std::vector(editor_->workspace.selection.cues()), path);
    }

    void pick(const QString& box, const QString& text) const {
        QCoreApplication::processEvents();
        auto* list = named<QComboBox>(editor_->inspector(), box);
        emit list->activated(list->findText(text));
        QCoreApplication::processEvents();
    }

private slots:
    void init() {
        editor_ = std::make_unique<Editor>();
        editor_->openSample();
    }

    void cleanup() { editor_.reset(); }

    void aFolderIsMadeFilledChosenAndHeard() {
        QVERIFY(editor_->table()->isColumnHidden(cueColumnIndex("folder")));
        editor_->clickCues({"hum"});
        clickButton(&editor_->window, "New folder");
        enter("beds");
        QVERIFY(editor_->workspace.catalog().folders.records().at(0).aliases.empty());
        QVERIFY(drop(tree()->viewport(), middleOf(0), CueMimeData(editor_->workspace.selection.cues())));
        QCOMPARE(listed(), "beds 1");
        QVERIFY(!editor_->table()->isColumnHidden(cueColumnIndex("folder")));
        editor_->clickCues({"hum"});
        press(Qt::Key_Space);

        chooseRow(0);
        QCOMPARE(editor_->shownNames(), QStringList{"hum"});
        Editor::typeInto(named(editor_->inspector(), "gain_db"), "-20");
        QVERIFY(isNear(editor_->ears.listen(64).back().left, 0.05 * centreShare));
        QCOMPARE(editor_->cell("hum", "gain_db").data().toString(), "-20.0 dB");
        QVERIFY(editor_->cell("hum", "gain_db").data(Qt::AccessibleDescriptionRole).toString().contains("folder beds"));
        Editor::goTo("bell");
        QVERIFY(editor_->shownNames().contains("bell"));
    }

    void theMenuMovesCuesToAFolderThatIsTyped() {
        editor_->clickCues({"step2", "step10"});
        const NextDialog typing([](QDialog& dialog) {
            named<QLineEdit>(&dialog, "Move to folder")->setText("feet/boots");
            clickButton(&dialog, "OK");
        });
        editor_->chooseMenu({"Cue", "Move to folder", "New or other folder…"});
        QCOMPARE(listed(), "feet 2, >boots 2");
        QCOMPARE(editor_->undoSteps(), 1);
    }

    void foldersNestFoldAndAreRenamedInPlace() {
        file({"step2"}, "feet/boots");
        file({"hum"}, "beds");
        QVERIFY(drop(tree()->viewport(), middleOf(1), RowMimeData(tree()->rows().rowAt(0).subject)));
        QCOMPARE(listed(), "feet 2, >beds 1, >boots 1");
        chooseRow(2);
        press(Qt::Key_F2);
        enter("bare");
        QCOMPARE(editor_->cue("step2").folder, "feet/bare");
        chooseRow(0);
        QCOMPARE(editor_->shownNames(), (QStringList{"hum", "step2"}));
        press(Qt::Key_Left);
        QCOMPARE(listed(), "feet 2");
        Editor::goTo("feet/beds");
        QCOMPARE(listed(), "feet 2, >bare 1, >beds 1");
        QCOMPARE(editor_->shownNames(), QStringList{"hum"});
    }

    void anInheritedValueIsOverriddenAndRevertedWithOneClick() {
        file({"step2", "bell"}, "feet");
        chooseRow(0);
        pick("Stack", "talk");
        editor_->clickCues({"step2"});
        QCOMPARE(named<QComboBox>(editor_->inspector(), "Stack")->currentText(), "talk");
        QVERIFY(named<QComboBox>(editor_->inspector(), "Stack")->font().italic());
        QCoreApplication::processEvents();
        clickButton(editor_->inspector(), "Override");
        QCOMPARE(editor_->cue("step2").stack, "talk");
        pick("Stack", "none");
        QCOMPARE(editor_->cell("step2", "stack").data().toString(), "");
        editor_->table()->sortByColumn(cueColumnIndex("stack"), Qt::AscendingOrder);
        QCOMPARE(editor_->shownNames(), (QStringList{"step2", "bell"}));
        clickButton(editor_->inspector(), "Revert");
        QCOMPARE(editor_->cell("step2", "stack").data().toString(), "talk");
        clickButton(editor_->inspector(), "from folder feet");
        QVERIFY(editor_->workspace.selection.single<Folder>());
    }

    void aFoldersNamedFalloffIsHeardOnTheStage() {
        file({"hum", "step2"}, "world");
        chooseRow(0);
        clickButton(editor_->inspector(), "Space");
        const NextDialog naming("OK");
        pick("Falloff", "New named falloff…");
        showActive(editor_->window);
        QCOMPARE(named<QLabel>(&editor_->window, "falloffUsers")->text(), "An edit changes 2 cues.");
        editor_->clickCues({"hum"});
        editor_->workspace.stage.add(*editor_->workspace.selection.currentCue(), {50, 0});
        QCOMPARE(editor_->workspace.stage.sounds().front().settings.falloff.size(), 2U);
        QVERIFY(isNear(editor_->ears.listen(64).back().right, 0.25));
    }

    void theInspectorEditsTheSelectedPart() {
        editor_->clickCues({"hum"});
        Workspace& workspace = editor_->workspace;
        workspace.document.edit("Edit", [&](Catalog& draft) {
            draft.cues.update(*workspace.selection.currentCue(), [](Cue& cue) {
                cue.parts = {{.clips = std::exchange(cue.clips, {})}, {.cue = "step10"}};
                cue.mode = ClipMode::Random;
            });
        });
        QCOMPARE(named<QComboBox>(editor_->inspector(), "Mode")->findText("Join"), -1);
        workspace.selection.selectPart(PartPath().child(1));
        QCoreApplication::processEvents();
        QCOMPARE(named<QLineEdit>(editor_->inspector(), "Name")->text(), "step10");
        Editor::typeInto(named(editor_->inspector(), "weight"), "3");
        Editor::typeInto(named(editor_->inspector(), "gain_db"), "-1");
        QVERIFY(named(editor_->inspector(), "Total -11.0 dB"));
        QVERIFY(editor_->cue("hum").parts[1].weight == 3 && editor_->cue("hum").gainDb == 0);
        clickButton(editor_->inspector(), "‹ Back to cue hum");
        QVERIFY(workspace.selection.partPath().empty());
    }
};

} // namespace cuestack::test

using cuestack::test::FolderTreeTest;
CUESTACK_SUITE(FolderTreeTest)
#include "folder_tree_test.moc"
