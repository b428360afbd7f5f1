#include "engine/scenario/offline_render.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class EmitterTest : public QObject {
    Q_OBJECT

    static void placeAt(Rig& rig, const std::string& emitter, double distance, Frames frame) {
        rig.engine().send(SetEmitter{.emitter = emitter, .play = {.cue = "a", .distance = distance}}, frame);
    }

    static QStringList logByEmitter(const Rig& rig) {
        QStringList lines = rig.log();
        for (int line = 0; line < lines.size(); ++line)
            lines[line].replace(" a", ' ' + QString::fromStdString(rig.decisions[line].emitter));
        return lines;
    }

    const std::vector<Point> falloff_{{0, 1}, {100, 0}};

private slots:
    void restatingChangesNothingAndSwitchingOffTwiceIsHarmless() {
        Rig rig;
        const Samples clip = ramp(1000);
        rig.addCue("a", clip);
        for (Frames frame = 0; frame < 2000; frame += 50) placeAt(rig, "engine", 0, frame);
        for (const int frame : {2000, 2050}) rig.engine().send(SetEmitter{.emitter = "engine", .on = false}, frame);
        const Samples left = rig.renderLeft(20'000);
        QCOMPARE(Samples(left.begin() + 1000, left.begin() + 2000), clip);
        QCOMPARE(logByEmitter(rig), (QStringList{"0 start engine", "2000 stop engine switched_off"}));
    }

    void switchingOffAMistypedNameIsLoggedOnce() {
        Rig rig;
        rig.addCue("a", ramp(1000));
        // Sent before its emitter, but due after it.
        rig.engine().send(SetEmitter{.emitter = "wind", .on = false}, 3000);
        for (const char* name : {"engine", "wind"}) placeAt(rig, name, 0, 0);
        for (Frames frame = 100; frame < 2000; frame += 50)
            rig.engine().send(SetEmitter{.emitter = "engime", .on = false}, frame);
        rig.render(4000);
        const std::vector<Decision> ignored = rig.decisionsOf(Event::Ignored);
        QCOMPARE(ignored.size(), 1U);
        QCOMPARE(ignored[0].frame, 100);
        QCOMPARE(ignored[0].emitter, "engime");
        QCOMPARE(explanationOf(ignored[0]), "No emitter named \"engime\" was on. Did you mean \"engine\"?");
    }

    void aMoveGlidesAndAnotherCueReplacesTheOld() {
        Rig rig;
        rig.addCue("a", flat(1, 64), {.falloff = falloff_});
        rig.addCue("b", flat(0.1, 64));
        placeAt(rig, "wind", 0, 0);
        placeAt(rig, "wind", 50, 100);
        rig.engine().send(SetEmitter{.emitter = "wind", .play = {"b"}}, 1000);
        const Samples left = rig.renderLeft(1300);
        COMPARE_LEVEL(left[340], 0.75);
        COMPARE_LEVEL(left[1299], 0.1);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "1000 stop a switched_off", "1000 start b"}));
    }

    void onlyTheLoudestSoundAndNearEqualsDoNotSwap() {
        Rig rig;
        rig.addStack({.name = "map", .emitterLimit = 2});
        rig.addCue("a", flat(0.1, 64), {.stack = "map", .falloff = falloff_});
        placeAt(rig, "far", 60, 0);
        placeAt(rig, "near", 10, 0);
        placeAt(rig, "mid", 50, 0);
        placeAt(rig, "far", 48, 1280);
        placeAt(rig, "far", 20, 2560);
        const Samples left = rig.renderLeft(3000);
        COMPARE_LEVEL(left[2500], 0.09 + 0.05);
        COMPARE_LEVEL(left[2999], 0.09 + 0.08);
        QCOMPARE(logByEmitter(rig), (QStringList{"0 virtual far not_loudest", "0 start near", "0 start mid",
                                                 "2560 virtual mid not_loudest", "2560 start far", "2560 real far"}));
    }

    void oneTooFaintToHearHoldsNoVoiceUntilTheListenerNears() {
        Rig rig;
        rig.addCue("a", flat(1, 64), {.falloff = falloff_});
        rig.engine().send(SetEmitter{.emitter = "mill", .play = {.cue = "a", .position = Position{0, 99.9}}}, 0);
        rig.engine().send(SetListener{.position = Position{0, 0.2}}, 256);
        rig.render(128);
        QVERIFY(rig.engine().status().voices.empty() && rig.engine().status().virtualPlays == 1);
        rig.render(256);
        QCOMPARE(logByEmitter(rig), (QStringList{"0 virtual mill inaudible", "256 start mill", "256 real mill"}));
    }

    void cricketsRepeatWithinTheirJitterHoweverOftenTheyAreRestated() {
        std::vector<std::vector<Frames>> runs;
        for (const Frames restatedEvery : {800, 1'000'000}) {
            Rig rig;
            rig.addCue("a", {1}, {.loop = true, .intervalMs = 20, .intervalJitterMs = 10});
            for (Frames frame = 0; frame < 96'000; frame += restatedEvery) placeAt(rig, "cricket", 0, frame);
            rig.render(96'000);
            std::vector<Frames>& gaps = runs.emplace_back();
            Frames last = -960;
            for (const Decision& start : rig.decisionsOf(Event::Start))
                gaps.push_back(start.frame - std::exchange(last, start.frame));
            const auto range = std::ranges::minmax(gaps);
            QVERIFY(range.min >= 960 && range.min < 1020 && range.max > 1380 && range.max < 1440);
        }
        QCOMPARE(runs[0], runs[1]);
    }

    void aCricketOutOfRangeSaysWhyAndAPausedOneSavesNothingUp() {
        Rig rig;
        rig.addCue("a", {1}, {.intervalMs = 10, .falloff = falloff_});
        placeAt(rig, "bug", 100, 0);
        placeAt(rig, "bug", 0, 100);
        rig.engine().send(Pause{"master"}, 600);
        rig.engine().send(Resume{"master"}, 2000);
        rig.render(2500);
        QCOMPARE(rig.log(),
                 (QStringList{"0 drop a inaudible", "480 start a", "481 end a", "2400 start a", "2401 end a"}));
    }

    void aRefusedLoopIsLoggedOnceAndStartsWhenThereIsRoom() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1});
        rig.addCue("a", flat(0, 30'000), {.stack = "s"});
        rig.playAt(0, "a");
        for (Frames frame = 0; frame < 40'000; frame += 800) {
            placeAt(rig, "e", 0, frame);
            rig.engine().send(SetEmitter{.emitter = "lost", .play = {"nothing"}}, frame);
        }
        rig.render(40'000);
        QCOMPARE(rig.log(), (QStringList{"0 drop a stack_full", "0 missing nothing unknown_name", "0 start a",
                                         "30000 end a", "36000 start a"}));
    }

    void closingItsBankLeavesARestatedEmitterPlayingAndMoving() {
        Rig rig;
        rig.addCue("a", flat(1, 64), {.falloff = falloff_});
        placeAt(rig, "e", 0, 0);
        rig.engine().send(CloseBank{"main"});
        placeAt(rig, "e", 50, 100);
        COMPARE_LEVEL(rig.renderLeft(1000)[999], 0.5);
        QCOMPARE(rig.log(), QStringList{"0 start a"});
    }

    void theLayersOfAShotNeitherLoopNorPileUpInAPause() {
        Rig rig;
        rig.addBus({.name = "sfx"});
        rig.addCue({.name = "a", .layers = {"chirp"}});
        rig.addCue("chirp", flat(0.25, 64), {.loop = true, .bus = "sfx"});
        rig.engine().send(SetEmitter{.emitter = "bug", .play = {"a"}, .intervalMs = 10}, 0);
        rig.engine().send(Pause{"sfx"}, 100);
        rig.engine().send(Resume{"sfx"}, 1000);
        QCOMPARE(peakFrom(rig.renderLeft(3000)), 0.25F);
        QCOMPARE(rig.log().filter("drop"), (QStringList{"480 drop chirp paused", "960 drop chirp paused"}));
    }

    void oneThatCannotSoundIsLoggedOnceAndOutranksNoneUntilItIsMended() {
        Rig rig;
        rig.addStack({.name = "map", .emitterLimit = 1});
        const CueId lost = rig.addCue({.name = "lost",
                                       .clips = {rig.clip("half.wav", flat(0.25, 64)), {"gone.wav"}},
                                       .pan = -1,
                                       .mode = ClipMode::Join,
                                       .stack = "map"});
        rig.addCue("a", flat(1, 64), {.stack = "map", .falloff = falloff_});
        rig.engine().send(SetEmitter{.emitter = "loud", .play = {"lost"}}, 0);
        placeAt(rig, "soft", 50, 0);
        COMPARE_LEVEL(rig.renderLeft(30'000).back(), 0.5);
        QCOMPARE(rig.log().filter("lost"), QStringList{"0 missing lost unreadable"});
        rig.edit(lost, [](Cue& cue) { cue.clips.pop_back(); });
        rig.engine();
        COMPARE_LEVEL(rig.renderLeft(10'000).back(), 0.25);
    }

    void oneOutOfRangeStealsNothingUntilItComesNear() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1, .whenFull = WhenFull::StealOldest});
        rig.addCue("a", flat(1, 64), {.stack = "s", .falloff = falloff_});
        rig.addCue("b", flat(1, 64), {.loop = true, .stack = "s"});
        rig.playAt(0, "b");
        placeAt(rig, "e", 100, 100);
        placeAt(rig, "e", 0, 20'000);
        rig.render(30'000);
        QCOMPARE(rig.log(),
                 (QStringList{"0 start b", "100 drop a stack_full", "24100 steal b stack_full", "24100 start a"}));
    }

    void aRestatedPriorityCountsForTheLoopThatIsRunning() {
        Rig rig;
        rig.catalog.voices.physical = 1;
        rig.addCue("a", flat(0, 64));
        rig.engine().send(SetEmitter{.emitter = "e", .play = {"a"}}, 0);
        rig.engine().send(SetEmitter{.emitter = "e", .play = {.cue = "a", .priority = 1}}, 10);
        rig.engine().play({.cue = "a", .priority = 50}, 20);
        rig.render(128);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "20 drop a no_voice"}));
    }

    void setCueReachesLaterShotsAndNotTheLoopThatIsRunning() {
        Rig rig;
        rig.addCue("a", flat(0.5, 64));
        placeAt(rig, "loop", 0, 0);
        rig.engine().send(SetEmitter{.emitter = "shot", .play = {"a"}, .intervalMs = 20}, 0);
        rig.engine().send(SetCue{.cue = "a", .gainDb = -20}, 100);
        placeAt(rig, "loop", 1, 200);
        const Samples left = rig.renderLeft(1000);
        COMPARE_LEVEL(left[0], 1);
        COMPARE_LEVEL(left[959], 0.5);
        COMPARE_LEVEL(left[960], 0.55);
    }

    void aStopSwitchesOffTheEmittersThatItMatches() {
        Rig rig;
        rig.addCue("a", flat(0.25, 64));
        for (const char* owner : {"tank", "jeep"})
            rig.engine().send(SetEmitter{.emitter = owner, .play = {.cue = "a", .owner = owner}}, 0);
        rig.engine().send(Stop{.owner = "tank"}, 100);
        rig.engine().send(Stop(), 20'000);
        const Samples left = rig.renderLeft(40'000);
        QCOMPARE(left[19'999], 0.25F);
        QCOMPARE(peakFrom(left, 20'240), 0);
        rig.render(128);
        QCOMPARE(rig.engine().status().emitters, 0);
    }

    void oneMoreThanTheLimitIsDropped() {
        Rig rig;
        rig.options.queuedCommands = 4096;
        rig.addCue("a", flat(0, 64));
        for (std::size_t emitter = 0; emitter <= maxEmitters; ++emitter) placeAt(rig, std::to_string(emitter), 0, 0);
        rig.render(1);
        QCOMPARE(rig.log().filter("drop"), QStringList{"0 drop a emitters_full"});
    }

    void aRenderThatWouldNeverEndSaysWhy() {
        Rig rig;
        rig.addCue("a", flat(0, 64));
        rig.addStack({.name = "s", .tracks = {{"a"}}, .repeat = true});
        const std::vector<std::pair<std::vector<ScenarioStep>, const char*>> cases{
            {{{SetEmitter{.emitter = "e", .play = {"a"}, .intervalMs = 5000}}}, "an emitter is on"},
            {{{Play{"a"}}, {Pause()}}, "a play is paused"},
            {{{StartStack{"s"}}}, "the stack \"s\" repeats"}};
        for (const auto& [steps, cause] : cases) {
            std::string said;
            try {
                measureScenario({.steps = steps}, rig.catalog, rig.folder.path(), rig.media);
            } catch (const ScenarioError& error) {
                said = error.what();
            }
            QVERIFY2(said.starts_with(cause), said.c_str());
        }
    }
};

CUESTACK_SUITE(EmitterTest)
#include "emitter_test.moc"
