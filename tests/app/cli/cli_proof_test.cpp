#include "tests/app/cli/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QXmlStreamReader>

using namespace cuestack;
using namespace cuestack::test;

class CliProofTest : public QObject {
    Q_OBJECT

    /// Eight steps of 0.1 meet a limit of 5 on a bus at -20 dB. A second of tone follows at 1 s.
    static void writeProofGame(const Scratch& scratch, const std::string& expect = "[]");

private slots:
    void anExpectationMeasures_data();
    void anExpectationMeasures();
    void noTestPassesByASlip_data();
    void noTestPassesByASlip();
    void anUnknownKeyInAStepOnlyWarnsWhereNothingIsExpected();
    void junitHoldsEveryOutcomeAsText();
    void aWrongExpectStillRenders();
    void explainGivesTheSentenceAndTheChange();
    void aSweepGivesTheTable();
    void aWrongSweepIsAUsageError_data();
    void aWrongSweepIsAUsageError();
    void theDemoBattleGoesFromAThumpToAPass();
};

void CliProofTest::writeProofGame(const Scratch& scratch, const std::string& expect) {
    scratch.writeWav("step.wav", {flat(0.1F, 4800)});
    scratch.writeWav("tone.wav", {sine(997, 48000), sine(997, 48000)});
    scratch.write("p.json", R"({"cuestack": 1, "banks": [{"name": "b", "cues": {
        "step": {"clips": ["step.wav"], "pan": -1, "stack": "s", "bus": "feet", "aliases": ["pace"]},
        "tone": {"clips": ["tone.wav"]}, "a<&\"\u0001": {"clips": ["step.wav"]}}}],
        "stacks": {"s": {"limit": 5}}, "buses": {"sfx": {"gain_db": -20}, "feet": {"parent": "sfx"}}})");
    scratch.write("s.json", R"({"duration_ms": 2000, "steps": [{"do": "play", "cue": "step", "count": 8},
        {"at_ms": 1000, "do": "play", "cue": "tone"}], "expect": )" +
                                expect + "}");
}

void CliProofTest::anExpectationMeasures_data() {
    QTest::addColumn<QString>("keys");
    QTest::addColumn<double>("value");
    const double half = 20 * std::log10(0.5);
    QTest::newRow("peak") << R"("measure": "peak_db")" << half;
    QTest::newRow("stretch") << R"("measure": "peak_db", "to_ms": 1000)" << half - 20;
    QTest::newRow("bus") << R"("measure": "peak_db", "bus": "FEET")" << half;
    QTest::newRow("cue by its alias") << R"("measure": "peak_db", "cue": "pace")" << half - 20;
    QTest::newRow("true peak") << R"("measure": "true_peak_db", "cue": "tone")" << half;
    // A stereo sine at 997 Hz reads its own peak level.
    QTest::newRow("loudness") << R"("measure": "lufs", "from_ms": 1000)" << half;
    QTest::newRow("short loudness") << R"("measure": "lufs", "from_ms": 1200, "to_ms": 1320)" << half;
    QTest::newRow("voices") << R"("measure": "voices")" << 5.0;
    QTest::newRow("voices later") << R"("measure": "voices", "from_ms": 100)" << 1.0;
    QTest::newRow("voices under way") << R"("measure": "voices", "from_ms": 50, "to_ms": 60, "bus": "sfx")" << 5.0;
    QTest::newRow("voices of a cue") << R"("measure": "voices", "cue": "tone")" << 1.0;
    QTest::newRow("drops") << R"("measure": "count", "event": "drop", "reason": "stack_full", "stack": "s")" << 3.0;
    QTest::newRow("other drops") << R"("measure": "Count", "event": "Drop", "reason": "merged")" << 0.0;
    QTest::newRow("starts on a bus") << R"("measure": "count", "event": "start", "bus": "sfx")" << 5.0;
    QTest::newRow("starts later") << R"("measure": "count", "event": "start", "from_ms": 1000)" << 1.0;
}

void CliProofTest::anExpectationMeasures() {
    QFETCH(QString, keys);
    QFETCH(double, value);
    const Scratch scratch;
    const auto within = [&](double min, double max) {
        return QString(R"({%1, "min": %2, "max": %3})").arg(keys).arg(min).arg(max);
    };
    writeProofGame(scratch,
                   QString("[%1, %2, %3]")
                       .arg(within(value - 0.05, value + 0.05), within(value + 0.05, 99), within(-99, value - 0.05))
                       .toStdString());
    const Outcome outcome = runCli(scratch, {"test", "p.json", "s.json"});
    QCOMPARE(outcome.status, 1);
    const QStringList lines = outcome.out.split('\n');
    VERIFY_CONTAINS(lines.value(1), "  ok ");
    VERIFY_CONTAINS(lines.value(2), "below the min");
    VERIFY_CONTAINS(lines.value(3), "above the max");
}

