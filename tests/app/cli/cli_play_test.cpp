#include "tests/app/cli/program.h"
#include "tests/support/sound_files.h"
#include "tests/support/sound_server.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class CliPlayTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 30'000;

    static void writeGame(const Scratch& scratch) {
        scratch.writeWav("tone.wav", {sine(700, 9000, 44100)}, 44100);
        scratch.writeWav("flat.wav", {flat(0.25F, 4800)});
        scratch.write("p.json", R"({"cuestack": 1, "stacks": {"s": {"limit": 2}}, "banks": [{"name": "b", "cues": {
            "tone": {"clips": ["tone.wav"], "gain_db": -9, "pitch_random_st": 3, "pan": 0.3, "stack": "s"},
            "last": {"clips": ["flat.wav"], "pan": 1},
            "bed": {"clips": ["flat.wav"], "pan": -1, "loop": true}}}]})");
    }

private slots:
    void theDeviceGetsTheOfflineRenderFromFirstSampleToLast() {
        const Scratch scratch;
        writeGame(scratch);
        scratch.write("scenario.json", R"({"seed": 3, "steps": [
            {"do": "play", "cue": "bed", "as": "bed"},
            {"at_ms": 20, "do": "play", "cue": "tone", "count": 8, "spread_ms": 400},
            {"at_ms": 600, "do": "play", "cue": "last"},
            {"at_ms": 610, "do": "stop", "play": "bed", "fade_ms": 50}]})");
        QCOMPARE(
            runCli(scratch, {"render", "p.json", "--scenario=scenario.json", "--out=out.wav", "--log=offline"}).status,
            0);
        const DecodedAudio audio = decodeAudio(scratch.path("out.wav"));
        std::vector<StereoFrame> offline(audio.left.size());
        for (std::size_t n = 0; n < offline.size(); ++n) offline[n] = {audio.left[n], audio.right[n]};
        // With no silent frame in the scenario, every silent frame in the recording is an underrun's.
        QCOMPARE(withoutSilence(offline).size(), 700U * 48);

        SoundServer server;
        QVERIFY(server.start() && server.startRecording());
        const Outcome outcome = runCli(scratch, {"play", "p.json", "--scenario=scenario.json", "--log=live"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.errors, "Playing on");
        QTRY_COMPARE_WITH_TIMEOUT(withoutSilence(server.recording()).size(), offline.size(), patienceMs);
        QVERIFY(withoutSilence(server.recording()) == offline);
        QCOMPARE(scratch.read("live"), scratch.read("offline"));
    }

    void aLoopPlaysUntilInterruptedAndRampsOut() {
        const Scratch scratch;
        writeGame(scratch);
        SoundServer server;
        QVERIFY(server.start() && server.startRecording());
        Program program(scratch, cliProgram, {"play", "p.json", "--cue", "bed"});
        QTRY_VERIFY_WITH_TIMEOUT(withoutSilence(server.recording()).size() > 3 * 4800, patienceMs);
        program.interrupt();
        QCOMPARE(program.finish().status, 0);

        // The last of the 240 steps down from 0.25 is silence itself.
        QTRY_VERIFY_WITH_TIMEOUT(withoutSilence(server.recording()).back().left < 0.25F * 1.5F / 240, patienceMs);
        const auto ramping = [](StereoFrame frame) { return frame.left < 0.2499F; };
        QCOMPARE(std::ranges::count_if(withoutSilence(server.recording()), ramping), 239);
    }

    void aDeviceIsListedAndChosenByName() {
        const Scratch scratch;
        writeGame(scratch);
        SoundServer server;
        QVERIFY(server.start() && server.addSink("Headphones") && server.startRecording());
        const Outcome list = runCli(scratch, {"play", "--list-devices"});
        QCOMPARE(list.out.count('\n'), 2);
        QVERIFY2(list.out.endsWith("\nHeadphones\n"), qPrintable(list.out));

        VERIFY_CONTAINS(runCli(scratch, {"play", "p.json", "--cue=last", "--device=Headphones"}).errors,
                        "on \"Headphones\"");
        const Outcome unknown = runCli(scratch, {"play", "p.json", "--cue=last", "--device=Gramophone"});
        QCOMPARE(unknown.status, 1);
        VERIFY_CONTAINS(unknown.errors, "Headphones");
        QVERIFY(withoutSilence(server.recording()).empty());
    }

    void theQtBackEndIsHeardAndExitsCleanly() {
        const Scratch scratch;
        writeGame(scratch);
        SoundServer server;
        QVERIFY(server.start() && server.startRecording());
        QCOMPARE(runCli(scratch, {"play", "p.json", "--cue=last", "--backend=qt"}).status, 0);
        QTRY_VERIFY_WITH_TIMEOUT(!withoutSilence(server.recording()).empty(), patienceMs);
        QCOMPARE(withoutSilence(server.recording()).front(), (StereoFrame{0, 0.25F}));
    }

    void withNoServerItSaysSoInOneLineAndKeepsTime() {
        const Scratch scratch;
        writeGame(scratch);
        const SoundServer server;
        const Outcome outcome = runCli(scratch, {"play", "p.json", "--cue=last", "--log=log"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.errors, "warning: No output device was found. Time runs on, with no sound.\n");
        VERIFY_CONTAINS(QString::fromStdString(scratch.read("log")), R"("frame": 4800, "event": "end")");
    }
};

CUESTACK_SUITE(CliPlayTest)
#include "cli_play_test.moc"
