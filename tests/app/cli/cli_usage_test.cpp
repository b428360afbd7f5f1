#include "tests/app/cli/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace cuestack::test;

class CliUsageTest : public QObject {
    Q_OBJECT

    static void writeCue(const Scratch& scratch, const std::string& cue) {
        scratch.writeWav("game/a.wav", {flat(0.5F, 48)});
        scratch.write("game/p.json", R"({"cuestack": 1, "banks": [{"name": "b", "file": "b.json"}]})");
        scratch.write("game/b.json", "{\"cues\": {\n\"a\": " + cue + "}}");
    }

private slots:
    void helpAndVersionGoToStandardOutput() {
        const Scratch scratch;
        const std::map<QString, QString> flagOf{
            {"check", "--json"}, {"render", "--block"}, {"play", "--device"}, {"export", "--out"}};
        for (const auto& [command, flag] : flagOf) {
            VERIFY_CONTAINS(runCli(scratch, {"--help"}).out, command);
            const Outcome help = runCli(scratch, {command, "--help"});
            QCOMPARE(help.status, 0);
            VERIFY_CONTAINS(help.out, "Usage: cuestack-cli " + command + " PROJECT");
            VERIFY_CONTAINS(help.out, flag);
        }
        VERIFY_CONTAINS(runCli(scratch, {"--version"}).out, QRegularExpression(R"(^cuestack-cli \d+\.\d+\.\d+$)"));
    }

    void aWrongCommandLineExitsWith2AndSaysWhy_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow(" ") << "Usage";
        QTest::newRow("rendre p.json") << "did you mean \"render\"";
        QTest::newRow("check") << "PROJECT";
        QTest::newRow("check p.json q.json") << "q.json";
        QTest::newRow("check p.json --nope") << "nope";
        QTest::newRow("export p.json") << "--out";
        QTest::newRow("export p.json --out=") << "--out";
        QTest::newRow("render p.json") << "--out";
        QTest::newRow("render p.json --out a --out b") << "more than once";
        QTest::newRow("render p.json --out a --cue x --scenario y") << "not both";
        for (const char* flag : {"block=0", "block=1.5", "seed=-1", "seed=x", "duration-ms=-1", "duration-ms=nan",
                                 "duration-ms=1e12", "duration-ms=1,500"})
            QTest::addRow("render p.json --out a --%s", flag) << QString(flag).section('=', 0, 0);
    }

    void aWrongCommandLineExitsWith2AndSaysWhy() {
        QFETCH(QString, cause);
        const Scratch scratch;
        const Outcome outcome = runCli(scratch, QString(QTest::currentDataTag()).split(' ', Qt::SkipEmptyParts));
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.errors, cause);
        QCOMPARE(outcome.out, "");
        QCOMPARE(listing(scratch), QStringList());
    }

    void checkPassesWithWarningsAndNamesThemFromTheWorkingFolder() {
        const Scratch scratch;
        writeCue(scratch, R"({"clips": ["a.wav"], "gian_db": 1})");
        const Outcome outcome = runCli(scratch, {"check", "game/p.json"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out, "0 errors, 1 warning in 1 cue and 0 stacks\n");
        QVERIFY2(outcome.errors.startsWith("game/b.json:2: warning: cue \"a\""), qPrintable(outcome.errors));
    }

    void checkAsJsonKeepsEverythingOnStandardOutput() {
        const Scratch scratch;
        writeCue(scratch, R"({"clips": ["A.wav"]})");
        const Outcome outcome = runCli(scratch, {"check", "game/p.json", "--json"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.errors, "");
        const QJsonDocument report = QJsonDocument::fromJson(outcome.out.toUtf8());
        QCOMPARE(report["errors"].toInt(), 1);
        QCOMPARE(report["problems"][0]["kind"].toString(), "wrong_case");
        QCOMPARE(report["problems"][0]["line"].toInt(), 2);
        QCOMPARE(report["problems"][0]["suggestion"].toString(), "a.wav");
    }

    void aProjectThatIsNotThereIsWrongInput() {
        const Scratch scratch;
        for (const QString line : {"check gone.json", "render gone.json --out a.wav", "export gone.json --out out"}) {
            const Outcome outcome = runCli(scratch, line.split(' '));
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.errors, "gone.json");
        }
        QCOMPARE(listing(scratch), QStringList());
    }

    void exportSaysWhatItWroteAndRefusesAMissingSound() {
        const Scratch scratch;
        writeCue(scratch, R"({"clips": ["a.wav"]})");
        const Outcome done = runCli(scratch, {"export", "game/p.json", "--out", "out/"});
        QCOMPARE(done.status, 0);
        VERIFY_CONTAINS(done.out, "1 cue and 1 sound");
        QCOMPARE(runCli(scratch, {"check", "out/catalog.json"}).errors, "");

        writeCue(scratch, R"({"clips": ["gone.wav"]})");
        const Outcome refused = runCli(scratch, {"export", "game/p.json", "--out", "out"});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.errors, "gone.wav");
        QCOMPARE(scratch.read("out/media/a.wav"), scratch.read("game/a.wav"));
    }
};

CUESTACK_SUITE(CliUsageTest)
#include "cli_usage_test.moc"
