#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "engine/packs/pack.h"
#include "models/base/qt_text.h"
#include "models/problems/audio/audio_checker.h"
#include "models/problems/dismissals.h"
#include "models/problems/project_check.h"

#include <iostream>

namespace cuestack::cli {
namespace {

Json problemJson(const Problem& problem) {
    Json object = Json::object();
    const auto addText = [&](const char* key, const std::string& text) {
        if (!text.empty()) object.add(key, Json::ofString(text));
    };
    addText("severity", problem.severity == Severity::Error ? "error" : "warning");
    addText("kind", keyOfKind(problem.kind));
    addText("file", problem.file);
    if (problem.line > 0) object.add("line", Json::ofNumber(problem.line));
    addText("place", problem.place);
    addText("message", problem.message);
    addText("value", problem.value);
    addText("suggestion", problem.suggestion);
    return object;
}

} // namespace

ExitStatus runCheck(Arguments& arguments) {
    if (!arguments.parse({{"json", "Write the problems to standard output as JSON."},
                          {"audio", "Also decode every sound, and warn of clicks, clipping, duplicates and the like."},
                          addPackOption()},
                         "Reads the project, its banks and the header of every sound.\n"
                         "Exits with 1 if there is an error; warnings alone give 0."))
        return ExitStatus::Done;
    const std::filesystem::path projectFile = arguments.project();

    if (arguments.has("audio") && isPackFile(diskFiles(), projectFile))
        throw UsageError("--audio is for a project; a pack's sounds are always compared with their checksums");
    std::ptrdiff_t dismissed = 0;
    const auto check = [&](const Catalog& catalog, Problems& found) {
        std::ranges::move(checkProject(catalog, projectFile), std::back_inserter(found));
        if (arguments.has("audio"))
            for (AudioFinding& finding : checkAudio(catalog, projectFile)) found.push_back(std::move(finding.problem));
        dismissed = std::ssize(takeDismissed(found, catalog.dismissed));
    };
    Problems problems;
    const std::optional<LoadedProject> read = readWithPacks(arguments, check, problems);
    const auto errors = std::ranges::count(problems, Severity::Error, &Problem::severity);
    const auto warnings = std::ssize(problems) - errors;

    if (arguments.has("json")) {
        Json report = Json::object();
        report.add("errors", Json::ofNumber(static_cast<double>(errors)));
        report.add("warnings", Json::ofNumber(static_cast<double>(warnings)));
        if (dismissed > 0) report.add("dismissed", Json::ofNumber(static_cast<double>(dismissed)));
        Json& list = report.add("problems", Json::array());
        for (const Problem& problem : problems) list.items.push_back(problemJson(problem));
        std::cout << writeStrictJson(report);
    } else {
        printProblems(problems);
        QString summary = counted(errors, "error", "errors") + ", " + counted(warnings, "warning", "warnings");
        if (read)
            summary += " in " + counted(static_cast<qint64>(read->catalog.cues.size()), "cue", "cues") + " and " +
                       counted(static_cast<qint64>(read->catalog.stacks.size()), "stack", "stacks");
        if (dismissed > 0) summary += QString(" (%1 dismissed)").arg(dismissed);
        std::cout << summary.toStdString() << '\n';
    }
    return errors == 0 ? ExitStatus::Done : ExitStatus::Failed;
}

} // namespace cuestack::cli
