#pragma once

#include "models/base/progress.h"
#include "models/files/folder_lock.h"

#include <QFile>

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

namespace cuestack {

inline constexpr const char* temporarySuffix = ".cuestack-new";

/// A link stays a link: the file it points to is the one to replace.
std::filesystem::path throughLinks(const std::filesystem::path& file);

/// Changes several files as one. New contents go to temporaries, one journal commits them, and then they are renamed.
/// Dropped before `commit`, it leaves every file as it was. Killed before then, it leaves temporaries, which the next
/// one removes. Paths are absolute, or from the folder. Every function throws `FileError`.
class FileTransaction {
public:
    /// Makes the folder if needed, and keeps other transactions out of it.
    explicit FileTransaction(const std::filesystem::path& folder, const Progress& progress = {});
    ~FileTransaction();
    Q_DISABLE_COPY_MOVE(FileTransaction)

    void write(const std::filesystem::path& path, std::string_view bytes);
    /// `fill` returns false when the file refuses, and may throw. The file can be sought.
    void fill(const std::filesystem::path& path, const std::function<bool(QFileDevice&)>& fill);
    void copy(const std::filesystem::path& source, const std::filesystem::path& path);
    /// Only a file inside the folder is ever removed.
    void remove(const std::filesystem::path& path);
    /// After the files, and only inside the folder. Name a folder before the one that holds it.
    void removeFolderIfEmpty(const std::filesystem::path& path);
    void commit();

    /// Completes a transaction that was committed in this folder and then interrupted, if there is one.
    static void finishInterrupted(const std::filesystem::path& folder, const Progress& progress = {});

private:
    /// Returns the temporary to fill.
    std::filesystem::path stage(const std::filesystem::path& path);
    void makeFolder(const std::filesystem::path& folder);
    /// Before the file or folder is made.
    void noteStaged(const std::filesystem::path& path);
    void discard() noexcept;

    std::filesystem::path folder_;
    FolderLock lock_;
    QFile stagedList_;
    std::vector<std::filesystem::path> replaced_;
    std::vector<std::filesystem::path> removed_;
    std::vector<std::filesystem::path> emptied_;
    std::vector<std::filesystem::path> madeFolders_;
};

} // namespace cuestack
