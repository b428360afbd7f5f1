#pragma once

#include "models/base/file_error.h"
#include "models/base/progress.h"

#include <QLockFile>

#include <optional>
#include <vector>

namespace cuestack {

/// Another Cuestack held the folder for longer than the caller would wait.
class FolderBusy : public FileError {
public:
    using FileError::FileError;
};

/// Keeps every other writer, in any process, out of a folder. A thread that has the folder may lock it again, so one
/// lock can span a reading and the transactions that depend on it.
class FolderLock {
public:
    /// Makes the folder if needed. It waits for another writer until it is cancelled, or for a few seconds if it cannot
    /// be. Throws `FolderBusy`, or `FileError` for a folder that takes no files.
    explicit FolderLock(const std::filesystem::path& folder, const Progress& progress = {});
    /// Removes the folders that it made, if they are still empty.
    ~FolderLock();
    Q_DISABLE_COPY_MOVE(FolderLock)

private:
    void take(const Progress& progress);
    void makeFolder(const std::filesystem::path& folder);
    void release() noexcept;

    std::filesystem::path folder_;
    std::optional<QLockFile> file_; ///< None when this thread had the folder already.
    std::vector<std::filesystem::path> madeFolders_;
};

} // namespace cuestack
