#include "models/labels/label_edits.h"

#include "tests/app/cli/program.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class LabelEditsTest : public QObject {
    Q_OBJECT

    struct Ground : SmallProject {
        Ground() : SmallProject(R"("banks": [{"name": "main", "cues": {"hit": {"clips": ["hit.wav"]}}}])") {
            folder.write("game.cuestack.json", R"({"cuestack": 2,
                "parameters": {"surface": {"labels": ["grass", "wood", "snow"]}, "wall": {"labels": ["wood"]}},
                "folders": {"feet": {"parameter": "surface"}},
                "buses": {"sfx": {"curves": [{"parameter": "surface", "target": "gain_db", "points": [[0, 0], [2, -20]]}]}},
                "banks": [{"name": "main", "cues": {
                    "hit": {"clips": ["hit.wav"], "actions": [
                        {"do": "set_parameter", "parameter": "surface", "value": "Wood"},
                        {"do": "play", "cue": "step", "parameters": {"surface": 1, "wall": "wood"}}]},
                    "step": {"mode": "switch", "folder": "feet", "parts": [
                        {"clips": ["a.wav"], "when": ["wood"]}, {"clips": ["b.wav"], "when": ["WOOD", "snow"]},
                        {"clips": ["c.wav"], "when_below": 1}]},
                    "knock": {"mode": "switch", "parameter": "wall", "parts": [{"clips": ["a.wav"], "when": ["wood"]}]},
                    "roll": {"mode": "blend", "parameter": "surface", "parts": [
                        {"clips": ["a.wav"]}, {"clips": ["b.wav"]}, {"clips": ["c.wav"]}]}}}]})");
            folder.write("scenarios/s.json", R"({"steps": [ // Indoors.
                {"do": "set_parameter", "parameter": "surface", "value": "wood"}]})");
            if (!document.open(document.file()).empty()) throw std::runtime_error("the project does not open");
            surface = catalog().find<Parameter>("surface").value();
        }

        const Json& actionKey(std::size_t action) const { return cue("hit").actions.at(action).unknown.at(0); }
        QString scenario() const { return document.scenarios()["s"]; }

        ParameterId surface{};
    };

    using Words = std::vector<std::string>;

private slots:
    void aRenameReachesItsUsesAndNoOthersInOneUndoStep() {
        Ground project;
        const Content before = project.document.content();
        QVERIFY(renameLabel(project.document, project.surface, 1, " oak "));
        QCOMPARE(project.cue("step").parts[0].when, Words{"oak"});
        QCOMPARE(project.cue("step").parts[1].when, (Words{"oak", "snow"}));
        QCOMPARE(project.cue("knock").parts[0].when, Words{"wood"});
        QCOMPARE(project.actionKey(0).text, "oak");
        QCOMPARE(writeJsonLine(project.actionKey(1)), R"({"surface": 1, "wall": "wood"})");
        QVERIFY(project.scenario().contains(R"("oak")") && project.scenario().contains("Indoors."));
        project.document.undoStack().undo();
        QVERIFY(project.document.content() == before);
    }

    void anOldNameFindsItsLabelUntilAnotherTakesIt() {
        Ground project;
        const auto placeOf = [&](const char* label) {
            return project.catalog().parameters[project.surface].findLabel(label);
        };
        QVERIFY(renameLabel(project.document, project.surface, 1, "oak"));
        QVERIFY(renameLabel(project.document, project.surface, 1, "ash"));
        QVERIFY(swapLabels(project.document, project.surface, 1, 2));
        project.document.save();
        VERIFY_CONTAINS(QString::fromStdString(project.folder.read("game.cuestack.json")), R"("wood": "ash")");
        QVERIFY(placeOf("Wood") == 2U && placeOf("oak") == 2U);
        QVERIFY(addLabels(project.document, project.surface, "wood"));
        QVERIFY(placeOf("wood") == 3U && placeOf("oak") == 2U);
        QVERIFY(removeLabels(project.document, project.surface, {2}));
        QVERIFY(project.catalog().parameters[project.surface].labelAliases.empty());
    }

    void whatUsedAnAliasThatIsRemovedGetsTheLabel() {
        Ground project;
        QVERIFY(!setLabelAliases(project.document, project.surface, 1, "snow"));
        QVERIFY(setLabelAliases(project.document, project.surface, 1, "deck, plank"));
        project.document.editContent("Merge", [](Content& draft) { draft.scenarios["s"].replace("wood", "deck"); });
        QVERIFY(setLabelAliases(project.document, project.surface, 1, "plank"));
        VERIFY_CONTAINS(project.scenario(), R"("wood")");
        QCOMPARE(project.catalog().parameters[project.surface].labelAliases,
                 (std::vector<LabelAlias>{{"plank", "wood"}}));
    }

    void aMoveKeepsCurvesBlendsAndPlacesOnTheirLabels() {
        Ground project;
        const QString scenario = project.scenario();
        QVERIFY(swapLabels(project.document, project.surface, 0, 1));
        const Curve& curve = project.catalog().buses[project.catalog().find<Bus>("sfx").value()].curves.at(0);
        QCOMPARE(curve.points, (std::vector<Point>{{0, -10}, {1, 0}, {2, -20}}));
        const std::vector<Cue>& blended = project.cue("roll").parts;
        QVERIFY(blended[0].at == 1 && blended[1].at == 0 && !blended[2].at);
        QCOMPARE(project.cue("step").parts[2].when, Words{"grass"});
        QVERIFY(!project.cue("step").parts[2].whenBelow);
        QCOMPARE(writeJsonLine(project.actionKey(1)), R"({"surface": "wood", "wall": "wood"})");
        QCOMPARE(project.scenario(), scenario);
    }

    void aNewLabelLeavesABlendsPartsWhereTheyWere() {
        Ground project;
        QVERIFY(addLabels(project.document, project.surface, "mud, ice,"));
        QCOMPARE(project.catalog().parameters[project.surface].labels, (Words{"grass", "wood", "snow", "mud", "ice"}));
        const std::vector<Cue>& blended = project.cue("roll").parts;
        QVERIFY(!blended[0].at && blended[1].at == 1 && blended[2].at == 2);
    }

    void aPartForARemovedLabelDoesNotBecomeTheDefault() {
        Ground project;
        QVERIFY(removeLabels(project.document, project.surface, {1}));
        QCOMPARE(project.cue("step").parts[0].when, Words{"wood"});
        QCOMPARE(project.cue("step").parts[1].when, Words{"snow"});
        QCOMPARE(project.actionKey(1).find("surface")->text, "wood");
    }

    void aLabelThatIsTakenOrEmptyIsRefused() {
        Ground project;
        QVERIFY(!addLabels(project.document, project.surface, "mud, Grass"));
        QVERIFY(!renameLabel(project.document, project.surface, 0, "SNOW"));
        QVERIFY(!renameLabel(project.document, project.surface, 0, " "));
        QVERIFY(!project.document.isModified());
        QVERIFY(renameLabel(project.document, project.surface, 0, "Grass"));
    }
};

} // namespace cuestack::test

using cuestack::test::LabelEditsTest;
CUESTACK_SUITE(LabelEditsTest)
#include "label_edits_test.moc"
