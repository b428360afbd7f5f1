#include "engine/commands/cue_actions.h"
#include "engine/scenario/offline_render.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <cmath>

namespace cuestack::test {

class ActionTest : public QObject {
    Q_OBJECT

    static std::vector<CueAction> actionsOf(const std::string& steps) {
        Problems problems;
        const Json list = parseJson('[' + steps + ']', {}, problems).root.value();
        std::vector<CueAction> actions;
        for (const Json& step : list.items) takeStep(actions.emplace_back(), step);
        return actions;
    }

    /// `hum` loops at 0.5, `tick` is 100 frames of 0.25, and the sender `a` is 1,000 silent frames.
    struct Stage : Rig {
        explicit Stage(const std::string& steps, Cue sender = {}) {
            catalog.parameters.add({.name = "room", .labels = {"field", "cave", "hall"}});
            addCue("hum", flat(0.5F, 64), {.loop = true});
            tick = addCue("tick", flat(0.25F, 100));
            sender.actions = actionsOf(steps);
            a = addCue("a", flat(0, 1000), sender);
        }

        QStringList linesOf(const QString& word) const { return log().filter(word); }

        CueId tick{};
        CueId a{};
    };

    static constexpr const char* playsTick = R"({"do": "play", "cue": "tick"})";

private slots:
    void actionsLandOnTheStartAndLaterAtAnyBlockSize() {
        for (const Frames block : {1, 100, 4096}) {
            Stage rig(R"({"at_ms": 50, "do": "play", "cue": "tick", "gain_db": -20}, {"do": "play", "cue": "tick"})",
                      {.delayMs = 1});
            const PlayHandle sender = rig.playAt(7, "a");
            const Samples left = rig.render(3000, block).left;
            for (int n = 0; n < 3000; ++n)
                COMPARE_LEVEL(left[n], n >= 55 && n < 155 ? 0.25 : n >= 2455 && n < 2555 ? 0.025 : 0);
            QCOMPARE(rig.linesOf("action"), (QStringList{"55 action a", "2455 action a"}));
            const Decision caused = rig.decisionsOf(Event::Start).back();
            QVERIFY(caused.origin.actionOf == "a" && caused.origin.action == 0U);
            QCOMPARE(rig.decisionsOf(Event::Action).back().play, sender.number);
            QVERIFY(rig.engine().isDone(sender));
        }
    }

    void aCueThatWaitsInAStackActsAsItStartsAndOneThatIsDroppedNever() {
        Stage rig(playsTick, {.stack = "line"});
        rig.addStack({.name = "line", .limit = 2, .async = false});
        for (int count = 0; count < 3; ++count) rig.playAt(0, "a");
        rig.render(3000);
        QCOMPARE(rig.linesOf("start tick"), (QStringList{"0 start tick", "1000 start tick"}));
    }

    void partsShotsTracksAndFoldersAct() {
        Stage rig(playsTick);
        Folder folder;
        folder.name = "ui";
        folder.actions = actionsOf(playsTick);
        rig.catalog.folders.add(folder);
        rig.addCue("click", flat(0, 10), {.folder = "ui"});
        rig.addCue({.name = "birds", .mode = ClipMode::Scatter, .intervalMs = 10, .parts = {{.cue = "a"}}});
        rig.addCue({.name = "only", .actions = actionsOf(playsTick)});
        rig.catalog.scores.add({.name = "song", .steps = {{.cues = {"a"}}}});
        rig.playAt(10, "click");
        rig.playAt(20, "only");
        rig.engine().send(Stop{rig.playAt(100, "birds")}, 700);
        rig.engine().send(SetScore{"song"}, 800);
        rig.render(1500);
        QCOMPARE(rig.linesOf("start tick"),
                 (QStringList{"10 start tick", "20 start tick", "100 start tick", "580 start tick", "800 start tick"}));
    }

    void aPlayTakesTheSendersPlaceOwnerAndValuesUnlessItHasItsOwn() {
        Stage rig(R"({"do": "play", "cue": "bed"}, {"do": "play", "cue": "bed", "distance": 9, "owner": "wind"})");
        rig.addCue("bed", flat(1, 64),
                   {.loop = true,
                    .falloff = {{0, 1}, {10, 0}},
                    .curves = {{"room", CurveTarget::GainDb, {{0, 0}, {1, -20}}}}});
        rig.engine().play({.cue = "a", .distance = 5, .parameters = {{"room", 1}}, .owner = "car", .scope = "race"});
        COMPARE_LEVEL(rig.renderLeft(500).back(), 0.05 + 0.01);
        rig.engine().send(Stop{.owner = "car"});
        COMPARE_LEVEL(rig.renderLeft(1000).back(), 0.01);
        rig.engine().send(Stop{.scope = "race"});
        COMPARE_LEVEL(rig.renderLeft(1000).back(), 0);
    }

