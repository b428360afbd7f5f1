#include "models/base/qt_text.h"
#include "models/tables/step_table.h"
#include "models/tables/trigger_table.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/console/project_scripts.h"
#include "ui/waveform/wave_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace cuestack::test {

class GameTabsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> editor_;
    QStringList started_;

    const Catalog& catalog() const { return editor_->workspace.catalog(); }
    QString labelText(const char* name) const { return named<QLabel>(&editor_->window, name)->text(); }
    QString consoleText() const { return named<QPlainTextEdit>(&editor_->window, "scriptOutput")->toPlainText(); }
    void edit(const std::function<void(Catalog&)>& change) const {
        QVERIFY(editor_->workspace.document.edit("Set up", change));
    }

    static void typeInCell(QAbstractItemView* view, int row, int column, const QString& text) {
        clickCell(view, view->model()->index(row, column));
        press(Qt::Key_Return);
        finishCell(text);
    }

    static void finishCell(const QString& text) {
        fillCell(text);
        press(Qt::Key_Return);
    }

    static void fillCell(const QString& text) {
        auto* line = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        QVERIFY(line);
        line->selectAll();
        line->insert(text);
    }

    void runScript(const QString& source) const {
        press(Qt::CTRL | Qt::Key_J);
        named<QPlainTextEdit>(&editor_->window, "scriptInput")->setPlainText(source);
        press(Qt::Key_Return);
    }

