#pragma once

#include "models/base/job_queue.h"
#include "models/document/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

#include <atomic>

namespace cuestack {

/// Unsaved edits that an editor left behind when it crashed.
struct LeftEdits {
    QString recoveryFile;
    QString project; ///< Absolute.
    QDateTime time;
};

/// Keeps a copy of the document's unsaved edits in the user's data folder, a moment behind each edit.
/// Each editor has a file of its own, and holds a lock on it for as long as it runs.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Document& document);
    /// Edits that were neither saved nor discarded stay recoverable.
    ~Recovery() override;
    Q_DISABLE_COPY_MOVE(Recovery)

    static QString folder();
    /// Newest first: those of one project, or all. The edits of an editor that still runs are not among them.
    static std::vector<LeftEdits> leftBehind(const QString& project = {});
    static void forget(const LeftEdits& edits);

    /// Merges them, as theirs, into the open project as it is now, as one unsaved undo step. Throws `EditConflict` or
    /// `EditRefused`, and then they stay recoverable.
    void restore(const LeftEdits& edits, const Choices& choices = {}, const Runner& run = runHere);
    /// The designer has chosen to lose the edits made so far.
    void discard();

signals:
    void failed(const QString& why);

private:
    struct Copy;

    int delayMs() const;
    /// Of the document as it is now.
    JobQueue::Work copying();
    void startWriting();
    /// On the worker. Throws `FileError`.
    void write(const Copy& copy, const std::filesystem::path& project);

    Document& document_;
    QString file_;
    QLockFile lock_;
    QTimer delay_;
    std::atomic<int> lastWriteMs_ = 0;
    JobQueue jobs_;
};

} // namespace cuestack
