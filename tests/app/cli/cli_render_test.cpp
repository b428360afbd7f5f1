#include "tests/app/cli/program.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class CliRenderTest : public QObject {
    Q_OBJECT

    static void writeGame(const Scratch& scratch) {
        scratch.writeWav("ramp.wav", {ramp(480)});
        scratch.writeWav("loose.wav", {ramp(48)});
        scratch.write("bank.json", R"({"cues": {
            "ramp": {"clips": ["ramp.wav"], "pan": -1},
            "bed": {"clips": ["ramp.wav"], "pan": -1, "loop": true},
            "varied": {"clips": ["ramp.wav"], "gain_random_db": 6},
            "ghost": {"clips": ["gone.wav"]}}})");
        scratch.write("p.json", R"({"cuestack": 1, "banks": [{"name": "b", "file": "bank.json"}],
            "stacks": {"s": {"async": false, "tracks": [{"target": "ramp"}, {"target": "ghost"}, {"target": "ramp"}]}}})");
        scratch.write("scenario.json", R"({"seed": 5, "steps": [{"do": "play", "cue": "varied"}]})");
    }

    static Outcome render(const Scratch& scratch, const QString& flags) {
        return runCli(scratch, ("render p.json " + flags).split(' '));
    }

private slots:
    void aCueRendersToItsLastFrame() {
        const Scratch scratch;
        writeGame(scratch);
        const Outcome outcome = render(scratch, "--cue ramp --out 足音.wav --log log");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "0.010 s");
        QCOMPARE(decodeAudio(scratch.path("足音.wav")).left, ramp(480));
        QCOMPARE(QString::fromStdString(scratch.read("log")).count('\n'), 2);
    }

    void aMissingSoundIsWarnedOfOnceAndTheRestRenders() {
        const Scratch scratch;
        writeGame(scratch);
        const Outcome outcome = render(scratch, "--out out.wav");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.errors.count("gone.wav"), 1);
        QVERIFY(!outcome.errors.contains("error"));
        QCOMPARE(decodeAudio(scratch.path("out.wav")).info.frames, 960);
        VERIFY_CONTAINS(render(scratch, "--out out.wav --cue nosuch").errors, "warning: \"nosuch\"");
    }

    void aLoopNeedsADuration() {
        const Scratch scratch;
        writeGame(scratch);
        VERIFY_CONTAINS(render(scratch, "--cue bed --out out.wav").errors, "\"bed\" loops");
        QCOMPARE(render(scratch, "--cue bed --out out.wav --duration-ms 25.5").status, 0);
        QCOMPARE(decodeAudio(scratch.path("out.wav")).info.frames, 1224);
    }

    void theSameSeedGivesTheSameBytes() {
        const Scratch scratch;
        writeGame(scratch);
        QCOMPARE(render(scratch, "--scenario scenario.json --out own.wav").status, 0);
        QCOMPARE(render(scratch, "--scenario scenario.json --out same.wav --seed 5 --block 7").status, 0);
        QCOMPARE(render(scratch, "--scenario scenario.json --out other.wav --seed 6").status, 0);
        QVERIFY(scratch.read("own.wav") == scratch.read("same.wav"));
        QVERIFY(scratch.read("own.wav") != scratch.read("other.wav"));
    }

    void aRefusedRenderLeavesTheOldFilesAndNoOthers() {
        const Scratch scratch;
        writeGame(scratch);
        scratch.write("out.wav", "old sound");
        scratch.write("log", "old log");
        scratch.write("bad.json", R"({"steps": [{"do": "dance"}]})");
        const QStringList before = listing(scratch);
        for (const char* flags : {"--cue bed", "--scenario bad.json", "--scenario gone.json"})
            QCOMPARE(render(scratch, QString("--out out.wav --log log ") + flags).status, 1);
        QCOMPARE(render(scratch, "--cue ramp --out out.wav --log gone/log").status, 1);
        QCOMPARE(render(scratch, "--cue ramp --out . --log log").status, 1);
        QCOMPARE(render(scratch, "--cue ramp --out log --log ./log").status, 2);
        scratch.write("bank.json", R"({"cues": {"ramp": {"clips": ["ramp.wav"], "bus": "nowhere"}}})");
        QCOMPARE(render(scratch, "--cue ramp --out out.wav --log log").status, 1);

        QCOMPARE(scratch.read("out.wav"), "old sound");
        QCOMPARE(scratch.read("log"), "old log");
        QCOMPARE(listing(scratch), before);
    }

    void anInterruptedRenderLeavesTheOldFile() {
        const Scratch scratch;
        writeGame(scratch);
        scratch.write("out.wav", "old sound");
        const QStringList before = listing(scratch);
        Program program(scratch, cliProgram,
                        QString("render p.json --cue bed --duration-ms 1e7 --out out.wav").split(' '));
        QTRY_VERIFY_WITH_TIMEOUT(listing(scratch) != before, 30'000);
        program.interrupt();
        QCOMPARE(program.finish().status, 1);
        QCOMPARE(scratch.read("out.wav"), "old sound");
        QCOMPARE(listing(scratch), before);
    }

    void noInputIsEverOverwritten() {
        const Scratch scratch;
        writeGame(scratch);
        scratch.write("scenario.json", R"({"steps": [{"do": "play", "cue": "loose.wav"}]})");
        std::filesystem::create_symlink("ramp.wav", scratch.path("link.wav"));
        for (const char* input : {"p.json", "./bank.json", "scenario.json", "ramp.wav", "link.wav", "loose.wav"}) {
            const std::string before = scratch.read(input);
            for (const QString flags : {"--out ", "--out out.wav --log "}) {
                const Outcome outcome = render(scratch, "--scenario scenario.json " + flags + input);
                QCOMPARE(outcome.status, 1);
                VERIFY_CONTAINS(outcome.errors, "one of the inputs");
            }
            QVERIFY(scratch.read(input) == before);
        }
    }

    void theLogCanGoDownAPipe() {
        const Scratch scratch;
        writeGame(scratch);
        VERIFY_CONTAINS(render(scratch, "--cue ramp --out out.wav --log /dev/fd/1").out, R"("event": "start")");
    }
};

CUESTACK_SUITE(CliRenderTest)
#include "cli_render_test.moc"
