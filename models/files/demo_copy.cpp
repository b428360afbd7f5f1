#include "models/files/demo_copy.h"

#include "models/base/qt_text.h"
#include "models/files/file_transaction.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace cuestack {

QString demoCopyFile() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/demo/demo.cuestack.json";
}

void copyDemo(const QString& installedFolder) {
    const QDir installed(installedFolder);
    const QFileInfo copy(demoCopyFile());
    if (!installed.exists(copy.fileName()))
        throw FileError("read", pathFromQt(installed.filePath(copy.fileName())), "the demo is not installed there");
    FileTransaction transaction(pathFromQt(copy.path()));
    for (QDirIterator files(installed.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString file = files.next();
        transaction.copy(pathFromQt(file), pathFromQt(installed.relativeFilePath(file)));
    }
    transaction.commit();
}

} // namespace cuestack
