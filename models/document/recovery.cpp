#include "models/document/recovery.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/merge/content_merge.h"

#include <QDataStream>
#include <QDir>
#include <QElapsedTimer>
#include <QSaveFile>
#include <QStandardPaths>
#include <QUuid>

namespace cuestack {
namespace {

// A recovery file holds this tag, the project's path, and the edited files' texts before and after the edits.
// The edited scenarios, before and after, may follow, then stack text with errors, and then the texts and scenarios
// from before outside changes that were undone.
constexpr quint32 recoveryTag = 0x43535201;
constexpr auto streamVersion = QDataStream::Qt_6_0;
using StoredTexts = QMap<QString, QByteArray>;

StoredTexts stored(const FileTexts& texts) {
    StoredTexts all;
    for (const auto& [path, text] : texts) all[toQt(path)] = QByteArray::fromStdString(text);
    return all;
}

Scenarios scenariosNotIn(const Scenarios& other, Scenarios scenarios) {
    scenarios.removeIf([&](Scenarios::iterator scenario) {
        return other.contains(scenario.key()) && other[scenario.key()] == *scenario;
    });
    return scenarios;
}

/// Empty when the stream is no recovery file.
QString readProjectPath(QDataStream& stream) {
    quint32 tag = 0;
    QString project;
    stream.setVersion(streamVersion);
    stream >> tag;
    if (tag == recoveryTag) stream >> project;
    return project;
}

Catalog readOverDisk(const StoredTexts& texts, const std::filesystem::path& project) {
    ReadProject read = readProject(pathToUtf8(project.filename()), [&](const std::string& path) {
        const auto text = texts.find(toQt(path));
        return text != texts.end() ? text->toStdString() : readJsonFile(project.parent_path() / pathFromUtf8(path));
    });
    for (const Problem& error : errorsAmong(read.problems))
        if (!read.catalog || (error.file != pathToUtf8(project.filename()) && texts.contains(toQt(error.file))))
            throw EditRefused(toQt(describe(error)));
    return std::move(*read.catalog);
}

} // namespace

struct Recovery::Copy {
    /// Its `saved` and `edited` hold only the scenarios in which they differ. Throws `EditRefused`.
    static Copy read(const QString& name);

    Content saved;
    Content edited;
    BrokenStackText typed;
    std::optional<Content> beforeUndoneChanges;
};

Recovery::Copy Recovery::Copy::read(const QString& name) {
    QFile file(name);
    if (!file.open(QIODevice::ReadOnly)) throw EditRefused(name + ": " + file.errorString());
    QDataStream stream(&file);
    const std::filesystem::path project = pathFromQt(readProjectPath(stream));
    StoredTexts before;
    StoredTexts after;
    StoredTexts beforeUndone;
    Copy left;
    stream >> before >> after;
    if (!stream.atEnd()) stream >> left.saved.scenarios >> left.edited.scenarios;
    if (!stream.atEnd()) stream >> left.typed.text >> left.typed.lastSoundText;
    if (!stream.atEnd()) stream >> beforeUndone >> left.beforeUndoneChanges.emplace().scenarios;
    if (stream.status() != QDataStream::Ok) throw EditRefused(Recovery::tr("%1 is damaged").arg(name));
    left.saved.catalog = readOverDisk(before, project);
    left.edited.catalog = readOverDisk(after, project);
    if (left.beforeUndoneChanges) left.beforeUndoneChanges->catalog = readOverDisk(beforeUndone, project);
    return left;
}

Recovery::Recovery(Document& document)
    : document_(document), file_(folder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".edits"),
      lock_(file_ + ".lock") {
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &Recovery::startWriting);
    // Not restarted by later edits, so that steady work does not put the copy off for ever.
    const auto copySoon = [this] {
        if (!delay_.isActive()) delay_.start(delayMs());
    };
    connect(&document, &Document::changed, this, copySoon);
    connect(&document, &Document::scenariosChanged, this, copySoon);
    connect(&document, &Document::storedChanged, this, copySoon);
    connect(&document, &Document::reset, this, [this] { delay_.start(0); });
    connect(&document, &Document::brokenStackTextChanged, this, copySoon);
    connect(&document, &Document::saved, this, &Recovery::startWriting);
}

Recovery::~Recovery() {
    if (delay_.isActive()) startWriting();
    jobs_.wait();
}

QString Recovery::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

int Recovery::delayMs() const {
    // A huge bank takes long to write out, and must not keep a core busy while the designer listens.
    constexpr int shortestMs = 1000;
    constexpr int longestMs = 10'000;
    constexpr int restPerWork = 5;
    return std::clamp(restPerWork * lastWriteMs_, shortestMs, longestMs);
}

