#include "models/tables/cue_mime.h"
#include "models/workspace/folder_commands.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "tests/ui/support/menus.h"
#include "ui/browser/browser_list.h"
#include "ui/inspector/curve_plot.h"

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

    void aFolderThatOnlyCuesNameIsAsAnyOther() {
        const std::string text = R"({"cuestack": 2, "folders": {"arms": {"gain_db": -6, "aliases": ["weapons"]}},
            "banks": [{"name": "main", "cues": {"bow": {"folder": "weapons/bows"}, "axe": {"folder": "arms"},
                                                "owl": {"folder": "wood/birds"}, "jay": {"folder": "Wood/Birds"}}}]})";
        editor_->scratch.write("hand.cuestack.json", text);
        QVERIFY(editor_->window.keeper().open(editor_->scratch.qtPath("hand.cuestack.json")));
        Document& document = editor_->workspace.document;
        QCOMPARE(listed(), "arms 2, >bows 1, wood 2, >birds 2");
        chooseRow(3);
        QCOMPARE(editor_->shownNames(), (QStringList{"jay", "owl"}));
        QVERIFY(!document.isModified());
        document.save();
        QCOMPARE(editor_->scratch.read("hand.cuestack.json"), text);

        Editor::typeInto(named(editor_->inspector(), "gain_db"), "-2");
        document.save();
        QVERIFY(document.open(document.file()).empty());
        QCOMPARE(document.inheritance().resolved(editor_->cue("owl")).gainDb, -2);
        QCOMPARE(document.inheritance().resolved(editor_->cue("bow")).gainDb, -6);
    }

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

    void theFolderColumnPushesNoOtherAside() {
        const int before = editor_->table()->columnViewportPosition(cueColumnIndex("bus"));
        file({"hum"}, "beds");
        QVERIFY(editor_->table()->columnViewportPosition(cueColumnIndex("bus")) <= before);
        QVERIFY(!editor_->table()->isColumnHidden(cueColumnIndex("folder")));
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

    void aCurveIsShapedOnLabelsForTheWholeSelection() {
        editor_->clickCues({"step2", "hum"});
        Workspace& workspace = editor_->workspace;
        workspace.document.edit("Edit", [&](Catalog& draft) {
            const ParameterId gait = draft.parameters.add({.name = "gait", .labels = {"sneak", "walk", "run"}});
            addCurve(draft, workspace.selection.currentSettings(), gait, CurveTarget::GainDb);
        });
        clickButton(editor_->inspector(), "Edit curves");
        QCoreApplication::processEvents();
        auto* plot = named<CurvePlot>(&editor_->window, "Curve");
        drag(plot, plot->pixelOf({1, 0}).toPoint(), plot->pixelOf({1.3, -20}).toPoint());
        Editor::typeInto(named(&editor_->window, "bend"), "0.5");
        const Curve& curve = editor_->cue("hum").curves.at(0);
        QVERIFY(curve.bend == 0.5 && curve.points.at(1).x == 1 && std::abs(curve.points[1].y + 20) < 1);
        QVERIFY(editor_->cue("step2").curves == editor_->cue("hum").curves);
    }

    void theStageShowsWhereAScattersShotsAre() {
        editor_->clickCues({"step2"});
        Workspace& workspace = editor_->workspace;
        workspace.document.edit("Edit", [&](Catalog& draft) {
            draft.cues.update(*workspace.selection.currentCue(), [](Cue& cue) {
                cue.parts = {{.clips = std::exchange(cue.clips, {})}};
                cue.mode = ClipMode::Scatter;
                cue.space = Space::TwoD;
                cue.intervalMs = 500;
                cue.radius = cue.minRadius = 30;
            });
        });
        workspace.stage.add(*workspace.selection.currentCue(), {100, 0});
        std::vector<Stage::HeardPart> parts;
        const auto isHeard = [&] {
            if (parts.empty()) parts = workspace.stage.partsOf(workspace.stage.sounds().front());
            return !parts.empty();
        };
        QTRY_VERIFY(isHeard());
        QCOMPARE(parts.front().name, "tone");
        QVERIFY(isNear(std::hypot(parts.front().shot.value().x - 100, parts.front().shot->y), 30));
    }

    void aPartOfASwitchIsGivenLabels() {
        editor_->clickCues({"hum"});
        Workspace& workspace = editor_->workspace;
        workspace.document.edit("Edit", [&](Catalog& draft) {
            draft.parameters.add({.name = "gait", .labels = {"walk", "run"}});
            draft.cues.update(*workspace.selection.currentCue(), [](Cue& cue) {
                cue.parts = {{.clips = std::exchange(cue.clips, {})}};
                cue.mode = ClipMode::Switch;
                cue.parameter = "gait";
            });
        });
        workspace.selection.selectPart(PartPath().child(0));
        QCoreApplication::processEvents();
        click(named(editor_->inspector(), "When"));
        clickMenuItem("run");
        QCOMPARE(editor_->cue("hum").parts[0].when, std::vector<std::string>{"run"});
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
