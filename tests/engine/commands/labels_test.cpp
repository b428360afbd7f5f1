#include "engine/scenario/scenario.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class LabelsTest : public QObject {
    Q_OBJECT

    /// `bed` loops at 1 on grass, 0.1 on wood and 0.01 on snow.
    struct Ground : Rig {
        Ground() {
            surface = catalog.parameters.add(
                {.name = "surface", .min = 5, .max = 9, .defaultValue = 7, .labels = {"grass", "wood", "snöw"}});
            catalog.parameters.add({.name = "speed"});
            addCue("bed", flat(1, 64),
                   {.loop = true, .curves = {{"surface", CurveTarget::GainDb, {{0, 0}, {2, -40}}}}});
        }

        float level() { return renderLeft(2000).back(); }
        std::optional<double> placeWith(std::vector<std::string> labels) {
            catalog.parameters.update(surface, [&](Parameter& parameter) { parameter.labels = labels; });
            return engine().parameter("surface");
        }

        ParameterId surface{};
    };

    static std::optional<Scenario> read(const Catalog& catalog, const std::string& step, Problems& problems) {
        return readScenario(R"({"duration_ms": 50, "steps": [)" + step + "]}", {}, catalog, problems);
    }

private slots:
    void aParameterStartsAtItsFirstLabelAndTakesAnotherInAnyCase() {
        Ground rig;
        rig.playAt(0, "bed");
        COMPARE_LEVEL(rig.level(), 1);
        QVERIFY(rig.engine().send(SetParameter{.parameter = "surface", .label = "SNÖW"}));
        COMPARE_LEVEL(rig.level(), 0.01);
        QCOMPARE(rig.engine().parameter("surface"), 2);
    }

    void aPlayTakesALabelOfItsOwn() {
        Ground rig;
        const PlayHandle bed = rig.engine().play({.cue = "bed", .parameters = {{"surface", 0, "Wood"}}});
        COMPARE_LEVEL(rig.level(), 0.1);
        QVERIFY(rig.engine().send(SetParameter{.parameter = "surface", .play = bed, .label = "snöw"}));
        COMPARE_LEVEL(rig.level(), 0.01);
        QCOMPARE(rig.engine().parameter("surface"), 0);
    }

    void aNumberIsTheNearestPlace() {
        Ground rig;
        rig.playAt(0, "bed");
        rig.engine().send(SetParameter{"surface", 0.7});
        COMPARE_LEVEL(rig.level(), 0.1);
        rig.engine().send(SetParameter{"surface", 40});
        QCOMPARE(rig.placeWith({"grass", "wood", "snöw", "mud"}), 2);
    }

    void anUnknownLabelPlaysNoOther() {
        Ground rig;
        rig.engine().send(SetParameter{.parameter = "surface", .label = "wood"});
        QVERIFY(!rig.engine().send(SetParameter{.parameter = "surface", .label = "mud"}));
        QCOMPARE(rig.engine().parameter("surface"), 1);
        rig.engine().play({.cue = "bed", .parameters = {{"surface", 0, "mud"}}});
        QCOMPARE(rig.level(), 0);
        QCOMPARE(rig.log(), QStringList{"0 drop bed unknown_label"});
    }

    void aParameterKeepsItsLabelThroughEdits() {
        Ground rig;
        rig.playAt(0, "bed");
        rig.engine().send(SetParameter{.parameter = "surface", .label = "wood"});
        QCOMPARE(rig.placeWith({"snöw", "grass", "wood"}), 2);
        COMPARE_LEVEL(rig.level(), 0.01);
        QCOMPARE(rig.placeWith({"snöw", "grass", "oak"}), 2);
        QCOMPARE(rig.placeWith({"grass", "oak", "mud"}), 1);
        QCOMPARE(rig.placeWith({"grass", "mud"}), 0);
        QCOMPARE(rig.placeWith({}), 7);
    }

    void aWrongStepIsRefusedAtItsPlace_data() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("words");
        QTest::newRow("value") << R"({"do": "set_parameter", "parameter": "surface", "value": "wod"})"
                               << R"(step 1, value: "surface" has no label "wod"; did you mean "wood"?)";
        QTest::newRow("own") << R"({"do": "play", "cue": "bed", "parameters": {"surface": "tarmac"}})"
                             << R"(step 1, parameters: "surface" has no label "tarmac"; it has "grass")";
        QTest::newRow("a number's") << R"({"do": "set_parameter", "parameter": "speed", "value": "fast"})"
                                    << R"("speed" has no labels)";
        QTest::newRow("empty") << R"({"do": "play", "cue": "bed", "parameters": {"surface": ""}})"
                               << "numbers or labels";
        QTest::newRow("a move") << R"({"do": "set_parameter", "parameter": "surface", "from": 0, "value": 2})"
                                << R"(step 1, from: "surface" has labels)";
    }

    void aWrongStepIsRefusedAtItsPlace() {
        QFETCH(QString, step);
        QFETCH(QString, words);
        Problems problems;
        QVERIFY(!read(Ground().catalog, step.toStdString(), problems));
        QCOMPARE(problems.size(), 1U);
        const QString said = QString::fromStdString(describe(problems.front()));
        QVERIFY2(said.contains(words), qPrintable(said));
    }

    void aPlaceIsRecordedAsItsLabel() {
        const Ground rig;
        const auto written = [&](const Command& command) {
            return QString::fromStdString(writeJsonLine(stepJson({command}, rig.catalog)));
        };
        QVERIFY(written(SetParameter{"surface", 1}).contains(R"("value": "wood")"));
        QVERIFY(written(SetParameter{"speed", 0}).contains(R"("value": 0)"));
        QVERIFY(written(Play{.cue = "bed", .parameters = {{"surface", 1}}}).contains(R"("surface": "wood")"));
    }
};

} // namespace cuestack::test

using cuestack::test::LabelsTest;
CUESTACK_SUITE(LabelsTest)
#include "labels_test.moc"
