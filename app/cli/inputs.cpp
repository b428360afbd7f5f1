#include "app/cli/inputs.h"

#include "app/cli/console.h"
#include "engine/packs/pack_join.h"
#include "models/files/project_files.h"
#include "models/problems/dismissals.h"
#include "models/problems/project_check.h"

namespace cuestack::cli {

QCommandLineOption addPackOption() {
    return {"add-pack", "Add this pack first, as a game would. It may be repeated.", "FILE"};
}

std::optional<LoadedProject> readWithPacks(const Arguments& arguments, const ProjectCheck& check, Problems& problems) {
    const std::filesystem::path file = arguments.project();
    const std::vector<std::filesystem::path> added = arguments.paths("add-pack");
    std::optional<PackedCatalog> main;
    if (isPackFile(diskFiles(), file)) {
        main = readPack(diskFiles(), file, PackCheck::AtOpening, problems);
    } else {
        ReadProject read = openProjectFiles(file);
        if (read.catalog) check(*read.catalog, read.problems);
        problems = fromWorkingFolder(std::move(read.problems), file);
        if (read.catalog) main = {nullptr, std::move(*read.catalog)};
    }
    if (!main) return std::nullopt;
    JoinedCatalog joined(std::move(*main));
    for (const std::filesystem::path& path : added) {
        if (hasErrors(problems)) break;
        if (std::optional<PackedCatalog> pack = readPack(diskFiles(), path, PackCheck::AtOpening, problems))
            joined.add(std::move(*pack), pathToUtf8(path), diskFiles(), file.parent_path(), problems);
    }
    return LoadedProject{std::move(joined.catalog),
                         std::make_shared<MountedFiles>(diskFiles(), file.parent_path(), std::move(joined.mounts)),
                         added};
}

LoadedProject loadProject(const Arguments& arguments, std::set<std::string>* warnedOf) {
    const auto check = [&](const Catalog& catalog, Problems& found) {
        std::ranges::move(checkProject(catalog, arguments.project()), std::back_inserter(found));
        takeDismissed(found, catalog.dismissed);
        for (Problem& problem : found) {
            if (!isAboutSoundFile(problem)) continue;
            problem.severity = Severity::Warning;
            if (warnedOf) warnedOf->insert(problem.value);
        }
    };
    Problems problems;
    std::optional<LoadedProject> project = readWithPacks(arguments, check, problems);
    printProblems(problems);
    if (!project || hasErrors(problems)) throw std::runtime_error("the project has errors");
    return std::move(*project);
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
            {"seed", "Seed the random choices. The default is the scenario's, or 0.", "N"},
            addPackOption()};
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
    LoadedProject loaded = loadProject(arguments);
    Replay replay{.catalog = std::move(loaded.catalog), .folder = project.parent_path(), .packedFiles = loaded.files};
    replay.scenario = loadScenario(scenarios.front(), replay.catalog);
    choices.applyTo(replay.scenario);
    return replay;
}

} // namespace cuestack::cli
