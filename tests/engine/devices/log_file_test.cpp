#include "engine/devices/live/log_file.h"

#include "tests/support/disk_faults.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#endif

#include <fstream>

using namespace cuestack;
using namespace cuestack::test;

class LogFileTest : public QObject {
    Q_OBJECT

    static LogFile::Status closed(LogFile& log) {
        log.close();
        std::ignore = QTest::qWaitFor([&] { return log.status().isClosed; }, 30'000);
        return log.status();
    }

private slots:
    void everyLineArrivesInOrderAndBeforeClosing() {
        const Scratch scratch;
        LogFile log(scratch.write("Größe.jsonl", "an older log"));
        std::string expected;
        for (int line = 0; line < 20'000; ++line) {
            log.write(std::to_string(line));
            expected += std::to_string(line) + '\n';
        }
        QTRY_VERIFY_WITH_TIMEOUT(scratch.read("Größe.jsonl") == expected, 30'000);
        const LogFile::Status status = closed(log);
        QVERIFY(status.isClosed && status.error.empty());
        QCOMPARE(status.writtenLines, 20'000U);
        QCOMPARE(status.droppedLines, 0U);
    }

    void aFileThatHangsCostsLinesAndNeverTheCallersTime() {
#ifdef Q_OS_UNIX
        // Opening a pipe hangs until somebody reads it.
        const Scratch scratch;
        QCOMPARE(mkfifo(scratch.path("pipe").c_str(), 0600), 0);
        {
            LogFile log(scratch.path("pipe"), 12);
            for (int line = 100; line < 200; ++line) log.write(std::to_string(line));
            QCOMPARE(log.status().droppedLines, 97U);
        }
        std::ifstream pipe(scratch.path("pipe"));
        QCOMPARE(std::string(std::istreambuf_iterator(pipe), {}), "100\n101\n102\n");
#else
        QSKIP("This system has no named pipes in its folders");
#endif
    }

    void aFullDiskIsReportedAndLeavesWholeLines() {
        if (!canFaultDisk()) QSKIP("A full disk cannot be arranged here");
        const Scratch scratch;
        LogFile log(scratch.path("log"));
        log.write("first");
        QTRY_COMPARE_WITH_TIMEOUT(log.status().writtenLines, 1U, 30'000);
        {
            const FullDisk disk(10);
            log.write("too long to fit");
            std::ignore = QTest::qWaitFor([&] { return log.status().isClosed; }, 30'000);
        }
        log.write("later");
        QCOMPARE(log.status().error, std::generic_category().message(EFBIG));
        QCOMPARE(log.status().droppedLines, 2U);
        QCOMPARE(scratch.read("log"), "first\n");
    }

    void aFileThatCannotBeMadeIsReported() {
        const Scratch scratch;
        LogFile log(scratch.path("no/such/folder"));
        log.write("line");
        QCOMPARE(closed(log).error, std::generic_category().message(ENOENT));
        QCOMPARE(log.status().droppedLines, 1U);
    }
};

CUESTACK_SUITE(LogFileTest)
#include "log_file_test.moc"
