#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "engine/base/text.h"
#include "engine/catalog/files/project_path.h"
#include "models/base/qt_text.h"
#include "models/document/document.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/folder_lock.h"
#include "models/import/import_job.h"
#include "models/import/synthesis/soundfont_notes.h"

#include <QFileInfo>
#include <QScopeGuard>

#include <iostream>

namespace cuestack::cli {
namespace {

[[noreturn]] void failImport() {
    throw std::runtime_error(isInterrupted() ? "interrupted; nothing was imported" : "nothing was imported");
}

void printNotes(Problems notes) {
    const std::filesystem::path here = std::filesystem::current_path();
    for (Problem& note : notes)
        if (!note.file.empty()) note.file = pathToUtf8(pathFromUtf8(note.file).lexically_proximate(here));
    printProblems(notes);
}

std::optional<std::string> bankOption(const Arguments& arguments) {
    try {
        const std::optional<QString> name = arguments.text("bank");
        return name ? std::optional(checkedName(*name)) : std::nullopt;
    } catch (const EditRefused& refusal) {
        throw UsageError(QString("--bank: ") + refusal.what());
    }
}

} // namespace

ExitStatus runImport(Arguments& arguments) {
    arguments.takeSources();
    if (!arguments.parse(
            {{"into", "The project. It is made if needed. Required.", "PROJECT"},
             {"bank", "The bank for new cues. It is made if needed.", "NAME"},
             {"in-place", "Point at sounds where they are, instead of copying them into the project."},
             {"no-grouping", "Make a cue of each file, instead of one of each set of takes."},
             {"parts",
              "Make one switch of step_grass_walk and its like, and one sequence of x_intro, x_loop and x_end."},
             {"folders", "Put new cues in folders named as those that hold their files."},
             {"soundfont", "The SoundFont that plays MIDI and XMI.", "FILE"}},
            "Files are told apart by content, and never changed. Importing again updates, and keeps your edits.\n"
            "What is left out is listed; the import fails only when nothing came in."))
        return ExitStatus::Done;
    const std::vector<std::filesystem::path> sources = arguments.sources();
    const std::filesystem::path named = arguments.requiredPath("into");
    const std::optional<std::string> bank = bankOption(arguments);
    ImportTarget target{{}, realProjectFile(named), arguments.path("soundfont").value_or(defaultSoundFont)};
    if (!QFileInfo::exists(pathToQt(named)) && !pathToUtf8(named).ends_with(".json"))
        throw UsageError("--into must name a project file, such as game" + QString(projectSuffix));

    catchInterrupts();
    // From the reading to the save, so that imports which overlap each build on the last.
    const FolderLock lock(target.folder(), waitsForOtherWriter(target.folder()));
    Document document;
    QObject::connect(&document, &Document::refused,
                     [](const QString& why) { printProblems({{.message = why.toStdString()}}); });
    if (QFileInfo::exists(pathToQt(named))) {
        const Problems errors = document.open(named);
        printProblems(fromWorkingFolder(errors.empty() ? document.readProblems() : errors, named));
        if (!errors.empty() || hasErrors(document.readProblems())) failImport();
        target.catalog = document.catalog();
    }

    ImportScan scan = scanImport(sources, target, untilInterrupted());
    int unchanged = 0;
    const ImportChoice choice = chooseAllNew(scan, target.catalog, bank, unchanged,
                                             {.groupsTakes = !arguments.has("no-grouping"),
                                              .makesParts = arguments.has("parts"),
                                              .makesFolders = arguments.has("folders")});
    printNotes(scan.notes);
    const std::optional<StoredSounds> stored =
        storeSounds(tryImport(target.catalog, choice, target.folder()).neededSounds, target.folder(),
                    !arguments.has("in-place"), untilInterrupted());
    if (!stored || (isInterrupted() && stored->filesMade.empty())) failImport();
    auto undoCopies = qScopeGuard([&] { stored->removeFilesMade(); });

    Catalog imported = target.catalog;
    ImportOutcome outcome = applyImport(imported, choice, target.folder(), *stored);
    outcome.tally.unchanged += unchanged;
    printNotes(outcome.notes);
    if (outcome.tally.total() == 0) failImport();
    if (!document.isOpen()) document.writeAndOpen({}, target.projectFile);
    imported.scenarioFolder = document.catalog().scenarioFolder;
    imported.exportFolder = document.catalog().exportFolder;
    if (!document.edit("Import", [&](Catalog& draft) { draft = imported; })) failImport();
    document.save();
    undoCopies.dismiss();
    std::cout << QString("Imported into %1: %2\n").arg(pathToQt(named), outcome.tally.text()).toStdString();
    return ExitStatus::Done;
}

} // namespace cuestack::cli
