#include "ui/files/project_sync.h"

#include "models/base/qt_text.h"
#include "ui/conflicts/conflict_dialog.h"
#include "ui/files/file_words.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job_progress.h"

#include <QApplication>
#include <QDir>
#include <QScopedValueRollback>
#include <QThread>

namespace cuestack {
namespace {

/// A dialog, a menu, a drag or a job that is waited for holds ids, whose records a reload could remove.
bool isDesignerBusy() {
    return QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
           QApplication::mouseButtons() != Qt::NoButton || QThread::currentThread()->loopLevel() > 1;
}

void tellNotSaved(QWidget* window, const FileError& error) {
    tell(window, QObject::tr("The project was not saved."),
         {asSentence(error),
          QObject::tr("Your edits are still here. Try again, or use Save As to put them elsewhere.")});
}

} // namespace

struct ProjectSync::Task {
    bool saves = false;
    Content revision;
    // The job's, until it has ended.
    std::optional<StoredProject> written;
    std::optional<Reloaded> reloaded;
};

ProjectSync::ProjectSync(Document& document, QWidget* window, std::function<void()> commitTyping)
    : document_(document), window_(window), commitTyping_(std::move(commitTyping)) {
    constexpr int retryMs = 200;
    retry_.setSingleShot(true);
    retry_.setInterval(retryMs);
    connect(&retry_, &QTimer::timeout, this, &ProjectSync::advance);
    connect(&watcher_, &QFutureWatcherBase::finished, this, &ProjectSync::advance);
    connect(&document, &Document::aboutToReset, this, [this] {
        watcher_.cancel();
        task_.reset();
        dueSave_.reset();
        isReloadDue_ = false;
        choices_ = {};
    });
}

bool ProjectSync::startSave() {
    try {
        const auto settle = [this](const Choices& choices) { document_.settleUndoneChanges(choices); };
        if (!mergeAsking(window_, ConflictSource::UndoneChange, settle)) return false;
    } catch (const FileError& error) {
        tellNotSaved(window_, error);
        return false;
    }
    dueSave_ = document_.content();
    // A save reads the changes itself, so it need not wait for a reload.
    if (task_ && !task_->saves) {
        watcher_.cancel();
        task_.reset();
        isReloadDue_ = true;
    }
    startNext();
    return true;
}

void ProjectSync::startReload() {
    isReloadDue_ = true;
    startNext();
}

bool ProjectSync::finishSaves() {
    if (isConcluding_) return false;
    while (task_ && task_->saves)
        if (!conclude()) return false;
    return true;
}

void ProjectSync::advance() {
    if (!task_ || isConcluding_ || !watcher_.future().isFinished()) return;
    // A save that went well changes no record and asks nothing.
    if (const bool isQuiet = task_->saves && !watcher_.isCanceled(); !isQuiet && isDesignerBusy())
        return retry_.start();
    conclude();
}

void ProjectSync::startNext() {
    if (task_ || isConcluding_) return;
    if (dueSave_)
        start({.saves = true, .revision = *std::exchange(dueSave_, std::nullopt)});
    else if (std::exchange(isReloadDue_, false))
        start({.revision = document_.content()});
}

void ProjectSync::start(Task next) {
    task_ = std::make_shared<Task>(std::move(next));
    watcher_.setFuture(jobs_.start([task = task_, stored = document_.stored(), choices = choices_](const Job& job) {
        if (task->saves)
            task->written = mergeAndWrite(stored, task->revision, choices, job);
        else if (!stored.filesChangedOnDisk().empty())
            task->reloaded = readAndMerge(stored, task->revision, choices, job);
    }));
    emit started(task_->saves ? tr("Saving…") : tr("Loading what changed on disk…"), watcher_.future());
}

bool ProjectSync::conclude() {
    const std::shared_ptr<Task> task = std::exchange(task_, nullptr);
    bool goesOn = true;
    {
        const QScopedValueRollback concluding(isConcluding_, true);
        try {
            if (task->saves)
                goesOn = takeSave(*task);
            else
                takeReload(*task);
        } catch (const EditConflict& conflict) {
            goesOn = settleConflict(*task, conflict);
        }
    }
    startNext();
    return goesOn;
}

bool ProjectSync::takeSave(Task& task) {
    try {
        waitForJob(window_, tr("Saving…"), watcher_.future());
    } catch (const FileError& error) {
        tellNotSaved(window_, error);
    }
    choices_ = {};
    // Cancel may have come too late.
    if (!task.written) return false;
    document_.takeSaved(task.revision, std::move(*task.written));
    if (document_.stored().isBehind()) isReloadDue_ = true;
    return true;
}

void ProjectSync::takeReload(Task& task) {
    try {
        watcher_.waitForFinished();
        if (task.reloaded && isOvertaken(task)) return;
        choices_ = {};
        if (!task.reloaded) return;
        const bool hasOtherErrors =
            errorLines(task.reloaded->stored.problems()) != errorLines(document_.readProblems());
        document_.takeReloaded(std::move(*task.reloaded));
        emit reloaded(hasOtherErrors);
    } catch (const UnreadableProject& unreadable) {
        if (const QString file = pathToQt(document_.savedFile()); !QFileInfo::exists(file))
            tell(window_, tr("%1 was moved or deleted.").arg(QDir::toNativeSeparators(file)),
                 {tr("The project is still open here. Save writes it there again, and Save As puts it elsewhere.")});
        else
            tell(window_, tr("The changes on disk cannot be loaded until they are mended. Nothing here has changed."),
                 errorLines(unreadable.errors));
    }
}

/// A reload that was merged with an older revision would lose the edits made since, so it is done again.
bool ProjectSync::isOvertaken(const Task& reload) {
    commitTyping_();
    if (document_.content() == reload.revision) return false;
    isReloadDue_ = true;
    return true;
}

bool ProjectSync::settleConflict(const Task& task, const EditConflict& conflict) {
    if (!task.saves && isOvertaken(task)) return false;
    if (!askAboutConflicts(window_, ConflictSource::Disk, conflict.conflicts, choices_)) {
        // Cancel is also for a save that waits its turn, which would only ask again.
        dueSave_.reset();
        choices_ = {};
        return false;
    }
    start({task.saves, task.revision});
    return true;
}

} // namespace cuestack
