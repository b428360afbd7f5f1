#include "models/base/qt_text.h"
#include "models/tables/cue_mime.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/browser/browser_list.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QWheelEvent>

namespace cuestack::test {

class SidePanelsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> editor_;
    BrowserList* banks_ = nullptr;
    BrowserList* stacks_ = nullptr;

    static QStringList rowsOf(const QAbstractItemView* list) {
        QStringList rows;
        for (int row = 0; row < list->model()->rowCount(); ++row)
            rows +=
                (list->model()->index(row, 0).data().toString() + ' ' + list->model()->index(row, 1).data().toString())
                    .trimmed();
        return rows;
    }

    static void clickRow(QAbstractItemView* list, int row) { clickCell(list, list->model()->index(row, 0)); }

    static bool dropOn(QAbstractItemView* list, int row, const QMimeData& data, Qt::KeyboardModifiers modifiers = {}) {
        return drop(list->viewport(), list->visualRect(list->model()->index(row, 0)).center(), data, modifiers);
    }

private slots:
    void init() {
        editor_ = std::make_unique<Editor>();
        editor_->openSample();
        banks_ = named<BrowserList>(&editor_->window, "Banks");
        stacks_ = named<BrowserList>(&editor_->window, "Stack list");
    }

    void cleanup() { editor_.reset(); }

    void aBankIsMadeNamedMovedAndDeleted() {
        clickButton(&editor_->window, "New bank");
        enter("voices");
        QCOMPARE(rowsOf(banks_), (QStringList{"All cues 6", "main 4", "extra 2", "voices 0"}));
        QCOMPARE(editor_->shownNames(), QStringList());
        press(Qt::ALT | Qt::Key_Up);
        QCOMPARE(rowsOf(banks_)[2], "voices 0");
        press(Qt::Key_Delete);
        QCOMPARE(editor_->shownNames().size(), 6);
        QVERIFY(!editor_->workspace.catalog().find<Bank>("voices"));
    }

    void draggingABankUpChangesWhichCueIsHidden() {
        QCOMPARE(editor_->cue("hit").clips.size(), 3U);
        QVERIFY(dropOn(banks_, 1, RowMimeData(editor_->cue("bell").bank)));
        QCOMPARE(rowsOf(banks_), (QStringList{"All cues 6", "extra 2", "main 4"}));
        QCOMPARE(editor_->cue("hit").clips.size(), 1U);
        QVERIFY(!dropOn(stacks_, 0, RowMimeData(editor_->cue("bell").bank)));
        QVERIFY(dropOn(stacks_, 1, RowMimeData(*editor_->workspace.catalog().find<Stack>("work"))));
        QCOMPARE(rowsOf(stacks_), (QStringList{"talk 0", "work 0 / 2"}));
    }

    void cuesMoveOrCopyToABank() {
        editor_->clickCues({"step2", "step10"});
        const CueMimeData dragged(editor_->workspace.selection.cues());
        QVERIFY(!dropOn(banks_, 0, dragged));
        QVERIFY(dropOn(banks_, 2, dragged));
        QCOMPARE(rowsOf(banks_), (QStringList{"All cues 6", "main 2", "extra 4"}));
        QVERIFY(dropOn(banks_, 1, dragged, Qt::ControlModifier));
        QCOMPARE(rowsOf(banks_), (QStringList{"All cues 8", "main 4", "extra 4"}));
        editor_->clickCues({"bell"});
        editor_->chooseMenu({"Cue", "Move to bank", "main"});
        QCOMPARE(rowsOf(banks_), (QStringList{"All cues 8", "main 5", "extra 3"}));
    }

