#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "app/cli/junit.h"
#include "app/cli/pending_file.h"
#include "models/base/qt_text.h"
#include "models/export/project_inputs.h"

#include <QDir>
#include <QElapsedTimer>

#include <fstream>
#include <iostream>

namespace cuestack::cli {
namespace {

/// A folder stands for the JSON files in it.
std::vector<std::filesystem::path> scenarioFilesAmong(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : paths) {
        const QDir folder(pathToQt(path));
        if (!folder.exists()) files.push_back(path);
        for (const QString& name : folder.entryList({"*.json"}, QDir::Files, QDir::Name))
            files.push_back(path / pathFromQt(name));
    }
    return files;
}

const char* outcomeOf(const TestReport& report) {
    return report.isUntested() ? "SKIP" : report.passes() ? "PASS" : report.lines.empty() ? "ERROR" : "FAIL";
}

void writeJunit(PendingFile& output, const std::vector<TestedFile>& files) {
    std::ofstream stream(output.path(), std::ios::binary);
    if (!(stream << junitXml(files).toStdString()).flush()) throw output.failure("it could not be written whole");
    stream.close();
    output.commit();
}

} // namespace

ExitStatus runTest(Arguments& arguments) {
    arguments.takeScenarios("SCENARIO...");
    if (!arguments.parse({{"junit", "Also write the results to this file as JUnit XML.", "FILE"}, addPackOption()},
                         "Needs no sound card. Exits with 1 if an expectation fails or a scenario has errors."))
        return ExitStatus::Done;
    const std::filesystem::path project = arguments.project();
    const std::vector<std::filesystem::path> scenarios = scenarioFilesAmong(arguments.scenarios());
    const std::optional<std::filesystem::path> junitPath = arguments.path("junit");
    // With its name left out, the option would take the first scenario.
    if (junitPath && sameName(pathToUtf8(junitPath->extension()), ".json"))
        throw UsageError("--junit needs the name of an XML file, not " + pathToQt(*junitPath));

    catchInterrupts();
    const LoadedProject loaded = loadProject(arguments);
    const Catalog& catalog = loaded.catalog;
    std::optional<PendingFile> junit;
    if (junitPath) {
        junit.emplace(*junitPath);
        ProjectInputs inputs(catalog, project);
        for (const std::filesystem::path& file : scenarios) inputs.add(file);
        for (const std::filesystem::path& file : loaded.addedPacks) inputs.add(file);
        if (inputs.contains(*junitPath)) throw junit->failure("it is one of the inputs");
    }

    MediaCache media(*loaded.files);
    std::vector<TestedFile> files;
    qint64 passed = 0;
    qint64 tested = 0;
    for (const std::filesystem::path& file : scenarios) {
        QElapsedTimer clock;
        clock.start();
        const TestReport report =
            testScenarioFile(file, pathToUtf8(file), catalog, project.parent_path(), media, untilInterrupted());
        if (isInterrupted()) throw std::runtime_error("interrupted; nothing was written");
        files.push_back({pathToQt(file), report, static_cast<double>(clock.elapsed()) / 1000});
        printProblems(report.problems);
        std::cout << outcomeOf(report) << ' ' << pathToUtf8(file) << '\n';
        for (const TestLine& line : report.lines)
            std::cout << (line.passes() ? "  ok    " : "  fails ") << subjectOf(line.expectation).toStdString() << ": "
                      << verdictOf(line).toStdString() << '\n';
        std::cout.flush();
        tested += report.isUntested() ? 0 : 1;
        passed += !report.isUntested() && report.passes() ? 1 : 0;
    }
    if (junit) writeJunit(*junit, files);
    if (tested == 0) throw std::runtime_error("no scenario has an \"expect\", so nothing is tested");
    std::cout << passed << " of " << counted(tested, "scenario", "scenarios").toStdString() << " passed\n";
    return passed == tested ? ExitStatus::Done : ExitStatus::Failed;
}

} // namespace cuestack::cli
