#include "app/cli/inputs.h"

#include "app/cli/console.h"
#include "models/files/project_files.h"
#include "models/problems/dismissals.h"
#include "models/problems/project_check.h"

namespace cuestack::cli {

Catalog loadProject(const std::filesystem::path& file, std::set<std::string>* warnedOf) {
    ReadProject read = openProjectFiles(file);
    if (read.catalog) std::ranges::move(checkProject(*read.catalog, file), std::back_inserter(read.problems));
    if (read.catalog) takeDismissed(read.problems, read.catalog->dismissed);
    for (Problem& problem : read.problems) {
        if (!isAboutSoundFile(problem)) continue;
        problem.severity = Severity::Warning;
        if (warnedOf) warnedOf->insert(problem.value);
    }
    printProblems(fromWorkingFolder(read.problems, file));
    if (!read.catalog || hasErrors(read.problems)) throw std::runtime_error("the project has errors");
    return std::move(*read.catalog);
}

Scenario loadScenario(const std::filesystem::path& file, const Catalog& catalog) {
    const std::string text = readNamed(file, readJsonFile);
    Problems problems;
    std::optional<Scenario> scenario = readScenario(text, pathToUtf8(file), catalog, problems);
    printProblems(problems);
    if (!scenario) throw std::runtime_error("the scenario has errors");
    return std::move(*scenario);
}

QList<QCommandLineOption> replayOptions() {
    return {{"duration-ms", "Stop after this long, instead of when the last play ends.", "N"},
            {"seed", "Seed the random choices. The default is the scenario's, or 0.", "N"}};
}

ReplayChoices::ReplayChoices(const Arguments& arguments)
    : durationMs(arguments.number("duration-ms", limits::scenarioMs)),
      seed(arguments.wholeNumber("seed", 0, UINT64_MAX)) {}

void ReplayChoices::applyTo(Scenario& scenario) const {
    if (durationMs) scenario.durationMs = durationMs;
    if (seed) scenario.seed = *seed;
}

Replay loadReplay(const Arguments& arguments) {
    const std::filesystem::path project = arguments.project();
    const std::vector<std::filesystem::path> scenarios = arguments.scenarios();
    if (scenarios.size() > 1) throw UsageError("name only one SCENARIO");
    const ReplayChoices choices(arguments);
    Replay replay{.catalog = loadProject(project), .folder = project.parent_path()};
    replay.scenario = loadScenario(scenarios.front(), replay.catalog);
    choices.applyTo(replay.scenario);
    return replay;
}

} // namespace cuestack::cli
