#include "ui/import/importing.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/import/synthesis/soundfont_notes.h"
#include "models/workspace/sound_edits.h"
#include "ui/import/import_dialog.h"
#include "ui/import/soundfont_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job_progress.h"

#include <QFileDialog>
#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* soundFolderKey = "intake/folder";

ImportTarget targetOf(const Document& document) {
    return {document.catalog(), document.file(),
            pathFromQt(QSettings().value(soundFontKey, defaultSoundFont).toString())};
}

std::vector<std::filesystem::path> pathsOf(const QStringList& files) {
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(files, std::back_inserter(paths), pathFromQt);
    return paths;
}

/// Nothing when it was cancelled, or found nothing to bring in, which is then said.
std::optional<ImportScan> scanInBackground(QWidget* parent, const Document& document,
                                           const std::vector<std::filesystem::path>& sources,
                                           decltype(scanImport)& scanner) {
    ImportScan scan;
    const auto look = [&, target = targetOf(document)](const Progress& progress) {
        scan = scanner(sources, target, progress);
    };
    if (!runWithProgress(parent, QObject::tr("Reading the files\u2026"), look)) return std::nullopt;
    if (!scan.isEmpty()) return scan;
    if (scan.notes.empty())
        tell(parent, QObject::tr("There are no sounds there."),
             {QObject::tr("The manual's Importing page lists what Cuestack reads.")});
    else
        tell(parent, QObject::tr("Nothing was imported."), noteLines(scan.notes, sources.front()));
    return std::nullopt;
}

std::optional<StoredSounds> storeInBackground(QWidget* parent, const Document& document,
                                              const std::vector<FoundSound>& sounds, bool copies) {
    std::optional<StoredSounds> stored;
    runOrExplain(parent, QObject::tr("Bringing sounds into the project\u2026"), QObject::tr("Nothing was imported."),
                 [&, folder = document.folder()](const Progress& progress) {
                     stored = storeSounds(sounds, folder, copies, progress);
                     return stored.has_value();
                 });
    return stored;
}

QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filter) {
    QStringList files =
        QFileDialog::getOpenFileNames(parent, title, QSettings().value(soundFolderKey).toString(), filter);
    if (!files.isEmpty()) QSettings().setValue(soundFolderKey, QFileInfo(files.front()).absolutePath());
    return files;
}

} // namespace

void importSources(QWidget* parent, Workspace& workspace, const QStringList& filesOrFolders,
                   std::optional<BankId> bank) {
    Document& document = workspace.document;
    if (!document.isOpen() || filesOrFolders.isEmpty()) return;
    const std::vector<std::filesystem::path> sources = pathsOf(filesOrFolders);
    std::optional<ImportScan> scan = scanInBackground(parent, document, sources, scanImport);
    if (!scan) return;
    const Folder* folder =
        workspace.selection.folder() ? document.catalog().folders.find(*workspace.selection.folder()) : nullptr;
    ImportDialog dialog(parent, document, std::move(*scan), sources.front(), bank, folder ? folder->name : "");
    std::optional<PlayHandle> heard;
    QObject::connect(&dialog, &ImportDialog::hearRequested, &dialog, [&](const std::filesystem::path& file) {
        workspace.audition.stopAuditions();
        heard = workspace.audition.playFile(pathToUtf8(file));
    });
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    if (heard) workspace.audition.stop(*heard);
    if (!isAccepted) return;

    const ImportChoice choice = dialog.choice();
    const std::optional<StoredSounds> stored =
        storeInBackground(parent, document, dialog.neededSounds(), copiesSoundsIn());
    if (!stored) return;
    ImportOutcome outcome;
    const Catalog before = document.catalog();
    Catalog after = before;
    const auto apply = [&, folder = document.folder()](const Progress& progress) {
        outcome = applyImport(after, choice, folder, *stored);
        return !progress.isCancelled();
    };
    if (!runOrExplain(parent, QObject::tr("Importing\u2026"), QObject::tr("Nothing was imported."), apply) ||
        !adoptImport(document, before, after)) {
        stored->removeFilesMade();
        return;
    }
    if (!outcome.cues.empty()) {
        workspace.selection.reveal(outcome.cues.front());
        workspace.selection.selectCues(outcome.cues);
    }
    std::erase_if(outcome.notes, [&](const Problem& note) { return dialog.hasShown(note); });
    if (!outcome.notes.empty())
        tell(parent,
             outcome.tally.total() > 0 ? QObject::tr("Imported, but not everything.")
                                       : QObject::tr("Nothing was imported."),
             noteLines(outcome.notes, sources.front()));
}

