#pragma once

#include "models/base/file_error.h"

#include <QLockFile>

#include <functional>
#include <optional>
#include <vector>

namespace cuestack {

/// Another Cuestack held the folder for longer than the caller would wait.
class FolderBusy : public FileError {
public:
    using FileError::FileError;
};

/// Asked many times a second while another writer has the folder. With none, the wait is a few seconds.
using KeepsWaiting = std::function<bool()>;

/// Keeps every other writer, in any process, out of a folder. A thread that has the folder may lock it again, so one
/// lock can span a reading and the transactions that depend on it.
class FolderLock {
public:
    /// Makes the folder if needed. Throws `FolderBusy`, or `FileError` for a folder that takes no files.
    explicit FolderLock(const std::filesystem::path& folder, const KeepsWaiting& keepsWaiting = {});
    /// Removes the folders that it made, if they are still empty.
    ~FolderLock();
    Q_DISABLE_COPY_MOVE(FolderLock)

private:
    void take(const KeepsWaiting& keepsWaiting);
    void makeFolder(const std::filesystem::path& folder);
    void release() noexcept;

    std::filesystem::path folder_;
    std::optional<QLockFile> file_; ///< None when this thread had the folder already.
    std::vector<std::filesystem::path> madeFolders_;
};

} // namespace cuestack
