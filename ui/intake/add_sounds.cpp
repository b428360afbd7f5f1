#include "ui/intake/add_sounds.h"

#include "engine/catalog/text.h"
#include "models/intake/known_sounds.h"
#include "models/intake/sound_intake.h"
#include "models/qt_text.h"
#include "ui/intake/file_task.h"
#include "ui/intake/intake_dialog.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>
#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* soundFolderKey = "intake/folder";

/// Nothing when it was cancelled, or found nothing that plays, which is then said.
/// Given `knownTo`, it marks the sounds that its cues already play.
std::optional<SoundScan> scanInBackground(QWidget* parent, const QStringList& filesOrFolders,
                                          const Document* knownTo = nullptr) {
    std::vector<std::filesystem::path> sources;
    for (const QString& source : filesOrFolders) sources.push_back(pathFromQt(source));
    SoundScan scan;
    const Catalog catalog = knownTo ? knownTo->catalog() : Catalog();
    const std::filesystem::path folder = knownTo ? knownTo->folder() : std::filesystem::path();
    const auto look = [&](const TaskProgress& progress) {
        scan = scanSounds(sources, progress);
        if (knownTo) markKnownSounds(scan.sounds, catalog, folder, progress);
    };
    if (!runWithProgress(parent, QObject::tr("Looking for sounds\u2026"), look)) return std::nullopt;
    if (!scan.sounds.empty()) return scan;
    if (scan.refusals.isEmpty())
        tell(parent, QObject::tr("There are no sounds there."),
             {QObject::tr("Cuestack reads WAV, FLAC, Ogg Vorbis, Opus, MP3 and AIFF files.")});
    else
        tell(parent, QObject::tr("Nothing was added."), scan.refusals);
    return std::nullopt;
}

/// Copies the sounds in if that is wanted, then makes the edit. A refused edit leaves no copies behind.
bool copyAndEdit(QWidget* parent, Document& document, std::vector<ProposedCue>& cues, const QString& undoText,
                 const std::function<void(Catalog&)>& change) {
    std::vector<std::filesystem::path> copies;
    const auto copy = [&, folder = document.folder()](const TaskProgress& progress) {
        return copyIntoProject(cues, folder, progress, &copies);
    };
    if (copiesSoundsIn() && !runFileTask(parent, QObject::tr("Copying sounds into the project\u2026"),
                                         QObject::tr("Nothing was added."), copy))
        return false;
    if (document.edit(undoText, change)) return true;
    for (const std::filesystem::path& file : copies) QFile::remove(pathToQt(file));
    return false;
}

} // namespace

void addSounds(QWidget* parent, Workspace& workspace, const QStringList& filesOrFolders, std::optional<BankId> bank) {
    Document& document = workspace.document;
    if (!document.isOpen() || filesOrFolders.isEmpty()) return;
    std::optional<SoundScan> scan = scanInBackground(parent, filesOrFolders, &document);
    if (!scan) return;
    IntakeDialog dialog(parent, document, std::move(*scan), bank);
    if (dialog.exec() != QDialog::Accepted) return;

    std::vector<ProposedCue> cues = dialog.chosenCues();
    std::vector<CueId> added;
    const auto add = [&](Catalog& draft) {
        added = addProposedCues(draft, dialog.bankIn(draft), cues, document.folder());
    };
    if (!copyAndEdit(parent, document, cues, QObject::tr("Add sounds"), add)) return;
    workspace.selection.reveal(added.front());
    workspace.selection.selectCues(std::move(added));
}

void addClipsTo(QWidget* parent, Workspace& workspace, CueId cue, const QStringList& files) {
    Document& document = workspace.document;
    if (files.isEmpty() || !document.catalog().cues.find(cue)) return;
    const std::size_t clipsBefore = document.catalog().cues[cue].clips.size();
    const std::optional<SoundScan> scan = scanInBackground(parent, files);
    if (!scan) return;

    std::vector<ProposedCue> cues{{{}, scan->sounds}};
    const auto add = [&](Catalog& draft) {
        draft.cues.update(cue, [&](Cue& record) { addClips(record, cues.front().sounds, document.folder()); });
    };
    if (!copyAndEdit(parent, document, cues, QObject::tr("Add clips"), add)) return;
    if (workspace.selection.currentCue() == cue && document.catalog().cues[cue].clips.size() > clipsBefore)
        workspace.selection.selectClip(clipsBefore);
    if (!scan->refusals.isEmpty())
        tell(parent, QObject::tr("These cannot be played, and were left out."), scan->refusals);
}

QString soundFileFilter() {
    QStringList patterns;
    for (const std::string_view extension : audioExtensions()) patterns += '*' + toQt(extension);
    return QObject::tr("Sounds (%1);;All files (*)").arg(patterns.join(' '));
}

QStringList chooseSoundFiles(QWidget* parent) {
    QStringList files = QFileDialog::getOpenFileNames(parent, QObject::tr("Choose sounds"),
                                                      QSettings().value(soundFolderKey).toString(), soundFileFilter());
    if (!files.isEmpty()) QSettings().setValue(soundFolderKey, QFileInfo(files.front()).absolutePath());
    return files;
}

QString chooseSoundFolder(QWidget* parent) {
    QString folder = QFileDialog::getExistingDirectory(parent, QObject::tr("Choose a folder of sounds"),
                                                       QSettings().value(soundFolderKey).toString());
    if (!folder.isEmpty()) QSettings().setValue(soundFolderKey, QFileInfo(folder).absolutePath());
    return folder;
}

} // namespace cuestack
