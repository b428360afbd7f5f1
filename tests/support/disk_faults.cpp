#include "tests/support/disk_faults.h"

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace cuestack::test {

#ifdef Q_OS_UNIX

bool canFaultDisk() {
    return true;
}

FullDisk::FullDisk(std::size_t roomBytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    oldLimit_ = limit.rlim_cur;
    limit.rlim_cur = roomBytes;
    setrlimit(RLIMIT_FSIZE, &limit);
}

FullDisk::~FullDisk() {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = oldLimit_;
    setrlimit(RLIMIT_FSIZE, &limit);
}

ReadOnlyFolder::ReadOnlyFolder(std::filesystem::path folder) : folder_(std::move(folder)), wasRoot_(geteuid() == 0) {
    constexpr uid_t nobody = 65534;
    std::filesystem::permissions(folder_, std::filesystem::perms(0555));
    if (wasRoot_ && seteuid(nobody) != 0) throw std::runtime_error("cannot become an ordinary user");
}

ReadOnlyFolder::~ReadOnlyFolder() {
    if (wasRoot_ && seteuid(0) != 0) std::abort();
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
}

#else

bool canFaultDisk() {
    return false;
}

FullDisk::FullDisk(std::size_t /*roomBytes*/) {}
FullDisk::~FullDisk() = default;
ReadOnlyFolder::ReadOnlyFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}
ReadOnlyFolder::~ReadOnlyFolder() = default;

#endif

} // namespace cuestack::test
