#pragma once

#include "ui/shell/menus.h"

namespace cuestack {

/// The editor. The workspace must outlive it.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

    ProjectKeeper& keeper() { return shell_.keeper; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void showProject();
    void showTitle();
    void bringIntoView(const Subject& subject);
    void openOrImport(const QString& file);

    Shell shell_;
    QToolBar* bar_ = nullptr;
};

} // namespace cuestack
