#include "tests/app/cli/program.h"
#include "tests/support/sound_server.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>

using namespace cuestack;
using namespace cuestack::test;

class CliOutputTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 30'000;

    static void writeGame(const Scratch& scratch, const std::string& master = "{}") {
        scratch.writeWav("flat.wav", {flat(0.25F, 4800)});
        scratch.write("p.json", R"({"cuestack": 1, "buses": {"master": )" + master + R"(},
            "banks": [{"name": "b", "cues": {
            "tick": {"clips": ["flat.wav"], "pan": 1},
            "bed": {"clips": ["flat.wav"], "pan": -1, "loop": true}}}]})");
    }

private slots:
    void statisticsArePrintedAndWrittenBesideTheLog() {
        const Scratch scratch;
        writeGame(scratch, R"({"limiter_ceiling_db": -1})");
        SoundServer server;
        QVERIFY(server.start());
        const Outcome outcome = runCli(scratch, {"play", "p.json", "--cue=bed", "--duration-ms=1500", "--backend=pulse",
                                                 "--buffer-ms=400", "--stats", "--stats-log=stats", "--log=log"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.errors, "limiter delays the sound by 96 frames (2 ms)");
        VERIFY_CONTAINS(outcome.out.simplified(), "Latency 402.0 ms Device buffer 400.0 ms");
        QVERIFY(outcome.out.simplified().contains(QRegularExpression(R"(Underruns \d+ Outages \d+)")));

        const QByteArrayList lines = QByteArray::fromStdString(scratch.read("stats")).trimmed().split('\n');
        QVERIFY(lines.size() >= 2);
        const QJsonObject last = QJsonDocument::fromJson(lines.back()).object();
        QVERIFY(last["frames"].toInt() >= 1500 * 48 && last["render_worst_ms"].toDouble() > 0);
        QCOMPARE(last["voices"].toInt(), 1);
        QCOMPARE(QString::fromStdString(scratch.read("log")).count('\n'), 1);
    }

    void renderMentionsTheLimitersDelayOnlyWhenThereIsOne() {
        const Scratch scratch;
        writeGame(scratch);
        QCOMPARE(runCli(scratch, {"render", "p.json", "--cue=tick", "--out=out.wav"}).errors, "");
        writeGame(scratch, R"({"limiter_ceiling_db": -1})");
        VERIFY_CONTAINS(runCli(scratch, {"render", "p.json", "--cue=tick", "--out=out.wav"}).errors, "96 frames");
    }

    void theDecoderPrintsNothingOfItsOwn() {
        const Scratch scratch;
        QFile whole(CUESTACK_SOURCE_DIR "/tests/models/import/data/tone.wma");
        QVERIFY(whole.open(QIODevice::ReadOnly));
        scratch.write("cut.wma", whole.read(3000).toStdString());
        const QString errors = runCli(scratch, {"import", "cut.wma", "--into", "p.json"}).errors;
        QVERIFY2(errors.startsWith("cut.wma: warning: ") && errors.count('\n') == 1, qPrintable(errors));
    }

    void aWrongBackEndBufferOrFileIsRefused() {
        const Scratch scratch;
        writeGame(scratch);
        const SoundServer server;
        const Outcome backend = runCli(scratch, {"play", "p.json", "--backend=gramophone"});
        QCOMPARE(backend.status, 2);
        VERIFY_CONTAINS(backend.errors, "pulse");
        QCOMPARE(runCli(scratch, {"play", "p.json", "--buffer-ms=4"}).status, 2);
        QCOMPARE(runCli(scratch, {"play", "p.json", "--buffer-ms=501"}).status, 2);
        QCOMPARE(runCli(scratch, {"play", "p.json", "--cue=tick", "--log=a", "--stats-log=a"}).status, 2);
        QCOMPARE(runCli(scratch, {"play", "p.json", "--cue=tick", "--stats-log=flat.wav"}).status, 1);
        QCOMPARE(listing(scratch), (QStringList{"flat.wav", "p.json"}));
    }

    void aLogOnAFullDiskFailsThePlay() {
        if (!QFileInfo("/dev/full").isWritable()) QSKIP("This system has no device that is always full");
        const Scratch scratch;
        writeGame(scratch);
        const SoundServer server;
        const Outcome outcome = runCli(scratch, {"play", "p.json", "--cue=tick", "--log=/dev/full"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, "cannot write /dev/full");
    }

    void anOutageIsToldOfAndHoldsOneShotsBack() {
        const Scratch scratch;
        writeGame(scratch);
        scratch.write("scenario.json", R"({"steps": [{"do": "play", "cue": "bed"},
            {"do": "play", "cue": "tick", "count": 3000, "spread_ms": 120000}]})");
        SoundServer server;
        QVERIFY(server.start() && server.startRecording());
        Program program(scratch, cliProgram, {"play", "p.json", "--scenario=scenario.json", "--log=log"});
        QTRY_VERIFY_WITH_TIMEOUT(!withoutSilence(server.recording()).empty(), patienceMs);
        server.kill();
        QTRY_VERIFY_WITH_TIMEOUT(program.hasSaid("Time runs on"), patienceMs);
        // Long enough for a tick to fall due, however slowly it is noticed.
        QTest::qWait(500);
        QVERIFY(server.start() && server.startRecording());
        QTRY_VERIFY_WITH_TIMEOUT(withoutSilence(server.recording()).size() > 24000, patienceMs);
        program.interrupt();

        const Outcome outcome = program.finish();
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.errors, "Time runs on, with no sound.\nPlaying on");
        VERIFY_CONTAINS(QString::fromStdString(scratch.read("log")), R"("cue": "tick", "reason": "no_output")");
    }
};

CUESTACK_SUITE(CliOutputTest)
#include "cli_output_test.moc"
