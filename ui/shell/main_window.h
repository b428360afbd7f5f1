#pragma once

#include "models/workspace/transport.h"
#include "ui/files/project_keeper.h"
#include "ui/shell/commands.h"
#include "ui/shell/panels.h"
#include "ui/shell/save_exporter.h"

#include <QMainWindow>

namespace cuestack {

class StatusLine;

/// The editor. Its menus are made in main_window_menus.cpp. The workspace must outlive it.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

    ProjectKeeper& keeper() { return keeper_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu();
    void addImportCommands(QMenu* menu);
    void addExportCommands(QMenu* menu);
    void addEditMenu();
    void addCueMenu();
    void addAuditionMenu();
    void addSimulateMenu();
    void addViewMenu();
    void addHelpMenu();
    QMenu* addBankMenu(QMenu* parent, const QString& title, bool copies);

    void showProject();
    void showTitle();
    void bringIntoView(const Subject& subject);
    void renameSubject();
    void addAndName(const KindInfo& kind);
    bool commitTyping();
    /// `write` returns a line for the status bar.
    void exportNow(const std::function<QString()>& write);
    void openOrImport(const QString& file);
    void startFromSounds(const QStringList& sources);

    Workspace& workspace_;
    ProjectKeeper keeper_;
    SaveExporter saveExporter_{workspace_.document};
    Transport transport_;
    Commands commands_;
    Panels panels_;
    StatusLine* status_;
    QToolBar* bar_ = nullptr;
    bool autoplays_ = false;
};

} // namespace cuestack
