#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/pending_file.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/export/cue_sheet.h"
#include "models/export/project_inputs.h"
#include "models/files/project_files.h"

#include <QFile>

#include <iostream>

namespace cuestack::cli {

ExitStatus runSheet(Arguments& arguments) {
    if (!arguments.parse({{"out", "The CSV file to write. Required.", "CSV"},
                          {"decimal-comma", "Write -3,5 for -3.5, with semicolons between the cells."}},
                         "A row for each cue and each part, headed bank, name, part and the keys of a cue."))
        return ExitStatus::Done;
    const std::filesystem::path projectFile = arguments.project();
    const std::filesystem::path target = arguments.requiredPath("out");

    const ReadProject read = openProjectFiles(projectFile);
    printProblems(fromWorkingFolder(read.problems, projectFile));
    if (!read.catalog || hasErrors(read.problems)) throw std::runtime_error("no sheet was written");

    PendingFile output(target);
    if (ProjectInputs(*read.catalog, projectFile).contains(target))
        throw output.failure("the project itself reads that file");
    QFile file(pathToQt(output.path()));
    const QByteArray bytes = writeCueSheet(*read.catalog, arguments.has("decimal-comma"));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) < 0 || !file.flush())
        throw output.failure(file.errorString().toStdString());
    file.close();
    if (const std::optional<KeptFile> kept = keepEditedSheet(target, bytes))
        printProblems({{.severity = Severity::Warning, .file = pathToUtf8(kept->file), .message = kept->message()}});
    output.commit();
    std::cout << QString("Wrote %1 to %2\n")
                     .arg(counted(std::ssize(read.catalog->cues), "cue", "cues"), pathToQt(target))
                     .toStdString();
    return ExitStatus::Done;
}

} // namespace cuestack::cli