void CliProofTest::noTestPassesByASlip_data() {
    QTest::addColumn<QString>("scenario");
    QTest::addColumn<QString>("message");
    const auto expecting = [](const char* name, const QString& entry, const char* message) {
        QTest::newRow(name) << R"({"steps": [{"do": "play", "cue": "step"}], "expect": [)" + entry + "]}" << message;
    };
    expecting("measure", R"({"measure": "peak", "max": 9})", R"(must be "peak_db")");
    expecting("cue", R"({"measure": "count", "event": "drop", "cue": "stpe", "max": 9})", R"(did you mean "step"?)");
    expecting("bus", R"({"measure": "peak_db", "bus": "feat", "max": 9})", R"(did you mean "feet"?)");
    expecting("event", R"({"measure": "count", "event": "dropped", "max": 9})", "event: must be");
    expecting("no event", R"({"measure": "count", "max": 9})", "must say which event");
    expecting("key", R"({"measure": "peak_db", "min": -99, "mxa": -90})", R"(no key "mxa")");
    expecting("no bound", R"({"measure": "peak_db"})", "is missing, and so is min");
    expecting("past the end", R"({"measure": "peak_db", "from_ms": 5000, "max": 9})", "past the end");
    expecting("reason", R"({"measure": "count", "event": "drop", "reason": "turn", "max": 0})", "never the reason");
    expecting("cue off its bus", R"({"measure": "peak_db", "cue": "tone", "bus": "feet", "max": 9})", "never reached");
    expecting("cue not played", R"({"measure": "peak_db", "cue": "tone", "max": 9})", "never asks for");
    expecting("nothing", "", "nothing is tested");
    const QString quiet = R"("expect": [{"measure": "peak_db", "max": 9}]})";
    QTest::newRow("a step's cue") << R"({"steps": [{"do": "play", "cue": "stpe"}], )" + quiet << R"("stpe" is missing)";
    QTest::newRow("a step's key") << R"({"steps": [{"do": "play", "cue": "step", "cuont": 99}], )" + quiet
                                  << R"(error: step 1: unknown key)";
    QTest::newRow("a step past the end") << R"({"duration_ms": 5, "steps": [{"at_ms": 9, "do": "stop"}], )" + quiet
                                         << "step 1, at_ms";
    QTest::newRow("no length") << R"({"duration_ms": 0, "steps": [], )" + quiet << "past the end";
    QTest::newRow("missing elsewhere") << R"({"steps": [{"do": "play", "cue": "stpe"}], "expect": [
        {"measure": "count", "event": "missing", "bus": "sfx", "max": 0}]})"
                                       << R"("stpe" is missing)";
    QTest::newRow("endless") << R"({"steps": [{"do": "play", "cue": "step", "loop": true}], )" + quiet
                             << "give a duration";
}

void CliProofTest::noTestPassesByASlip() {
    QFETCH(QString, scenario);
    QFETCH(QString, message);
    const Scratch scratch;
    writeProofGame(scratch);
    scratch.write("s.json", scenario.toStdString());
    const Outcome outcome = runCli(scratch, {"test", "p.json", "s.json"});
    QCOMPARE(outcome.status, 1);
    VERIFY_CONTAINS(outcome.errors, message);
}

void CliProofTest::anUnknownKeyInAStepOnlyWarnsWhereNothingIsExpected() {
    const Scratch scratch;
    writeProofGame(scratch, R"([{"measure": "voices", "max": 9}])");
    scratch.write("plain.json", R"({"steps": [{"do": "play", "cue": "step", "cuont": 2}]})");
    const Outcome outcome = runCli(scratch, {"test", "p.json", "s.json", "plain.json"});
    QCOMPARE(outcome.status, 0);
    VERIFY_CONTAINS(outcome.out, "SKIP plain.json");
    VERIFY_CONTAINS(outcome.errors, "warning: step 1: unknown key");

    scratch.write("plain.json", R"({"steps": [], "tests": [{"measure": "voices", "min": 9}]})");
    const Outcome mistyped = runCli(scratch, {"test", "p.json", "s.json", "plain.json"});
    QCOMPARE(mistyped.status, 1);
    VERIFY_CONTAINS(mistyped.errors, R"(error: unknown key "tests")");
}

void CliProofTest::junitHoldsEveryOutcomeAsText() {
    const Scratch scratch;
    writeProofGame(
        scratch,
        R"([{"measure": "count", "event": "end", "cue": "a<&\"\u0001", "max": 0}, {"measure": "voices", "max": 4}])");
    QCOMPARE(runCli(scratch, {"test", "p.json", "s.json", "gone.json", "--junit", "out.xml"}).status, 1);
    QXmlStreamReader xml(QByteArray::fromStdString(scratch.read("out.xml")));
    QStringList elements;
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement) elements += xml.name().toString();
    QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
    QCOMPARE(elements.join(' '), "testsuites testsuite testcase system-out testcase failure testsuite testcase error");

    const std::string scenario = scratch.read("s.json");
    VERIFY_CONTAINS(runCli(scratch, {"test", "p.json", "s.json", "--junit", "step.wav"}).errors, "one of the inputs");
    QCOMPARE(runCli(scratch, {"test", "p.json", "--junit", "s.json", "gone.json"}).status, 2);
    QCOMPARE(scratch.read("s.json"), scenario);
}

