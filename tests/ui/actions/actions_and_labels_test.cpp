#include "engine/commands/cue_actions.h"
#include "tests/support/suite.h"
#include "tests/ui/scenarios/scenario_desk.h"

#include <QComboBox>

namespace cuestack::test {

class ActionsAndLabelsTest : public QObject {
    Q_OBJECT

    static ParameterId addSurface(Editor& editor, std::vector<std::string> labels) {
        ParameterId id{};
        editor.workspace.document.edit(
            {}, [&](Catalog& draft) { id = draft.parameters.add({.name = "surface", .labels = labels}); });
        QCoreApplication::processEvents();
        return id;
    }

    static void addAction(const Editor& editor, const QString& command) {
        clickButton(editor.inspector(), "Add action");
        Editor::choosePopup(command);
    }

    static void chooseMore(const Editor& editor, const QString& action, const QString& item) {
        click(named(named(editor.inspector(), action), "more"));
        Editor::choosePopup(item);
    }

    static void chooseIn(QComboBox* list, const QString& text) {
        list->setFocus();
        QTest::keyClicks(list, text);
    }

    static std::string stepsOf(const Cue& cue) {
        std::string steps;
        for (const CueAction& action : cue.actions) steps += writeJsonLine(stepOf(action));
        return steps;
    }

private slots:
    void anActionIsAddedChangedMovedAndRemoved() {
        Editor editor;
        editor.openSample();
        addSurface(editor, {"grass", "wood"});
        editor.clickCues({"step2"});
        clickButton(editor.inspector(), "Actions");
        addAction(editor, "Stop");
        enter("nobody");
        QVERIFY(editor.message().contains("nobody"));
        enter("HUM");
        chooseMore(editor, "Action 1", "Fade");
        Editor::typeInto(named(named(editor.inspector(), "Action 1"), "fade_ms"), "2 s");
        const std::string stop = R"({"do": "stop", "cue": "hum", "fade_ms": 2000})";
        QCOMPARE(stepsOf(editor.cue("step2")), stop);

        addAction(editor, "Parameter");
        chooseIn(named<QComboBox>(named(editor.inspector(), "Action 2"), "To"), "wood");
        chooseMore(editor, "Action 2", "Move up");
        const std::string set = R"({"do": "set_parameter", "parameter": "surface", "value": "wood"})";
        QCOMPARE(stepsOf(editor.cue("step2")), set + stop);
        chooseMore(editor, "Action 1", "Remove");
        QCOMPARE(stepsOf(editor.cue("step2")), stop);
        editor.workspace.document.undoStack().undo();
        QCOMPARE(stepsOf(editor.cue("step2")), set + stop);

        editor.workspace.audition.play(*editor.workspace.selection.currentCue());
        QTRY_COMPARE(named<QComboBox>(&editor.window, "surface")->currentText(), "wood");
    }

    void labelsAreTypedRenamedMovedAndRemoved() {
        Editor editor;
        editor.openSample();
        const ParameterId surface = addSurface(editor, {});
        const auto labels = [&] { return editor.workspace.catalog().parameters[surface].labels; };
        editor.workspace.selection.select(surface);
        named(editor.inspector(), "New label")->setFocus();
        enter("grass, wood, snow");
        auto* list = named<QComboBox>(&editor.window, "surface");
        chooseIn(list, "wood");
        QCOMPARE(editor.workspace.audition.valueOf(surface), 1);

        auto* view = named<RuleView>(editor.inspector(), "Labels");
        ScenarioDesk::typeInCell(view, 1, 1, "oak");
        view->setFocus();
        press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(labels(), (std::vector<std::string>{"grass", "snow", "oak"}));
        QCOMPARE(list->currentText(), "oak");
        press(Qt::Key_Delete);
        QCOMPARE(labels(), (std::vector<std::string>{"grass", "snow"}));
        QCOMPARE(list->currentText(), "grass");
    }

    void aStepOffersItsParametersLabels() {
        ScenarioDesk desk;
        desk.workspace.document.edit({}, [](Catalog& draft) { draft.parameters.add({.name = "zoom"}); });
        desk.writeScenario(R"({"duration_ms": 900,
                               "steps": [{"do": "set_parameter", "parameter": "zoom", "from": 0, "value": 1}]})");
        addSurface(desk, {"grass", "wood"});
        ScenarioStepTable table(desk.workspace);
        const QModelIndex to = table.index(0, ScenarioStepTable::ToColumn);
        QVERIFY(table.setData(table.index(0, ScenarioStepTable::WhatColumn), "surface", Qt::EditRole));
        QCOMPARE(to.data().toString(), "grass");
        QCOMPARE(to.data(RuleTable::FieldRole).value<const FieldInfo*>()->choices.size(), 2U);
        QVERIFY(!table.index(0, ScenarioStepTable::FromColumn).flags().testFlag(Qt::ItemIsEditable));
        QVERIFY(table.setData(to, "WOOD", Qt::EditRole) && !table.setData(to, "mud", Qt::EditRole));
        QCOMPARE(to.data().toString(), "wood");
    }
};

} // namespace cuestack::test

using cuestack::test::ActionsAndLabelsTest;
CUESTACK_SUITE(ActionsAndLabelsTest)
#include "actions_and_labels_test.moc"
