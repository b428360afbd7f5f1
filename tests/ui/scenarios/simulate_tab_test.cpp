#include "models/scenarios/scenario_edits.h"
#include "models/scenarios/step_keys.h"
#include "tests/support/suite.h"
#include "tests/ui/scenarios/scenario_desk.h"
#include "ui/log/lanes_view.h"
#include "ui/scenarios/sweep_plot.h"

#include <QToolButton>

namespace cuestack::test {

class SimulateTabTest : public QObject {
    Q_OBJECT

    static constexpr int replayMs = 30'000;

private slots:
    void aScenarioIsBuiltWithNoJsonAndEveryStepUndoes();
    void everyCommandCanBeChosen();
    void otherKeysAreTypedCheckedAndUndone();
    void keysAreReadAsPeopleTypeThem();
    void emptyColumnsGiveWayToFullOnes();
    void aDeletedScenarioGoesWithTheNextSave();
    void aMistypedCueIsMarkedInItsStep();
    void aPlaceIsReadAsPeopleTypeIt();
    void anOutsideChangeJoinsAnUnsavedEdit();
    void aScenarioIsHeardLiveAndFlipsToTheSavedProject();
    void whatAScenarioSetsEndsWithIt();
    void aStoppedScenarioLeavesTheDesignersStateOnScreen();
    void aDropIsExplainedAndItsRemedyApplied();
    void aFiredCrowdIsExplainedInTheLogToo();
    void aSweepPointIsHeardAndApplied();
    void aTestFollowsTheEdits();
    void theMasterShowsItsLoudness();
};

void SimulateTabTest::aScenarioIsBuiltWithNoJsonAndEveryStepUndoes() {
    ScenarioDesk desk;
    desk.workspace.selection.selectCues(desk.workspace.document.names().named("step2"));
    clickButton(&desk.window, "New scenario");
    enter("raid: one");
    const QString name = desk.simulation().files.chosen();
    QVERIFY(name.startsWith("raid") && !name.contains(':'));
    clickButton(&desk.window, "+ Crowd");
    auto* steps = named<RuleView>(&desk.window, "Scenario steps");
    ScenarioDesk::typeInCell(steps, 0, ScenarioStepTable::UnitsColumn, "7");
    ScenarioDesk::typeInCell(steps, 0, ScenarioStepTable::EveryColumn, "2,5 s");
    ScenarioDesk::typeInCell(steps, 0, ScenarioStepTable::SpreadColumn, "0");
    ScenarioDesk::typeInCell(steps, 0, ScenarioStepTable::WhereColumn, "10, -4");
    ScenarioDesk::typeInCell(steps, 0, ScenarioStepTable::UnitsColumn, "many");
    QVERIFY(desk.message().contains("many"));

    desk.workspace.document.save();
    const std::string file = "scenarios/" + name.toStdString() + ".json";
    Problems problems;
    const ScenarioStep step =
        readScenario(desk.scratch.read(file), file, desk.workspace.catalog(), problems).value().steps.at(0);
    QVERIFY(problems.empty() && step.hasUnits && step.count == 7 && step.everyMs == 2500);
    QVERIFY(std::get<Play>(step.command).cue == "step2" && std::get<Play>(step.command).position == (Position{10, -4}));
    QTRY_VERIFY2_WITH_TIMEOUT(desk.textOf("scenarioFigures").contains("7 voices"),
                              qPrintable(desk.textOf("scenarioFigures")), replayMs);

    const std::string whole = desk.scratch.read(file);
    QCOMPARE(desk.undoSteps(), 7);
    desk.workspace.document.undoStack().setIndex(0);
    QVERIFY(desk.simulation().files.names().isEmpty() && steps->model()->rowCount() == 0);
    desk.workspace.document.undoStack().setIndex(7);
    QCOMPARE(desk.scratch.read(file), whole);
}

void SimulateTabTest::everyCommandCanBeChosen() {
    ScenarioDesk desk;
    desk.workspace.document.edit("Edit", [](Catalog& draft) {
        draft.parameters.add({.name = "speed"});
        draft.snapshots.add({.name = "menu"});
        draft.scores.add({.name = "calm", .steps = {{.cues = {"hum"}}}});
        draft.instruments.add({.name = "pipe", .cue = "hum"});
    });
    desk.writeScenario(R"({"steps": [{"do": "play", "cue": "hum", "as": "bed"}, {"do": "stop"}]})");
    QAbstractItemModel& steps = *named<RuleView>(&desk.window, "Scenario steps")->model();
    std::set<std::size_t> actions;
    for (const CommandType& command : commandTypes()) {
        QVERIFY(steps.setData(steps.index(1, ScenarioStepTable::CommandColumn), command.name));
        Problems problems;
        const auto scenario = readScenario(*desk.simulation().files.json(), {}, desk.workspace.catalog(), problems);
        QVERIFY2(scenario && problems.empty(), command.name);
        actions.insert(scenario->steps[1].command.index());
        QCOMPARE(steps.index(1, ScenarioStepTable::WhatColumn).data().toString().isEmpty(), !command.subjectKey());
    }
    QCOMPARE(actions.size(), std::variant_size_v<Command>);
}

void SimulateTabTest::otherKeysAreTypedCheckedAndUndone() {
    ScenarioDesk desk;
    desk.writeScenario(R"({"steps": [{"do": "event", "name": "fire", "scope": "round", "mine": 1}]})");
    const std::string original = desk.scratch.read("scenarios/scenario.json");
    auto* steps = named<RuleView>(&desk.window, "Scenario steps");
    const auto refusalOf = [&](const char* typed) {
        ScenarioDesk::typeInCell(steps, 0, ScenarioStepTable::NoteColumn, typed);
        return desk.message();
    };
    QVERIFY(refusalOf("ownr=me").contains(R"(did you mean "owner")"));
    QVERIFY(refusalOf("gain_db=99").contains("gain_db: must be a number from -96 to 24"));
    QVERIFY(refusalOf("owner").contains("with its value"));
    QCOMPARE(desk.undoSteps(), 0);

    ScenarioDesk::typeInCell(steps, 0, ScenarioStepTable::NoteColumn, "mine=1 owner=me values={weapon=bow} units=3");
    QCOMPARE(keysText(desk.simulation().files.json()->find("steps")->items[0]),
             "do=event, name=fire, mine=1, owner=me, values={weapon=bow}, units=3");
    QCOMPARE(steps->model()->index(0, ScenarioStepTable::UnitsColumn).data().toString(), "3");
    press(Qt::CTRL | Qt::Key_Z);
    QCOMPARE(desk.workspace.document.scenarios()["scenario"].toStdString(), original);
}

void SimulateTabTest::keysAreReadAsPeopleTypeThem() {
    for (const char* typed : {"on=false, v={a=b}", " on = false v: { a: b },", R"("on": false, "v": {"a": "b"})"})
        QCOMPARE(keysText(parseKeys(typed)), "on=false, v={a=b}");
    const QString awkward = R"(a="7", b="true", c="x, y=\"z\"", "d e"="", f=9007199254740993, g=[1, -0.5], h=null)";
    QCOMPARE(keysText(parseKeys(awkward)), awkward);
    QVERIFY(parseKeys(" ").items.empty());
    for (const char* typed : {"a", "a=", "a=1, a=2", "a=1,5", "a=two words", "a={b=1", R"(a="b)", "a=1} {b=2"})
        QVERIFY_THROWS_EXCEPTION(EditRefused, parseKeys(typed));
}

void SimulateTabTest::emptyColumnsGiveWayToFullOnes() {
    ScenarioDesk desk;
    desk.writeScenario(R"({"steps": [{"do": "event", "name": "fs_snow_walking_left", "position": [-200, 1180],
        "owner": "the_rival", "scope": "round"}]})");
    auto* steps = named<RuleView>(&desk.window, "Scenario steps");
    for (const int column :
         {ScenarioStepTable::WhatColumn, ScenarioStepTable::WhereColumn, ScenarioStepTable::NoteColumn}) {
        const QModelIndex cell = steps->model()->index(0, column);
        QVERIFY(steps->columnWidth(column) >= steps->sizeHintForIndex(cell).width());
        QVERIFY(steps->viewport()->rect().contains(steps->visualRect(cell)));
    }
    QVERIFY(steps->isColumnHidden(ScenarioStepTable::FromColumn));
    named<QAbstractButton>(&desk.window, "All columns")->click();
    QVERIFY(!steps->isColumnHidden(ScenarioStepTable::FromColumn));
}

