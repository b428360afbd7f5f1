#pragma once

#include "app/cli/arguments.h"
#include "app/cli/inputs.h"
#include "app/cli/pending_log.h"
#include "engine/playback/api/decision.h"
#include "engine/scenario/scenario.h"
#include "models/scenarios/replay/play_counter.h"
#include "models/script/offline_script_host.h"
#include "models/script/script_runner.h"

#include <set>

namespace cuestack::cli {

/// What `render` and `play` share: the project, what to play from it, and the log.
class Performance {
public:
    static QList<QCommandLineOption> options();

    /// Prints the problems that it meets, and throws if one is an error. A missing sound is only a warning.
    Performance(const Arguments& arguments, Pace pace);

    const Catalog& catalog() const { return project_.catalog; }
    const Files& files() const { return *project_.files; }
    const Scenario& scenario() const { return scenario_; }
    std::filesystem::path projectFolder() const { return projectFile_.parent_path(); }

    bool hasScript() const { return !scripts_.empty(); }
    /// Runs the script to its end or the duration, and prints what it prints. Returns its error, if it had one.
    std::optional<Problem> runScript(MediaCache& media, std::function<void(ScenarioStep)> onStep,
                                     std::function<void(Frames)> onClock) const;
    /// Makes the script's commands the scenario. Throws if it fails or never ends.
    void recordScript(MediaCache& media);
    [[noreturn]] static void failScript(const Problem& error);

    /// Throws if writing this file would destroy an input, or the log. `option` is the one that named it.
    std::unique_ptr<PendingFile> openOutput(const QString& option, const std::filesystem::path& path) const;

    /// Logs a decision, and warns once of each sound that is missing or whose stream is lost.
    void note(const Decision& decision);
    /// Such as "12 plays started, 3 dropped".
    std::string tally() const;
    std::uint64_t droppedLogLines() const { return log_ ? log_->droppedLines() : 0; }
    /// Says so, if the master bus has a limiter.
    void mentionDelay() const;
    /// Until now, an existing log is untouched.
    void commitLog();

private:
    void refuseIfInput(const PendingFile& output) const;

    std::filesystem::path projectFile_;
    std::optional<std::filesystem::path> scenarioFile_;
    std::vector<Script> scripts_;
    LoadedProject project_;
    Scenario scenario_;
    std::optional<PendingLog> log_;
    std::set<std::string> reportedSounds_;
    std::set<std::string> reportedStreams_;
    std::set<Reason> reportedReasons_;
    std::optional<PlayTally> tally_;
};

} // namespace cuestack::cli
