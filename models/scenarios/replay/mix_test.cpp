#include "models/scenarios/replay/mix_test.h"

#include "engine/base/text.h"
#include "engine/catalog/files/project_reader.h"
#include "models/base/qt_text.h"
#include "models/scenarios/replay/log_gauge.h"
#include "models/scenarios/replay/missing_words.h"
#include "models/scenarios/replay/mix_figures.h"

#include <QObject>

#include <list>

namespace cuestack {
namespace {

Probe probeOf(const Expectation& entry, const Catalog& catalog) {
    Probe probe{.bus = catalog.find<Bus>(entry.bus)};
    if (!entry.cue.empty())
        catalog.cues.forEach([&](CueId id, const Cue& cue) {
            if (sameName(cue.name, entry.cue)) probe.cues.push_back(id);
        });
    return probe;
}

void checkLog(const Replay& replay, TestReport& report, MediaCache& media, const Progress& progress) {
    const auto fail = [&](int line, std::string place, std::string message) {
        report.problems.push_back(
            {.file = replay.scenario.fileName, .line = line, .place = std::move(place), .message = std::move(message)});
    };
    LoggedSounds sounds(replay.catalog);
    std::list<LogGauge> gauges;
    for (TestLine& line : report.lines)
        if (!line.expectation.isOfSamples()) gauges.emplace_back(line.expectation, replay.catalog, sounds);
    std::set<std::string> missing;
    std::unordered_set<CueId> askedFor;
    const auto onDecision = [&](const Decision& decision) {
        bool isCounted = false;
        for (LogGauge& gauge : gauges) isCounted = gauge.add(decision) || isCounted;
        if (decision.cueId) askedFor.insert(*decision.cueId);
        if (decision.event == Event::Missing && !isCounted && missing.insert(decision.cue).second)
            fail(0, {}, sentenceOnMissing(decision, replay.folder));
    };
    const OfflineResult result =
        replay.run(media, {.onDecision = onDecision, .keepsGoing = progress.keepsGoing(), .silent = true});
    auto gauge = gauges.begin();
    for (TestLine& line : report.lines)
        if (!line.expectation.isOfSamples()) line.value = gauge++->valueAt(result.frames);
    for (const Problem& warning : result.warnings) fail(warning.line, warning.place, warning.message);
    for (std::size_t index = 0; index < replay.scenario.steps.size(); ++index)
        if (const ScenarioStep& step = replay.scenario.steps[index];
            replay.scenario.durationMs && framesFromMs(step.atMs) >= result.frames)
            fail(step.line, "step " + std::to_string(index + 1) + ", at_ms", "is past the end of the scenario");
    for (std::size_t index = 0; index < report.lines.size(); ++index) {
        const Expectation& entry = report.lines[index].expectation;
        const std::string place = "expect " + std::to_string(index + 1);
        if ((entry.fromMs > 0 || replay.scenario.durationMs) && entry.stretch().start >= result.frames)
            fail(entry.line, place + ", from_ms", "is past the end of the scenario");
        if (entry.measure != Measure::Count && !entry.cue.empty())
            if (const std::vector<CueId> cues = probeOf(entry, replay.catalog).cues;
                !cues.empty() && std::ranges::none_of(cues, [&](CueId cue) { return askedFor.contains(cue); }))
                fail(entry.line, place + ", cue", "the scenario never asks for " + inQuotes(entry.cue));
    }
}

/// One render for each part of the mix that is asked about.
void checkSamples(const Replay& replay, TestReport& report, MediaCache& media, const Progress& progress) {
    std::map<std::pair<std::string, std::string>, std::vector<TestLine*>> byPart;
    for (TestLine& line : report.lines)
        if (line.expectation.isOfSamples()) byPart[{line.expectation.bus, line.expectation.cue}].push_back(&line);
    for (const auto& [part, lines] : byPart) {
        std::vector<LevelGauge> gauges;
        for (const TestLine* line : lines)
            gauges.emplace_back(line->expectation.stretch(),
                                LevelGauge::Wants{line->expectation.measure == Measure::Lufs,
                                                  line->expectation.measure == Measure::TruePeakDb});
        const auto onSamples = [&](std::span<const StereoFrame> frames) {
            for (LevelGauge& gauge : gauges) gauge.add(frames);
        };
        replay.run(media, {.onSamples = onSamples,
                           .keepsGoing = progress.keepsGoing(),
                           .probe = probeOf(lines.front()->expectation, replay.catalog)});
        for (std::size_t index = 0; index < lines.size(); ++index) {
            const Measure measure = lines[index]->expectation.measure;
            const LevelGauge& gauge = gauges[index];
            lines[index]->value = measure == Measure::PeakDb ? gauge.peakDb()
                                  : measure == Measure::Lufs ? gauge.loudness().lufs
                                                             : gauge.truePeakDb();
            lines[index]->isShort = measure == Measure::Lufs && gauge.loudness().isShort;
        }
    }
}

} // namespace

TestReport runMixTest(const Json& scenario, const std::string& fileName, const Catalog& catalog,
                      const std::filesystem::path& projectFolder, MediaCache& media, const Progress& progress) {
    TestReport report;
    const std::optional<Scenario> steps = readScenario(scenario, fileName, catalog, report.problems);
    const auto expectations = readExpectations(scenario, fileName, catalog, report.problems);
    const bool expectsNothing = expectations && expectations->empty();
    // A mistyped key could make a test pass. One outside the steps could be "expect" itself.
    for (Problem& problem : report.problems)
        if (problem.kind == ProblemKind::UnknownKey && (!expectsNothing || problem.place.empty()))
            problem.severity = Severity::Error;
    if (expectsNothing || hasErrors(report.problems)) return report;

    for (const Expectation& expectation : *expectations) report.lines.push_back({expectation});
    try {
        const Replay replay{*steps, catalog, projectFolder};
        checkLog(replay, report, media, progress);
        checkSamples(replay, report, media, progress);
    } catch (const ScenarioError& error) {
        report.problems.push_back({.file = fileName, .message = error.what()});
    }
    if (hasErrors(report.problems)) report.lines.clear();
    return report;
}

TestReport testScenarioFile(const std::filesystem::path& file, const std::string& name, const Catalog& catalog,
                            const std::filesystem::path& projectFolder, MediaCache& media, const Progress& progress) {
    Problems problems;
    std::optional<Json> root;
    try {
        root = parseJson(readJsonFile(file), name, problems).root;
    } catch (const std::runtime_error& error) {
        problems.push_back({.file = name, .message = error.what()});
    }
    TestReport report;
    if (root) report = runMixTest(*root, name, catalog, projectFolder, media, progress);
    report.problems.insert(report.problems.begin(), problems.begin(), problems.end());
    return report;
}

QString subjectOf(const Expectation& expectation) {
    QStringList words{nameOf(expectation.measure)};
    if (expectation.event) words << "of" << nameOf(*expectation.event);
    if (expectation.reason) words << "for" << nameOf(*expectation.reason);
    if (!expectation.part.empty()) words << "of part" << toQt(expectation.part.text());
    if (!expectation.cue.empty()) words << "of cue" << toQt(inQuotes(expectation.cue));
    if (!expectation.stack.empty()) words << "in stack" << toQt(inQuotes(expectation.stack));
    if (!expectation.bus.empty()) words << "on bus" << toQt(inQuotes(expectation.bus));
    if (expectation.fromMs > 0) words << "from" << toQt(numberText(expectation.fromMs)) << "ms";
    if (expectation.toMs) words << "to" << toQt(numberText(*expectation.toMs)) << "ms";
    return words.join(' ');
}

QString verdictOf(const TestLine& line) {
    const Expectation& entry = line.expectation;
    const char* unit = entry.measure == Measure::PeakDb       ? "dB"
                       : entry.measure == Measure::TruePeakDb ? "dBTP"
                       : line.isShort                         ? "LUFS (short)"
                                                              : "LUFS";
    QString value = entry.isOfSamples() ? levelText(line.value, unit, 2) : toQt(numberText(line.value));
    if (line.passes()) return value;
    const bool isAbove = entry.max && line.value > *entry.max;
    return (isAbove ? QObject::tr("%1, above the max of %2") : QObject::tr("%1, below the min of %2"))
        .arg(value, toQt(numberText(isAbove ? *entry.max : *entry.min)));
}

} // namespace cuestack