void SimulateTabTest::aDeletedScenarioGoesWithTheNextSave() {
    ScenarioDesk desk;
    desk.writeCrowd();
    press(Qt::Key_Delete);
    QVERIFY(desk.simulation().files.names().isEmpty() && desk.window.isWindowModified());
    QVERIFY(QFile::exists(desk.scratch.qtPath("scenarios/scenario.json")));
    desk.save();
    QVERIFY(!QFile::exists(desk.scratch.qtPath("scenarios/scenario.json")) && !desk.window.isWindowModified());
}

void SimulateTabTest::aMistypedCueIsMarkedInItsStep() {
    ScenarioDesk desk;
    desk.writeScenario(R"({"steps": [{"do": "play", "cue": "hmu"}, {"do": "play", "cue": "audio/tone.wav"}]})");
    const QAbstractItemModel& steps = *named<RuleView>(&desk.window, "Scenario steps")->model();
    QCOMPARE(steps.index(0, ScenarioStepTable::NoteColumn).data().toString(), "no cue has this name");
    QCOMPARE(steps.index(1, ScenarioStepTable::NoteColumn).data().toString(), "");
}

void SimulateTabTest::aPlaceIsReadAsPeopleTypeIt() {
    for (const char* typed : {"1.5, -4", "1.5,-4", "1,5; -4", "1,5 -4", "[1.5, -4]", " (1.5 ,-4) "})
        QCOMPARE(positionText(parsePosition(typed)), "1.5, -4");
    for (const char* typed : {"1", "1, 2, 3, 4", "1,", "x, y"})
        QVERIFY_THROWS_EXCEPTION(EditRefused, parsePosition(typed));
}

