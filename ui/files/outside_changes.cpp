// The part of `ProjectKeeper` that answers changes made to the files by other programs.
#include "models/base/qt_text.h"
#include "ui/conflicts/conflict_dialog.h"
#include "ui/files/file_words.h"
#include "ui/files/project_keeper.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QDir>
#include <QThread>

namespace cuestack {

void ProjectKeeper::watchDisk() {
    constexpr int retryMs = 200;
    retry_.setSingleShot(true);
    retry_.setInterval(retryMs);
    connect(&retry_, &QTimer::timeout, this, &ProjectKeeper::answerOutsideChange);
    connect(&watcher_, &DiskWatcher::projectChanged, this, &ProjectKeeper::answerOutsideChange);
    connect(&watcher_, &DiskWatcher::soundsChanged, this, [this](const std::vector<std::filesystem::path>& files) {
        for (const std::filesystem::path& file : files) {
            workspace_.audition.reloadMedia(file);
            workspace_.peaks.forget(file);
        }
        workspace_.problems.recheck();
        workspace_.audio.rescan();
        emit soundsChanged(files);
        emit message(tr("%1 changed on disk")
                         .arg(files.size() == 1 ? pathToQt(files[0].filename()) : tr("%1 sounds").arg(files.size())));
    });
    connect(&workspace_.selection, &Selection::changed, this, &ProjectKeeper::favourCurrentCue);
    connect(&document_, &Document::changed, this, &ProjectKeeper::favourCurrentCue);
    connect(qApp, &QApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state != Qt::ApplicationActive) return;
        watcher_.sweep();
        workspace_.audio.rescan();
    });
}

void ProjectKeeper::favourCurrentCue() {
    std::vector<std::string> files;
    if (const std::optional<CueId> cue = workspace_.selection.currentCue())
        for (const Clip& clip : document_.catalog().cues[*cue].clips) files.push_back(clip.file);
    watcher_.favour(std::move(files));
}

void ProjectKeeper::answerOutsideChange() {
    // A dialog, a menu, a drag or a background task holds ids, whose records a reload could remove.
    if (QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
        QApplication::mouseButtons() != Qt::NoButton || QThread::currentThread()->loopLevel() > 1) {
        retry_.start();
        return;
    }
    if (document_.stored().filesChangedOnDisk().empty()) return;
    if (const QString file = pathToQt(document_.savedFile()); !QFileInfo::exists(file)) {
        tell(window_, tr("%1 was moved or deleted.").arg(QDir::toNativeSeparators(file)),
             {tr("The project is still open here. Save writes it there again, and Save As puts it elsewhere.")});
        return;
    }
    commitTyping_();
    reload();
}

bool ProjectKeeper::reload() {
    const QStringList knownErrors = errorLines(document_.readProblems());
    Problems errors;
    if (!mergeAsking(window_, ConflictSource::Disk,
                     [&](const Choices& choices) { errors = document_.reload(choices); }))
        return false;
    if (!errors.empty()) {
        tell(window_, tr("The changes on disk cannot be loaded until they are mended. Nothing here has changed."),
             errorLines(errors));
        return false;
    }
    emit message(tr("Loaded what changed on disk in %1").arg(document_.title()));
    if (errorLines(document_.readProblems()) != knownErrors) reportUnreadableBanks();
    return true;
}

} // namespace cuestack