JobQueue::Work Recovery::copying() {
    Copy copy{document_.stored().content(), document_.content(), document_.brokenStackText(),
              document_.beforeUndoneChanges()};
    return [this, copy = std::move(copy), project = document_.savedFile()](const Job&) { write(copy, project); };
}

void Recovery::startWriting() {
    delay_.stop();
    if (!document_.isOpen()) return;
    jobs_.replace(copying(), [this](const QString&) {
        emit failed(tr("Unsaved edits would not survive a crash: cannot write in %1.").arg(folder()));
    });
}

void Recovery::write(const Copy& copy, const std::filesystem::path& project) {
    const auto& [saved, edited, typed, beforeUndone] = copy;
    if (saved == edited && typed.isEmpty()) {
        QFile::remove(file_);
        lock_.unlock();
        return;
    }
    QElapsedTimer clock;
    clock.start();
    const std::string name = pathToUtf8(project.filename());
    QSaveFile file(file_);
    QDir().mkpath(folder());
    bool isWritten = false;
    if ((lock_.isLocked() || lock_.tryLock(0)) && file.open(QIODevice::WriteOnly)) {
        QDataStream stream(&file);
        stream.setVersion(streamVersion);
        stream << recoveryTag << pathToQt(project) << stored(changedFiles(edited.catalog, saved.catalog, name, {name}))
               << stored(changedFiles(saved.catalog, edited.catalog, name, {name}))
               << scenariosNotIn(edited.scenarios, saved.scenarios) << scenariosNotIn(saved.scenarios, edited.scenarios)
               << typed.text << typed.lastSoundText;
        if (beforeUndone)
            stream << stored(changedFiles(saved.catalog, beforeUndone->catalog, name, {name}))
                   << beforeUndone->scenarios;
        isWritten = stream.status() == QDataStream::Ok && file.flush() && file.commit();
    }
    lastWriteMs_ = static_cast<int>(clock.elapsed());
    if (!isWritten) throw FileError("write", pathFromQt(file_), file.errorString());
}

void Recovery::discard() {
    delay_.stop();
    jobs_.cancelLatest();
    jobs_.wait();
    QFile::remove(file_);
    lock_.unlock();
}

std::vector<LeftEdits> Recovery::leftBehind(const QString& project) {
    std::vector<LeftEdits> found;
    for (const QFileInfo& entry : QDir(folder()).entryInfoList({"*.edits"}, QDir::Files, QDir::Time)) {
        QLockFile lock(entry.filePath() + ".lock");
        lock.setStaleLockTime(0); // Only the death of its process frees a lock, never its age.
        QFile file(entry.filePath());
        if (!lock.tryLock(0) || !file.open(QIODevice::ReadOnly)) continue;
        QDataStream stream(&file);
        const QString owner = readProjectPath(stream);
        if (QFileInfo::exists(owner) && (project.isEmpty() || QFileInfo(owner) == QFileInfo(project)))
            found.push_back({entry.filePath(), owner, entry.lastModified()});
    }
    return found;
}

void Recovery::forget(const LeftEdits& edits) {
    QFile::remove(edits.recoveryFile);
}

void Recovery::restore(const LeftEdits& edits, const Choices& choices, const Runner& run) {
    const Content mine = document_.content();
    Content merged;
    Copy left;
    run([&, saved = document_.stored().content(), undone = document_.beforeUndoneChanges()](const Progress& progress) {
        left = Copy::read(edits.recoveryFile);
        merged = mergeContents(left.saved, mine, left.edited, choices);
        if (undone && left.beforeUndoneChanges)
            left.beforeUndoneChanges = mergeContents(saved, *undone, *left.beforeUndoneChanges, Side::Mine);
        progress.throwIfCancelled();
    });
    if (document_.content() != mine) throw EditRefused(tr("the project was edited meanwhile"));
    if (!left.typed.isEmpty() && !document_.brokenStackText().isEmpty())
        throw EditRefused(tr("they hold stack text with errors, and so does the editor; mend or discard that first"));
    if (!document_.editContent(tr("Recover unsaved edits"), [&](Content& draft) { draft = merged; }))
        throw EditRefused(tr("they no longer fit in the project"));
    if (!left.typed.isEmpty()) document_.setBrokenStackText(left.typed);
    if (left.beforeUndoneChanges) document_.setBeforeUndoneChanges(std::move(*left.beforeUndoneChanges));
    // They are forgotten only once this editor has its own copy.
    jobs_.add([copy = copying(), edits](const Job& job) {
        copy(job);
        forget(edits);
    });
}

} // namespace cuestack
