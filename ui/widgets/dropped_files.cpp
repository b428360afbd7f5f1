#include "ui/widgets/dropped_files.h"

#include "models/base/qt_text.h"
#include "models/tables/cue_mime.h"

namespace cuestack {

QStringList draggedFiles(const QMimeData* data) {
    QStringList files;
    for (const std::filesystem::path& path : localPathsIn(data)) files += pathToQt(path);
    return files;
}

void afterDrop(QObject* context, std::function<void()> work) {
    QMetaObject::invokeMethod(context, std::move(work), Qt::QueuedConnection);
}

} // namespace cuestack