void SimulateTabTest::anOutsideChangeJoinsAnUnsavedEdit() {
    ScenarioDesk desk;
    desk.writeScenario(R"({"mine": [1], "steps": []})");
    clickButton(&desk.window, "+ Step");
    desk.scratch.write("scenarios/scenario.json", R"({"mine": [1], "steps": [{"do": "stop"}, {"do": "stop"}]})");
    QTRY_COMPARE_WITH_TIMEOUT(named<RuleView>(&desk.window, "Scenario steps")->model()->rowCount(), 3, 30'000);
    QVERIFY(desk.simulation().files.json()->find("mine"));
}

void SimulateTabTest::aScenarioIsHeardLiveAndFlipsToTheSavedProject() {
    ScenarioDesk desk;
    desk.writeScenario(R"({"duration_ms": 600000, "steps": [{"do": "play", "cue": "hum"}]})");
    const auto heard = [&] { return desk.ears.listen(64).back().left; };
    press(Qt::Key_Space);
    QTRY_COMPARE(desk.voices(), 1U);
    QVERIFY(isNear(heard(), 0.5 * centreShare));
    desk.workspace.document.edit("Edit", [&](Catalog& draft) {
        draft.cues.update(desk.workspace.document.names().named("hum").at(0), [](Cue& cue) { cue.gainDb = -20; });
    });
    QVERIFY(isNear(heard(), 0.05 * centreShare));
    press(Qt::CTRL | Qt::Key_B);
    QVERIFY(isNear(heard(), 0.5 * centreShare));
    press(Qt::CTRL | Qt::Key_B);
    QVERIFY(isNear(heard(), 0.05 * centreShare));

    // Another number of voices needs another engine.
    for (const int voices : {8, 9})
        desk.workspace.document.edit("Edit", [=](Catalog& draft) { draft.voices.physical = voices; });
    QTRY_VERIFY(desk.simulation().player.scenario() && desk.voices() == 1);
    press(Qt::Key_Escape);
    QVERIFY(!desk.simulation().player.isPlaying() && heard() == 0);
}

void SimulateTabTest::whatAScenarioSetsEndsWithIt() {
    ScenarioDesk desk;
    desk.writeScenario(R"({"duration_ms": 60000, "steps": [{"do": "set_bus", "bus": "master", "gain_db": -20},
        {"do": "play", "cue": "hum", "every_ms": 100}]})");
    press(Qt::Key_F5);
    QTRY_VERIFY(desk.voices() > 0);
    press(Qt::Key_F5);
    // Its next second of commands had been sent.
    QCOMPARE(desk.ears.peakOver(outputRateHz / 2).left, 0);
    desk.workspace.audition.play(desk.workspace.document.names().named("hum").at(0));
    QTRY_COMPARE(desk.voices(), 1U);
    QVERIFY(isNear(desk.ears.listen(64).back().left, 0.5 * centreShare));
}

