#pragma once

#include "engine/scenario/expectation.h"
#include "models/base/progress.h"
#include "models/scenarios/replay/replay.h"

#include <QString>

namespace cuestack {

struct TestLine {
    Expectation expectation;
    double value = 0; ///< Minus infinity for silence, which passes any max and fails any min.
    bool isShort = false;

    bool passes() const {
        return value >= expectation.min.value_or(-HUGE_VAL) && value <= expectation.max.value_or(HUGE_VAL);
    }
};

struct TestReport {
    Problems problems;
    std::vector<TestLine> lines; ///< One for each entry of `expect`, or none if it could not be run.

    bool isUntested() const { return lines.empty() && !hasErrors(problems); }
    bool passes() const { return !hasErrors(problems) && std::ranges::all_of(lines, &TestLine::passes); }
};

/// Renders a scenario and checks its `expect`, if it has any. Whatever could make it pass by a slip is an error.
TestReport runMixTest(const Json& scenario, const std::string& fileName, const Catalog& catalog,
                      const std::filesystem::path& projectFolder, MediaCache& media, const Progress& progress);
/// The same for a file, whose problems go under `name`.
TestReport testScenarioFile(const std::filesystem::path& file, const std::string& name, const Catalog& catalog,
                            const std::filesystem::path& projectFolder, MediaCache& media, const Progress& progress);

/// Such as `peak_db of bus "sfx" from 2000 ms`.
QString subjectOf(const Expectation& expectation);
/// Such as "-0.42 dB, above the max of -1".
QString verdictOf(const TestLine& line);

} // namespace cuestack