    void aShotsActionPlaysWhereTheShotIs() {
        Stage rig(playsTick);
        rig.edit(rig.tick, [](Cue& cue) { cue.falloff = {{0, 1}, {10, 0}}; });
        rig.addCue({.name = "birds",
                    .mode = ClipMode::Scatter,
                    .intervalMs = 100,
                    .parts = {{.cue = "a"}},
                    .radius = 5,
                    .minRadius = 5});
        rig.playAt(0, "birds");
        const Sound sound = rig.render(100);
        COMPARE_LEVEL(std::hypot(sound.left[50], sound.right[50]), 0.125);
    }

    void aStopSparesItsSenderAndWhatTheGameAsksForNext() {
        Stage rig(R"({"do": "stop"})");
        rig.playAt(0, "hum");
        rig.playAt(100, "a");
        rig.playAt(100, "tick");
        rig.render(2000);
        QCOMPARE(rig.linesOf("stop"), QStringList{"100 stop hum requested"});
    }

    void aCueThatStopsItsOwnNameCutsEarlierPlaysAndLaterItself() {
        Stage rig(R"({"do": "stop", "cue": "a"}, {"at_ms": 10, "do": "stop", "cue": "A"})");
        rig.playAt(0, "hum");
        const PlayHandle first = rig.playAt(0, "a");
        rig.playAt(100, "a");
        rig.render(2000);
        QCOMPARE(rig.linesOf("stop"), (QStringList{"100 stop a requested", "480 stop a requested"}));
        QCOMPARE(rig.decisionsOf(Event::Stop).front().play, first.number);
    }

    void anEmitterOutlastsItsOwnShotsStop() {
        Stage rig(R"({"do": "stop", "cue": "a"})", {.intervalMs = 10});
        rig.engine().send(SetEmitter{"drip", true, {"a"}});
        rig.render(1400);
        QCOMPARE(rig.linesOf("start"), (QStringList{"0 start a", "480 start a", "960 start a"}));
        QCOMPARE(rig.linesOf("stop").size(), 2);
    }

    void aStopCanKeepToTheSendersOwner() {
        Stage rig(R"({"do": "stop", "cue": "hum", "owner": "self"})");
        std::vector<std::uint64_t> hums;
        for (const char* owner : {"red", "blue", ""})
            hums.push_back(rig.engine().play({.cue = "hum", .owner = owner}).number);
        rig.engine().play({.cue = "a", .owner = "blue"}, 100);
        rig.playAt(200, "a");
        rig.render(500);
        const std::vector<Decision> stops = rig.decisionsOf(Event::Stop);
        QVERIFY(stops.size() == 2 && stops[0].play == hums[1] && stops[1].play == hums[2]);
    }

    void stoppingTheSenderCallsOffItsSoundsAndNotItsSettings() {
        Stage rig(R"({"at_ms": 10, "do": "play", "cue": "tick"},
                     {"at_ms": 10, "do": "set_parameter", "parameter": "room", "value": "cave"})");
        rig.engine().send(Stop{rig.playAt(0, "a")}, 100);
        rig.playAt(1000, "a");
        rig.engine().send(Stop{.cue = "tick"}, 1100);
        QCOMPARE(peakFrom(rig.renderLeft(2000)), 0);
        QCOMPARE(rig.linesOf("called_off").size(), 2);
        QCOMPARE(rig.engine().parameter("room"), 1);
    }

    void whatActionsSetIsHeardAndReadBack() {
        Stage rig(R"({"do": "set_bus", "bus": "master", "gain_db": -20}, {"do": "set_snapshot", "snapshot": "dim"},
                     {"do": "set_parameter", "parameter": "room", "value": "CAVE"})");
        rig.catalog.snapshots.add({.name = "lit", .group = "light"});
        rig.catalog.snapshots.add({.name = "dim", .group = "light", .buses = {{"master", -20}}});
        rig.engine().send(SetSnapshot{"lit"});
        rig.playAt(0, "hum");
        rig.playAt(1000, "a");
        COMPARE_LEVEL(rig.renderLeft(512).back(), 0.5);
        QVERIFY(rig.engine().isSnapshotOn("lit") && !rig.engine().isSnapshotOn("dim"));
        QVERIFY(rig.engine().parameter("room") == 0 && rig.engine().bus("master")->gainDb == 0);
        COMPARE_LEVEL(rig.renderLeft(96000).back(), 0.005);
        QVERIFY(!rig.engine().isSnapshotOn("lit") && rig.engine().isSnapshotOn("dim"));
        QVERIFY(rig.engine().parameter("room") == 1 && rig.engine().bus("master")->gainDb == -20);
    }

    void ofAnActionAndTheGamesCommandTheLaterIsReadBack() {
        Stage rig(R"({"do": "set_parameter", "parameter": "room", "value": "cave"})");
        const SetParameter hall{.parameter = "room", .label = "hall"};
        rig.engine().play({.cue = "a"});
        rig.engine().send(hall);
        rig.render(512);
        QCOMPARE(rig.engine().parameter("room"), 2);
        rig.engine().send(hall);
        rig.engine().play({.cue = "a"});
        rig.render(512);
        QCOMPARE(rig.engine().parameter("room"), 1);

        rig.polls = false;
        rig.engine().play({.cue = "a"});
        rig.render(512);
        rig.engine().send(hall);
        rig.engine().poll();
        QCOMPARE(rig.engine().parameter("room"), 2);
    }

