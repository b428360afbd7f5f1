#pragma once

#include "models/base/job_queue.h"
#include "models/document/document.h"

#include <QFutureWatcher>
#include <QTimer>

class QWidget;

namespace cuestack {

/// Saves and reloads a document in the background, one at a time, while the designer works on.
class ProjectSync : public QObject {
    Q_OBJECT

public:
    /// `commitTyping` turns half-typed text into edits.
    ProjectSync(Document& document, QWidget* window, std::function<void()> commitTyping);

    /// Of the document as it is now, whatever is edited before its turn comes. False if it could not begin.
    bool startSave();
    /// Waits for the saves that were started. False if one was cancelled, or has said what went wrong.
    bool finishSaves();
    /// Merges in what other programs have changed, if anything.
    void startReload();

signals:
    void started(const QString& label, const QFuture<void>& job);
    void reloaded(bool hasOtherErrors);

private:
    struct Task;

    void advance();
    void startNext();
    void start(Task next);
    bool conclude();
    bool takeSave(Task& task);
    void takeReload(Task& task);
    bool isOvertaken(const Task& reload);
    bool settleConflict(const Task& task, const EditConflict& conflict);

    Document& document_;
    QWidget* window_;
    std::function<void()> commitTyping_;
    std::shared_ptr<Task> task_; ///< From its start until it is concluded.
    std::optional<Content> dueSave_;
    bool isReloadDue_ = false;
    Choices choices_;           ///< Kept until a merge is taken, since one that an edit overtakes is done again.
    bool isConcluding_ = false; ///< Events go on during its waits and dialogs.
    QFutureWatcher<void> watcher_;
    QTimer retry_;
    JobQueue jobs_;
};

} // namespace cuestack
