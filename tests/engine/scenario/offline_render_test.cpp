#include "engine/scenario/offline_render.h"
#include "tests/support/allocation_guard.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class OfflineRenderTest : public QObject {
    Q_OBJECT

    static Scenario scenarioOf(const Rig& rig, const std::string& members) {
        Problems problems;
        return readScenario('{' + members + '}', "scenario.json", rig.catalog, problems).value();
    }

    /// Leaves the log in the rig.
    Sound render(Rig& rig, const Scenario& scenario, Frames block = 4096) {
        std::vector<StereoFrame> frames;
        rig.decisions.clear();
        result_ = renderOffline(
            scenario, rig.catalog, rig.folder.path(), rig.media,
            {block, [&](std::span<const StereoFrame> more) { frames.insert(frames.end(), more.begin(), more.end()); },
             [&](const Decision& decision) { rig.decisions.push_back(decision); }});
        return soundOf(frames);
    }

    QString refusalOf(Rig& rig, const Scenario& scenario) {
        try {
            render(rig, scenario);
        } catch (const ScenarioError& error) {
            return error.what();
        }
        return {};
    }

    OfflineResult result_;

private slots:
    void withNoDurationItEndsWhereTheLastPlayEnds() {
        for (const int frames : {1, 128, 1007, 16384}) {
            Rig rig;
            rig.addCue("a", flat(0.5F, frames));
            QCOMPARE(render(rig, scenarioPlaying("a")).left, flat(0.5F, frames));
            QCOMPARE(result_.frames, frames);
            QCOMPARE(rig.log().back(), QString("%1 end a").arg(frames));
        }
    }

    void itEndsWithTheRampOfAStoppedLoopAndStillLogsWhatComesLater() {
        Rig rig;
        rig.addCue("bed", flat(1, 64), {.loop = true});
        const Sound sound = render(rig, scenarioOf(rig, R"("steps": [{"do": "stop", "at_ms": 3000, "play": "it"},
            {"do": "play", "cue": "typo", "at_ms": 5000}, {"do": "play", "cue": "bed", "as": "it"}])"));
        QCOMPARE(sound.left.size(), 144'240U);
        COMPARE_LEVEL(sound.left.back(), 1 / 240.0);
        QCOMPARE(rig.log().back(), "240000 missing typo unknown_name");
    }

    void nothingToPlayRendersNothing() {
        Rig rig;
        QVERIFY(render(rig, scenarioStartingEveryStack(rig.catalog)).left.empty());
        QVERIFY(render(rig, scenarioPlaying("typo")).left.empty());
        QCOMPARE(rig.log(), QStringList{"0 missing typo unknown_name"});
    }

    void anEndlessLoopIsRefusedByNameBeforeAnythingIsWritten() {
        Rig rig;
        rig.addCue("intro", flat(1, 50'000));
        rig.addCue("bed", flat(1, 64), {.loop = true});
        rig.addStack({.name = "m", .async = false, .tracks = {{"intro"}, {"bed"}}});
        QVERIFY(refusalOf(rig, scenarioStartingEveryStack(rig.catalog)).contains("\"bed\" loops"));
        QVERIFY(rig.decisions.empty());
    }

    void aDurationCutsTheSoundAndTheLog() {
        Rig rig;
        rig.addCue("a", flat(0.5F, 48));
        rig.addStack({.name = "m", .async = false, .tracks = {{"a"}, {"a"}}});
        Scenario scenario = scenarioStartingEveryStack(rig.catalog);
        scenario.durationMs = 1;
        QCOMPARE(render(rig, scenario).left, flat(0.5F, 48));
        QCOMPARE(rig.log(), (QStringList{"0 start a", "0 wait a turn", "48 end a"}));
        scenario.durationMs = 3;
        QCOMPARE(render(rig, scenario).left.size(), 144U);
    }

    void whatIsPastALimitIsRefused() {
        Rig rig;
        Scenario scenario = scenarioPlaying("a");
        scenario.durationMs = limits::scenarioMs + 1;
        QVERIFY(refusalOf(rig, scenario).contains("duration"));
        scenario.durationMs = 1;
        scenario.steps[0].count = limits::scenarioCommands + 1;
        QVERIFY(refusalOf(rig, scenario).contains("commands"));
    }

    void banksAndCueSettingsChangeInTheOrderOfTime() {
        Rig rig;
        rig.addCue("a", {1});
        const Sound sound = render(rig, scenarioOf(rig, R"("duration_ms": 4, "steps": [
            {"do": "play", "cue": "a", "at_ms": 3}, {"do": "close_bank", "bank": "main", "at_ms": 2},
            {"do": "set_cue", "cue": "a", "gain_db": -20, "at_ms": 1}, {"do": "play", "cue": "a", "at_ms": 1},
            {"do": "set_cue", "cue": "a", "pan": 1, "at_ms": 3, "count": 2}, {"do": "play", "cue": "a", "at_ms": 0.26}])"));
        COMPARE_LEVEL(sound.left[12], 1);
        COMPARE_LEVEL(sound.left[48], 0.1);
        QCOMPARE(rig.log().back(), "144 missing a unknown_name");
        QCOMPARE(result_.warnings.size(), 1U);
        QCOMPARE(result_.warnings[0].line, 4);
    }

    void aLabelNamesEveryRepeatOfItsLatestStep() {
        Rig rig;
        for (const char* cue : {"old", "new"}) rig.addCue(cue, flat(0.1F, 64), {.loop = true});
        render(rig, scenarioOf(rig, R"("duration_ms": 9, "steps": [{"do": "play", "cue": "old", "as": "it"},
            {"do": "play", "cue": "new", "as": "it", "count": 2}, {"do": "stop", "play": "it", "at_ms": 1}])"));
        QCOMPARE(rig.log().mid(3), (QStringList{"48 stop new requested", "48 stop new requested"}));
    }

    void repeatsAreSpreadByTheSeed() {
        Rig rig;
        rig.addCue("a", {1});
        Scenario scenario =
            scenarioOf(rig, R"("steps": [{"do": "play", "cue": "a", "at_ms": 10, "count": 300, "spread_ms": 20}])");
        const Sound sound = render(rig, scenario);
        const std::vector<Decision> starts = rig.decisionsOf(Event::Start);
        QCOMPARE(starts.size(), 300U);
        QVERIFY(starts.front().frame >= 480 && starts.front().frame < 520);
        QVERIFY(starts.back().frame < 1440 && starts.back().frame > 1400);
        QCOMPARE(render(rig, scenario), sound);
        scenario.seed = 2;
        QVERIFY(render(rig, scenario) != sound);
    }

    void aCrowdedScenarioLosesNothingAtAnyBlockSize() {
        Rig rig;
        rig.addCue("a", sine(700, 90, 44100), {.pitchRandomSt = 2}, 44100);
        const Scenario scenario =
            scenarioOf(rig, R"("steps": [{"do": "play", "cue": "a", "count": 20000, "at_ms": 1100},
            {"do": "play", "cue": "a", "count": 4000, "spread_ms": 2500}, {"do": "set_bus", "bus": "master", "gain_db": -9, "at_ms": 77}])");
        const Sound sound = render(rig, scenario);
        const std::vector<Decision> decisions = rig.decisions;
        QCOMPARE(std::ranges::count_if(decisions, closesPlay, &Decision::event), 24000);
        QCOMPARE(std::ranges::count(decisions, Reason::QueueFull, &Decision::reason), 0);
        for (const Frames block : {1, 441, 1'000'000}) {
            QVERIFY(render(rig, scenario, block) == sound);
            QVERIFY(rig.decisions == decisions);
        }
    }

    void aRunDrivenAsLiveGivesTheOfflineSamplesThenSilence() {
        Rig rig;
        rig.addCue("bed", sine(300, 160), {.loop = true});
        const Scenario scenario =
            scenarioOf(rig, R"("duration_ms": 1501, "steps": [{"do": "play", "cue": "bed", "at_ms": 1200}])");
        ScenarioRun run(scenario, rig.catalog, rig.folder.path(), rig.media);
        std::vector<StereoFrame> heard;
        while (!run.isOver()) {
            std::array<StereoFrame, 500> block;
            const AllocationGuard guard;
            run.render(block);
            const long heapCalls = guard.allocations() + guard.frees();
            QCOMPARE(heapCalls, 0);
            heard.insert(heard.end(), block.begin(), block.end());
            run.poll();
            run.feed(run.status().frame);
        }
        Samples expected = render(rig, scenario).left;
        expected.resize(72'500);
        QVERIFY(soundOf(heard).left == expected);
    }
};

CUESTACK_SUITE(OfflineRenderTest)
#include "offline_render_test.moc"
