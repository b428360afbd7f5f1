#include "ui/cues/take_commands.h"

#include "models/audio/measuring/silence_trim.h"
#include "models/import/sounds/take_edits.h"
#include "ui/widgets/job_progress.h"

namespace cuestack {

QString splitSelectedCues(Workspace& workspace) {
    const std::vector<CueId> wholes = workspace.selection.cues();
    std::vector<CueId> parts;
    const auto split = [&](Catalog& draft) { parts = splitCues(draft, wholes); };
    if (!workspace.document.edit(QObject::tr("Split cues"), split)) return {};
    workspace.selection.selectCues(parts);
    return QObject::tr("Split into %1 cues.").arg(parts.size());
}

QString joinSelectedCues(Workspace& workspace) {
    const std::vector<CueId> cues = workspace.selection.cues();
    const auto join = [&](Catalog& draft) { joinCues(draft, workspace.document.names(), cues); };
    if (!workspace.document.edit(QObject::tr("Join cues"), join)) return {};
    workspace.selection.reveal(cues.front());
    return QObject::tr("Joined %1 cues as %2, which has the first one's settings.")
        .arg(QString::number(cues.size()), toQt(workspace.catalog().cues[cues.front()].name));
}

QString trimSelectedCues(QWidget* parent, Workspace& workspace) {
    std::optional<SilenceTrim> trim;
    const auto listen = [&, catalog = workspace.catalog(), folder = workspace.document.folder(),
                         cues = workspace.selection.cues()](const Progress& progress) {
        trim = planSilenceTrim(catalog, folder, cues, progress);
    };
    runWithProgress(parent, QObject::tr("Looking for silence…"), listen);
    if (!trim) return {};
    const SilenceTrim& planned = *trim;
    const auto apply = [&](Catalog& draft) { planned.applyTo(draft); };
    if (!workspace.document.edit(QObject::tr("Trim silence"), apply)) return {};
    QString done =
        QObject::tr("Trimmed %1.").arg(counted(planned.trimmedClips, QObject::tr("clip"), QObject::tr("clips")));
    if (planned.skippedClips == 0) return done;
    return QObject::tr("%1 Left %2 that loop, keep time, are silent or cannot be read.")
        .arg(done)
        .arg(planned.skippedClips);
}

} // namespace cuestack
