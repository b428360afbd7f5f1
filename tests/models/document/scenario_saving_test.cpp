#include "models/document/recovery.h"
#include "models/document/rename.h"
#include "tests/app/cli/program.h"
#include "tests/models/document/open_village.h"
#include "tests/support/suite.h"

namespace cuestack::test {
namespace {

constexpr const char* shiftScenario = R"({"steps": [{"do": "start_stack", "stack": "jobs"}],
    "expect": [{"measure": "count", "event": "start", "stack": "jobs", "min": 1}]})";

struct ScenarioVillage : Village {
    ScenarioVillage() { write("scenarios/shift.json", shiftScenario); }
};

void renameJobs(Document& document) {
    rename(document, document.catalog().find<Stack>("jobs").value(), "chores");
}

bool holdsAll(const std::map<std::string, std::string>& now, const std::map<std::string, std::string>& before) {
    return std::ranges::includes(now, before);
}

} // namespace

class ScenarioSavingTest : public QObject {
    Q_OBJECT

private slots:
    void nothingIsWrittenUntilTheSave() {
        const ScenarioVillage village;
        village.write("scenarios/old.json", "{}");
        const auto original = contentsOf(village.path());
        OpenVillage editor(village.project());
        renameJobs(editor);
        editor.setScenario("new", "{ }");
        editor.editContent("Delete", [](Content& draft) { draft.scenarios.remove("old"); });
        QVERIFY(contentsOf(village.path()) == original);

        editor.save();
        QCOMPARE(listing(village, "scenarios").join(' '), "new.json shift.json");
        QCOMPARE(toQt(village.read("scenarios/shift.json")), QString(shiftScenario).replace("jobs", "chores"));
        editor.undoStack().setIndex(0);
        editor.save();
        QVERIFY(contentsOf(village.path()) == original);
    }

    void scenariosAreRecoveredWithTheRest() {
        const ScenarioVillage village;
        village.write("scenarios/old.json", "{}");
        OpenVillage lost(village.project());
        {
            const Recovery recovery(lost);
            renameJobs(lost);
            lost.setScenario("new", "{ }");
            lost.editContent("Delete", [](Content& draft) { draft.scenarios.remove("old"); });
        }
        QCOMPARE(runCli(village, {"test", Village::projectName, "scenarios/shift.json"}).status, 0);
        village.write("scenarios/later.json", "{}");
        OpenVillage editor(village.project());
        Recovery recovery(editor);
        recovery.restore(Recovery::leftBehind(pathToQt(village.project())).at(0));
        Scenarios expected = lost.scenarios();
        expected["later"] = "{}";
        QCOMPARE(editor.scenarios(), expected);
        QVERIFY(editor.catalog().find<Stack>("chores"));
        recovery.discard();
    }

    void aRenameAndAStepAddedOutsideBothLand() {
        const ScenarioVillage village;
        OpenVillage editor(village.project());
        renameJobs(editor);
        village.replaceText("scenarios/shift.json", "}],", R"(}, {"do": "stop", "at_ms": 9}],)");
        editor.save();
        const QString text = toQt(village.read("scenarios/shift.json"));
        QCOMPARE(text.count("chores"), 2);
        QCOMPARE(text.count("stop"), 1);
    }

    void twoNewScenariosOfOneNameAreAConflict() {
        const ScenarioVillage village;
        OpenVillage editor(village.project());
        editor.setScenario("night", R"({"seed": 1})");
        village.write("scenarios/night.json", R"({"seed": 2})");
        QVERIFY_THROWS_EXCEPTION(EditConflict, editor.save());
        QCOMPARE(village.read("scenarios/night.json"), R"({"seed": 2})");
    }

    void anEditOfAStepThatMovedLandsOnThatStep() {
        const ScenarioVillage village;
        village.write("scenarios/s.json", R"({"steps": [{"cue": "a"}, {"cue": "b"}, {"cue": "c"}]})");
        OpenVillage editor(village.project());
        editor.setScenario("s", R"({"steps": [{"cue": "b"}, {"cue": "c"}, {"cue": "d"}]})");
        village.replaceText("scenarios/s.json", R"("b")", R"("b", "gain_db": -20)");
        editor.save();
        QCOMPARE(toQt(village.read("scenarios/s.json")).simplified().remove(' '),
                 R"({"steps":[{"cue":"b","gain_db":-20},{"cue":"c"},{"cue":"d"}]})");
    }