    void cuesDroppedOnAStackQueueThereOrBecomeTracks() {
        editor_->clickCues({"bell"});
        const CueMimeData dragged(editor_->workspace.selection.cues());
        QVERIFY(dropOn(stacks_, 1, dragged));
        Editor::choosePopup("Queue their plays in this stack");
        QCOMPARE(editor_->cue("bell").stack, "talk");
        QVERIFY(dropOn(stacks_, 1, dragged));
        Editor::choosePopup("Add them as tracks");
        const Catalog& catalog = editor_->workspace.catalog();
        QCOMPARE(catalog.stacks[*catalog.find<Stack>("talk")].tracks, std::vector<Track>{{"bell"}});
    }

    void undoingANewBankWhileBrowsingItShowsAllCuesAgain() {
        clickRow(banks_, 1);
        press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(rowsOf(banks_).back(), "main_2 4");
        press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor_->shownNames(), (QStringList{"bell", "hit", "hit", "hum", "step2", "step10"}));
    }

    void mixedValuesShowADashAndTheWheelChangesNothing() {
        editor_->clickCues({"step2", "step10"});
        auto* gain = named<NumberField>(editor_->inspector(), "gain_db");
        QCOMPARE(gain->text(), mixedDash);
        QCOMPARE(named<NumberField>(editor_->inspector(), "pan")->text(), "C");
        for (QWidget* field : QWidgetList{gain, named<QComboBox>(editor_->inspector(), "Bus")}) {
            QWheelEvent wheel({5, 5}, field->mapToGlobal(QPointF(5, 5)), {}, {0, -120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(field, &wheel);
        }
        QCOMPARE(editor_->undoSteps(), 0);
        Editor::typeInto(gain, "-=1");
        QCOMPARE(editor_->cue("step2").gainDb, -3);
        QCOMPARE(editor_->cue("step10").gainDb, -11);
        clickButton(editor_->inspector(), "Variation");
        QCoreApplication::processEvents();
        Editor::typeInto(named(editor_->inspector(), "pitch_random_st"), "0,5");
        QCOMPARE(editor_->cue("step10").pitchRandomSt, 0.5);
    }

    void clipsAreHeardReorderedCutAndRemoved() {
        editor_->clickCues({"hit"});
        auto* clips = named<QAbstractItemView>(editor_->inspector(), "Clip list");
        clickRow(clips, 1);
        clickButton(editor_->inspector(), "Play this clip");
        QTRY_VERIFY(isNear(editor_->ears.peakOver(480).left, 0.2 * centreShare));
        clickButton(editor_->inspector(), "Move clip up");
        QCOMPARE(rowsOf(clips), (QStringList{"hit2.wav", "hit1.wav", "hit3.wav"}));
        const std::unique_ptr<QMimeData> dragged(clips->model()->mimeData({clips->currentIndex()}));
        QVERIFY(dropOn(clips, 2, *dragged));
        QCOMPARE(rowsOf(clips), (QStringList{"hit1.wav", "hit3.wav", "hit2.wav"}));
        Editor::typeInto(named(editor_->inspector(), "start_frame"), "100");
        QCOMPARE(editor_->cue("hit").clips[2].startFrame, 100);
        clickRow(clips, 0);
        press(Qt::Key_Delete);
        QCOMPARE(rowsOf(clips), (QStringList{"hit3.wav", "hit2.wav"}));
    }

    void aDroppedFileBecomesAClip() {
        editor_->clickCues({"hum"});
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(editor_->scratch.qtPath("audio/hit3.wav"))});
        QVERIFY(dropOn(named<QAbstractItemView>(editor_->inspector(), "Clip list"), 0, files));
        QTRY_COMPARE(editor_->cue("hum").clips.back().file, "audio/hit3.wav");
    }

    void aClipOpensInTheChosenProgram() {
        const QString program =
            pathToQt(editor_->scratch.write("my editor", "#!/bin/sh\nprintf %s \"$1\" >\"$0.log\"\n"));
        QVERIFY(QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner));
        editor_->clickCues({"hum"});
        const NextDialog which(choosing(program));
        named<QAbstractItemView>(editor_->inspector(), "Clip list")->actions().front()->trigger();
        QTRY_COMPARE(toQt(editor_->scratch.read("my editor.log")), editor_->scratch.qtPath("audio/hum.wav"));
    }

    void aCutTakesATime() {
        editor_->clickCues({"bell"});
        QTRY_VERIFY(!editor_->workspace.peaks.isBusy());
        editor_->clickCues({"step2"});
        Editor::typeInto(named(editor_->inspector(), "start_frame"), "1,5 s");
        Editor::typeInto(named(editor_->inspector(), "start_frame"), "-=10 ms");
        QCOMPARE(editor_->cue("step2").clips[0].startFrame, 72'000 - 480);
    }

    void aHalfTypedNumberNeverLandsOnAnotherRecord() {
        editor_->clickCues({"bell"});
        click(named(editor_->inspector(), "gain_db"));
        type("-17");
        press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(editor_->cue("bell").gainDb, -17);

        click(named(editor_->inspector(), "gain_db"));
        type("-5");
        editor_->workspace.selection.reveal(editor_->table()->cues().cueAt(editor_->cell("hum").row()));
        QCOMPARE(editor_->cue("hum").gainDb, 0);
    }

    void deleteTakesOnlyWhatHasTheFocus() {
        editor_->clickCues({"bell"});
        click(named(editor_->inspector(), "gain_db"));
        press(Qt::Key_Delete);
        QCOMPARE(editor_->undoSteps(), 0);
        clickRow(stacks_, 1);
        press(Qt::CTRL | Qt::Key_1);
        press(Qt::Key_Delete);
        QVERIFY(editor_->workspace.catalog().find<Stack>("talk"));
        QVERIFY(!editor_->shownNames().contains("bell"));
    }

    void aBusInUseIsDeletedOnlyAfterAQuestion() {
        editor_->workspace.selection.select(*editor_->workspace.catalog().find<Bus>("sfx"));
        click(named(editor_->inspector(), "gain_db"));
        const NextDialog question("Cancel");
        editor_->chooseMenu({"Edit", "Delete"});
        QVERIFY2(question.text().contains("bell"), qPrintable(question.text()));
        QCOMPARE(editor_->undoSteps(), 0);
    }

    void aliasesComeAndGo() {
        editor_->clickCues({"bell"});
        click(named(editor_->inspector(), "Name"));
        enter("chime");
        clickButton(editor_->inspector(), "Aliases");
        click(named(editor_->inspector(), "New alias"));
        enter("BELL");
        QVERIFY2(editor_->message().contains("already"), qPrintable(editor_->message()));
        enter("ding");
        clickButton(editor_->inspector(), "Remove the alias bell");
        QCOMPARE(editor_->cue("chime").aliases, std::vector<std::string>{"ding"});
    }

    void aBusHasAliasesToo() {
        Workspace& workspace = editor_->workspace;
        workspace.selection.select(masterBusId);
        clickButton(editor_->inspector(), "Aliases");
        click(named(editor_->inspector(), "New alias"));
        enter("main");
        QCOMPARE(workspace.catalog().find<Bus>("main"), masterBusId);
        clickButton(editor_->inspector(), "Remove the alias main");
        QVERIFY(!workspace.catalog().find<Bus>("main"));
        workspace.document.undoStack().undo();
        QCOMPARE(workspace.catalog().find<Bus>("main"), masterBusId);
    }

    void theProjectsVoiceLimitIsHeard() {
        Editor::typeInto(named(editor_->inspector(), "physical"), "1");
        editor_->clickCues({"hum"});
        press(Qt::SHIFT | Qt::Key_Space);
        QTRY_VERIFY(isNear(editor_->ears.peakOver(480).left, 0.5 * centreShare));
        press(Qt::SHIFT | Qt::Key_Space);
        QVERIFY(isNear(editor_->ears.peakOver(480).left, 0.5 * centreShare));
    }
};

} // namespace cuestack::test

using cuestack::test::SidePanelsTest;
CUESTACK_SUITE(SidePanelsTest)
#include "side_panels_test.moc"
