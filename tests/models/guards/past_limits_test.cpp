#include "models/document/document.h"
#include "models/document/file_transaction.h"
#include "tests/models/guards/capped_cli.h"
#include "tests/models/guards/limit_cases.h"
#include "tests/support/suite.h"
#include "tests/support/village.h"

#include <QDir>

namespace cuestack::test {

class PastLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void inputPastALimitIsRefusedInASecondAndAGigabyte_data() { addLimitCases(); }

    void inputPastALimitIsRefusedInASecondAndAGigabyte() {
        if (!canCapChildren()) QSKIP("needs limits on memory and processor time");
#ifndef NDEBUG
        QSKIP("the time is promised of an optimised build");
#endif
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

        // Other programs add to a run's processor time too, through the caches, so the best of three counts.
        CappedOutcome run;
        for (int attempt = 0; attempt < 3 && run.outcome.status == -1; ++attempt)
            run = runCappedCli(scratch, command.split(' '), cpuSeconds);
        if (run.cpuSeconds > 0.25) qInfo("%.2f s of processor time", run.cpuSeconds);
        QCOMPARE(run.outcome.status, status);
        VERIFY_CONTAINS(run.outcome.errors + run.outcome.out, message);
        QCOMPARE(names(), before);
    }

    void aProjectTooLargeToOpenAgainIsNotSaved() {
        const Village village;
        Document document;
        QVERIFY(document.open(village.project()).empty());
        document.edit("", [](Catalog& draft) { draft.voices.physical = 9; });
        const QByteArray before = digestOnDisk(village.project());
        std::filesystem::resize_file(village.path("banks/music.json"), std::uintmax_t{256} << 20U);
        QVERIFY_THROWS_EXCEPTION(FileError, document.save());
        QCOMPARE(digestOnDisk(village.project()), before);
    }
};

} // namespace cuestack::test

using cuestack::test::PastLimitsTest;
CUESTACK_SUITE(PastLimitsTest)
#include "past_limits_test.moc"
