#include "models/tables/cue_mime.h"
#include "tests/support/suite.h"
#include "tests/ui/stacks/stacks_desk.h"
#include "tests/ui/support/menus.h"

#include <QLineEdit>

using namespace cuestack;
using namespace cuestack::test;

class StackCardsTest : public QObject {
    Q_OBJECT

private slots:
    void aStackIsAddedRenamedDuplicatedAndDeleted() {
        StacksDesk desk;
        clickButton(&desk.panel, "New stack");
        enter("alerts");
        QCOMPARE(desk.workspace.selection.subject(), Subject(desk.id("alerts")));

        doubleClickCell(desk.cards, desk.heading("work"));
        enter("jobs");
        QCOMPARE(desk.workspace.catalog().cues[CueId(0)].stack, "jobs");
        press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(desk.outline(), "jobs: axe pick saw; jobs_2: axe pick saw; music: pick; voice:; alerts:");
        press(Qt::Key_Delete);
        QCOMPARE(desk.outline(), "jobs: axe pick saw; music: pick; voice:; alerts:");

        QCOMPARE(desk.undoSteps(), 5);
        desk.document.undoStack().setIndex(0);
        QVERIFY(!desk.document.isModified());
        QCOMPARE(desk.cards->rows().rowCount(), 3 * 2 + 4);
    }

    void aNameThatIsTakenIsRefused() {
        StacksDesk desk;
        clickCell(desk.cards, desk.heading("voice"));
        press(Qt::Key_F2);
        enter("MUSIC");
        QCOMPARE(desk.refusals.count(), 1);
        QCOMPARE(desk.undoSteps(), 0);
    }

    void deletingAStackInUseNamesItsCuesFirst() {
        StacksDesk desk;
        clickCell(desk.cards, desk.heading("work"));
        const NextDialog cancelled("Cancel");
        press(Qt::Key_Delete);
        QVERIFY(cancelled.text().contains("1 cue: axe"));
        QCOMPARE(desk.undoSteps(), 0);

        const NextDialog confirmed("Delete");
        press(Qt::Key_Delete);
        QCOMPARE(desk.outline(), "music: pick; voice:");
        QVERIFY(!desk.workspace.catalog().cues[CueId(0)].stack);
    }

    void holdingDeleteEmptiesACardButKeepsIt() {
        StacksDesk desk;
        clickCell(desk.cards, desk.track("music", 0));
        press(Qt::Key_Delete);
        press(Qt::Key_Delete);
        QCOMPARE(desk.outline(), "work: axe pick saw; music:; voice:");
    }

    void droppedCuesLandWhereTheyAreDroppedOrMakeAStack() {
        StacksDesk desk;
        const CueMimeData cues({CueId(2), CueId(3)});
        QVERIFY(drop(desk.cards->viewport(), desk.below(desk.track("work", 0)), cues));
        QVERIFY(drop(desk.cards->viewport(), desk.below(desk.adder("voice")) + QPoint(0, 40), cues));
        QCOMPARE(desk.outline(), "work: axe saw horn pick saw; music: pick; voice:; stack: saw horn");
        QCOMPARE(desk.undoSteps(), 2);

        QMimeData words;
        words.setText("axe");
        QVERIFY(!drop(desk.cards->viewport(), desk.below(desk.track("work", 0)), words));
    }

