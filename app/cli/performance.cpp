#include "app/cli/performance.h"

#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "engine/playback/api/bus_delay.h"
#include "models/base/qt_text.h"
#include "models/export/project_inputs.h"
#include "models/scenarios/replay/missing_words.h"

#include <iostream>

namespace cuestack::cli {

QList<QCommandLineOption> Performance::options() {
    QList<QCommandLineOption> options{
        {"cue", "Play this one name, as a game would.", "NAME"},
        {"scenario", "Run the timed commands in this JSON file.", "FILE"},
        {"script", "Run this JavaScript file, which plays through the object Sound. Several run in turn.", "FILE"},
        {"log", "Write every decision to this file, one JSON object a line.", "FILE"},
    };
    return options << replayOptions();
}

Performance::Performance(const Arguments& arguments, Pace pace)
    : projectFile_(arguments.project()), scenarioFile_(arguments.path("scenario")) {
    const std::optional<QString> cue = arguments.text("cue");
    const ReplayChoices choices(arguments);
    const std::optional<std::filesystem::path> logPath = arguments.path("log");
    const std::vector<std::filesystem::path> scriptFiles = arguments.paths("script");
    if (cue && scenarioFile_) throw UsageError("give --cue or --scenario, not both");
    if (!scriptFiles.empty() && (cue || scenarioFile_)) throw UsageError("give --script without --cue or --scenario");

    project_ = loadProject(arguments, &reportedSounds_);
    tally_.emplace(catalog());
    for (const std::filesystem::path& file : scriptFiles) scripts_.push_back(readNamed(file, readScript));
    if (scenarioFile_)
        scenario_ = loadScenario(*scenarioFile_, catalog());
    else if (!hasScript())
        scenario_ = cue ? scenarioPlaying(cue->toStdString()) : scenarioStartingEveryStack(catalog());
    choices.applyTo(scenario_);

    bool hasTracks = false;
    catalog().stacks.forEach([&](StackId, const Stack& stack) { hasTracks = hasTracks || !stack.tracks.empty(); });
    if (!cue && !scenarioFile_ && !hasScript() && !hasTracks)
        printWarning("no stack has tracks to start; give --cue, --scenario or --script");

    if (logPath) log_.emplace(openOutput("log", *logPath), pace);
}

std::optional<Problem> Performance::runScript(MediaCache& media, std::function<void(ScenarioStep)> onStep,
                                              std::function<void(Frames)> onClock) const {
    const std::optional<double> durationMs = scenario_.durationMs;
    std::set<std::string> warnings;
    const auto warnOnce = [&](const std::string& warning) {
        if (warnings.insert(warning).second) printWarning(warning);
    };
    OfflineScriptHost offlineHost(catalog(), projectFolder(), media,
                                  {scenario_.seed, durationMs ? std::optional(framesFromMs(*durationMs)) : std::nullopt,
                                   std::move(onStep), std::move(onClock), warnOnce});
    ScriptRunner runner(offlineHost, scenario_.seed);
    QObject::connect(&runner, &ScriptRunner::printed, [](const QString& line) {
        std::cout << line.toStdString() << '\n' << std::flush;
    });
    for (const Script& script : scripts_) {
        const ScriptOutcome outcome = runner.run(script, runner.clock(), isInterrupted);
        if (outcome.error || outcome.wasStopped) return outcome.error;
        if (durationMs && runner.clock() >= framesFromMs(*durationMs)) break;
    }
    return std::nullopt;
}

void Performance::recordScript(MediaCache& media) {
    std::vector<ScenarioStep> steps;
    const auto onStep = [&](ScenarioStep step) {
        if (steps.size() == limits::scenarioCommands)
            throw std::runtime_error("past the limit of " + std::to_string(limits::scenarioCommands) +
                                     " commands; if the script has no end, give a duration");
        // Doubling up to the limit would hold the steps twice over at the last move.
        if (steps.size() == limits::scenarioCommands / 16) steps.reserve(limits::scenarioCommands);
        steps.push_back(std::move(step));
    };
    const auto onClock = [](Frames frame) {
        if (frame > framesFromMs(limits::scenarioMs))
            throw std::runtime_error("past the limit of three hours; if the script has no end, give a duration");
    };
    const std::optional<Problem> error = runScript(media, onStep, onClock);
    if (isInterrupted()) throw std::runtime_error("interrupted; nothing was written");
    if (error) failScript(*error);
    scenario_.steps = std::move(steps);
    scenario_.fileName = scripts_.back().fileName.toStdString();
    if (log_) refuseIfInput(log_->file());
}

void Performance::failScript(const Problem& error) {
    printProblems({error});
    throw std::runtime_error("the script failed");
}

std::unique_ptr<PendingFile> Performance::openOutput(const QString& option, const std::filesystem::path& path) const {
    auto output = std::make_unique<PendingFile>(path);
    if (log_ && output->hasSameTarget(log_->file())) throw UsageError("--" + option + " and --log name the same file");

    refuseIfInput(*output);
    return output;
}

void Performance::refuseIfInput(const PendingFile& output) const {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(output.target(), ignored)) return;
    ProjectInputs inputs(catalog(), projectFile_);
    for (const std::filesystem::path& pack : project_.addedPacks) inputs.add(pack);
    if (scenarioFile_) inputs.add(*scenarioFile_);
    for (const Script& script : scripts_) inputs.add(pathFromQt(script.fileName));
    std::set<std::string> names;
    for (ScenarioStep step : scenario_.steps)
        if (const Play* play = playOf(step.command); play && !play->cue.empty()) names.insert(play->cue);
    for (const std::string& name : names) inputs.add(projectFolder() / pathFromUtf8(name));
    if (inputs.contains(output.target())) throw output.failure("it is one of the inputs");
}

void Performance::note(const Decision& decision) {
    if (log_) log_->write(toJsonLine(decision));
    tally_->add(decision);
    if (decision.reason == Reason::StreamLost && reportedStreams_.insert(decision.file).second)
        printWarning(inQuotes(decision.file) + " was cut off. " + explanationOf(decision.reason));
    if (decision.event == Event::Ignored && reportedReasons_.insert(decision.reason).second)
        printWarning("a command did nothing. " + explanationOf(decision));
    if (!decision.origin.nearest.empty() && decision.event == Event::Trigger &&
        reportedSounds_.insert(decision.origin.asked).second)
        printWarning("the event " + inQuotes(decision.origin.asked) + " did nothing. " + explanationOf(decision));
    if (decision.event != Event::Missing) return;
    const std::string& sound = decision.file.empty() ? decision.cue : decision.file;
    if (reportedSounds_.insert(sound).second) printWarning(sentenceOnMissing(decision, projectFolder()));
}

std::string Performance::tally() const {
    std::string text = counted(tally_->count(Event::Start), "play", "plays").toStdString() + " started";
    for (const auto& [event, fate] :
         {std::pair{Event::Drop, " dropped"}, {Event::Steal, " stolen"}, {Event::Missing, " missing"}})
        if (const int count = tally_->count(event); count > 0) text += ", " + std::to_string(count) + fate;
    return text;
}

void Performance::mentionDelay() const {
    const Frames frames = delayFramesOf(catalog(), masterBusId);
    if (frames == 0) return;
    std::cerr << "The master bus's limiter delays the sound by " << frames << " frames (" << msOfDelay(frames)
              << " ms).\n";
}

void Performance::commitLog() {
    if (log_) log_->commit();
}

} // namespace cuestack::cli
