#include "ui/console/project_scripts.h"

#include "models/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

#include <QBoxLayout>
#include <QDir>

namespace cuestack {

ProjectScripts::ProjectScripts(const Document& document) : document_(document) {
    makeFlush<QHBoxLayout>(this);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&document, &Document::reset, this, &ProjectScripts::look);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &ProjectScripts::look);
    look();
}

void ProjectScripts::look() {
    if (!watcher_.directories().isEmpty()) watcher_.removePaths(watcher_.directories());
    QFileInfoList files;
    if (document_.isOpen()) {
        const QDir folder(pathToQt(document_.folder() / "scripts"));
        watcher_.addPath(folder.exists() ? folder.path() : pathToQt(document_.folder()));
        files = folder.entryInfoList({"*.js"}, QDir::Files, QDir::Name);
    }
    if (std::exchange(files_, files) != files) showFiles();
}

void ProjectScripts::showFiles() {
    constexpr qsizetype mostButtons = 3;
    delete std::exchange(row_, nullptr);
    if (files_.isEmpty()) return;
    row_ = new QWidget;
    auto* buttons = makeFlush<QHBoxLayout>(row_);
    buttons->setSpacing(4);
    buttons->addWidget(makeLabel(tr("Run"), "dim"));
    for (const QFileInfo& file : files_.mid(0, mostButtons))
        buttons->addWidget(makeTextButton(withoutMnemonic(file.fileName()),
                                          tr("Runs scripts/%1, from the project's folder").arg(file.fileName()),
                                          [this, path = file.filePath()] { emit chosen(path); }));
    if (files_.size() > mostButtons)
        buttons->addWidget(makeLabel(tr("%1 more").arg(files_.size() - mostButtons), "dim"));
    buttons->addStretch();
    layout()->addWidget(row_);
    row_->show();
}

} // namespace cuestack