    void stacksScoresEmittersTriggersAndPausesAreCommanded() {
        Stage rig(R"({"do": "start_stack", "stack": "list"}, {"at_ms": 1, "do": "clear_stack", "stack": "list"},
                     {"at_ms": 2, "do": "set_score", "score": "song"}, {"at_ms": 3, "do": "set_score", "score": null},
                     {"at_ms": 4, "do": "set_emitter", "emitter": "e", "cue": "hum"},
                     {"at_ms": 5, "do": "pause"}, {"at_ms": 6, "do": "resume"},
                     {"at_ms": 7, "do": "set_emitter", "emitter": "e", "on": false},
                     {"at_ms": 8, "do": "event", "name": "won"})");
        rig.addStack({.name = "list", .tracks = {{"hum"}}});
        rig.catalog.scores.add({.name = "song", .steps = {{.cues = {"hum"}}}});
        rig.catalog.triggers.add({.event = "won", .cue = "hum"});
        rig.playAt(0, "a");
        rig.render(500);
        QCOMPARE(rig.linesOf("hum"), (QStringList{"0 start hum", "48 stop hum cleared", "96 start hum",
                                                  "144 stop hum requested", "192 start hum", "240 pause hum",
                                                  "288 resume hum", "336 stop hum switched_off", "384 start hum"}));
        const Origin origin = rig.decisionsOf(Event::Start).back().origin;
        QVERIFY(origin.trigger && origin.action == 8U);
    }

    void actionsFollowEditsAndBanks() {
        Stage rig(playsTick, {.intervalMs = 100});
        const BankId extra = rig.catalog.banks.add({.name = "extra", .open = false});
        rig.engine().send(SetEmitter{"drip", true, {"a"}});
        COMPARE_LEVEL(peakFrom(rig.renderLeft(4000)), 0.25);
        rig.edit(rig.tick, [](Cue& cue) { cue.gainDb = -20; });
        rig.engine();
        COMPARE_LEVEL(peakFrom(rig.renderLeft(4800)), 0.025);
        rig.edit(rig.tick, [&](Cue& cue) { cue.bank = extra; });
        rig.engine();
        QCOMPARE(peakFrom(rig.renderLeft(4800)), 0);
        rig.engine().send(OpenBank{"extra"});
        COMPARE_LEVEL(peakFrom(rig.renderLeft(4800)), 0.025);
        rig.edit(rig.a, [](Cue& cue) { cue.actions = actionsOf(R"({"do": "play", "cue": "hum"})"); });
        rig.engine();
        COMPARE_LEVEL(peakFrom(rig.renderLeft(4800)), 0.5);
    }

    void aWrongActionIsOnlyLogged() {
        Stage rig(R"({"do": "stop", "cu": "tick"}, {"do": "set_parameter", "parameter": "room", "value": "cve"})");
        rig.playAt(0, "hum");
        rig.playAt(0, "a");
        COMPARE_LEVEL(rig.renderLeft(2000).back(), 0.5);
        QCOMPARE(rig.linesOf("bad_action").size(), 2);
    }

    void aRingOfPlaysIsCut() {
        Stage rig(R"({"do": "play", "cue": "tick"}, {"do": "play", "cue": "a", "at_ms": 1})");
        rig.edit(rig.tick, [](Cue& cue) { cue.actions = actionsOf(R"({"do": "play", "cue": "a"})"); });
        rig.playAt(0, "a");
        rig.render(2000);
        QCOMPARE(rig.linesOf("start"), (QStringList{"0 start a", "0 start tick"}));
        QCOMPARE(rig.linesOf("action_cycle").size(), 2);
    }

    void aRingOfEmittersOnOneFrameEnds() {
        Stage rig(R"({"do": "set_emitter", "emitter": "e", "cue": "tick"})");
        rig.options.queuedCommands = 16384;
        rig.edit(rig.tick,
                 [](Cue& cue) { cue.actions = actionsOf(R"({"do": "set_emitter", "emitter": "e", "cue": "a"})"); });
        rig.playAt(0, "a");
        rig.render(2000);
        QCOMPARE(rig.linesOf("action").size(), 4096);
        QCOMPARE(rig.linesOf("queue_full").size(), 1);
    }

    void aRenderWithNoDurationWaitsForTheLastAction() {
        Stage rig(R"({"at_ms": 3000, "do": "play", "cue": "tick"})");
        QCOMPARE(measureScenario(scenarioPlaying("a"), rig.catalog, rig.folder.path(), rig.media, {}), 144'100);
    }
};

} // namespace cuestack::test

using cuestack::test::ActionTest;
CUESTACK_SUITE(ActionTest)
#include "action_test.moc"
