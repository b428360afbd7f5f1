#include "ui/shell/exporting.h"

#include "engine/base/text.h"
#include "engine/packs/pack.h"
#include "models/base/qt_text.h"
#include "models/export/cue_sheet.h"
#include "models/export/project_inputs.h"
#include "ui/files/file_words.h"
#include "ui/shell/bank_report_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job_progress.h"

#include <QDir>
#include <QFileDialog>
#include <QSaveFile>
#include <QSettings>

namespace cuestack {
namespace {

const char* keyOfFolders(ExportFormat format) {
    if (format == ExportFormat::Catalog) return "exportFolders";
    return format == ExportFormat::NetHack ? "netHackFolders" : "soundGroupFolders";
}

constexpr const char* packFilesKey = "packFiles";

/// Returns a line for the status bar if it was not done.
std::optional<QString> explainFailure(QWidget* parent, const ExportResult& result) {
    if (result.cancelled) return QObject::tr("Export cancelled. The last export is as it was.");
    if (result.done) return std::nullopt;
    tell(parent, QObject::tr("Nothing was exported. The last export is as it was."), errorLines(result.problems));
    return QString();
}

void tellOfLosses(QWidget* parent, const ExportResult& result) {
    if (!result.losses.empty())
        tell(parent, QObject::tr("Exported, but some sounds were not kept whole."), lossLines(result));
}

QString choosePackFile(QWidget* parent, const Document& document) {
    const QFileInfo last(QSettings().value(packFilesKey).toMap().value(pathToQt(document.file())).toString());
    const bool isKnown = !last.fileName().isEmpty() && last.dir().exists();
    QFileDialog dialog(parent, QObject::tr("Export a pack"), isKnown ? last.path() : pathToQt(document.folder()),
                       QObject::tr("Packs (*%1);;All files (*)").arg(packSuffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(packSuffix);
    dialog.setOption(QFileDialog::DontConfirmOverwrite); // An export replaces only its own packs.
    dialog.selectFile(isKnown ? last.fileName() : document.title() + packSuffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

} // namespace

QString exportFolderOf(const Document& document) {
    const QString chosen =
        QSettings().value(keyOfFolders(ExportFormat::Catalog)).toMap().value(pathToQt(document.file())).toString();
    // The usual folder is no choice of the designer's, so the project's own setting replaces it.
    const bool isChosen = !chosen.isEmpty() && chosen != pathToQt(document.resolve(defaultExportFolder));
    return isChosen ? chosen : pathToQt(document.resolve(document.catalog().exportFolder));
}

QString exportedLine(const ExportResult& result, const QString& folder) {
    return QObject::tr("Exported %1 and %2 (%3) to %4")
        .arg(counted(result.cues, QObject::tr("cue"), QObject::tr("cues")),
             counted(result.mediaFiles, QObject::tr("sound"), QObject::tr("sounds")),
             QLocale::c().formattedDataSize(result.bytes, 1), QDir::toNativeSeparators(folder));
}

QStringList lossLines(const ExportResult& result) {
    QStringList lines;
    for (const Problem& loss : result.losses)
        lines += pathToQt(pathFromUtf8(loss.file).filename()) + ": " + toQt(loss.message) + '.';
    return lines;
}

void tellOfKeptFiles(QWidget* parent, const std::vector<KeptFile>& files, const QString& folder) {
    const QDir root(QDir(folder).canonicalPath());
    QStringList lines;
    for (const KeptFile& kept : files)
        lines +=
            QDir::toNativeSeparators(root.relativeFilePath(pathToQt(kept.file))) + ' ' + toQt(kept.message()) + '.';
    tell(parent, QObject::tr("Exported. Files that were edited in the export have been kept."), lines);
}

QString exportTo(QWidget* parent, const Document& document, const QString& folder, ExportFormat format,
                 bool reportsBanks) {
    const std::filesystem::path file = document.file();
    ExportResult result;
    // A copy, since a change from outside can reload the project meanwhile.
    const auto work = [&, catalog = document.catalog()](const Progress& progress) {
        result = exportProject(catalog, file, pathFromQt(folder), progress, format);
    };
    runWithProgress(parent, QObject::tr("Exporting…"), work);
    if (const std::optional<QString> line = explainFailure(parent, result)) return *line;
    QSettings settings;
    QVariantMap folders = settings.value(keyOfFolders(format)).toMap();
    const bool isOwnFolder =
        format == ExportFormat::Catalog && folder == pathToQt(document.resolve(document.catalog().exportFolder));
    folders[pathToQt(file)] = isOwnFolder ? QString() : folder;
    settings.setValue(keyOfFolders(format), folders);
    QStringList leftOut;
    for (const Problem& problem : result.problems)
        if (problem.subject == Subject() && problem.line == 0 &&
            std::ranges::find(result.kept, pathFromUtf8(problem.file), &KeptFile::file) == result.kept.end())
            leftOut += asSentence(std::runtime_error(problem.message));
    if (format != ExportFormat::Catalog && !leftOut.isEmpty())
        tell(parent, QObject::tr("Exported, but not everything."), leftOut);
    tellOfLosses(parent, result);
    if (!result.kept.empty()) tellOfKeptFiles(parent, result.kept, folder);
    if (reportsBanks) showBankReport(parent, exportedLine(result, folder), result.banks);
    return exportedLine(result, folder);
}

QString exportForGame(QWidget* parent, const Document& document, ExportFormat format) {
    const QVariantMap folders = QSettings().value(keyOfFolders(format)).toMap();
    const QString folder = QFileDialog::getExistingDirectory(
        parent,
        format == ExportFormat::NetHack ? QObject::tr("Export NetHack sounds to")
                                        : QObject::tr("Export to the root of a 0 A.D. mod"),
        folders.value(pathToQt(document.file()), pathToQt(document.folder())).toString());
    return folder.isEmpty() ? QString() : exportTo(parent, document, folder, format);
}

QString exportPack(QWidget* parent, const Document& document) {
    const QString pack = choosePackFile(parent, document);
    if (pack.isEmpty()) return {};
    const std::filesystem::path file = document.file();
    ExportResult result;
    const auto work = [&, catalog = document.catalog()](const Progress& progress) {
        result = exportPacks(catalog, file, pathFromQt(pack), progress);
    };
    runWithProgress(parent, QObject::tr("Exporting…"), work);
    if (const std::optional<QString> line = explainFailure(parent, result)) return *line;
    QSettings settings;
    QVariantMap packs = settings.value(packFilesKey).toMap();
    packs[pathToQt(file)] = pack;
    settings.setValue(packFilesKey, packs);

    tellOfLosses(parent, result);
    for (const Problem& problem : result.problems)
        if (problem.file.empty())
            tell(parent, QObject::tr("Exported, but the pack could be smaller."),
                 {asSentence(std::runtime_error(problem.message))});
    QStringList places{pack};
    for (std::size_t sibling = 1; sibling < result.packs.size(); ++sibling)
        places += pathToQt(result.packs[sibling].filename());
    return exportedLine(result, places.join(", "));
}

QString exportSheet(QWidget* parent, const Document& document) {
    QFileDialog dialog(parent, QObject::tr("Export a spreadsheet of cues"), pathToQt(document.folder()),
                       QObject::tr("Spreadsheets (*.csv)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("csv");
    dialog.setOption(QFileDialog::DontConfirmOverwrite); // Qt's own question takes a name for markup.
    dialog.selectFile(document.title() + ".csv");
    if (dialog.exec() != QDialog::Accepted) return {};
    QSaveFile file(dialog.selectedFiles().front());
    if (const QFileInfo old(file.fileName());
        old.exists() && ask(parent, QObject::tr("Replace %1?").arg(old.fileName()),
                            QObject::tr("There is already a file of that name, and what it holds would be lost."),
                            {QObject::tr("Replace")}) != 0)
        return {};
    const bool isInput = ProjectInputs(document.catalog(), document.file()).contains(pathFromQt(file.fileName()));
    if (!isInput && file.open(QIODevice::WriteOnly) &&
        file.write(writeCueSheet(document.catalog(), QLocale().decimalPoint() == ",")) >= 0 && file.commit())
        return QObject::tr("Exported %1 to %2")
            .arg(counted(std::ssize(document.catalog().cues), QObject::tr("cue"), QObject::tr("cues")),
                 QDir::toNativeSeparators(file.fileName()));
    tell(parent, QObject::tr("The spreadsheet was not written."),
         {isInput ? QObject::tr("The project itself reads that file.") : file.errorString()});
    return {};
}

} // namespace cuestack
