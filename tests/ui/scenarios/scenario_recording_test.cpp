#include "models/scenarios/simulation.h"
#include "models/script/script_console.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QTest>

#include <mutex>

namespace cuestack::test {

class ScenarioRecordingTest : public QObject {
    Q_OBJECT

    /// A live engine with its sounds loaded, and all that it has sent to the output.
    struct Booth {
        Booth();

        CueId cue(const char* name) const { return document.names().named(name).at(0); }
        void letPass(Frames frames) {
            const Frames end = audition.awake().renderedFrames() + frames;
            if (!QTest::qWaitFor([&] { return audition.status().frame >= end; }, 60'000))
                throw std::runtime_error("the output has stopped");
        }

        Scratch scratch;
        std::mutex mutex;
        std::vector<StereoFrame> heard;
        Document document;
        Audition audition{document, {.silent = true}, [this](std::span<StereoFrame> block) {
                              const std::scoped_lock lock(mutex);
                              heard.insert(heard.end(), block.begin(), block.end());
                          }};
        Simulation simulation{document, audition};
        QSignalSpy finished{&simulation.recorder, &ScenarioRecorder::finished};
    };

    static std::span<const StereoFrame> fromFirstSound(std::span<const StereoFrame> frames) {
        return {std::ranges::find_if(frames, [](StereoFrame frame) { return frame != StereoFrame(); }), frames.end()};
    }

    static void compareWithReplay(Booth& booth) {
        std::vector<StereoFrame> replayed;
        MediaCache media;
        booth.simulation.chosenReplay().value().run(media, {.onSamples = [&](std::span<const StereoFrame> frames) {
                                                        replayed.insert(replayed.end(), frames.begin(), frames.end());
                                                    }});
        booth.letPass(4800);
        const std::scoped_lock lock(booth.mutex);
        const std::span<const StereoFrame> expected = fromFirstSound(replayed);
        QVERIFY(expected.size() > 4800 && fromFirstSound(booth.heard).size() >= expected.size());
        QCOMPARE(std::ranges::mismatch(expected, fromFirstSound(booth.heard)).in1 - expected.begin(),
                 std::ssize(expected));
    }

private slots:
    void aRecordingReplaysToTheSameSamples();
    void aScenarioPlaysLiveAsItRenders();
    void anEditIsOwnedUpTo();
    void aRecordingSurvivesANewEngine();
    void silenceMakesNoScenario();
};

ScenarioRecordingTest::Booth::Booth() {
    for (const unsigned take : {1, 2, 3}) scratch.writeWav("n" + std::to_string(take) + ".wav", {noise(9600, take)});
    scratch.write("p.cuestack.json", R"({"cuestack": 1, "banks": [{"name": "b", "cues": {
        "hit": {"clips": ["n1.wav", "n2.wav", "n3.wav"], "gain_random_db": 6, "pitch_random_st": 2, "stack": "s"},
        "bed": {"clips": ["n1.wav"], "loop": true, "curves": [{"parameter": "zoom", "target": "gain_db", "points": [[0, 0], [1, -20]]}]}}}],
        "stacks": {"s": {"limit": 3, "when_full": "steal_oldest", "start_jitter_ms": 9, "tracks": [{"target": "hit"}, {"target": "hit"}]}},
        "parameters": {"zoom": {}}})");
    if (!document.open(scratch.path("p.cuestack.json")).empty()) throw std::runtime_error("the project did not open");
    for (const char* name : {"hit", "bed"}) audition.preload(cue(name));
    audition.awake().waitForMedia();
}