    void aDroppedFileFromOutsideIsCopiedAndAnUnplayableOneIsNamed() {
        StacksDesk desk;
        const Scratch outside;
        outside.writeWav("Größe 1.wav", {flat(0.5F, 100)});
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(outside.qtPath("Größe 1.wav"))});
        const NextDialog copying("Copy");
        QVERIFY(drop(desk.cards->viewport(), desk.above(desk.adder("voice")), files));
        QTRY_COMPARE(desk.outline(), "work: axe pick saw; music: pick; voice: audio/Größe 1.wav");
        QCOMPARE(desk.scratch.read("audio/Größe 1.wav"), outside.read("Größe 1.wav"));

        desk.scratch.write("junk.wav", "not audio");
        files.setUrls({QUrl::fromLocalFile(desk.scratch.qtPath("junk.wav"))});
        const NextDialog told("OK");
        QVERIFY(drop(desk.cards->viewport(), desk.above(desk.adder("voice")), files));
        QTRY_VERIFY(told.text().contains("junk.wav"));
        QCOMPARE(desk.undoSteps(), 1);
    }

    void aChosenFileIsHeardEvenWhenACueHasItsName() {
        StacksDesk desk;
        desk.scratch.writeWav("saw.wav", {flat(0.0625F, 480'000), flat(0.0625F, 480'000)});
        const NextDialog chooser(choosing(desk.scratch.qtPath("saw.wav")));
        clickCell(desk.cards, desk.adder("voice", StackRows::Sound));
        clickCell(desk.cards, desk.heading("voice", StackRows::State));
        QTRY_COMPARE(desk.states("voice"), "playing");
        QCOMPARE(desk.ears.peakOver(480).left, 0.0625F);
    }

    void tracksAreAddedByTypingAndFromTheMenu() {
        StacksDesk desk;
        clickCell(desk.cards, desk.heading("voice"));
        press(Qt::Key_Insert);
        type("or");
        press(Qt::Key_Down);
        press(Qt::Key_Return);
        QCOMPARE(desk.outline(), "work: axe pick saw; music: pick; voice: horn");
        press(Qt::Key_Return);
        type("axe");
        press(Qt::Key_Return);
        clickCell(desk.cards, desk.adder("voice"));
        enter("half.wav");

        desk.workspace.selection.selectCues({CueId(1), CueId(2)});
        openContextMenu(desk.cards->viewport(), desk.above(desk.heading("voice")));
        clickMenuItem("Add the selected cues");
        QCOMPARE(desk.outline(), "work: axe pick saw; music: pick; voice: horn axe half.wav pick saw");
        QCOMPARE(desk.undoSteps(), 4);
    }

    void tracksAndStacksAreReorderedByDragging() {
        StacksDesk desk;
        QWidget* view = desk.cards->viewport();
        drag(view, desk.above(desk.track("work", 0)), desk.below(desk.track("work", 2)));
        QCOMPARE(desk.outline(), "work: pick saw axe; music: pick; voice:");

        clickCell(desk.cards, desk.track("work", 0));
        clickCell(desk.cards, desk.track("work", 2), Qt::ControlModifier);
        drag(view, desk.above(desk.track("work", 2)), desk.above(desk.adder("voice")));
        QCOMPARE(desk.outline(), "work: saw; music: pick; voice: pick axe");

        clickCell(desk.cards, desk.track("work", 0));
        drag(view, desk.above(desk.track("work", 0)), desk.above(desk.track("music", 0)), Qt::ControlModifier);
        drag(view, desk.above(desk.heading("voice")), desk.above(desk.heading("work")));
        QCOMPARE(desk.outline(), "voice: pick axe; work: saw; music: saw pick");
        QCOMPARE(desk.undoSteps(), 4);
    }

    void tracksAndStacksAreReorderedByKeys() {
        StacksDesk desk;
        clickCell(desk.cards, desk.track("work", 1));
        press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(desk.outline(), "work: axe saw pick; music: pick; voice:");
        press(Qt::ALT | Qt::Key_Down);
        press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(desk.outline(), "work: axe saw; music: pick pick pick; voice:");

        clickCell(desk.cards, desk.heading("voice"));
        for (int count = 0; count < 3; ++count) press(Qt::ALT | Qt::Key_Up);
        QCOMPARE(desk.outline(), "voice:; work: axe saw; music: pick pick pick");
    }

    void theOrderFollowsPriorityAndLimitSetInPlace() {
        StacksDesk desk;
        QCOMPARE(desk.states("work"), "plays 2nd, plays 3rd, plays 1st");
        doubleClickCell(desk.cards, desk.track("work", 1, StackRows::Number));
        press(Qt::Key_Return);
        QCOMPARE(desk.undoSteps(), 0);
        type("7");
        press(Qt::Key_Return);
        QCOMPARE(desk.stack("work").tracks[1].priority, 7);
        QCOMPARE(desk.states("work"), "plays 3rd, plays 1st, plays 2nd");

        // Eight pixels to a step.
        const QPoint limit = desk.above(desk.heading("work", StackRows::Number));
        drag(desk.cards->viewport(), limit, limit - QPoint(32, 0));
        QCOMPARE(desk.stack("work").limit, 2);
        QCOMPARE(desk.undoSteps(), 2);
        QCOMPARE(desk.states("work"), "plays 2nd, plays 1st, over limit");

        clickCell(desk.cards, desk.heading("work", StackRows::Number), Qt::AltModifier);
        clickCell(desk.cards, desk.track("work", 1, StackRows::Number), Qt::AltModifier);
        QVERIFY(!desk.stack("work").limit);
        QCOMPARE(desk.states("work"), "plays 2nd, plays 3rd, plays 1st");

        doubleClickCell(desk.cards, desk.heading("work", StackRows::Number));
        enter("-1");
        QCOMPARE(desk.refusals.count(), 1);
    }

    void aTrackThatFindsNoSoundTakesNoTurn() {
        StacksDesk desk;
        for (const char* target : {"nothing", "horn", "axe"}) {
            clickCell(desk.cards, desk.adder("voice"));
            enter(target);
        }
        QTRY_COMPARE(desk.states("voice"), "missing, bank closed, plays 1st");
    }

    void tracksAreSeenToPlayWaitAndDropAsTheyAreHeard() {
        StacksDesk desk;
        doubleClickCell(desk.cards, desk.heading("work", StackRows::Number));
        enter("2");
        clickCell(desk.cards, desk.track("work", 0, StackRows::Async));
        QCOMPARE(desk.stack("work").tracks[0].async, false);
        clickCell(desk.cards, desk.heading("work", StackRows::State));
        QTRY_COMPARE(desk.states("work"), "playing, waiting, dropped");
        QTRY_COMPARE(desk.heading("work", StackRows::Sound).data(), "2 of 2, full");
        QCOMPARE(desk.ears.peakOver(480).left, 0.125F);

        clickCell(desk.cards, desk.track("work", 0));
        press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(desk.states("work"), "waiting, playing, over limit");

        clickCell(desk.cards, desk.heading("work", StackRows::State));
        QCOMPARE(desk.ears.peakOver(480).left, 0.0F);
        QTRY_COMPARE(desk.states("work"), "plays 1st, plays 2nd, over limit");
    }

    void aTrackThatHasEndedSaysSoWhileItsStackPlaysOn() {
        StacksDesk desk(
            R"({ "queue": { "async": false, "tracks": [{ "target": "half.wav" }, { "target": "long.wav" }] } })",
            "stacks.json");
        desk.scratch.writeWav("long.wav", {flat(0.5F, 480'000)});
        clickCell(desk.cards, desk.heading("queue", StackRows::State));
        QTRY_COMPARE(desk.states("queue"), "played, playing");
    }

    void playAllStartsEveryStackOnceAndLeavesTypingAlone() {
        StacksDesk desk;
        doubleClickCell(desk.cards, desk.heading("voice"));
        type("half typed");
        clickButton(&desk.panel, "Play all");
        clickButton(&desk.panel, "Play all");
        QTRY_COMPARE(desk.states("work") + ", " + desk.states("music"), "playing, playing, playing, playing");
        QCOMPARE(named<QLineEdit>(&desk.panel, "Stack name")->text(), "half typed");

        clickButton(&desk.panel, "Play all");
        QCOMPARE(desk.ears.peakOver(480).left, 0.125F + 0.25F + 0.5F + 0.25F);
        clickButton(&desk.panel, "Stop stacks");
        QCOMPARE(desk.ears.peakOver(480).left, 0.0F);
    }

    void aStackSelectedElsewhereScrollsIntoViewOnBothSides() {
        std::string text = "{";
        for (int stack = 0; stack < 300; ++stack) {
            text += "\"s" + std::to_string(stack) + "\": { \"tracks\": [";
            for (int track = 0; track < 10; ++track) text += R"({ "target": "half.wav" },)";
            text += "] },";
        }
        StacksDesk desk(text + "}", "stacks.json");
        desk.workspace.selection.select(desk.id("s250"));
        for (const QModelIndex& cell : {desk.heading("s250"), desk.adder("s250")})
            QVERIFY(desk.cards->viewport()->rect().contains(desk.cards->visualRect(cell)));
        const QTextCursor name = desk.json->document()->find("\"s250\"");
        QVERIFY(desk.json->viewport()->rect().contains(desk.json->cursorRect(name)));

        clickCell(desk.cards, desk.adder("s250", StackRows::State));
        press(Qt::Key_Down);
        QCOMPARE(desk.workspace.selection.subject(), Subject(desk.id("s251")));
    }

    void anUndoThatRemovesACardLeavesTheSelectedCueSelected() {
        StacksDesk desk;
        clickCell(desk.cards, desk.heading("music"));
        press(Qt::CTRL | Qt::Key_D);
        desk.workspace.selection.select(CueId(1));
        desk.document.undoStack().undo();
        QCOMPARE(desk.workspace.selection.subject(), Subject(CueId(1)));
    }
};

CUESTACK_SUITE(StackCardsTest)
#include "stack_cards_test.moc"
