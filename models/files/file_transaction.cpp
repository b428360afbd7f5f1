#include "models/files/file_transaction.h"

#include "engine/base/journal_name.h"
#include "engine/media/codecs/replaceable_file.h"
#include "models/base/qt_text.h"

#include <QDeadlineTimer>
#include <QDirIterator>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>

namespace cuestack {
namespace {

namespace fs = std::filesystem;

/// A line for each temporary and each new folder, percent-encoded.
constexpr const char* stagedListName = ".cuestack-staged";

fs::path temporaryFor(fs::path file) {
    return file += temporarySuffix;
}

/// `QSaveFile` has the bytes on the disk before the file appears.
template <class Fill>
void writeDurably(const fs::path& path, const fs::path& shownAs, const Fill& fill) {
    QSaveFile file(pathToQt(path));
    if (!file.open(QIODevice::WriteOnly) || !fill(file) || !file.flush() || !file.commit())
        throw FileError("write", shownAs, file.errorString());
}

void keepPermissions(const fs::path& target) {
    if (const QFileInfo old(pathToQt(target)); old.isFile())
        QFile::setPermissions(pathToQt(temporaryFor(target)), old.permissions());
}

bool isInside(const fs::path& file, const fs::path& folder) {
    std::error_code error;
    const fs::path from =
        fs::weakly_canonical(file.parent_path(), error).lexically_relative(fs::weakly_canonical(folder, error));
    return !from.empty() && *from.begin() != "..";
}

void removeEmptyFolder(const fs::path& path, const fs::path& within) {
    std::error_code notEmpty;
    if (isInside(path, within) && fs::is_directory(fs::symlink_status(path, notEmpty))) fs::remove(path, notEmpty);
}

/// Where files cannot be nameless, `QSaveFile` fills one whose name has a dot and six more letters.
void removeDraftsOf(const fs::path& temporary) {
    const QString start = pathToQt(temporary.filename()) + '.';
    for (QDirIterator files(pathToQt(temporary.parent_path()), QDir::Files | QDir::Hidden); files.hasNext();)
        if (const QFileInfo file = files.nextFileInfo();
            file.fileName().startsWith(start) && file.fileName().size() == start.size() + 6)
            QFile::remove(file.filePath());
}

/// A folder further in has transactions of its own, and one that was committed there needs its temporaries.
bool awaitsJournal(const fs::path& temporary, const fs::path& folder) {
    std::error_code error;
    for (fs::path above = temporary.parent_path(); above != folder && above.has_relative_path();
         above = above.parent_path())
        if (fs::exists(above / journalName, error)) return true;
    return false;
}

/// Takes back what a killed transaction staged. Like a journal, the list is not trusted: it can remove only
/// temporaries and empty folders, inside its own folder.
void removeStaged(const fs::path& folder) {
    QFile list(pathToQt(folder / stagedListName));
    QByteArrayList lines;
    if (QFileInfo(list).isFile() && list.open(QIODevice::ReadOnly)) lines = list.readAll().split('\n');
    lines.removeAll(QByteArray());
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        const fs::path path =
            (folder / pathFromQt(QString::fromUtf8(QByteArray::fromPercentEncoding(*line)))).lexically_normal();
        if (!line->endsWith(temporarySuffix)) {
            removeEmptyFolder(path, folder);
        } else if (isInside(path, folder) && !awaitsJournal(path, folder)) {
            QFile::remove(pathToQt(path));
            if (line == lines.rbegin()) removeDraftsOf(path);
        }
    }
    list.remove();
}

/// Safe to run again from any point. A journal may have come with someone else's files, so it is given no power
/// beyond renaming its own temporaries and removing files inside its folder.
void applyJournal(const fs::path& folder) {
    QFile journal(pathToQt(folder / journalName));
    if (!journal.exists()) return;
    if (!journal.open(QIODevice::ReadOnly)) throw FileError("read", folder / journalName, journal.errorString());
    const QJsonObject entries = QJsonDocument::fromJson(journal.readAll()).object();
    std::error_code error;
    for (const auto& entry : entries["replace"].toArray()) {
        const fs::path target = (folder / pathFromQt(entry.toString())).lexically_normal();
        if (fs::exists(temporaryFor(target), error)) replaceFile(temporaryFor(target), target, error);
        if (error)
            throw FileError("replace", target,
                            toQt(error.message()) +
                                "; the new files are kept, and the next save or opening puts them in place");
    }
    for (const auto& entry : entries["remove"].toArray()) {
        const fs::path target = (folder / pathFromQt(entry.toString())).lexically_normal();
        if (isInside(target, folder)) QFile::remove(pathToQt(target));
    }
    for (const auto& entry : entries["remove_if_empty"].toArray())
        removeEmptyFolder((folder / pathFromQt(entry.toString())).lexically_normal(), folder);
    if (!journal.remove()) throw FileError("remove", folder / journalName, journal.errorString());
}

QJsonArray fromFolder(const std::vector<fs::path>& files, const fs::path& folder) {
    QJsonArray names;
    for (const fs::path& file : files) names.append(pathToQt(file.lexically_proximate(folder)));
    return names;
}

} // namespace

