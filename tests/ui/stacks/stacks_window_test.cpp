#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "tests/ui/support/menus.h"
#include "ui/stacks/stack_cards.h"

#include <QTabBar>
#include <QTabWidget>

using namespace cuestack;
using namespace cuestack::test;

namespace {

constexpr const char* makeCueItem = "Make it a cue, to set its gain or cut it";

/// The real window on its Stacks tab.
struct CardsEditor : Editor {
    CardsEditor() {
        open("game.cuestack.json", R"({"cuestack": 1,
          "banks": [{"name": "main", "cues": {
            "arrow": {"clips": ["a.wav"]}, "axe": {"clips": ["b.wav"]}, "hum": {"clips": ["a.wav"], "loop": true}}}],
          "stacks": {
            "work": {"tracks": [{"target": "axe"}, {"target": "hum"}, {"target": "a.wav"}]},
            "full": {"limit": 1, "tracks": [{"target": "hum"}, {"target": "hum"}, {"target": "nothing"}]}}})");
    }

    void open(const char* name, const char* text) {
        for (const char* file : {"a.wav", "b.wav", "more/a.wav"}) scratch.writeWav(file, {flat(0.25F, 96'000)});
        scratch.write(name, text);
        if (!window.keeper().open(scratch.qtPath(name))) throw std::runtime_error("the project did not open");
        QCoreApplication::processEvents();
        press(Qt::CTRL | Qt::Key_2);
        cards = named<StackCards>(&window, "Stack cards");
    }

    StackId id(const char* stack) const { return workspace.catalog().find<Stack>(stack).value(); }
    /// Row 0 is the heading.
    QModelIndex at(const char* stack, int row, int column = StackRows::Name) const {
        return cards->rows().index(cards->rows().headingOf(id(stack)) + row, column);
    }
    void rightClick(const QModelIndex& index) const {
        cards->scrollTo(index);
        const QPoint point = cards->visualRect(index).center();
        QTest::mouseClick(cards->viewport(), Qt::RightButton, {}, point);
        openContextMenu(cards->viewport(), point);
    }
    QString column(const char* stack, int column = StackRows::Name) const {
        QStringList words;
        for (int row = 1; row <= std::ssize(workspace.catalog().stacks[id(stack)].tracks); ++row)
            words << at(stack, row, column).data().toString();
        return words.join(", ");
    }

    StackCards* cards = nullptr;
};

} // namespace

class StacksWindowTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowsKeysActOnTheCueOfTheSelectedTrack() {
        CardsEditor editor;
        editor.workspace.selection.select(CueId(0));
        clickCell(editor.cards, editor.at("work", 1));
        press(Qt::Key_L);
        QVERIFY(editor.cue("axe").loop);
        QVERIFY(!editor.cue("arrow").loop);
        QVERIFY(editor.cards->currentStack() == editor.id("work"));
        press(Qt::Key_Space);
        QVERIFY(editor.workspace.audition.isAuditioning(CueId(1)));

        press(Qt::SHIFT | Qt::Key_Down);
        QCOMPARE(editor.selectedNames(), (QStringList{"axe", "hum"}));
        press(Qt::Key_Down);
        QCOMPARE(editor.selectedNames(), QStringList());
        QCOMPARE(editor.workspace.selection.subject(), Subject(editor.id("work")));

        press(Qt::Key_F2);
        enter("arrow");
        QCOMPARE(editor.selectedNames(), QStringList{"arrow"});
        editor.workspace.selection.select(CueId(1));
        QVERIFY(!editor.cards->selectionModel()->hasSelection());
        QVERIFY(!editor.cards->currentStack());
    }

    // A window for each item, since offscreen a closed menu keeps the focus.
    void theEditMenuActsOnTheSelectedTrackAndLeavesItsCue() {
        for (const auto& [item, tracks] : {std::pair{"Duplicate", "axe, axe, hum, a.wav"}, {"Delete", "hum, a.wav"}}) {
            CardsEditor editor;
            clickCell(editor.cards, editor.at("work", 1));
            editor.chooseMenu({"Edit", item});
            QCOMPARE(editor.column("work"), tracks);
            QCOMPARE(editor.workspace.catalog().cues.size(), 3U);
        }
    }

    void aClickOnTheTabGivesTheKeysToTheCards() {
        Editor editor;
        editor.openSample();
        QTabBar* tabs = qobject_cast<QTabWidget*>(editor.window.centralWidget())->tabBar();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
        QVERIFY(named<StackCards>(&editor.window, "Stack cards")->hasFocus());
    }

    void aRightClickOnATrackStillOffersTheSelectedCues() {
        CardsEditor editor;
        editor.workspace.selection.select(CueId(0));
        editor.rightClick(editor.at("work", 1));
        QCOMPARE(editor.selectedNames(), QStringList{"arrow"});
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, menuItem(makeCueItem));
        clickMenuItem("Add the selected cues");
        QCOMPARE(editor.column("work"), "axe, hum, a.wav, arrow");

        editor.rightClick(editor.at("work", 2));
        QApplication::activePopupWidget()->close();
        QCOMPARE(editor.selectedNames(), QStringList{"hum"});
    }

