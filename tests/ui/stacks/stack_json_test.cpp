#include "engine/catalog/files/project_writer.h"
#include "tests/support/suite.h"
#include "tests/ui/stacks/stacks_desk.h"
#include "tests/ui/support/conflict_answers.h"
#include "tests/ui/support/saving.h"
#include "ui/files/project_keeper.h"
#include "ui/theme/theme.h"

#include <QLabel>
#include <QTextBlock>

using namespace cuestack;
using namespace cuestack::test;

namespace {

constexpr const char* commentedStackFile = R"({
  "$schema": "stacks.schema.json",
  # Listed out of alphabetical order on purpose.
  "zebra": { "limit": 2, "colour": "red", "tracks": [{ "target": "half.wav", "async": true, "note": [1, 2] }] },
  "apple": { "limit": null, "tracks": [{ "target": "quarter.wav", "async": false }] }
})";

/// Clicks before the text, selects it with the arrow keys, and types over it.
void typeOver(JsonEdit* json, const QString& old, const QString& text) {
    QTextCursor place = json->document()->find(old);
    if (place.isNull()) throw std::runtime_error("the JSON lacks " + old.toStdString());
    place.setPosition(place.selectionStart());
    json->setFocus();
    QTest::mouseClick(json->viewport(), Qt::LeftButton, {}, json->cursorRect(place).center());
    for (qsizetype count = 0; count < old.size(); ++count) press(Qt::SHIFT | Qt::Key_Right);
    type(text);
}

QColor colorOfText(const JsonEdit* json, const QString& text) {
    const QTextCursor found = json->document()->find(text);
    const int at = found.selectionStart() - found.block().position();
    for (const QTextLayout::FormatRange& range : found.block().layout()->formats())
        if (at >= range.start && at < range.start + range.length) return range.format.foreground().color();
    return {};
}

} // namespace

class StackJsonTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { applyTheme(Theme::Dark); }

    void eachSideUpdatesTheOtherAndBothShareOneUndo() {
        StacksDesk desk;
        const QString original = desk.json->text();
        typeOver(desk.json, "6", "1");
        QTRY_COMPARE(desk.heading("work", StackRows::Number).data(), "limit 1");
        type("2");
        QTRY_COMPARE(desk.heading("work", StackRows::Number).data(), "limit 12");
        QCOMPARE(desk.undoSteps(), 1);
        QCOMPARE(desk.workspace.selection.subject(), Subject(desk.id("work")));

        clickCell(desk.cards, desk.track("work", 1, StackRows::Async));
        QTRY_VERIFY(desk.json->text().contains(R"({ "target": "pick", "async": false })"));

        click(desk.json);
        press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(desk.json->text(), QString(original).replace("6", "12"));
        press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(desk.json->text(), original);
        QCOMPARE(desk.stack("work").limit, 6);
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QCOMPARE(desk.stack("work").limit, 12);
    }

    void aNameChangedInTheTextRenamesTheStackForItsCues() {
        StacksDesk desk;
        const StackId work = desk.id("work");
        typeOver(desk.json, "work", "jobs");
        QVERIFY(desk.panel.commitPendingText());
        QCOMPARE(desk.id("jobs"), work);
        QCOMPARE(desk.workspace.catalog().cues[CueId(0)].stack, "jobs");
        QVERIFY(!desk.json->text().contains("aliases"));
        desk.cards->setFocus();
        QVERIFY(desk.json->text().contains(R"("aliases": ["work"])"));
    }

    void anErrorIsMarkedAtItsLineAndChangesNothing() {
        StacksDesk desk;
        typeOver(desk.json, "6", "\"six\"");
        QTRY_VERIFY(!desk.json->problemsOn(3).isEmpty());
        QVERIFY(desk.json->problemsOn(2).isEmpty());
        QVERIFY(named<QLabel>(&desk.panel, "jsonProblem")
                    ->text()
                    .startsWith("Not applied, and not saved until mended. Line 3: stack \"work\""));
        QCOMPARE(desk.undoSteps(), 0);

        clickButton(&desk.panel, "Show JSON");
        QVERIFY(!desk.json->isVisible());
        QVERIFY(!desk.panel.commitPendingText());
        QVERIFY(desk.json->hasFocus());
        QCOMPARE(desk.json->cursorLine(), 3);

        clickButton(&desk.panel, "Discard");
        QCOMPARE(desk.json->text().toStdString(), writeStackText(desk.workspace.catalog()));
        QVERIFY(desk.panel.commitPendingText());
    }

    void aLongNameInAWarningIsShortenedAndWholeInTheTooltip() {
        StacksDesk desk;
        const QString name(30, 'W');
        typeOver(desk.json, "limit", name);
        QVERIFY(desk.panel.commitPendingText());
        const auto* warning = named<QLabel>(&desk.panel, "jsonProblem");
        QVERIFY(warning->toolTip().contains(name));
        QVERIFY(warning->text().contains(u"W\u2026W"));
        for (const QString& word : warning->text().split(' '))
            QVERIFY(warning->fontMetrics().horizontalAdvance(word) <= desk.json->width());
    }

    void anUnknownKeyIsKeptWithAWarningThatSuggestsTheNearest() {
        StacksDesk desk;
        typeOver(desk.json, "limit", "limt");
        QVERIFY(desk.panel.commitPendingText());
        QVERIFY(desk.json->problemsOn(3).contains("did you mean \"limit\""));
        QCOMPARE(desk.stack("work").unknown.size(), 1U);
    }

    void undoTakesBackBrokenTextBeforeAnyEditAndRedoReturnsIt() {
        StacksDesk desk;
        clickCell(desk.cards, desk.heading("voice", StackRows::Async));
        typeOver(desk.json, "6", "[");
        const QString broken = desk.json->text();
        press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(desk.undoSteps(), 1);
        QCOMPARE(desk.json->text().toStdString(), writeStackText(desk.workspace.catalog()));
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QCOMPARE(desk.json->text(), broken);
    }

    void brokenTextOutlivesCardEditsAndAReloadAndThenMergesWithThem() {
        StacksDesk desk;
        typeOver(desk.json, "6", "9 oops");
        clickCell(desk.cards, desk.track("music", 0));
        press(Qt::CTRL | Qt::Key_D);
        QVERIFY(desk.document.reload(Side::Mine).empty());

        typeOver(desk.json, " oops", "0");
        QVERIFY(desk.panel.commitPendingText());
        QCOMPARE(desk.stack("work").limit, 90);
        QCOMPARE(desk.outline(), "work: axe pick saw; music: pick pick; voice:");
        QCOMPARE(desk.json->text().toStdString(), writeStackText(desk.workspace.catalog()));
    }

    void mendedTextKeepsEditsToItsOwnCard() {
        StacksDesk desk;
        typeOver(desk.json, "6", "9 oops");
        clickCell(desk.cards, desk.track("work", 0));
        press(Qt::CTRL | Qt::Key_D);
        typeOver(desk.json, " oops", "0");
        QVERIFY(desk.panel.commitPendingText());
        QCOMPARE(desk.stack("work").limit, 90);
        QCOMPARE(desk.outline(), "work: axe axe pick saw; music: pick; voice:");
    }

    void mendedTextThatConflictsWithItsCardWaitsForAChoice() {
        StacksDesk desk;
        typeOver(desk.json, "6", "9 oops");
        desk.document.edit("Edit", [&](Catalog& draft) {
            draft.stacks.update(desk.id("work"), [](Stack& stack) { stack.limit = 3; });
        });
        typeOver(desk.json, " oops", "0");
        QVERIFY(!desk.panel.commitPendingText());
        const QString typed = desk.json->text();
        {
            const NextDialog cancelled("Cancel");
            clickButton(&desk.panel, "Choose…");
            QVERIFY(cancelled.appeared());
        }
        QVERIFY(desk.stack("work").limit == 3 && desk.json->text() == typed);
        const NextDialog choice(keeping("All typed"));
        clickButton(&desk.panel, "Choose…");
        QCOMPARE(desk.stack("work").limit, 90);
        QVERIFY(desk.panel.commitPendingText());
    }

    void brokenTextOutlivesASaveACopyAndACrash() {
        StacksDesk desk;
        const QString project = desk.scratch.qtPath("copy.cuestack.json");
        QString broken;
        {
            ProjectKeeper keeper(desk.workspace, &desk.panel);
            keeper.setBeforeSave([&] { return desk.panel.commitPendingText(); });
            typeOver(desk.json, "6", "9 oops /* why */");
            broken = desk.json->text();
            clickCell(desk.cards, desk.track("music", 0));
            press(Qt::CTRL | Qt::Key_D);
            desk.document.saveAs(pathFromQt(project));
            QCOMPARE(desk.json->text(), broken);
            const NextDialog confirmed("Save anyway");
            QVERIFY(saveAndWait(keeper));
        } // As in a crash, the window is never asked to close.

        StacksDesk next;
        ProjectKeeper keeper(next.workspace, &next.panel);
        const NextDialog offer("Recover");
        QVERIFY(keeper.open(project));
        QCOMPARE(next.json->text(), broken);
        QVERIFY(!next.json->problemsOn(3).isEmpty());
        showActive(next.panel, next.panel.size());
        typeOver(next.json, " oops", "0");
        QVERIFY(next.panel.commitPendingText());
        QCOMPARE(next.stack("work").limit, 90);
        QCOMPARE(next.outline(), "work: axe pick saw; music: pick pick; voice:");
        QVERIFY(saveAndWait(keeper));
        QVERIFY(toQt(desk.scratch.read("copy.cuestack.json")).contains("90, /* why */"));
        QVERIFY(Recovery::leftBehind(project).empty());
    }

    void closingOrOpeningAsksBeforeBrokenTextIsDropped() {
        StacksDesk desk;
        ProjectKeeper keeper(desk.workspace, &desk.panel);
        keeper.setBeforeSave([&] { return desk.panel.commitPendingText(); });
        typeOver(desk.json, "6", "[");
        const QString broken = desk.json->text();
        {
            const NextDialog question("Mend it");
            QVERIFY(!keeper.confirmClose());
            QVERIFY(question.text().contains("stack text"));
            QCOMPARE(desk.json->text(), broken);
        }
        const NextDialog question("Discard text");
        QVERIFY(keeper.open(pathToQt(desk.document.file())));
        QVERIFY(question.appeared());
        QCOMPARE(desk.json->text().toStdString(), writeStackText(desk.workspace.catalog()));
    }

    void anotherProjectReplacesBrokenText() {
        StacksDesk desk;
        typeOver(desk.json, "6", "[");
        QVERIFY(desk.document.open(desk.scratch.write("other.json", R"({ "only": {} })")).empty());
        QVERIFY(desk.panel.commitPendingText());
        QCOMPARE(desk.outline(), "only:");
        QVERIFY(desk.json->text().contains("only"));
    }

    void theHighlightingFollowsTheThemeAndIsNoEdit() {
        StacksDesk desk;
        for (const Theme theme : {Theme::Dark, Theme::Light}) {
            applyTheme(theme);
            QTRY_COMPARE(colorOfText(desk.json, "limit"), colors().text);
            QCOMPARE(colorOfText(desk.json, "axe"), colors().good);
            QCOMPARE(colorOfText(desk.json, "6"), colors().accent);
        }
        clickCell(desk.cards, desk.heading("voice", StackRows::Async));
        click(desk.json);
        press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(desk.undoSteps(), 0);
    }

    void aStackFileSavesInItsOwnShapeWithItsComments() {
        StacksDesk desk(commentedStackFile, "stacks.json");
        ProjectKeeper keeper(desk.workspace, &desk.panel);
        keeper.setBeforeSave([&] { return desk.panel.commitPendingText(); });
        typeOver(desk.json, "2", "3");
        clickCell(desk.cards, desk.adder("apple"));
        type("eighth.wav");

        QVERIFY(saveAndWait(keeper));
        QCOMPARE(
            toQt(desk.scratch.read("stacks.json")).simplified(),
            R"({ "$schema": "stacks.schema.json", # Listed out of alphabetical order on purpose. )"
            R"("zebra": { "limit": 3, "colour": "red", "tracks": [ )"
            R"({ "target": "half.wav", "async": true, "note": [1, 2] } ] }, "apple": { "limit": null, "tracks": [ )"
            R"({ "target": "quarter.wav", "async": false }, { "target": "eighth.wav", "async": true } ] } })");
    }
};

CUESTACK_SUITE(StackJsonTest)
#include "stack_json_test.moc"
