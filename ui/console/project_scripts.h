#pragma once

#include "models/document/document.h"

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QWidget>

namespace cuestack {

/// A button for each file in the `scripts` folder beside the project. It takes no room when there are none.
class ProjectScripts final : public QWidget {
    Q_OBJECT

public:
    explicit ProjectScripts(const Document& document);

signals:
    void chosen(const QString& file);

private:
    void look();
    void showFiles();

    const Document& document_;
    QFileSystemWatcher watcher_;
    QFileInfoList files_;
    QWidget* row_ = nullptr;
};

} // namespace cuestack
