#include "ui/cues/render_selection.h"

#include "models/audio/layout/resolved_sound.h"
#include "models/audition/selection_render.h"
#include "models/base/file_names.h"
#include "models/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job_progress.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* renderFolderKey = "render/folder";

std::vector<WavRender> chooseOneFile(QWidget* parent, const Catalog& catalog, const WavRender& wanted,
                                     const QDir& start) {
    const std::string name = within(catalog.cues[wanted.cues.front()].name, placeOfPart(wanted.part));
    const QString stem = wanted.cues.size() == 1 ? safeFileStem(toQt(name)) : "selection";
    QString file = QFileDialog::getSaveFileName(parent, QObject::tr("Render to WAV"), start.filePath(stem + ".wav"),
                                                QObject::tr("WAV (*.wav)"), nullptr, QFileDialog::DontConfirmOverwrite);
    if (file.isEmpty()) return {};
    if (!file.endsWith(".wav", Qt::CaseInsensitive)) file += ".wav";
    return {{wanted.cues, pathFromQt(file)}};
}

std::vector<WavRender> chooseRenders(QWidget* parent, const Catalog& catalog, const WavRender& wanted,
                                     const QDir& start) {
    const std::vector<CueId>& cues = wanted.cues;
    if (cues.size() == 1) return chooseOneFile(parent, catalog, wanted, start);
    const int answer = ask(parent, QObject::tr("Render %1 cues to WAV").arg(cues.size()),
                           QObject::tr("In one file, they follow one another in the table's order."),
                           {QObject::tr("A file for each"), QObject::tr("One file")});
    if (answer < 0) return {};
    if (answer == 1) return chooseOneFile(parent, catalog, wanted, start);
    const QString folder = QFileDialog::getExistingDirectory(parent, QObject::tr("Render into a folder"), start.path());
    if (folder.isEmpty()) return {};
    return wavForEachCue(catalog, cues, pathFromQt(folder));
}

/// False if it is cancelled.
bool askForScatterTime(QWidget* parent, double& seconds) {
    constexpr const char* key = "render/scatterSeconds";
    constexpr double anHour = 3600;
    bool isAccepted = false;
    seconds = QInputDialog::getDouble(parent, QObject::tr("Render to WAV"),
                                      QObject::tr("A scatter never ends. Seconds to render:"),
                                      QSettings().value(key, seconds).toDouble(), 0.1, anHour, 1, &isAccepted);
    if (isAccepted) QSettings().setValue(key, seconds);
    return isAccepted;
}

bool mayReplace(QWidget* parent, const std::vector<WavRender>& renders) {
    constexpr qsizetype mostNamed = 8;
    QStringList names;
    for (const WavRender& render : renders)
        if (QFileInfo::exists(pathToQt(render.file))) names += pathToQt(render.file.filename());
    return names.isEmpty() ||
           ask(parent, QObject::tr("Replace %1?").arg(counted(names.size(), QObject::tr("file"), QObject::tr("files"))),
               names.mid(0, mostNamed).join('\n') + (names.size() > mostNamed ? "\n\u2026" : ""),
               {QObject::tr("Replace")}) == 0;
}

} // namespace

QString renderSelection(QWidget* parent, Workspace& workspace) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the project may reload while a dialog is open.
    const Catalog catalog = workspace.catalog();
    const std::filesystem::path folder = workspace.document.folder();
    const std::vector<CueId> cues = workspace.selection.cues();
    if (cues.empty()) return {};
    std::vector<SnapshotId> snapshots = catalog.snapshots.ids();
    std::erase_if(snapshots, [&](SnapshotId id) { return !workspace.audition.isSnapshotOn(id); });
    WavRender wanted{.cues = cues, .part = cues.size() == 1 ? workspace.selection.partPath() : PartPath()};
    if (holdsScatter(catalog, workspace.document.names(), wanted) && !askForScatterTime(parent, wanted.scatterSeconds))
        return {};
    std::vector<WavRender> renders =
        chooseRenders(parent, catalog, wanted, QSettings().value(renderFolderKey, pathToQt(folder)).toString());
    if (renders.empty() || !mayReplace(parent, renders)) return {};
    for (WavRender& render : renders)
        render = {render.cues, render.file, snapshots, wanted.part, wanted.scatterSeconds};
    QSettings().setValue(renderFolderKey, pathToQt(renders.front().file.parent_path()));
    const bool isDone =
        runOrExplain(parent, QObject::tr("Rendering\u2026"), QObject::tr("Nothing was rendered."),
                     [&](const Progress& progress) { return renderWavs(catalog, folder, renders, progress); });
    if (!isDone) return {};
    const std::filesystem::path& first = renders.front().file;
    return QObject::tr("Rendered %1 to %2")
        .arg(wanted.part.empty() ? counted(std::ssize(cues), QObject::tr("cue"), QObject::tr("cues"))
                                 : toQt(placeOfPart(wanted.part)),
             QDir::toNativeSeparators(pathToQt(renders.size() == 1 ? first : first.parent_path())));
}

} // namespace cuestack
