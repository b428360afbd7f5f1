#include "tests/app/cli/capped_cli.h"

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>

namespace cuestack::test {
namespace {

double cpuSecondsOfChildren() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + 1e-6 * (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

} // namespace

bool canCapChildren() {
    return true;
}

CappedOutcome runCappedCli(const Scratch& folder, const QStringList& arguments, int cpuSeconds) {
    QProcess process;
    process.setWorkingDirectory(folder.qtPath());
    process.setChildProcessModifier([cpuSeconds] {
        constexpr rlimit memory{1'000'000'000, 1'000'000'000};
        const rlimit time{static_cast<rlim_t>(cpuSeconds), static_cast<rlim_t>(cpuSeconds)};
        if (setrlimit(RLIMIT_AS, &memory) != 0 || setrlimit(RLIMIT_CPU, &time) != 0) _exit(127);
    });
    const double before = cpuSecondsOfChildren();
    process.start(cliProgram, arguments);
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {{exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()},
            cpuSecondsOfChildren() - before};
}

} // namespace cuestack::test

#else

namespace cuestack::test {

bool canCapChildren() {
    return false;
}

CappedOutcome runCappedCli(const Scratch& /*folder*/, const QStringList& /*arguments*/, int /*cpuSeconds*/) {
    return {};
}

} // namespace cuestack::test

#endif
