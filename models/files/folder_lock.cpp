#include "models/files/folder_lock.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QFileInfo>
#include <QThread>

#include <set>
#include <utility>

namespace cuestack {
namespace {

constexpr const char* lockName = ".cuestack-lock";

std::set<std::filesystem::path>& foldersOfThisThread() {
    thread_local std::set<std::filesystem::path> folders;
    return folders;
}

/// A process killed before it wrote its name leaves a lock that Qt would never take for stale.
bool wasNeverSigned(const QString& lockFile) {
    constexpr int signingMs = 2000;
    const QFileInfo file(lockFile);
    return file.isFile() && file.size() == 0 &&
           std::abs(file.lastModified().msecsTo(QDateTime::currentDateTime())) > signingMs;
}

} // namespace

FolderLock::FolderLock(const std::filesystem::path& folder, const Progress& progress) {
    std::error_code error;
    folder_ = std::filesystem::weakly_canonical(std::filesystem::absolute(folder / "."), error) / "";
    if (error) throw FileError("write in", folder, toQt(error.message()));
    folder_ = folder_.parent_path();
    if (foldersOfThisThread().contains(folder_)) return;
    try {
        take(progress);
    } catch (...) {
        release();
        throw;
    }
    foldersOfThisThread().insert(folder_);
}

FolderLock::~FolderLock() {
    if (file_) foldersOfThisThread().erase(folder_);
    release();
}

void FolderLock::take(const Progress& progress) {
    constexpr int usualWaitMs = 5000;
    constexpr int retryMs = 10;
    const QString name = pathToQt(folder_ / lockName);
    QLockFile& file = file_.emplace(name);
    file.setStaleLockTime(0); // A long export is not stale; a dead process's lock still is.
    bool hasWaited = false;
    for (const QDeadlineTimer usual(usualWaitMs);; QThread::msleep(retryMs)) {
        // Each time, since a writer that made the folder and then gave up takes it away again.
        makeFolder(folder_);
        if (file.tryLock(0)) break;
        if (file.error() != QLockFile::LockFailedError) {
            if (QFileInfo(pathToQt(folder_)).isDir())
                throw FileError("write in", folder_, "the folder is read-only or the disk is full");
        } else if (wasNeverSigned(name) && file.removeStaleLockFile()) {
            continue;
        }
        if (progress.canBeCancelled() ? progress.isCancelled() : usual.hasExpired())
            throw FolderBusy("write in", folder_,
                             QString("another Cuestack is writing there; if none is, delete %1").arg(lockName));
        if (!std::exchange(hasWaited, true))
            progress.say(QObject::tr("Waiting for another Cuestack to finish writing…"));
    }
    if (hasWaited) progress.say({});
}

void FolderLock::makeFolder(const std::filesystem::path& folder) {
    std::error_code error;
    if (std::filesystem::is_directory(folder, error)) return;
    if (folder.has_relative_path()) makeFolder(folder.parent_path());
    if (std::filesystem::create_directory(folder, error)) madeFolders_.push_back(folder);
    if (error) throw FileError("make the folder", folder, toQt(error.message()));
}

void FolderLock::release() noexcept {
    file_.reset();
    std::error_code notEmpty;
    for (; !madeFolders_.empty(); madeFolders_.pop_back()) std::filesystem::remove(madeFolders_.back(), notEmpty);
}

} // namespace cuestack
