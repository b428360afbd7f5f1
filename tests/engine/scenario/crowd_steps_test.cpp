#include "engine/scenario/offline_render.h"
#include "engine/scenario/timeline.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class CrowdStepsTest : public QObject {
    Q_OBJECT

    static Catalog crowdCatalog() {
        Catalog catalog;
        const BankId bank = catalog.banks.add({.name = "main"});
        catalog.cues.add({.name = "step", .bank = bank});
        catalog.stacks.add({.name = "s"});
        catalog.parameters.add({.name = "zoom"});
        catalog.snapshots.add({.name = "cave"});
        catalog.scores.add({.name = "war"});
        catalog.instruments.add({.name = "harp"});
        return catalog;
    }

    static Scenario crowdOf(const std::string& steps, const std::string& head = {}) {
        Problems problems;
        const auto scenario =
            readScenario("{" + head + "\"steps\": [" + steps + "]}", "s.json", crowdCatalog(), problems);
        if (!problems.empty()) throw std::runtime_error(describe(problems.front()));
        return *scenario;
    }

    static Play playAt(const Scenario& scenario, Moment moment) {
        Command command = commandAt(scenario, moment);
        return *playOf(command);
    }

private slots:
    void unitsRepeatInRounds();
    void unitsKeepTheirOwnPlaces();
    void aParameterMovesInAStraightLine();
    void slipsAreRefused_data();
    void slipsAreRefused();
    void everyCommandIsWrittenAsItWasRead_data();
    void everyCommandIsWrittenAsItWasRead();
    void aProbeGivesOneBusOrCue();
    void heldCommandsLandTogetherAndAreReported();
    void scheduledCommandsCanBeForgotten();
};

void CrowdStepsTest::unitsRepeatInRounds() {
    const Scenario scenario =
        crowdOf(R"({"at_ms": 10, "do": "play", "cue": "step", "units": 2, "every_ms": 100, "for_ms": 250})");
    QStringList plays;
    for (const Moment moment : timelineOf(scenario))
        plays += QString("%1 %2").arg(moment.frame).arg(playAt(scenario, moment).owner.c_str());
    QCOMPARE(plays,
             (QStringList{"480 step 1", "480 step 2", "5280 step 1", "5280 step 2", "10080 step 1", "10080 step 2"}));
    QCOMPARE(timelineOf(
                 crowdOf(R"({"at_ms": 500, "do": "play", "cue": "step", "every_ms": 100})", R"("duration_ms": 1000,)"))
                 .size(),
             5U);
}

void CrowdStepsTest::unitsKeepTheirOwnPlaces() {
    const std::string troop = R"("units": 1000, "owner": "men", "position": [100, 0], "radius": 10)";
    const Scenario scenario =
        crowdOf(R"({"do": "play", "cue": "step", )" + troop + R"(}, {"do": "event", "name": "hit", )" + troop + "}");
    int inner = 0;
    for (int unit = 0; unit < 1000; ++unit) {
        const Position place = *playAt(scenario, {0, 0, unit, 0}).position;
        QVERIFY(place == playAt(scenario, {0, 1, unit, 7}).position);
        QVERIFY(std::hypot(place.x - 100, place.y) <= 10);
        inner += std::hypot(place.x - 100, place.y) <= 5 ? 1 : 0;
    }
    // A quarter of the area, within four standard deviations.
    QVERIFY2(std::abs(inner - 250) < 55, qPrintable(QString::number(inner)));
}

void CrowdStepsTest::aParameterMovesInAStraightLine() {
    const Scenario scenario =
        crowdOf(R"({"do": "set_parameter", "parameter": "zoom", "from": 1, "value": 0, "for_ms": 25})");
    QStringList values;
    for (const Moment moment : timelineOf(scenario))
        values += QString("%1 %2").arg(moment.frame).arg(std::get<SetParameter>(commandAt(scenario, moment)).value);
    QCOMPARE(values, (QStringList{"0 1", "480 0.6", "960 0.2", "1200 0"}));
}

void CrowdStepsTest::slipsAreRefused_data() {
    QTest::addColumn<QString>("step");
    QTest::addColumn<QString>("message");
    QTest::newRow("both") << R"({"do": "play", "cue": "step", "units": 2, "count": 2})"
                          << "units: stands in place of count";
    QTest::newRow("endless") << R"({"do": "play", "cue": "step", "every_ms": 5})"
                             << "for_ms: is needed";
    QTest::newRow("too many") << R"({"do": "play", "cue": "step", "units": 1000000, "every_ms": 1, "for_ms": 10000000})"
                              << "past the limit";
    QTest::newRow("preview") << R"({"do": "preview", "cue": "stpe"})"
                             << R"(did you mean "step"?)";
}

void CrowdStepsTest::slipsAreRefused() {
    QFETCH(QString, step);
    QFETCH(QString, message);
    Problems problems;
    QVERIFY(!readScenario(R"({"steps": [)" + step.toStdString() + "]}", "s.json", crowdCatalog(), problems));
    QVERIFY2(QString::fromStdString(describe(problems.at(0))).contains(message), describe(problems.at(0)).c_str());
}

