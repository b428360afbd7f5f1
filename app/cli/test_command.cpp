#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "app/cli/junit.h"
#include "app/cli/pending_file.h"
#include "engine/catalog/project_reader.h"
#include "models/exchange/project_inputs.h"
#include "models/qt_text.h"

#include <QElapsedTimer>

#include <fstream>
#include <iostream>

namespace cuestack::cli {
namespace {

TestReport testFile(const std::filesystem::path& file, const Catalog& catalog, const std::filesystem::path& folder,
                    MediaCache& media) {
    Problems problems;
    std::optional<Json> root;
    try {
        root = parseJson(readJsonFile(file), pathToUtf8(file), problems).root;
    } catch (const std::runtime_error& error) {
        problems.push_back({.file = pathToUtf8(file), .message = error.what()});
    }
    TestReport report;
    if (root) report = runMixTest(*root, pathToUtf8(file), catalog, folder, media, [] { return !isInterrupted(); });
    report.problems.insert(report.problems.begin(), problems.begin(), problems.end());
    return report;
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
    if (!arguments.parse({{"junit", "Also write the results to this file as JUnit XML.", "FILE"}},
                         "Needs no sound card. Exits with 1 if an expectation fails or a scenario has errors."))
        return ExitStatus::Done;
    const std::filesystem::path project = arguments.project();
    const std::vector<std::filesystem::path> scenarios = arguments.scenarios();
    const std::optional<std::filesystem::path> junitPath = arguments.path("junit");

    catchInterrupts();
    const Catalog catalog = loadProject(project);
    std::optional<PendingFile> junit;
    if (junitPath) {
        junit.emplace(*junitPath);
        ProjectInputs inputs(catalog, project);
        for (const std::filesystem::path& file : scenarios) inputs.add(file);
        if (inputs.contains(*junitPath)) throw junit->failure("it is one of the inputs");
    }

    MediaCache media;
    std::vector<TestedFile> files;
    qint64 passed = 0;
    for (const std::filesystem::path& file : scenarios) {
        QElapsedTimer clock;
        clock.start();
        const TestReport report = testFile(file, catalog, project.parent_path(), media);
        if (isInterrupted()) throw std::runtime_error("interrupted; nothing was written");
        files.push_back({pathToQt(file), report, static_cast<double>(clock.elapsed()) / 1000});
        printProblems(report.problems);
        std::cout << (report.passes()        ? "PASS "
                      : report.lines.empty() ? "ERROR "
                                             : "FAIL ")
                  << pathToUtf8(file) << '\n';
        for (const TestLine& line : report.lines)
            std::cout << (line.passes() ? "  ok    " : "  fails ") << subjectOf(line.expectation).toStdString() << ": "
                      << verdictOf(line).toStdString() << '\n';
        std::cout.flush();
        passed += report.passes() ? 1 : 0;
    }
    if (junit) writeJunit(*junit, files);
    std::cout << passed << " of " << counted(std::ssize(files), "scenario", "scenarios").toStdString() << " passed\n";
    return passed == std::ssize(files) ? ExitStatus::Done : ExitStatus::Failed;
}

} // namespace cuestack::cli