void SimulateTabTest::aStoppedScenarioLeavesTheDesignersStateOnScreen() {
    ScenarioDesk desk;
    ParameterId moved{};
    ParameterId untouched{};
    SnapshotId menu{};
    desk.workspace.document.edit("Edit", [&](Catalog& draft) {
        moved = draft.parameters.add({.name = "moved"});
        untouched = draft.parameters.add({.name = "untouched"});
        menu = draft.snapshots.add({.name = "menu"});
        draft.snapshots.add({.name = "flight"});
    });
    Audition& audition = desk.workspace.audition;
    audition.setParameter(moved, 0.25);
    audition.setSnapshotOn(menu, true);
    desk.writeScenario(R"({"duration_ms": 60000, "steps": [{"do": "set_snapshot", "snapshot": "flight"},
        {"do": "set_parameter", "parameter": "moved", "value": 1},
        {"do": "set_parameter", "parameter": "untouched", "value": 1}]})");
    const auto shows = [&](const char* text) {
        return std::ranges::any_of(desk.window.findChildren<QAbstractButton*>(), [&](const QAbstractButton* button) {
            return button->isVisible() && button->text() == text;
        });
    };
    press(Qt::Key_F5);
    QTRY_VERIFY(shows("Snapshot: flight") && audition.valueOf(untouched) == 1);
    press(Qt::Key_F5);
    QVERIFY(shows("Snapshot: menu") && audition.valueOf(moved) == 0.25 && audition.valueOf(untouched) == 0);
    QVERIFY(desk.simulation().player.scenario());
}

void SimulateTabTest::aDropIsExplainedAndItsRemedyApplied() {
    ScenarioDesk desk;
    desk.writeCrowd();
    clickButton(&desk.window, "Play scenario");
    QTRY_COMPARE(desk.voices(), 2U);
    QTest::keyClick(named<LanesView>(&desk.window, "Stack lanes"), Qt::Key_Left);
    QCOMPARE(desk.textOf("laneNote"),
             "step10 (play 5) was dropped at 0.000 s because the stack work was at its limit of 2, "
             "held by step10 (plays 1 and 2).");
    const QLabel* remedy = named<QLabel>(&desk.window, "remedy1");
    QTRY_VERIFY2_WITH_TIMEOUT(remedy->text().startsWith("Raise Limit of the stack work from 2 to 5"),
                              qPrintable(remedy->text()), replayMs);
    click(named(&desk.window, "Apply change 1"));
    QVERIFY(desk.limit() == 5 && desk.undoSteps() == 1);
    QTRY_VERIFY_WITH_TIMEOUT(remedy->text().startsWith("This does not happen"), replayMs);
}

void SimulateTabTest::aFiredCrowdIsExplainedInTheLogToo() {
    ScenarioDesk desk;
    desk.workspace.audition.fire(desk.workspace.document.names().named("step10"), 4, 0);
    QTRY_COMPARE(desk.voices(), 2U);
    desk.window.findChild<QWidget*>("logDock")->raise();
    auto* log = named<QTableView>(&desk.window, "Decisions");
    log->selectRow(log->model()->match(log->model()->index(0, 1), Qt::DisplayRole, "drop").at(0).row());
    QVERIFY2(desk.textOf("logNote").startsWith("step10 (play 3) was dropped"), qPrintable(desk.textOf("logNote")));
    const QLabel* remedy = named<QLabel>(log->parentWidget(), "remedy1");
    QTRY_VERIFY2_WITH_TIMEOUT(remedy->text().contains("from 2 to 3"), qPrintable(remedy->text()), replayMs);
}