void CrowdStepsTest::everyCommandIsWrittenAsItWasRead_data() {
    QTest::addColumn<QString>("keys");
    for (
        const char* keys : {
            R"("play", "cue": "step", "stack": "s", "async": false, "priority": 3, "loop": true, "gain_db": -3, "pan": 0.5,
                "pitch_st": 2, "position": [1, 2, 3], "distance": 4, "parameters": {"zoom": 0.5}, "owner": "o", "scope": "m",
                "identity": 9223372036854775807, "deadline_ms": 5, "as": "x", "called_off": true)",
            R"("preview", "cue": "step", "bank": "main", "clip": 2, "from_frame": 7, "loop": false, "as": "x")",
            R"("stop", "play": "first", "owner": "o", "scope": "m", "identity": -9007199254740993, "fade_ms": 0)",
            R"("set_play", "play": "first", "gain_db": 0, "pan": 1, "pitch_st": 1, "loop": false, "position": [1, 2])",
            R"("start_stack", "stack": "s")",
            R"("clear_stack", "stack": "s", "fade_ms": 9)",
            R"("close_bank", "bank": "main")",
            R"("open_bank", "bank": "main")",
            R"("pause", "bus": "master")",
            R"("resume", "bus": "master")",
            R"("set_cue", "cue": "step", "gain_db": 1, "pan": 0, "loop": true)",
            R"("set_bus", "bus": "master", "gain_db": 0, "mute": false)",
            R"("set_parameter", "parameter": "zoom", "value": 0)",
            R"("set_parameter", "parameter": "zoom", "value": 1, "play": "first")",
            R"("set_listener", "position": [0, 0], "right": [0, 1])",
            R"("set_emitter", "emitter": "e", "cue": "step", "interval_ms": 50, "interval_jitter_ms": 5, "fade_ms": 0)",
            R"("set_emitter", "emitter": "e", "on": false)",
            R"("set_snapshot", "snapshot": "cave", "on": false, "fade_ms": 0)",
            R"("set_score", "score": null, "sync": "bar")",
            R"("set_score", "score": "war", "fade_ms": 1)",
            R"("message", "text": "")",
            R"("event", "name": "hit", "values": {"a": "b"}, "emitter": "e")",
            R"("play_notes", "instrument": "harp", "notes": "ABC", "note_ms": 100)",
            R"("say", "text": "hi", "speaker": "a", "gender": "female", "tone": "calm")"})
        QTest::newRow(QByteArray(keys).left(48)) << keys;
}

void CrowdStepsTest::everyCommandIsWrittenAsItWasRead() {
    QFETCH(QString, keys);
    const std::string text = R"({"at_ms": 1.5, "do": )" + keys.toStdString() + "}";
    const ScenarioStep step = crowdOf(R"({"do": "play", "cue": "step", "as": "first"}, )" + text).steps.at(1);
    Problems problems;
    QCOMPARE(writeJsonLine(stepJson(step, crowdCatalog())), writeJsonLine(*parseJson(text, {}, problems).root));
}

void CrowdStepsTest::aProbeGivesOneBusOrCue() {
    Rig rig;
    const BusId sfx = rig.addBus({.name = "sfx", .gainDb = 20 * std::log10(0.5)});
    rig.catalog.buses.update(masterBusId, [](Bus& master) { master.gainDb = -20; });
    rig.addCue("a", flat(0.1F, 480), {.bus = "sfx"});
    const CueId b = rig.addCue("b", flat(0.2F, 480), {.bus = "sfx"});
    const CueId both = rig.addCue("both", flat(0.4F, 480), {.layers = {"a"}});
    rig.addCue("top", flat(0, 480), {.layers = {"both"}});
    const Scenario scenario{.steps = {{Play{"a"}}, {Play{"b"}}, {Play{"top"}}}};
    const auto levelOf = [&](const Probe& probe) {
        float level = 0;
        renderOffline(
            scenario, rig.catalog, rig.folder.path(), rig.media,
            {.onSamples = [&](std::span<const StereoFrame> frames) { level = frames[300].left; }, .probe = probe});
        return level;
    };
    COMPARE_LEVEL(levelOf({}), 0.1 * (0.5 * (0.1 + 0.2 + 0.1) + 0.4));
    COMPARE_LEVEL(levelOf({.bus = masterBusId}), levelOf({}));
    COMPARE_LEVEL(levelOf({.bus = sfx}), 0.5 * (0.1 + 0.2 + 0.1));
    COMPARE_LEVEL(levelOf({.cues = {b}}), 0.1 * 0.5 * 0.2);
    COMPARE_LEVEL(levelOf({.cues = {both}}), 0.1 * (0.5 * 0.1 + 0.4));
    COMPARE_LEVEL(levelOf({sfx, {both}}), 0.5 * 0.1);
}

void CrowdStepsTest::heldCommandsLandTogetherAndAreReported() {
    Rig rig;
    rig.options.reportsLandings = true;
    rig.addCue("a", flat(0.1F, 4800));
    Controller& engine = rig.engine();
    engine.holdCommands(true);
    engine.play({"a"});
    rig.render(256);
    engine.play({"a"});
    engine.holdCommands(false);
    rig.render(128);
    QCOMPARE(rig.log(), (QStringList{"256 start a", "256 start a"}));
    const Landing last = engine.takeLandings().back();
    QCOMPARE(last.command, engine.sentCommands());
    QCOMPARE(last.frame, 256);
}

void CrowdStepsTest::scheduledCommandsCanBeForgotten() {
    Rig rig;
    rig.addCue("a", flat(0.1F, 48));
    for (const Frames frame : {0, 500, 900}) rig.playAt(frame, "a");
    rig.render(128);
    rig.engine().forgetScheduled();
    rig.render(1024);
    rig.render(128);
    QCOMPARE(rig.log(), (QStringList{"0 start a", "48 end a"}));
    QCOMPARE(rig.engine().status().pendingCommands, 0U);
}

CUESTACK_SUITE(CrowdStepsTest)

} // namespace cuestack::test

#include "crowd_steps_test.moc"
