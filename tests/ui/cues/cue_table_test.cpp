#include "models/edits/field_edits.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>

namespace cuestack::test {

class CueTableTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> editor_;
    CueTable* table_ = nullptr;

    QPoint centreOf(const QString& cue, const char* column) const {
        return table_->visualRect(editor_->cell(cue, column)).center();
    }

    void clickHeading(const char* column) const {
        const QHeaderView* header = table_->horizontalHeader();
        const int section = cueColumnIndex(column);
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(section) + header->sectionSize(section) / 2, 8});
    }

private slots:
    void init() {
        editor_ = std::make_unique<Editor>();
        editor_->openSample();
        table_ = editor_->table();
    }

    void cleanup() { editor_.reset(); }

    void everySettingComesBeforeTheMeasurementsThatANarrowWindowCutsOff() {
        const auto rightOf = [&](const char* key) {
            return table_->columnViewportPosition(cueColumnIndex(key)) + table_->columnWidth(cueColumnIndex(key));
        };
        QVERIFY(!table_->isColumnHidden(cueColumnIndex("bank")) && !table_->isColumnHidden(cueColumnIndex("bus")));
        QVERIFY(rightOf("bus") <= table_->viewport()->width());
        for (const char* key : {"lufs", "true_peak_db", "memory"}) QVERIFY(rightOf(key) > rightOf("bus"));
    }

    void aHeadingSortsAndTheSelectionStays() {
        QCOMPARE(editor_->shownNames(), (QStringList{"bell", "hit", "hit", "hum", "step2", "step10"}));
        editor_->clickCues({"hum", "step10"});
        clickHeading("gain_db");
        QCOMPARE(editor_->shownNames(), (QStringList{"step10", "step2", "bell", "hit", "hit", "hum"}));
        QCOMPARE(editor_->selectedNames(), (QStringList{"step10", "hum"}));
        QVERIFY(table_->selectionModel()->isRowSelected(0) && table_->selectionModel()->isRowSelected(5));
        clickHeading("gain_db");
        QCOMPARE(editor_->shownNames().back(), "step10");
        clickHeading("bus");
        QCOMPARE(editor_->shownNames(), (QStringList{"hit", "hit", "hum", "step2", "step10", "bell"}));
        table_->sortByColumn(cueColumnIndex("file"), Qt::AscendingOrder);
        QCOMPARE(editor_->shownNames(), (QStringList{"hit", "hum", "bell", "hit", "step2", "step10"}));
    }

    void aLengthFollowsACutBeforeTheNextCheck() {
        QTRY_VERIFY(editor_->workspace.problems.isCurrent());
        clickHeading("length");
        QCOMPARE(editor_->shownNames(), (QStringList{"hum", "bell", "hit", "hit", "step2", "step10"}));
        const CueId step = table_->cues().cueAt(5);
        editor_->workspace.document.edit(
            "Cut", [&](Catalog& draft) { draft.cues.update(step, [](Cue& cue) { cue.clips[0].endFrame = 2400; }); });
        QCOMPARE(table_->cues().index(5, cueColumnIndex("length")).data().toString(), "0.05 s");
        clickHeading("length");
        QCOMPARE(editor_->shownNames(), (QStringList{"bell", "hit", "hit", "step2", "hum", "step10"}));
    }

    void theFilterTakesLettersThatAreCommandsElsewhere() {
        editor_->clickCues({"hum"});
        press(Qt::CTRL | Qt::Key_F);
        type("TONE l");
        QCOMPARE(editor_->shownNames(), QStringList{"bell"});
        QCOMPARE(editor_->undoSteps(), 0);
        QCOMPARE(editor_->selectedNames(), QStringList());
        enter("work");
        QCOMPARE(editor_->selectedNames(), QStringList{"step10"});
        press(Qt::Key_L);
        QVERIFY(editor_->cue("step10").loop);
    }

    void typingSetsOrOffsetsEverySelectedCue() {
        editor_->clickCues({"step2", "step10"});
        doubleClickCell(table_, editor_->cell("step2", "gain_db"));
        enter("+=3");
        QCOMPARE(editor_->cue("step2").gainDb, 1);
        QCOMPARE(editor_->cue("step10").gainDb, -7);
        type("-3,5");
        press(Qt::Key_Return);
        QCOMPARE(editor_->cue("step2").gainDb, -3.5);
        QCOMPARE(editor_->cue("step10").gainDb, -3.5);
        QCOMPARE(editor_->cue("hum").gainDb, 0);
        QCOMPARE(editor_->undoSteps(), 2);
    }

    void anEditorLeftUntouchedChangesNothing() {
        editor_->clickCues({"step2", "step10"});
        doubleClickCell(table_, editor_->cell("step2", "gain_db"));
        press(Qt::Key_Return);
        QCOMPARE(editor_->undoSteps(), 0);
    }

    void aBadValueIsRefusedWithItsReason() {
        doubleClickCell(table_, editor_->cell("hum", "gain_db"));
        enter("99");
        QCOMPARE(editor_->undoSteps(), 0);
        QVERIFY2(editor_->message().contains("24"), qPrintable(editor_->message()));
    }

    void aDragIsOneStepAndAltClickResets() {
        const QPoint from = centreOf("step2", "gain_db");
        drag(table_->viewport(), from, from + QPoint(20, 0));
        QCOMPARE(editor_->cue("step2").gainDb, -2 + 20 * 0.2);
        drag(table_->viewport(), from, from + QPoint(20, 0), Qt::ShiftModifier);
        QCOMPARE(editor_->cue("step2").gainDb, 2 + 20 * 0.02);
        QCOMPARE(editor_->undoSteps(), 2);
        clickCell(table_, editor_->cell("step2", "gain_db"), Qt::AltModifier);
        QCOMPARE(editor_->cue("step2").gainDb, 0);

        editor_->clickCues({"step2", "step10"});
        drag(table_->viewport(), from, from - QPoint(20, 0));
        QCOMPARE(editor_->cue("step2").gainDb, -4);
        QCOMPARE(editor_->cue("step10").gainDb, -14);
    }

    void cuesDraggedIntoTheEndOfTheRangeComeApartAgain() {
        editor_->clickCues({"step2", "step10"});
        const QPoint from = centreOf("step2", "gain_db");
        QTest::mousePress(table_->viewport(), Qt::LeftButton, {}, from);
        QTest::mouseMove(table_->viewport(), from + QPoint(250, 0));
        QCOMPARE(editor_->cue("step10").gainDb, maxGainDb);
        QTest::mouseMove(table_->viewport(), from + QPoint(5, 0));
        QTest::mouseRelease(table_->viewport(), Qt::LeftButton, {}, from + QPoint(5, 0));
        QCOMPARE(editor_->cue("step2").gainDb, -1);
        QCOMPARE(editor_->cue("step10").gainDb, -9);
        QCOMPARE(editor_->undoSteps(), 1);
    }

    void aNumberMayStartWithAKeyThatIsACommandElsewhere() {
        clickCell(table_, editor_->cell("hit", "pan"));
        type("L20");
        press(Qt::Key_Return);
        QCOMPARE(editor_->cue("hit").pan, -0.2);
        click(named(editor_->inspector(), "pitch_st"));
        type(".5");
        press(Qt::Key_Return);
        QCOMPARE(editor_->cue("hit").pitchSt, 0.5);
        QCOMPARE(editor_->undoSteps(), 2);
    }

    void shiftAndCtrlShapeASelectionFarLongerThanTheView() {
        editor_->workspace.document.edit("Fill", [&](Catalog& draft) {
            for (int number = 0; number < 500; ++number)
                draft.cues.add({.name = "z" + std::to_string(number), .bank = editor_->cue("hum").bank});
        });
        editor_->clickCues({"z0"});
        clickCell(table_, editor_->cell("z400"), Qt::ShiftModifier);
        clickCell(table_, editor_->cell("z299"), Qt::ShiftModifier);
        QCOMPARE(editor_->selectedNames().size(), 300);
        clickCell(table_, editor_->cell("z1"), Qt::ControlModifier);
        clickCell(table_, editor_->cell("z499"), Qt::ControlModifier);
        QCOMPARE(editor_->selectedNames().mid(0, 2), (QStringList{"z0", "z2"}));
        QCOMPARE(editor_->selectedNames().mid(298), (QStringList{"z299", "z499"}));
        table_->scrollTo(editor_->cell("z150"));
        QVERIFY(table_->selectionModel()->isSelected(editor_->cell("z150")));
    }

    void aSelectionMadeElsewhereTakesTheTablesOrder() {
        editor_->workspace.selection.selectCues(editor_->workspace.catalog().cues.ids());
        QCOMPARE(editor_->selectedNames(), editor_->shownNames());
    }

    void aSwitchAndAStackApplyToTheSelection() {
        editor_->clickCues({"bell", "step2"});
        clickCell(table_, editor_->cell("bell", "loop"));
        QVERIFY(editor_->cue("bell").loop && editor_->cue("step2").loop);
        doubleClickCell(table_, editor_->cell("bell", "stack"));
        Editor::choosePopup("talk");
        QCOMPARE(editor_->cue("step2").stack, "talk");
        clickCell(table_, editor_->cell("step2"));
        QCOMPARE(editor_->selectedNames(), QStringList{"step2"});
    }

    void aRenameKeepsTheOldNameAndItsReferences() {
        editor_->clickCues({"hum"});
        press(Qt::Key_F2);
        enter("drone");
        QCOMPARE(editor_->cue("drone").aliases, std::vector<std::string>{"hum"});
        const Catalog& catalog = editor_->workspace.catalog();
        QCOMPARE(catalog.stacks[*catalog.find<Stack>("work")].tracks[0].target, "drone");
        QCOMPARE(editor_->undoSteps(), 1);
    }

    void aDuplicateIsSelectedAndCanBeDeleted() {
        editor_->clickCues({"bell"});
        press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(editor_->selectedNames(), QStringList{"bell_2"});
        press(Qt::Key_Delete);
        QVERIFY(!editor_->window.isWindowModified());
        QCOMPARE(editor_->undoSteps(), 2);
    }

    void cellsTravelThroughTheClipboard() {
        editor_->clickCues({"step2", "step10"});
        press(Qt::CTRL | Qt::Key_C);
        QString sheet = QApplication::clipboard()->text();
        QVERIFY2(sheet.startsWith("Name\tBank\tGain\tPan\tLoop\tStack\tBus\nstep2\tmain\t-2\t"), qPrintable(sheet));
        QApplication::clipboard()->setText(sheet.replace("\t-10\t", "\t-11,5\t"));
        editor_->clickCues({"bell"});
        press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(editor_->cue("step10").gainDb, -11.5);
        QCOMPARE(editor_->cue("bell").gainDb, 0);

        editor_->clickCues({"hum"});
        clickCell(table_, editor_->cell("step2", "gain_db"));
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        press(Qt::CTRL | Qt::Key_A);
        press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(editor_->cue("bell").gainDb, -2);
        QCOMPARE(editor_->cue("hum").gainDb, -2);
    }

    void aMisspeltHeadingIsPointedOut() {
        editor_->clickCues({"bell"});
        QApplication::clipboard()->setText("Name\tGian\tPan\nhum\t-3\tL20\n");
        press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(editor_->cue("hum").pan, -0.2);
        QVERIFY2(editor_->message().contains("Gian"), qPrintable(editor_->message()));
    }

    void chosenColumnsAreRemembered() {
        const int pitch = cueColumnIndex("pitch_st");
        QVERIFY(table_->isColumnHidden(pitch));
        editor_->chooseMenu({"View", "Columns", "Pitch"});
        QVERIFY(!table_->isColumnHidden(pitch));
        QVERIFY(!CueTable(editor_->workspace).isColumnHidden(pitch));
        editor_->chooseMenu({"View", "Columns", "Reset columns"});
        QVERIFY(table_->isColumnHidden(pitch));
    }

    void aHiddenCueSaysWhichBankHidesIt() {
        const CueTableModel& model = table_->cues();
        QCOMPARE(model.markOf(model.cueAt(1)), CueMark::None);
        QCOMPARE(model.markOf(model.cueAt(2)), CueMark::Hidden);
        QVERIFY(model.index(2, 0).data(Qt::AccessibleDescriptionRole).toString().contains("main"));
    }

    void aCueSelectedElsewhereIsBroughtOutOfHiding() {
        const CueId bell = table_->cues().cueAt(0);
        editor_->workspace.selection.browse(editor_->cue("hum").bank);
        press(Qt::CTRL | Qt::Key_F);
        type("step");
        editor_->workspace.selection.selectCues({bell});
        QCOMPARE(editor_->shownNames().size(), 6);
        QCOMPARE(editor_->selectedNames(), QStringList{"bell"});
        QVERIFY(table_->selectionModel()->isRowSelected(0));
    }
};

} // namespace cuestack::test

using cuestack::test::CueTableTest;
CUESTACK_SUITE(CueTableTest)
#include "cue_table_test.moc"
