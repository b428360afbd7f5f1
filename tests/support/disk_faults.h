#pragma once

#include <QtGlobal>

#include <filesystem>

namespace cuestack::test {

/// False on a system where these cannot be arranged, and the test should be skipped.
bool canFaultDisk();

/// While it lives, the system refuses to let any file of this process grow past a size, as a full disk does.
class FullDisk {
public:
    explicit FullDisk(std::size_t roomBytes);
    ~FullDisk();
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    std::uint64_t oldLimit_ = 0;
};

/// While it lives, the folder takes no new files. Root may write anywhere, so it becomes an ordinary user meanwhile.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(std::filesystem::path folder);
    ~ReadOnlyFolder();
    Q_DISABLE_COPY_MOVE(ReadOnlyFolder)

private:
    std::filesystem::path folder_;
    bool wasRoot_ = false;
};

} // namespace cuestack::test