private slots:
    void init() {
        editor_ = std::make_unique<Editor>();
        editor_->openSample();
        started_.clear();
        connect(&editor_->workspace.audition, &Audition::decided, this, [this](const std::vector<Decision>& decisions) {
            for (const Decision& decision : decisions)
                if (decision.event == Event::Start) started_ += toQt(decision.cue);
        });
    }

    void cleanup() { editor_.reset(); }

    void aScoreIsBuiltHeardAndUndone() {
        const Catalog before = catalog();
        editor_->clickCues({"hum"});
        press(Qt::CTRL | Qt::Key_5);
        clickButton(&editor_->window, "New score");
        finishCell("calm");
        auto* steps = named<QAbstractItemView>(&editor_->window, "steps");
        QCOMPARE(steps->model()->rowCount(), 3);
        clickCell(steps, steps->model()->index(0, StepTable::KindColumn));
        clickButton(steps->parentWidget(), "+ Play");
        finishCell("bell, step2");
        typeInCell(steps, 1, StepTable::ChanceColumn, "0 %");
        press(Qt::ALT | Qt::Key_Up);
        const std::vector<ScoreStep> expected{{.kind = StepKind::Pick, .chancePercent = 0, .cues = {"bell", "step2"}},
                                              {.cues = {"hum"}},
                                              {.kind = StepKind::Offer},
                                              {.kind = StepKind::Jump, .to = 2}};
        QCOMPARE(catalog().scores[ScoreId{}].steps, expected);

        clickButton(&editor_->window, "Play calm");
        QTRY_COMPARE(labelText("musicNow"), "calm plays step 2. It loops until another score comes in.");
        QCOMPARE(steps->model()->index(1, StepTable::StateColumn).data().toString(), "playing");
        QVERIFY(isNear(editor_->ears.listen(64).back().left, 0.5 * centreShare));
        press(Qt::Key_Space);
        QTRY_COMPARE(labelText("musicNow"), "No score is playing.");

        clickCell(steps, steps->model()->index(0, StepTable::KindColumn));
        press(Qt::Key_Delete);
        QCOMPARE(catalog().scores[ScoreId{}].steps.size(), 3U);
        while (editor_->undoSteps() > 0) press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(catalog() == before);
        QCOMPARE(steps->model()->rowCount(), 0);
    }

    void aChosenCompletionIsEntered() {
        edit([](Catalog& draft) { draft.scores.add({.name = "calm", .steps = {{.cues = {"hum"}}}}); });
        press(Qt::CTRL | Qt::Key_5);
        auto* steps = named<QAbstractItemView>(&editor_->window, "steps");
        const auto begin = [&](const QString& text) {
            clickCell(steps, steps->model()->index(0, StepTable::WhatColumn));
            press(Qt::Key_Return);
            fillCell(text);
        };
        const auto entered = [&] { return steps->model()->index(0, StepTable::WhatColumn).data().toString(); };

        begin("hum, BEL");
        press(Qt::Key_Return);
        QCOMPARE(entered(), "hum, bell");

        begin("step");
        auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
        QVERIFY(list && list->model()->rowCount() > 1);
        const QString second = list->model()->index(1, 0).data().toString();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(1, 0)).center());
        QTRY_COMPARE(entered(), second);

        begin("bel");
        press(Qt::Key_Escape);
        press(Qt::Key_Return);
        QCOMPARE(entered(), "bel");
    }

    void tabGoesOnFromANumberThatWasTyped() {
        editor_->clickCues({"hum"});
        QWidget* gain = named(editor_->inspector(), "gain_db");
        gain->setFocus();
        press(Qt::Key_Tab);
        const QWidget* next = QApplication::focusWidget();
        gain->setFocus();
        type("-3");
        press(Qt::Key_Tab);
        QCOMPARE(editor_->cue("hum").gainDb, -3);
        QCOMPARE(QApplication::focusWidget(), next);
    }

    void aTriggerIsTypedMarkedAndTried() {
        editor_->clickCues({"bell"});
        press(Qt::CTRL | Qt::Key_6);
        clickButton(&editor_->window, "Add message");
        type("hear (a");
        QVERIFY2(labelText("triggerNote").startsWith("Bad pattern: missing )"), qPrintable(labelText("triggerNote")));
        press(Qt::Key_Return);
        QTRY_VERIFY(labelText("triggerNote").startsWith("Trigger 1: bad pattern"));
        auto* table = named<QAbstractItemView>(&editor_->window, "triggers");
        typeInCell(table, 0, TriggerTable::MatchColumn, "hear (a|the) ");
        typeInCell(table, 0, TriggerTable::GainColumn, "-3,5");
        clickButton(&editor_->window, "Add event");
        finishCell("step");
        typeInCell(table, 1, TriggerTable::WhenColumn, "surface = mud");
        typeInCell(table, 1, TriggerTable::CueColumn, "step2");
        QCOMPARE(catalog().triggers[TriggerId{}], (Trigger{.message = "hear (a|the) ", .cue = "bell", .gainDb = -3.5}));

        click(named(&editor_->window, "trial"));
        type("You hear a <b>bell");
        QCOMPARE(labelText("verdict"), "Trigger 1 plays bell at -3.5 dB");
        QCOMPARE(table->currentIndex().row(), 0);
        press(Qt::Key_Return);
        QTRY_COMPARE(started_, QStringList{"bell"});

        QApplication::clipboard()->setText("step surface=ice\r\n\r\nstep surface=mud\r\n");
        press(Qt::CTRL | Qt::Key_V);
        named<QComboBox>(&editor_->window, "trialKind")->setCurrentIndex(1);
        const QAbstractItemModel* log = named<QAbstractItemView>(&editor_->window, "trialLog")->model();
        QCOMPARE(log->rowCount(), 2);
        QCOMPARE(log->index(0, 1).data().toString(), "No trigger matches");
        QCOMPARE(log->index(1, 1).data().toString(), "Trigger 2 plays step2");
        clickButton(&editor_->window, "Play all");
        QTRY_COMPARE(started_, (QStringList{"bell", "step2"}));
    }

    void aNewLastTriggerIsInSight() {
        edit([](Catalog& draft) {
            for (int number = 0; number < 40; ++number) draft.triggers.add({.event = "step", .cue = "bell"});
        });
        press(Qt::CTRL | Qt::Key_6);
        const auto* kind = named<QComboBox>(&editor_->window, "trialKind");
        QCOMPARE(kind->currentText(), "Try an event");
        click(named(&editor_->window, "trial"));
        type("zzz");
        clickButton(&editor_->window, "Add message");
        QCoreApplication::processEvents();
        const auto* table = named<QAbstractItemView>(&editor_->window, "triggers");
        QCOMPARE(table->currentIndex().row(), 40);
        QVERIFY(table->viewport()->rect().contains(table->visualRect(table->currentIndex())));
        QCOMPARE(kind->currentText(), "Try an event");
    }

    void anInstrumentIsMadeFromASoundFontAndPlayed() {
        const std::size_t cues = catalog().cues.size();
        const NextDialog dialog([](QDialog& form) {
            named<QComboBox>(&form, "Program")->setCurrentIndex(56);
            clickButton(&form, "Make instrument");
        });
        editor_->window.findChild<QAction*>("newInstrument")->trigger();
        QCOMPARE(catalog().cues.size(), cues + 7);
        QCOMPARE(editor_->undoSteps(), 1);
        const QString name = toQt(catalog().instruments[InstrumentId{}].name);
        QVERIFY2(name.contains("trumpet"), qPrintable(name));
        editor_->window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&editor_->window));
        click(named(&editor_->window, "notes"));
        enter("c#");
        QVERIFY(editor_->message().contains("A to G"));
        enter("gc");
        QTRY_COMPARE(started_, (QStringList{name + "_g", name + "_c"}));
    }

    void aLineGetsAPlaceholderThatIsMarked() {
        CueId line{};
        edit([&](Catalog& draft) { line = draft.cues.add({.name = "halt", .text = "Halt! Who goes there?"}); });
        const NextDialog dialog("Make placeholders");
        editor_->window.findChild<QAction*>("placeholders")->trigger();
        QVERIFY(catalog().cues[line].clips.at(0).placeholder);
        const ProblemMonitor& problems = editor_->workspace.problems;
        QTRY_VERIFY(problems.worstOf(line) && problems.worstOf(line)->kind == ProblemKind::Placeholder);
        editor_->workspace.audition.send(Say{"halt, who goes there"});
        QTRY_COMPARE(started_, QStringList{"halt"});
    }

    void theRulerCountsBarsAndMarkersSnapToThem() {
        editor_->scratch.writeWav("long.wav", {sine(100, 44100 * 8, 44100)}, 44100);
        CueId cue{};
        edit([&](Catalog& draft) {
            cue = draft.cues.add({.name = "theme", .clips = {{"long.wav"}}, .tempoBpm = 133, .firstBarMs = 100});
        });
        editor_->clickCues({"theme"});
        auto* wave = named<WaveView>(&editor_->window, "Waveform");
        QTRY_VERIFY(wave->notice().isEmpty());
        const std::vector<RulerTick> ticks = barTicks(wave->axis(), beatGridOf(catalog().cues[cue], 44100).value(), 10);
        QCOMPARE(ticks.at(5).label, "2.2");
        QCOMPARE(std::lround(ticks[5].frame), 4410 + 99474);

        clickButton(&editor_->window, "Snap");
        const QPoint flag = wave->handles().handleOf(Marker::Start).center().toPoint();
        drag(wave, flag, flag + QPoint(static_cast<int>(150'000 / wave->axis().framesPerPixel()), 0));
        QCOMPARE(catalog().cues[cue].clips[0].startFrame, 4410 + 159158);
    }

    void theConsoleTakesLinesWhileTimersRun() {
        runScript("var word = 'one'; (function tick() { print('tick', word); Sound.after(30, tick); })();"
                  "Sound.after(3600000, () => {}); 'begun'");
        QTRY_VERIFY(consoleText().contains("\nbegun"));
        runScript("word = 'two'; slip");
        QTRY_VERIFY(consoleText().contains("slip is not defined\ntick two"));
        runScript("Sound.play('hum'); Sound.wait(3600000)");
        QTRY_VERIFY(started_.contains("hum"));
        runScript("word = 'three'");
        QVERIFY(editor_->message().contains("still running"));
        press(Qt::Key_Escape);
        QTRY_VERIFY(consoleText().endsWith("Stopped."));

        runScript("var far = Sound.after(3600000, () => {}); 'far'");
        QTRY_VERIFY(consoleText().endsWith("\nfar"));
        runScript("Sound.cancel(far); word");
        QTRY_VERIFY(consoleText().endsWith("\ntwo"));
    }

    void theConsoleOffersTheProjectsScripts() {
        editor_->scratch.write("scripts/ring.js", "Sound.waitFor(Sound.play('bell')); Sound.wait(600);"
                                                  "Sound.peakOf('master').left > 0.1");
        press(Qt::CTRL | Qt::Key_J);
        QTRY_VERIFY(editor_->window.findChild<ProjectScripts*>()->findChild<QAbstractButton*>());
        clickButton(&editor_->window, "ring.js");
        QTRY_COMPARE(consoleText(), "> ring.js\ntrue");
    }

    void theConsoleRunsStopsAndNamesTheLineAtFault() {
        runScript("var bell = Sound.play('bell');\nSound.waitFor(bell); print('<b>done'); Sound.isDone(bell)");
        QTRY_VERIFY2(consoleText().endsWith("\n<b>done\ntrue"), qPrintable(consoleText()));
        QCOMPARE(started_, QStringList{"bell"});
        runScript("print(typeof bell);\nSound.startStack('wrok')");
        QTRY_VERIFY2(consoleText().contains("number\nError on line 2: Sound.startStack: stack: there is no stack"),
                     qPrintable(consoleText()));

        runScript("Sound.play('hum'); for (;;) {}");
        QTRY_VERIFY(started_.contains("hum"));
        press(Qt::Key_Escape);
        QTRY_VERIFY(consoleText().endsWith("Stopped."));
        QTRY_COMPARE(editor_->workspace.audition.status().plays, 0);
        // The window closes on one that still runs.
        runScript("for (;;) { print(1); Sound.status(); }");
        QTRY_VERIFY(consoleText().endsWith("1\n1"));
    }
};

} // namespace cuestack::test

using cuestack::test::GameTabsTest;
CUESTACK_SUITE(GameTabsTest)
#include "game_tabs_test.moc"
