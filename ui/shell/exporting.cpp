#include "ui/shell/exporting.h"

#include "models/exchange/exporter.h"
#include "models/qt_text.h"
#include "ui/files/file_words.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* exportFoldersKey = "exportFolders";

} // namespace

QString exportFolderOf(const Document& document) {
    return QSettings()
        .value(exportFoldersKey)
        .toMap()
        .value(pathToQt(document.file()), pathToQt(document.resolve("export")))
        .toString();
}

QString exportTo(QWidget* parent, const Document& document, const QString& folder) {
    const std::filesystem::path file = document.file();
    ExportResult result;
    // A copy, since a change from outside can reload the project meanwhile.
    const auto work = [&, catalog = document.catalog()](const TaskProgress& progress) {
        result = exportProject(catalog, file, pathFromQt(folder), progress);
    };
    runWithProgress(parent, QObject::tr("Exporting…"), work);
    if (result.cancelled) return QObject::tr("Export cancelled. The last export is as it was.");
    if (!result.done) {
        tell(parent, QObject::tr("Nothing was exported. The last export is as it was."), errorLines(result.problems));
        return {};
    }
    QSettings settings;
    QVariantMap folders = settings.value(exportFoldersKey).toMap();
    folders[pathToQt(file)] = folder;
    settings.setValue(exportFoldersKey, folders);
    return QObject::tr("Exported %1 and %2 (%3) to %4")
        .arg(counted(result.cues, QObject::tr("cue"), QObject::tr("cues")),
             counted(result.mediaFiles, QObject::tr("sound"), QObject::tr("sounds")),
             QLocale::c().formattedDataSize(result.bytes, 1), QDir::toNativeSeparators(folder));
}

} // namespace cuestack