void SimulateTabTest::aSweepPointIsHeardAndApplied() {
    ScenarioDesk desk;
    desk.writeScenario(
        R"({"duration_ms": 5000, "steps": [{"do": "play", "cue": "step10", "count": 5, "loop": true}]})");
    desk.showPage(2);
    named(&desk.window, "Sweep to")->setFocus();
    enter("5");
    auto* plot = named<SweepPlot>(&desk.window, "Sweep results");
    QTRY_VERIFY_WITH_TIMEOUT(desk.textOf("sweepNote").contains("Click a point"), replayMs);
    QCOMPARE(plot->points().size(), 5U);
    QTest::mouseClick(plot, Qt::LeftButton, {}, plot->pixelOf(1, plot->points()[3]).toPoint());
    QVERIFY2(desk.textOf("sweepNote").startsWith("At 4: 1 drop, 0 steals, 4 voices"),
             qPrintable(desk.textOf("sweepNote")));
    QTRY_COMPARE(desk.voices(), 4U);
    QVERIFY(desk.limit() == 2 && desk.undoSteps() == 0);
    click(named(&desk.window, "Apply value"));
    QVERIFY(desk.limit() == 4 && desk.undoSteps() == 1);

    desk.workspace.document.edit("Edit", [](Catalog& draft) { draft.stacks.remove(*draft.find<Stack>("work")); });
    QVERIFY(plot->points().empty());
}

void SimulateTabTest::aTestFollowsTheEdits() {
    using Verdict = ScenarioResults::Verdict;
    ScenarioDesk desk;
    desk.writeCrowd();
    desk.showPage(1);
    clickButton(&desk.window, "+ Count");
    auto* tests = named<RuleView>(&desk.window, "Scenario tests");
    const auto result = [&] { return tests->model()->index(0, ScenarioTestTable::ResultColumn).data().toString(); };
    QTRY_COMPARE_WITH_TIMEOUT(result(), "3, above the max of 0", replayMs);
    QVERIFY(desk.simulation().results.verdictOn("scenario") == Verdict::Fails);
    desk.workspace.document.edit("Edit", [](Catalog& draft) {
        draft.stacks.update(*draft.find<Stack>("work"), [](Stack& stack) { stack.limit = 5; });
    });
    QTRY_COMPARE_WITH_TIMEOUT(result(), "0", replayMs);
    QVERIFY(desk.simulation().results.verdictOn("scenario") == Verdict::Passes);
    QVERIFY2(desk.textOf("scenarioFigures").contains(QRegularExpression("Edited: .* 5 voices.*Saved: .* 2 voices")),
             qPrintable(desk.textOf("scenarioFigures")));
    ScenarioDesk::typeInCell(tests, 0, ScenarioTestTable::BusColumn, "sxf");
    QTRY_VERIFY_WITH_TIMEOUT(result().contains("there is no bus"), replayMs);
}

void SimulateTabTest::theMasterShowsItsLoudness() {
    ScenarioDesk desk;
    desk.scratch.writeWav("audio/sine.wav", {sine(1000, 4800), sine(1000, 4800)});
    desk.workspace.audition.setMonitor({.volumeDb = -30});
    desk.workspace.audition.send(Play{.cue = "audio/sine.wav", .loop = true, .gainDb = -14});
    auto* readout = named<QToolButton>(&desk.window, "Master loudness");
    QTRY_COMPARE(desk.voices(), 1U);
    click(readout);
    // A stereo sine at 1 kHz reads its own peak level: 0.5, less 14 dB.
    QTRY_VERIFY2_WITH_TIMEOUT(
        readout->text().contains(QRegularExpression(R"(S -20\.0  I -20\.[01] LUFS  -(20\.0|19\.\d) dBTP)")),
        qPrintable(readout->text()), replayMs);
}

CUESTACK_SUITE(SimulateTabTest)

} // namespace cuestack::test

#include "simulate_tab_test.moc"
