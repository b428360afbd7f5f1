#pragma once

#include "models/document/disk_watcher.h"
#include "models/document/recovery.h"
#include "models/import/sounds/project_templates.h"
#include "models/workspace/workspace.h"
#include "ui/files/project_sync.h"

class QWidget;

namespace cuestack {

/// Opens and saves a window's project, and asks whatever must be asked so that no work is lost.
/// A function that returns false was cancelled, or has already said what went wrong.
/// It must be destroyed before its workspace, so it is no child of the window.
class ProjectKeeper : public QObject {
    Q_OBJECT

public:
    /// A relative `installedDemo` counts from the program's folder.
    ProjectKeeper(Workspace& workspace, QWidget* window, const QString& installedDemo = "../share/cuestack/demo");

    /// Given the installed demo, it opens the user's own copy.
    bool open(const QString& file);
    void chooseAndOpen();
    /// Asks from which template, and where.
    bool createNew();
    /// Adds the project suffix if the name lacks it.
    bool createAt(const QString& file, const ProjectTemplate& start = {});

    /// Opens the user's own copy of the demo, making it first if there is none.
    bool openDemo();
    bool resetDemo();

    /// Returns before the files are written.
    bool startSave();
    bool finishSaves() { return sync_.finishSaves(); }
    bool saveAs();
    /// Whether the window may close.
    bool confirmClose();

    /// Absolute paths of files that exist, newest first.
    QStringList recentProjects() const;
    /// Those with edits that a crash left unsaved. Opening one offers them.
    QStringList recoverableProjects() const;

    /// `commit` turns half-typed text into edits, and returns false when some has errors and cannot be.
    void setBeforeSave(std::function<bool()> commit) { commitTyping_ = std::move(commit); }

signals:
    void recentChanged();
    /// A save or a reload, which lets the designer work on.
    void jobStarted(const QString& label, const QFuture<void>& job);
    /// For the status bar.
    void message(const QString& text);
    /// Absolute paths, for whatever else remembers sounds. Playback, peaks and problems already follow.
    void soundsChanged(const std::vector<std::filesystem::path>& files);

private:
    bool settleUnsaved();
    bool load(const QString& file);
    bool create(const QString& file, const ProjectTemplate& start);
    bool installDemo();
    void offerRecovery();
    bool confirmTyping();
    /// Gives `change` a runner that shows `label`. What it throws is told under `failure`.
    bool attempt(const QString& label, const QString& failure, const std::function<void(const Runner&)>& change);
    bool saveAndWait();
    bool confirmReplacing(const QString& file);
    QString chooseNewFile(const QString& title, const QString& name, bool mayBeStackFile);
    void remember();
    void reportSaved();
    void reportUnreadableBanks();

    void watchDisk();
    void favourCurrentCue();

    Workspace& workspace_;
    Document& document_;
    QWidget* window_;
    QString installedDemo_;
    std::function<bool()> commitTyping_ = [] { return true; };
    Recovery recovery_;
    DiskWatcher watcher_;
    ProjectSync sync_;
};

} // namespace cuestack