    void aStepThatBothRewroteIsAConflictAndIsNeverDoubled() {
        const ScenarioVillage village;
        village.write("scenarios/s.json", R"({"steps": [{"cue": "a"}]})");
        OpenVillage editor(village.project());
        editor.setScenario("s", R"({"steps": [{"cue": "a", "pan": 1}, {"cue": "b"}]})");
        village.write("scenarios/s.json", R"({"steps": [{"cue": "a", "pan": -1}, {"cue": "c"}]})");
        QVERIFY_THROWS_EXCEPTION(EditConflict, editor.save());
    }

    void aScenarioWithConflictMarkersIsNeverWrittenOver() {
        const ScenarioVillage village;
        OpenVillage editor(village.project());
        editor.setScenario("shift", "{}");
        village.replaceText("scenarios/shift.json", "\n", "\n<<<<<<< HEAD\n");
        const auto broken = contentsOf(village.path());
        QVERIFY(editor.reload(Side::Mine).empty());
        QVERIFY_THROWS_EXCEPTION(FileError, editor.save());
        QVERIFY(contentsOf(village.path()) == broken);
    }

    void aStackFileSavedOverAnOlderCopyKeepsBothVersionsOfAScenario() {
        const ScenarioVillage village;
        village.write("stacks.json", R"({"jobs": {}})");
        village.write("copy_scenarios/shift.json", "{}");
        OpenVillage editor(village.path("stacks.json"));
        editor.saveAs(village.path("copy.json"));
        QCOMPARE(editor.scenarios(), (Scenarios{{"shift", "{}"}, {"shift_2", shiftScenario}}));
    }

    void aCopyInTheSameFolderNeverChangesTheOriginalsFiles_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("project") << Village::projectName << "copy.cuestack.json";
        QTest::newRow("stack file") << "stacks.json"
                                    << "copy.json";
    }

    void aCopyInTheSameFolderNeverChangesTheOriginalsFiles() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        const ScenarioVillage village;
        village.write("stacks.json", R"({"jobs": {"tracks": [{"target": "audio/saw.wav"}]}})");
        village.replaceText("banks/music.json", "{", "{{");
        const auto original = contentsOf(village.path());
        OpenVillage copy(village.path(from.toStdString()));
        copy.saveAs(village.path(to.toStdString()));
        renameJobs(copy);
        copy.save();

        QVERIFY(holdsAll(contentsOf(village.path()), original));
        const OpenVillage reopened(village.path(to.toStdString()));
        QVERIFY(reopened.scenarios()["shift"].contains("chores"));
        QCOMPARE(reopened.catalog().exportFolder, "copy_export");
        reopened.catalog().banks.forEach([&](BankId, const Bank& bank) {
            QVERIFY(!original.contains(bank.file.value()));
            if (bank.unreadable) QCOMPARE(village.read(*bank.file), original.at("banks/music.json"));
        });
    }

    void aCopyElsewhereHasTheUsualFoldersAndFindsItsFiles() {
        const ScenarioVillage village;
        village.write("scenarios/file.json", R"({"steps": [{"do": "play", "cue": "audio/axe1.wav"}]})");
        OpenVillage editor(village.project());
        editor.saveAs(village.path("twin.cuestack.json"));
        editor.saveAs(village.path("deep/game.cuestack.json"));
        QCOMPARE(editor.catalog().exportFolder, "export");
        QCOMPARE(village.read("deep/scenarios/shift.json"), shiftScenario);
        VERIFY_CONTAINS(toQt(village.read("deep/scenarios/file.json")), R"("../audio/axe1.wav")");
    }

    void aNewProjectBesideAnotherHasNoneOfItsScenarios() {
        const ScenarioVillage village;
        Document editor;
        editor.create(village.path("town.cuestack.json"));
        QVERIFY(editor.scenarios().isEmpty());
        QCOMPARE(editor.catalog().exportFolder, "town_export");
    }
};

} // namespace cuestack::test

using cuestack::test::ScenarioSavingTest;
CUESTACK_SUITE(ScenarioSavingTest)
#include "scenario_saving_test.moc"
