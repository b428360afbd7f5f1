#include "ui/import/record_take.h"

#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/import/sounds/sound_intake.h"
#include "ui/import/record_dialog.h"
#include "ui/widgets/job_progress.h"

#include <QFile>

namespace cuestack {
namespace {

/// False leaves the take in the dialog, to be tried again.
bool keepTake(QWidget* parent, Workspace& workspace, std::optional<CueId> cue, const QString& name,
              const std::filesystem::path& recording) {
    Document& document = workspace.document;
    std::filesystem::path take;
    const auto store = [&, folder = document.folder()](const Progress&) {
        take = storeTake(recording, name, folder);
        return true;
    };
    if (!runOrExplain(parent, QObject::tr("Storing the take\u2026"), QObject::tr("The take could not be stored."),
                      store))
        return false;
    const bool isAdded = document.edit(QObject::tr("Record take"), [&](Catalog& draft) {
        if (!cue)
            cue = addCue(draft, document.names(), bankForNewCues(draft, document.folder(), workspace.selection.bank()),
                         name.toStdString());
        draft.cues.update(*cue, [&](Cue& record) { addClips(record, {take}, document.folder()); });
    });
    if (!isAdded) {
        QFile::remove(pathToQt(take));
        return false;
    }
    workspace.selection.reveal(*cue);
    workspace.selection.selectClip(document.catalog().cues[*cue].clips.size() - 1);
    return true;
}

} // namespace

void recordTake(QWidget* parent, Workspace& workspace, std::optional<CueId> cue) {
    if (!workspace.document.isOpen() || (cue && !workspace.catalog().cues.find(*cue))) return;
    const std::string name =
        cue ? workspace.catalog().cues[*cue].name
            : freeName("take", [&](const std::string& n) { return !workspace.document.names().named(n).empty(); });
    RecordDialog dialog(parent, toQt(name), !cue,
                        [&](QWidget* over, const QString& cueName, const std::filesystem::path& file) {
                            return keepTake(over, workspace, cue, cueName, file);
                        });
    QObject::connect(&workspace.document, &Document::refused, &dialog, &RecordDialog::showTrouble);
    dialog.exec();
}

} // namespace cuestack