std::vector<FoundSound> findSounds(QWidget* parent, const Document& document,
                                   const std::vector<std::filesystem::path>& sources) {
    std::optional<ImportScan> scan =
        sources.empty() ? std::nullopt : scanInBackground(parent, document, sources, scanSounds);
    if (!scan) return {};
    if (hasErrors(scan->notes))
        tell(parent, QObject::tr("These cannot be played, and are left out."),
             noteLines(errorsAmong(scan->notes), sources.front()));
    return std::move(scan->sounds);
}

std::vector<std::filesystem::path> bringSoundsIn(QWidget* parent, const Document& document,
                                                 const std::vector<FoundSound>& sounds, bool copies,
                                                 std::vector<std::filesystem::path>* filesMade) {
    const std::optional<StoredSounds> stored =
        sounds.empty() ? std::nullopt : storeInBackground(parent, document, sounds, copies);
    if (!stored) return {};
    if (!stored->notes.empty())
        tell(parent, QObject::tr("These did not come in whole."), noteLines(stored->notes, sounds.front().file));
    if (filesMade) *filesMade = stored->filesMade;
    std::vector<std::filesystem::path> files;
    for (const FoundSound& sound : sounds)
        if (const auto place = stored->byIdentity.find(sound.identity()); place != stored->byIdentity.end())
            files.push_back(place->second.file);
    return files;
}

std::vector<std::filesystem::path> bringFilesIn(QWidget* parent, const Document& document, const QStringList& files,
                                                StoredSounds& made) {
    return bringSoundsIn(parent, document, findSounds(parent, document, pathsOf(files)), copiesSoundsIn(),
                         &made.filesMade);
}

void addClipsTo(QWidget* parent, Workspace& workspace, CueId cue, const QStringList& files) {
    Document& document = workspace.document;
    if (!document.catalog().cues.find(cue)) return;
    StoredSounds made;
    const std::vector<std::filesystem::path> clips = bringFilesIn(parent, document, files, made);
    if (!clips.empty()) addStoredClips(workspace, cue, clips, made);
}

void convertSounds(QWidget* parent, Document& document, const std::set<std::string>& paths) {
    const std::vector<FoundSound> sounds = soundsToConvert(document, paths);
    const std::optional<StoredSounds> stored = storeInBackground(parent, document, sounds, true);
    if (!stored) return;
    useConversions(document, paths, *stored);
    if (!stored->notes.empty())
        tell(parent, QObject::tr("These were not converted as they are."),
             noteLines(stored->notes, sounds.front().file));
}

QString soundFileFilter() {
    QStringList patterns;
    for (const std::string_view extension : audioExtensions()) patterns += '*' + toQt(extension);
    return QObject::tr("Sounds (%1);;All files (*)").arg(patterns.join(' '));
}

QStringList chooseSoundFiles(QWidget* parent) {
    return chooseFiles(parent, QObject::tr("Choose sounds"), soundFileFilter());
}

QStringList chooseFilesToImport(QWidget* parent) {
    // Files are told apart by content, and a NetHack config has no suffix to filter by.
    return chooseFiles(parent, QObject::tr("Import"), QObject::tr("All files (*)"));
}

QString chooseSoundFolder(QWidget* parent) {
    QString folder = QFileDialog::getExistingDirectory(parent, QObject::tr("Choose a folder of sounds"),
                                                       QSettings().value(soundFolderKey).toString());
    if (!folder.isEmpty()) QSettings().setValue(soundFolderKey, QFileInfo(folder).absolutePath());
    return folder;
}

} // namespace cuestack