void ScenarioRecordingTest::aRecordingReplaysToTheSameSamples() {
    Booth booth;
    Audition& audition = booth.audition;
    const ParameterId zoom = booth.document.catalog().parameters.ids().at(0);
    audition.setParameter(zoom, 0.3);
    booth.simulation.recordOrStop();
    const PlayHandle bed = audition.preview({.cue = booth.cue("bed"), .fromFrame = 100});
    audition.fire({booth.cue("hit")}, 30, 400);
    for (int move = 0; move < 20; ++move) {
        QTest::qWait(7);
        audition.setParameter(zoom, move / 20.0);
        if (move % 4 == 0) audition.startStack(booth.document.catalog().stacks.ids().at(0));
        if (move == 9 || move == 12) audition.setPaused(move == 9);
    }
    audition.stop(bed);
    // Most of this crowd is called off before it is due.
    audition.fire({booth.cue("hit")}, 20, 600);
    booth.letPass(9600);
    audition.stopAuditions();
    ScriptConsole console(booth.document, audition);
    console.run({"const p = Sound.play('hit'); Sound.setPlay(p, { pan: 1 })", "s.js"});
    audition.setEmitter({.emitter = "e", .play = {.cue = "hit", .position = Position{3, 4}}, .intervalMs = 70});
    booth.letPass(38'400);
    booth.simulation.recordOrStop();

    QVERIFY2(booth.finished.at(0).at(0).toString().endsWith("as recording."),
             qPrintable(booth.finished.at(0).at(0).toString()));
    const std::string file = booth.document.scenarios()["recording"].toStdString();
    QVERIFY(file.find("set_play") != std::string::npos);
    compareWithReplay(booth);
}

void ScenarioRecordingTest::aScenarioPlaysLiveAsItRenders() {
    Booth booth;
    booth.scratch.write("scenarios/s.json", R"({"seed": 4, "duration_ms": 700, "steps": [
        {"do": "play", "cue": "hit", "units": 9, "every_ms": 200, "spread_ms": 200, "radius": 5}, {"do": "play", "cue": "bed"},
        {"do": "set_parameter", "parameter": "zoom", "from": 0, "value": 1, "for_ms": 500}]})");
    QVERIFY(booth.document.reload().empty());
    booth.audition.setParameter(booth.document.catalog().parameters.ids().at(0), 0.7);
    booth.simulation.playChosen();
    QTRY_VERIFY_WITH_TIMEOUT(!booth.simulation.player.isPlaying(), 60'000);
    compareWithReplay(booth);
    booth.audition.leaveEndedScenario();
    QCOMPARE(booth.audition.valueOf(booth.document.catalog().parameters.ids().at(0)), 0.7);
}

void ScenarioRecordingTest::anEditIsOwnedUpTo() {
    Booth booth;
    booth.simulation.recordOrStop();
    booth.audition.play(booth.cue("bed"));
    booth.document.edit("Edit",
                        [&](Catalog& draft) { draft.cues.update(booth.cue("bed"), [](Cue& cue) { cue.pan = 1; }); });
    booth.letPass(1024);
    booth.simulation.recordOrStop();
    QVERIFY(booth.finished.at(0).at(0).toString().endsWith("will differ from what you heard: the project was edited."));
}

void ScenarioRecordingTest::aRecordingSurvivesANewEngine() {
    Booth booth;
    booth.simulation.recordOrStop();
    booth.audition.play(booth.cue("bed"));
    booth.letPass(1024);
    booth.document.edit("Edit", [](Catalog& draft) { draft.voices.physical = 9; });
    QVERIFY(!booth.simulation.recorder.isRecording());
    QTRY_VERIFY(!booth.finished.isEmpty());
    QCOMPARE(booth.simulation.chosenReplay().value().scenario.steps.size(), 1U);
}

void ScenarioRecordingTest::silenceMakesNoScenario() {
    Booth booth;
    booth.simulation.recordOrStop();
    booth.simulation.recordOrStop();
    QVERIFY(booth.finished.at(0).at(0).toString().startsWith("Nothing was played") &&
            booth.simulation.files.names().isEmpty());
}

CUESTACK_SUITE(ScenarioRecordingTest)

} // namespace cuestack::test

#include "scenario_recording_test.moc"
