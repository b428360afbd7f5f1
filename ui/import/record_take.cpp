#include "ui/import/record_take.h"

#include "models/base/qt_text.h"
#include "models/import/sounds/sound_intake.h"
#include "models/workspace/sound_edits.h"
#include "ui/import/record_dialog.h"
#include "ui/widgets/job_progress.h"

namespace cuestack {
namespace {

/// False leaves the take in the dialog, to be tried again.
bool keepTake(QWidget* parent, Workspace& workspace, std::optional<CueId> cue, const QString& name,
              const std::filesystem::path& recording) {
    std::filesystem::path take;
    const auto store = [&, folder = workspace.document.folder()](const Progress&) {
        take = storeTake(recording, name, folder);
        return true;
    };
    return runOrExplain(parent, QObject::tr("Storing the take\u2026"), QObject::tr("The take could not be stored."),
                        store) &&
           addTake(workspace, cue, name, take);
}

} // namespace

void recordTake(QWidget* parent, Workspace& workspace, std::optional<CueId> cue) {
    if (!workspace.document.isOpen() || (cue && !workspace.catalog().cues.find(*cue))) return;
    const std::string name = cue ? workspace.catalog().cues[*cue].name : freeTakeName(workspace.document);
    RecordDialog dialog(parent, toQt(name), !cue,
                        [&](QWidget* over, const QString& cueName, const std::filesystem::path& file) {
                            return keepTake(over, workspace, cue, cueName, file);
                        });
    QObject::connect(&workspace.document, &Document::refused, &dialog, &RecordDialog::showTrouble);
    dialog.exec();
}

} // namespace cuestack