void CliProofTest::aWrongExpectStillRenders() {
    const Scratch scratch;
    writeProofGame(scratch, R"([{"measure": "warmth"}])");
    QCOMPARE(runCli(scratch, {"render", "p.json", "--scenario", "s.json", "--out", "o.wav"}).status, 0);
}

void CliProofTest::explainGivesTheSentenceAndTheChange() {
    const Scratch scratch;
    writeProofGame(scratch);
    const Outcome all = runCli(scratch, {"explain", "p.json", "s.json"});
    QCOMPARE(all.status, 0);
    VERIFY_CONTAINS(all.out, "step (play 6) was dropped at 0.000 s because the stack s was at its limit of 5, held by "
                             "step (plays 1, 2, 3, 4 and 5).");
    VERIFY_CONTAINS(all.out, "2 later plays");
    VERIFY_CONTAINS(runCli(scratch, {"explain", "p.json", "s.json", "--play", "8"}).out,
                    "from 5 to 8: the peak stays at -6.0 dB, and the voice count goes from 5 to 8.");
    VERIFY_CONTAINS(runCli(scratch, {"explain", "p.json", "s.json", "--play", "1"}).out, "Nothing was dropped");
    QCOMPARE(runCli(scratch, {"explain", "p.json", "s.json", "--play", "99"}).status, 1);
    QCOMPARE(runCli(scratch, {"explain", "p.json"}).status, 2);
}

void CliProofTest::aSweepGivesTheTable() {
    const Scratch scratch;
    writeProofGame(scratch);
    const QStringList sweep =
        QString("sweep p.json s.json --duration-ms 500 --setting stacks.s.limit --from 0 --to 8").split(' ');
    const QJsonArray points =
        QJsonDocument::fromJson(runCli(scratch, sweep + QStringList{"--json"}).out.toUtf8())["points"].toArray();
    QCOMPARE(points.size(), 9);
    QVERIFY(points[0].toObject()["lufs"].isNull());
    for (int limit = 1; limit <= 8; ++limit) {
        const QJsonObject point = points[limit].toObject();
        QCOMPARE(point["drops"].toInt(), 8 - limit);
        QCOMPARE(point["voices"].toInt(), limit);
        QVERIFY(std::abs(point["peak_db"].toDouble() - 20 * std::log10(0.01 * limit)) < 0.01);
        QVERIFY(std::abs(point["lufs"].toDouble() - points[1].toObject()["lufs"].toDouble() - 20 * std::log10(limit)) <
                0.02);
    }
    VERIFY_CONTAINS(runCli(scratch, sweep).out.simplified(), "lufs 0 8 0 0 silent silent silent 1 7 0 1 -40.00");
    VERIFY_CONTAINS(
        runCli(
            scratch,
            QString("sweep p.json s.json --duration-ms 50 --setting buses.sfx.gain_db --from=-3,5 --to 0dB --values 2")
                .split(' '))
            .out,
        "-3.5");
}

void CliProofTest::aWrongSweepIsAUsageError_data() {
    QTest::addColumn<QString>("flags");
    QTest::addColumn<QString>("message");
    QTest::newRow("key") << "--setting stacks.s.limt --from 1 --to 2"
                         << R"(did you mean "limit"?)";
    QTest::newRow("record") << "--setting cues.stpe.pan --from 0 --to 1"
                            << R"(did you mean "step"?)";
    QTest::newRow("form") << "--setting limit --from 1 --to 2"
                          << "stacks.NAME.KEY";
    QTest::newRow("range") << "--setting voices.physical --from 0 --to 2"
                           << "from 1 to 4096";
    QTest::newRow("no end") << "--setting voices.physical --from 1"
                            << "--to is required";
}

void CliProofTest::aWrongSweepIsAUsageError() {
    QFETCH(QString, flags);
    QFETCH(QString, message);
    const Scratch scratch;
    writeProofGame(scratch);
    const Outcome outcome = runCli(scratch, ("sweep p.json s.json " + flags).split(' '));
    QCOMPARE(outcome.status, 2);
    VERIFY_CONTAINS(outcome.errors, message);
}

void CliProofTest::theDemoBattleGoesFromAThumpToAPass() {
    const Scratch scratch;
    std::filesystem::copy(CUESTACK_SOURCE_DIR "/resources/demo", scratch.path(),
                          std::filesystem::copy_options::recursive);
    const QStringList test{"test", "demo.cuestack.json", "scenarios"};
    VERIFY_CONTAINS(runCli(scratch, test).out, R"(fails peak_db on bus "sfx")");
    QString project = QString::fromStdString(scratch.read("demo.cuestack.json"));
    scratch.write(
        "demo.cuestack.json",
        project.replace(R"("limit": 32)", R"("limit": 32, "merge_ms": 30, "start_jitter_ms": 12)").toStdString());
    const Outcome cured = runCli(scratch, test);
    VERIFY_CONTAINS(cured.out, "3 of 3 scenarios passed");
    VERIFY_CONTAINS(cured.out, "SKIP scenarios/orders.json");
    QCOMPARE(cured.status, 0);
}

CUESTACK_SUITE(CliProofTest)
#include "cli_proof_test.moc"
