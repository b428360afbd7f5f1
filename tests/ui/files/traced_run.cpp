#include "tests/ui/files/traced_run.h"

#include <QCoreApplication>

#if defined(Q_OS_LINUX) && defined(__GLIBC__)
#include <csignal>
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cuestack::test {
namespace {

/// Ignored unless a tracer sees it.
constexpr int countingSignal = SIGURG;

/// Whether one of the call's first four arguments points to a path in the folder.
bool namesPathIn(const std::string& folder, pid_t thread, const __ptrace_syscall_info& call) {
    const int memory = open(("/proc/" + std::to_string(thread) + "/mem").c_str(), O_RDONLY | O_CLOEXEC);
    const bool isNamed = std::any_of(call.entry.args, call.entry.args + 4, [&](std::uint64_t address) {
        std::string start(folder.size(), '\0');
        return pread(memory, start.data(), start.size(), static_cast<off_t>(address)) > 0 && start == folder;
    });
    close(memory);
    return isNamed;
}

bool isOpenIn(const std::string& folder, pid_t thread, std::uint64_t descriptor) {
    std::error_code notOpen;
    return std::filesystem::read_symlink("/proc/" + std::to_string(thread) + "/fd/" + std::to_string(descriptor),
                                         notOpen)
        .string()
        .starts_with(folder);
}

bool beginsDiskStep(pid_t thread, const std::string& folder) {
    __ptrace_syscall_info call{};
    if (ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof call, &call) <= 0 || call.op != PTRACE_SYSCALL_INFO_ENTRY)
        return false;
    switch (call.entry.nr) {
#ifdef SYS_rename // Newer processors have only the forms that take a folder.
    case SYS_rename:
    case SYS_link:
    case SYS_unlink:
    case SYS_mkdir:
    case SYS_rmdir:
#endif
#ifdef SYS_renameat
    case SYS_renameat:
#endif
    case SYS_renameat2:
    case SYS_linkat:
    case SYS_unlinkat:
    case SYS_mkdirat: return namesPathIn(folder, thread, call);
    case SYS_openat: return (call.entry.args[2] & O_ACCMODE) != O_RDONLY && namesPathIn(folder, thread, call);
    case SYS_write: return isOpenIn(folder, thread, call.entry.args[0]);
    default: return false;
    }
}

/// Ends in a null, and lasts as long as `words`.
std::vector<char*> pointersTo(QByteArrayList& words) {
    std::vector<char*> pointers;
    for (QByteArray& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

QByteArrayList inLocalBytes(const QStringList& words) {
    QByteArrayList bytes;
    for (const QString& word : words) bytes += word.toLocal8Bit();
    return bytes;
}

/// Stopped before its first instruction, in a process group of its own.
pid_t startTraced(const QStringList& command, const QProcessEnvironment& environment) {
    QByteArrayList words = inLocalBytes(command);
    QByteArrayList variables = inLocalBytes(environment.toStringList());
    const std::vector<char*> argv = pointersTo(words);
    const std::vector<char*> envp = pointersTo(variables);
    const pid_t child = fork();
    if (child == 0) {
        if (setpgid(0, 0) == 0 && ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0)
            execve(argv[0], argv.data(), envp.data());
        _exit(1);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child || !WIFSTOPPED(status))
        throw std::runtime_error("the child could not be started and traced");
    ptrace(PTRACE_SETOPTIONS, child, nullptr, long{PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL});
    return child;
}

} // namespace

bool canTraceChildren() {
    const pid_t child = fork();
    if (child == 0) _exit(ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0 ? 0 : 1);
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

void startCountingDiskSteps() {
    std::raise(countingSignal);
}

TracedRun runSelfTraced(const QStringList& arguments, const QProcessEnvironment& environment,
                        const std::filesystem::path& folder, std::optional<int> stepsAllowed) {
    constexpr int systemCallStop = SIGTRAP | 0x80;
    const pid_t child = startTraced(QStringList{QCoreApplication::applicationFilePath()} + arguments, environment);
    ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
    TracedRun run;
    bool isCounting = false;
    int status = 0;
    for (pid_t thread = 0; (thread = waitpid(-child, &status, __WALL)) > 0;) {
        if (!WIFSTOPPED(status)) {
            if (thread != child) continue;
            run.wasKilled = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
            run.exitStatus = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
            break;
        }
        const int stop = WSTOPSIG(status);
        isCounting = isCounting || stop == countingSignal;
        if (isCounting && stop == systemCallStop && beginsDiskStep(thread, folder.string())) {
            if (run.diskSteps == stepsAllowed) {
                kill(child, SIGKILL);
                continue;
            }
            ++run.diskSteps;
        }
        const bool isOfTracing = stop == systemCallStop || stop == SIGTRAP || stop == SIGSTOP;
        ptrace(PTRACE_SYSCALL, thread, nullptr, long{isOfTracing ? 0 : stop});
    }
    return run;
}

} // namespace cuestack::test

#else

namespace cuestack::test {

bool canTraceChildren() {
    return false;
}

void startCountingDiskSteps() {}

TracedRun runSelfTraced(const QStringList& /*arguments*/, const QProcessEnvironment& /*environment*/,
                        const std::filesystem::path& /*folder*/, std::optional<int> /*stepsAllowed*/) {
    return {};
}

} // namespace cuestack::test

#endif
