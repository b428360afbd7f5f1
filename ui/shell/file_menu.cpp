#include "engine/catalog/queries/master_silence.h"
#include "models/base/qt_text.h"
#include "ui/import/importing.h"
#include "ui/inspector/outside_programs.h"
#include "ui/shell/exporting.h"
#include "ui/shell/menus.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>
#include <QMenuBar>

namespace cuestack {
namespace {

/// `write` returns a line for the status bar.
void exportNow(Shell& shell, const std::function<QString()>& write) {
    // Or the export of an earlier save would replace &shell.window one.
    if (!shell.keeper.finishSaves()) return;
    shell.saveExporter.finish(&shell.window);
    if (!shell.commitTyping())
        return emit shell.workspace.document.refused(
            QObject::tr("Nothing was exported: the text on the Stacks tab has errors."));
    const std::optional<MasterSilence> silence = silenceOfMaster(shell.workspace.catalog());
    const QString done = write();
    if (silence && !done.isEmpty())
        emit shell.workspace.document.refused(QObject::tr("Warning: %1. %2").arg(silence->message, done));
    else
        shell.status->say(done);
}

void addImportCommands(Shell& shell, QMenu* menu) {
    const Selection& selection = shell.workspace.selection;
    shell.commands.add(
        menu, {"import", QObject::tr("&Import…"), Needs::Project, Qt::CTRL | Qt::Key_I}, [&shell, &selection] {
            importSources(&shell.window, shell.workspace, chooseFilesToImport(&shell.window), selection.bank());
        });
    shell.commands.add(
        menu, {"importFolder", QObject::tr("Import a fo&lder…"), Needs::Project, Qt::CTRL | Qt::SHIFT | Qt::Key_I},
        [&shell, &selection] {
            if (const QString folder = chooseSoundFolder(&shell.window); !folder.isEmpty())
                importSources(&shell.window, shell.workspace, {folder}, selection.bank());
        });
}

void addExportCommands(Shell& shell, QMenu* menu) {
    const Document& document = shell.workspace.document;
    shell.commands.add(
        menu, {"export", QObject::tr("&Export"), Needs::Project, Qt::CTRL | Qt::Key_E}, [&shell, &document] {
            exportNow(shell, [&] { return exportTo(&shell.window, document, exportFolderOf(document)); });
        });
    shell.commands.add(menu, {"exportTo", QObject::tr("E&xport to…"), Needs::Project, Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                       [&shell, &document] {
                           const QString last = exportFolderOf(document);
                           const QString folder = QFileDialog::getExistingDirectory(
                               &shell.window, QObject::tr("Export to"),
                               QFileInfo::exists(last) ? last : pathToQt(document.folder()));
                           if (!folder.isEmpty())
                               exportNow(shell, [&] { return exportTo(&shell.window, document, folder); });
                       });
    shell.commands.add(menu, {"exportPack", QObject::tr("Export a &pack…")},
                       [&shell, &document] { exportNow(shell, [&] { return exportPack(&shell.window, document); }); });
    shell.commands.add(menu, {"exportReport", QObject::tr("Export and show &bank sizes…")}, [&shell, &document] {
        exportNow(shell, [&] {
            return exportTo(&shell.window, document, exportFolderOf(document), ExportFormat::Catalog, true);
        });
    });
    QAction* onSave = shell.commands.add(menu, {"exportOnSave", QObject::tr("Export on e&very save")},
                                         [&shell] { shell.saveExporter.setOn(!shell.saveExporter.isOn()); });
    onSave->setCheckable(true);
    for (const auto signal : {&Document::reset, &Document::storedChanged})
        QObject::connect(&document, signal, onSave,
                         [&shell, onSave] { onSave->setChecked(shell.saveExporter.isOn()); });
    QObject::connect(&shell.saveExporter, &SaveExporter::exported, shell.status, &StatusLine::say);
    QObject::connect(&shell.saveExporter, &SaveExporter::failed, &document, &Document::refused);
    QObject::connect(&shell.saveExporter, &SaveExporter::keptEdits, &shell.window,
                     [&shell](const std::vector<KeptFile>& files, const QString& folder) {
                         tellOfKeptFiles(&shell.window, files, folder);
                     });
    QMenu* formats = menu->addMenu(QObject::tr("Expor&t as"));
    shell.commands.add(formats, {"exportSheet", QObject::tr("&Spreadsheet of cues…")},
                       [&shell, &document] { exportNow(shell, [&] { return exportSheet(&shell.window, document); }); });
    shell.commands.add(formats, {"exportGroups", QObject::tr("&0 A.D. sound groups…")}, [&shell, &document] {
        exportNow(shell, [&] { return exportForGame(&shell.window, document, ExportFormat::SoundGroups); });
    });
    shell.commands.add(formats, {"exportNetHack", QObject::tr("&NetHack sounds…")}, [&shell, &document] {
        exportNow(shell, [&] { return exportForGame(&shell.window, document, ExportFormat::NetHack); });
    });
    shell.commands.add(menu, {"showExport", QObject::tr("Show the export fol&der")},
                       [&shell, &document] { showFolder(&shell.window, exportFolderOf(document)); });
}

} // namespace

void startFromSounds(Shell& shell, const QStringList& sources) {
    const QFileInfo first(QDir::cleanPath(sources.front()));
    const QDir folder(first.isDir() && sources.size() == 1 ? first.filePath() : first.path());
    const QString project = folder.filePath((folder.isRoot() ? "sounds" : folder.dirName()) + projectSuffix);
    if (QFileInfo::exists(project) ? shell.keeper.open(project) : shell.keeper.createAt(project))
        importSources(&shell.window, shell.workspace, sources, std::nullopt);
}

void addFileMenu(Shell& shell) {
    QMenu* menu = shell.window.menuBar()->addMenu(QObject::tr("&File"));
    shell.commands.add(menu, {"new", QObject::tr("&New project…"), Needs::Nothing, QKeySequence::New},
                       [&shell] { shell.keeper.createNew(); });
    shell.commands.add(menu, {"newFromFolder", QObject::tr("New from a &folder of sounds…"), Needs::Nothing}, [&shell] {
        if (const QString folder = chooseSoundFolder(&shell.window); !folder.isEmpty())
            startFromSounds(shell, {folder});
    });
    shell.commands.add(menu, {"open", QObject::tr("&Open…"), Needs::Nothing, QKeySequence::Open},
                       [&shell] { shell.keeper.chooseAndOpen(); });
    QMenu* recent = menu->addMenu(QObject::tr("Open &recent"));
    const auto listRecent = [&shell, recent] {
        recent->clear();
        for (const QString& file : shell.keeper.recentProjects())
            QObject::connect(
                recent->addAction(withoutMnemonic(QDir::toNativeSeparators(file))), &QAction::triggered, &shell.window,
                [&shell, file] { shell.keeper.open(file); }, Qt::QueuedConnection);
        recent->setEnabled(!recent->isEmpty());
    };
    QObject::connect(&shell.keeper, &ProjectKeeper::recentChanged, &shell.window, listRecent);
    listRecent();
    menu->addSeparator();
    shell.commands.add(menu, {"save", QObject::tr("&Save"), Needs::Project, QKeySequence::Save},
                       [&shell] { shell.keeper.startSave(); });
    shell.commands.add(menu, {"saveAs", QObject::tr("Save &as…"), Needs::Project, Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                       [&shell] { shell.keeper.saveAs(); });
    menu->addSeparator();
    addImportCommands(shell, menu);
    menu->addSeparator();
    addExportCommands(shell, menu);
    menu->addSeparator();
    shell.commands.add(menu, {"quit", QObject::tr("&Quit"), Needs::Nothing, Qt::CTRL | Qt::Key_Q},
                       [&shell] { shell.window.close(); });
}

} // namespace cuestack