std::filesystem::path throughLinks(const std::filesystem::path& file) {
    const QFileInfo info(pathToQt(file));
    return info.isSymLink() && info.exists() ? pathFromQt(info.canonicalFilePath()) : file;
}

FileTransaction::FileTransaction(const fs::path& folder, const Progress& progress)
    : folder_(fs::absolute(folder.empty() ? "." : folder).lexically_normal()), lock_(folder_, progress),
      stagedList_(pathToQt(folder_ / stagedListName)) {
    applyJournal(folder_);
    removeStaged(folder_);
}

FileTransaction::~FileTransaction() {
    discard();
}

void FileTransaction::noteStaged(const fs::path& path) {
    const QByteArray line = pathToQt(path.lexically_proximate(folder_)).toUtf8().toPercentEncoding("/") + '\n';
    if ((!stagedList_.isOpen() &&
         !stagedList_.open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered)) ||
        stagedList_.write(line) != line.size())
        throw FileError("write in", folder_, stagedList_.errorString());
}

void FileTransaction::discard() noexcept {
    std::error_code ignored;
    for (const fs::path& target : replaced_) fs::remove(temporaryFor(target), ignored);
    if (stagedList_.isOpen()) stagedList_.remove();
    for (; !madeFolders_.empty(); madeFolders_.pop_back()) fs::remove(madeFolders_.back(), ignored);
}

void FileTransaction::makeFolder(const fs::path& folder) {
    std::error_code error;
    if (fs::is_directory(folder, error)) return;
    if (folder.has_relative_path()) makeFolder(folder.parent_path());
    noteStaged(folder);
    if (fs::create_directory(folder, error)) madeFolders_.push_back(folder);
    if (error) throw FileError("make the folder", folder, toQt(error.message()));
}

fs::path FileTransaction::stage(const fs::path& path) {
    const fs::path target = (folder_ / path).lexically_normal();
    const QFileInfo old(pathToQt(target));
    if (old.isDir()) throw FileError("write", target, "a folder has that name");
    if (old.exists() && !old.isWritable()) throw FileError("write", target, "the file is read-only");
    makeFolder(target.parent_path());
    QFile::remove(pathToQt(temporaryFor(target))); // A leftover could be a link to somewhere else.
    noteStaged(temporaryFor(target));
    replaced_.push_back(target);
    return temporaryFor(target);
}

void FileTransaction::write(const fs::path& path, std::string_view bytes) {
    fill(path, [&](QFileDevice& file) {
        return file.write(bytes.data(), static_cast<qint64>(bytes.size())) == std::ssize(bytes);
    });
}

void FileTransaction::fill(const fs::path& path, const std::function<bool(QFileDevice&)>& fill) {
    const fs::path temporary = stage(path);
    writeDurably(temporary, replaced_.back(), fill);
    keepPermissions(replaced_.back());
}

void FileTransaction::copy(const fs::path& source, const fs::path& path) {
    QFile in(pathToQt(source));
    if (!in.open(QIODevice::ReadOnly)) throw FileError("read", source, in.errorString());
    const fs::path temporary = stage(path);
    writeDurably(temporary, replaced_.back(), [&](QSaveFile& file) {
        while (!in.atEnd()) {
            const QByteArray block = in.read(1 << 20);
            if (block.isEmpty()) throw FileError("read", source, in.errorString());
            if (file.write(block) != block.size()) return false;
        }
        return true;
    });
}

void FileTransaction::remove(const fs::path& path) {
    removed_.push_back((folder_ / path).lexically_normal());
}

void FileTransaction::removeFolderIfEmpty(const fs::path& path) {
    emptied_.push_back((folder_ / path).lexically_normal());
}

void FileTransaction::commit() {
    if (!replaced_.empty() || !removed_.empty()) {
        const QByteArray entries = QJsonDocument(QJsonObject{{"replace", fromFolder(replaced_, folder_)},
                                                             {"remove", fromFolder(removed_, folder_)},
                                                             {"remove_if_empty", fromFolder(emptied_, folder_)}})
                                       .toJson();
        write(journalName, entries.toStdString());
        std::error_code error;
        fs::rename(temporaryFor(folder_ / journalName), folder_ / journalName, error);
        if (error) throw FileError("write", folder_ / journalName, toQt(error.message()));
    }
    replaced_.clear();
    removed_.clear();
    emptied_.clear();
    madeFolders_.clear();
    if (stagedList_.isOpen()) stagedList_.remove();
    applyJournal(folder_);
}

void FileTransaction::finishInterrupted(const fs::path& folder, const Progress& progress) {
    // A writer that is alive finishes by itself, and may keep the folder for long afterwards.
    const auto isUnfinished = [&] { return QFileInfo::exists(pathToQt(folder / journalName)); };
    constexpr int longestWaitMs = 30'000;
    const QDeadlineTimer patience(longestWaitMs);
    try {
        const Progress waiting = progress.until([&] { return !isUnfinished() || patience.hasExpired(); });
        if (isUnfinished()) FileTransaction(folder, waiting).commit();
    } catch (const FolderBusy&) {
        progress.throwIfCancelled();
        if (isUnfinished()) throw;
    }
}

} // namespace cuestack
