#include "engine/scenario/scenario.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class ScenarioReaderTest : public QObject {
    Q_OBJECT

    std::optional<Scenario> read(const std::string& text) {
        Catalog catalog;
        catalog.banks.add({.name = "combat"});
        catalog.stacks.add({.name = "music", .tracks = {{"a"}, {"b"}}});
        catalog.buses.add({.name = "effects"});
        catalog.parameters.add({.name = "zoom"});
        problems_.clear();
        return readScenario(text, "scenario.json", catalog, problems_);
    }

    Problems problems_;

private slots:
    void everyCommandIsReadWithItsKeys() {
        const Scenario scenario = read(R"({"seed": 18446744073709551615, "duration_ms": 2000, "expect": [{"x": 1}],
          "steps": [
            {"at_ms": 1.5, "do": "play", "cue": "wind", "as": "bed", "count": 3, "spread_ms": 50, "stack": "Music",
             "async": false, "priority": -2, "loop": true, "gain_db": -3, "pan": 0.5, "pitch_st": 2},
            {"at_ms": 900, "do": "stop", "play": "bed", "fade_ms": 300},
            {"do": "start_stack", "stack": "music"}, {"do": "clear_stack", "stack": "music", "fade_ms": 9},
            {"do": "open_bank", "bank": "combat"}, {"do": "close_bank", "bank": "combat"},
            {"do": "set_cue", "cue": "wind", "gain_db": -1, "pan": 1, "loop": false},
            {"do": "set_bus", "bus": "master", "mute": true}]})")
                                      .value();
        QVERIFY(problems_.empty());
        QVERIFY(scenario.seed == UINT64_MAX && scenario.durationMs == 2000);
        const std::vector<ScenarioStep>& steps = scenario.steps;
        QVERIFY(steps[0].atMs == 1.5 && steps[0].count == 3 && steps[0].spreadMs == 50 && steps[0].line == 3);
        const auto& play = std::get<Play>(steps[0].command);
        QVERIFY(play.cue == "wind" && steps[0].labels.given == "bed" && play.stack == "Music" && play.async == false);
        QVERIFY(play.priority == -2 && play.loop == true && play.gainDb == -3 && play.pan == 0.5 && play.pitchSt == 2);
        QCOMPARE(std::get<Stop>(steps[1].command).fadeMs, 300);
        QCOMPARE(std::get<StartStack>(steps[2].command).stack, "music");
        QCOMPARE(std::get<ClearStack>(steps[3].command).fadeMs, 9);
        QVERIFY(std::get<OpenBank>(steps[4].command).bank == "combat" &&
                std::get<CloseBank>(steps[5].command).bank == "combat");
        const auto& cue = std::get<SetCue>(steps[6].command);
        QVERIFY(cue.gainDb == -1 && cue.pan == 1 && cue.loop == false);
        const auto& bus = std::get<SetBus>(steps[7].command);
        QVERIFY(bus.mute == true && !bus.gainDb);
    }

    void theCommandsOfSpaceAndVoicesAreReadWithTheirKeys() {
        const Scenario scenario = read(R"({"steps": [
            {"do": "play", "cue": "a", "as": "it", "position": [1, 2], "distance": 3, "parameters": {"Zoom": 0.5},
             "owner": 12, "scope": "match", "identity": -9007199254740993, "deadline_ms": 200},
            {"do": "stop", "owner": "12", "scope": "match", "identity": 4},
            {"do": "set_play", "play": "it", "pitch_st": 1, "position": [1, 2, 3], "loop": false},
            {"do": "set_parameter", "parameter": "zoom", "value": 0.25},
            {"do": "set_parameter", "parameter": "zoom", "value": 0.75, "play": "it"},
            {"do": "set_listener", "right": [0, 1]},
            {"do": "set_emitter", "emitter": "bug", "cue": "a", "interval_ms": 50, "interval_jitter_ms": 5},
            {"do": "set_emitter", "emitter": "bug", "on": false, "fade_ms": 7},
            {"do": "pause"}, {"do": "resume", "bus": "effects"}]})")
                                      .value();
        QVERIFY(problems_.empty());
        const std::vector<ScenarioStep>& steps = scenario.steps;
        const Play& play = std::get<Play>(steps[0].command);
        QVERIFY(play.position == (Position{1, 2, 0}) && play.distance == 3 && play.parameters.at(0).value == 0.5);
        QVERIFY(play.owner == "12" && play.scope == "match" && play.identity == -9007199254740993 &&
                play.deadlineMs == 200);
        const Stop& stop = std::get<Stop>(steps[1].command);
        QVERIFY(stop.owner == "12" && stop.scope == "match" && stop.identity == 4);
        const SetPlay& change = std::get<SetPlay>(steps[2].command);
        QVERIFY(change.pitchSt == 1 && change.position == (Position{1, 2, 3}) && change.loop == false &&
                !change.gainDb);
        QCOMPARE(std::get<SetParameter>(steps[3].command).value, 0.25);
        QVERIFY(std::get<SetParameter>(steps[4].command).value == 0.75 && steps[4].labels.used == "it");
        QVERIFY(std::get<SetListener>(steps[5].command).right == (Position{0, 1, 0}));
        const auto& on = std::get<SetEmitter>(steps[6].command);
        QVERIFY(on.on && on.emitter == "bug" && on.play.cue == "a" && on.intervalMs == 50 && on.intervalJitterMs == 5);
        QVERIFY(!std::get<SetEmitter>(steps[7].command).on && std::get<SetEmitter>(steps[7].command).fadeMs == 7);
        QVERIFY(std::get<Pause>(steps[8].command).bus == "master");
        QVERIFY(std::get<Resume>(steps[9].command).bus == "effects");
    }

    void aWrongStepIsRefusedWithItsLineAndCause_data() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* step, const char* message) { QTest::newRow(step) << step << message; };
        row(R"(7)", "step 2: must be an object");
        row(R"({})", "step 2, do: is missing");
        row(R"({"do": "paly"})", R"(there is no command "paly"; did you mean "play"?)");
        row(R"({"do": "message"})", "text: is missing");
        row(R"({"do": "play"})", "cue: is missing");
        row(R"({"do": "play", "cue": ["a"]})", "cue: must be a single value");
        row(R"({"do": "play", "cue": "a", "position": [0]})", "position: must be [x, y] or [x, y, z]");
        row(R"({"do": "play", "cue": "a", "position": {"x": 0, "y": 0}})", "position: must be [x, y] or [x, y, z]");
        row(R"({"do": "play", "cue": "a", "identity": 1.5})", "identity: must be a whole number");
        row(R"({"do": "play", "cue": "a", "parameters": {"zom": 1}})", R"(no parameter "zom"; did you mean "zoom"?)");
        row(R"({"do": "play", "cue": "a", "parameters": [1]})", "parameters: must be an object of numbers");
        row(R"({"do": "stop", "owner": ""})", "owner: must be text that is not empty");
        row(R"({"do": "set_parameter", "parameter": "zoom"})", "value: is missing");
        row(R"({"do": "set_play", "gain_db": 1})", "play: is missing");
        row(R"({"do": "set_play", "play": "them"})", R"(no label "them")");
        row(R"({"do": "set_listener", "right": [0, 0, 0]})", "right: must point somewhere");
        row(R"({"do": "set_emitter", "emitter": "e"})", "cue: is missing");
        row(R"({"do": "pause", "bus": "efects"})", R"(no bus "efects")");
        row(R"({"do": "play", "cue": "a", "gain_db": 25})", "gain_db: must be a number from -96 to 24, not 25");
        row(R"({"do": "play", "cue": "a", "loop": 1})", "loop: must be true or false");
        row(R"({"do": "play", "cue": "a", "at_ms": -1})", "at_ms: must be a number from 0 to 10800000");
        row(R"({"do": "play", "cue": "a", "count": 1.5})", "count: must be a whole number");
        row(R"({"do": "play", "cue": "a", "stack": "musik"})", R"(no stack "musik"; did you mean "music"?)");
        row(R"({"do": "set_bus", "bus": "efects"})", R"(no bus "efects"; did you mean "effects"?)");
        row(R"({"do": "open_bank", "bank": "kombat"})", R"(no bank "kombat"; did you mean "combat"?)");
        row(R"({"do": "stop", "play": "them"})", R"(no label "them"; did you mean "theme"?)");
        row(R"({"do": "stop", "play": "theme", "at_ms": 9})", R"("theme" is used before step 1 plays it)");
        row(R"({"do": "start_stack", "stack": "music", "count": 500000})", "past the limit of 1000000 commands");
    }

    void aWrongStepIsRefusedWithItsLineAndCause() {
        QFETCH(QString, step);
        QFETCH(QString, message);
        QVERIFY(!read(R"({"steps": [{"do": "play", "cue": "a", "as": "theme", "at_ms": 10},)"
                      "\n" +
                      step.toStdString() + "]}"));
        QCOMPARE(problems_.size(), 1U);
        const QString said = QString::fromStdString(describe(problems_[0]));
        QVERIFY2(said.startsWith("scenario.json:2: error: step 2") && said.contains(message), qPrintable(said));
    }

    void aWrongOutlineIsRefused() {
        for (const char* text : {"[]", "{}", "{oops", R"({"steps": {}})", R"({"steps": [], "duration_ms": 1e9})",
                                 R"({"steps": [], "seed": -1})", R"({"steps": [], "seed": 1.5})",
                                 R"({"steps": [], "seed": "7"})", R"({"steps": [], "seed": 1e30})"})
            QVERIFY2(!read(text) && hasErrors(problems_), text);
        QCOMPARE(read(R"({"steps": [], "seed": 1e6})").value().seed, 1'000'000U);
    }

    void anUnknownKeyIsAWarningWithTheNearest() {
        QVERIFY(read(R"({"steps": [{"do": "play", "cue": "a", "gian_db": -3}]})"));
        QCOMPARE(problems_.at(0).suggestion, "gain_db");
    }

    void aFileFullOfErrorsGetsAScreenful() {
        std::string steps = "1";
        for (int step = 0; step < 1000; ++step) steps += ", 1";
        QVERIFY(!read(R"({"steps": [)" + steps + "]}"));
        QCOMPARE(problems_.size(), 50U);
    }
};

CUESTACK_SUITE(ScenarioReaderTest)
#include "scenario_reader_test.moc"
