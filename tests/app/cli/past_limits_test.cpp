#include "models/document/document.h"
#include "models/files/file_transaction.h"
#include "tests/app/cli/capped_cli.h"
#include "tests/app/cli/limit_cases.h"
#include "tests/support/suite.h"
#include "tests/support/village.h"

#include <QDir>

namespace cuestack::test {

class PastLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void inputPastALimitIsRefusedWithinAGigabyte_data() { addLimitCases(); }

    void inputPastALimitIsRefusedWithinAGigabyte() {
        if (!canCapChildren()) QSKIP("needs limits on memory and processor time");
        QFETCH(InputWriter, input);
        QFETCH(QString, command);
        QFETCH(QString, message);
        QFETCH(int, status);
        QFETCH(int, cpuSeconds);
        const Scratch scratch;
        writeCommonInputs(scratch);
        input(scratch);
        const auto names = [&] { return QDir(scratch.qtPath()).entryList(QDir::AllEntries | QDir::Hidden); };
        const QStringList before = names();

        // The cap only ends a run that would never refuse. The times are printed, to be judged on a known machine.
        const CappedOutcome run = runCappedCli(scratch, command.split(' '), cpuSeconds);
        if (run.cpuSeconds > 0.25) qInfo("%.2f s of processor time", run.cpuSeconds);
        QCOMPARE(run.outcome.status, status);
        VERIFY_CONTAINS(run.outcome.errors + run.outcome.out, message);
        QCOMPARE(names(), before);
    }

    void aProjectTooLargeToOpenAgainIsNotSaved() {
        const Village village;
        Document document;
        QVERIFY(document.open(village.project()).empty());
        const QByteArray before = digestOnDisk(village.project());
        std::filesystem::resize_file(village.path("banks/music.json"), std::uintmax_t{256} << 20U);
        QVERIFY_THROWS_EXCEPTION(
            FileError, writeProjectFiles(document.catalog(), village.project(), {{Village::projectName, "{}"}}));
        QCOMPARE(digestOnDisk(village.project()), before);
    }
};

} // namespace cuestack::test

using cuestack::test::PastLimitsTest;
CUESTACK_SUITE(PastLimitsTest)
#include "past_limits_test.moc"