    void aFileInAStackFileBecomesACueAndNoOtherTrackChangesItsSound() {
        CardsEditor editor;
        editor.open("bare.json", R"({"one": {"tracks": [{"target": "more/a.wav"}, {"target": "a.wav"}]},
                                     "two": {"tracks": [{"target": "more/a.wav"}]}})");
        QVERIFY(editor.at("one", 1).data(Qt::ToolTipRole).toString().contains("gain"));
        editor.rightClick(editor.at("one", 1));
        const NextDialog refusing("Cancel");
        clickMenuItem(makeCueItem);
        QVERIFY(refusing.appeared());
        QCOMPARE(editor.undoSteps(), 0);

        editor.rightClick(editor.at("one", 1));
        const NextDialog agreeing("Make a project");
        clickMenuItem(makeCueItem);
        QCOMPARE(editor.column("one") + "; " + editor.column("two"), "a_2, a.wav; a_2");
        QCOMPARE(editor.selectedNames(), QStringList{"a_2"});
        QCOMPARE(editor.workspace.selection.clip()->file, "more/a.wav");
        QCOMPARE(editor.undoSteps(), 1);

        editor.workspace.document.undoStack().undo();
        QVERIFY(!editor.workspace.document.isModified());
    }

    void spaceAndTheCardsButtonsLeaveTheSameMarks() {
        CardsEditor editor;
        const auto states = [&] { return editor.column("full", StackRows::State); };
        clickCell(editor.cards, editor.at("full", 0));
        for (const bool usesSpace : {true, false}) {
            const auto playOrStop = [&] {
                usesSpace ? press(Qt::Key_Space) : clickCell(editor.cards, editor.at("full", 0, StackRows::State));
            };
            playOrStop();
            QTRY_COMPARE(states(), "playing, dropped, missing");
            QTRY_VERIFY(editor.cards->rows().isBusy(editor.id("full")));
            if (!usesSpace) {
                clickButton(&editor.window, "Play all");
                editor.ears.peakOver(4800);
                QTRY_COMPARE(states(), "playing, dropped, missing");
            }
            playOrStop();
            QTRY_COMPARE(states(), "plays 1st, over limit, missing");
            QTRY_VERIFY(!editor.cards->rows().isBusy(editor.id("full")));
        }
    }

    void aNumberCellTakesItsKeysFromTheWindow() {
        CardsEditor editor;
        clickCell(editor.cards, editor.at("work", 1, StackRows::Number));
        QKeyEvent point(QEvent::ShortcutOverride, Qt::Key_Period, {}, ".");
        point.ignore();
        QCoreApplication::sendEvent(editor.cards, &point);
        QVERIFY(point.isAccepted());
        type("7");
        press(Qt::Key_Return);
        QCOMPARE(editor.at("work", 1, StackRows::Number).data(), "priority 7");
    }
};

CUESTACK_SUITE(StacksWindowTest)
#include "stacks_window_test.moc"
