#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/output_options.h"
#include "app/cli/performance.h"
#include "engine/base/text.h"
#include "engine/devices/live/live_output.h"
#include "engine/devices/live_statistics.h"
#include "engine/media/media_cache.h"
#include "engine/playback/api/bus_delay.h"
#include "engine/scenario/scenario_run.h"

#include <iomanip>
#include <iostream>
#include <thread>

namespace cuestack::cli {
namespace {

using OutputState = OutputStatus::State;

constexpr auto pollPeriod = std::chrono::milliseconds(10);
/// Closing a stream drops what the system has queued, and a wireless headset queues a fifth of a second.
constexpr double systemQueueMs = 300;

/// Stands between the run and the output, to count frames and to end without a click.
class Fader {
public:
    explicit Fader(ScenarioRun& run) : run_(run) {}

    /// For the audio thread.
    void render(std::span<StereoFrame> out) noexcept {
        run_.render(out);
        if (fading_) {
            for (StereoFrame& frame : out) {
                rampLeft_ = std::max(rampLeft_ - 1, 0);
                const float gain = static_cast<float>(rampLeft_) / rampFrames;
                frame = {frame.left * gain, frame.right * gain};
            }
        }
        frames_ += std::ssize(out);
    }

    void fadeOut() { fading_ = true; }
    Frames frames() const { return frames_; }

private:
    static constexpr int rampFrames = 5 * outputRateHz / 1000;

    ScenarioRun& run_;
    std::atomic<bool> fading_ = false;
    std::atomic<Frames> frames_ = 0;
    int rampLeft_ = rampFrames;
};

void announce(const OutputStatus& status) {
    if (status.state == OutputState::Device)
        std::cerr << "Playing on " << inQuotes(status.device) << ". Ctrl+C stops.\n";
    else if (status.state == OutputState::Silent)
        printWarning(status.problem + " Time runs on, with no sound.");
}

void printStatistics(const std::vector<Statistic>& figures) {
    std::string_view group;
    for (const Statistic& figure : figures) {
        if (std::exchange(group, figure.group) != figure.group) std::cout << group << '\n';
        std::cout << "  " << std::left << std::setw(22) << figure.label << figure.text() << '\n';
    }
}

/// The run on a device, which opens at the first tick.
class Player {
public:
    Player(ScenarioRun& run, Performance& performance, OutputChoice choice, std::optional<PendingLog>& statisticsLog)
        : run_(run), performance_(performance), choice_(std::move(choice)), statisticsLog_(statisticsLog) {}

    /// Returns once the output is near enough to this frame for a script to go on.
    void keepUpWith(Frames frame) {
        while (!isInterrupted() && run_.status().frame + ScenarioRun::leadFrames / 2 < frame) tick();
    }

    void playToTheEnd() {
        while (!isInterrupted() && (!run_.isOver() || announced_.state == OutputState::Opening)) tick();
    }

    /// Ramps out, and returns the statistics as they stand once that has been heard.
    LiveStatistics finish() {
        if (!output_) return {};
        fader_.fadeOut();
        const Frames heard = fader_.frames() + framesFromMs(statistics().latencyMs() + systemQueueMs);
        while (fader_.frames() < heard && output_->status().state == OutputState::Device)
            std::this_thread::sleep_for(pollPeriod);
        LiveStatistics last = statistics();
        output_.reset();
        return last;
    }

private:
    LiveStatistics statistics() const {
        return {output_->status(), output_->statistics(), delayFramesOf(performance_.catalog(), masterBusId),
                performance_.droppedLogLines() + (statisticsLog_ ? statisticsLog_->droppedLines() : 0)};
    }

    void tick() {
        run_.feed(run_.status().frame);
        if (!output_)
            output_.emplace([this](std::span<StereoFrame> out) { fader_.render(out); }, choice_,
                            [this](bool isLost) { run_.setOutputLost(isLost); });
        std::this_thread::sleep_for(pollPeriod);
        for (const Decision& decision : run_.poll()) performance_.note(decision);
        if (const OutputStatus status = output_->status();
            status.state != announced_.state || status.device != announced_.device)
            announce(announced_ = status);
        if (const Frames seconds = run_.status().frame / outputRateHz;
            statisticsLog_ && std::exchange(recordedSeconds_, seconds) != seconds)
            statisticsLog_->write(toJsonLine(statistics().figures(run_.status())));
    }

    ScenarioRun& run_;
    Performance& performance_;
    OutputChoice choice_;
    std::optional<PendingLog>& statisticsLog_;
    Fader fader_{run_};
    std::optional<LiveOutput> output_;
    OutputStatus announced_;
    Frames recordedSeconds_ = 0;
};

} // namespace

ExitStatus runPlay(Arguments& arguments) {
    QList<QCommandLineOption> options = Performance::options() + outputOptions();
    options << QCommandLineOption("stats", "Print render time, underruns, voices and cache use at the end.")
            << QCommandLineOption("stats-log", "Write the same to this file, one JSON object a second.", "FILE");
    if (!arguments.parse(options, "Plays what render would write. With no --cue, --scenario or --script it starts\n"
                                  "every stack. A loop that nothing stops plays until Ctrl+C.\n"
                                  "With no device it says so, and runs silently in real time."))
        return ExitStatus::Done;
    const OutputChoice choice = outputChoiceOf(arguments);
    if (arguments.has("list-devices")) {
        printDevices(choice);
        return ExitStatus::Done;
    }
    const std::optional<std::filesystem::path> statisticsPath = arguments.path("stats-log");

    catchInterrupts();
    Performance performance(arguments, Pace::Live);
    std::optional<PendingLog> statisticsLog;
    if (statisticsPath) statisticsLog.emplace(performance.openOutput("stats-log", *statisticsPath), Pace::Live);
    checkDeviceName(choice);
    MediaCache media(performance.files());
    Scenario scenario = performance.scenario();
    scenario.isOpenEnded = performance.hasScript();
    ScenarioRun run(scenario, performance.catalog(), performance.projectFolder(), media);
    performance.mentionDelay();
    Player player(run, performance, choice, statisticsLog);
    std::optional<Problem> scriptError;
    if (performance.hasScript()) {
        scriptError = performance.runScript(
            media, [&](ScenarioStep step) { run.append(std::move(step)); },
            [&](Frames frame) { player.keepUpWith(frame); });
        run.closeSteps();
    }
    if (!scriptError) player.playToTheEnd();
    const LiveStatistics statistics = player.finish();
    if (scriptError) Performance::failScript(*scriptError);
    const std::vector<Statistic> figures = statistics.figures(run.status());

    printProblems(run.warnings());
    if (const std::uint64_t dropped = run.status().lostDecisions + statistics.droppedLogLines; dropped > 0)
        printWarning(std::to_string(dropped) + " log records came too fast to be kept.");
    performance.commitLog();
    if (statisticsLog) {
        statisticsLog->write(toJsonLine(figures));
        statisticsLog->commit();
    }
    std::cout << performance.tally() << '\n';
    if (arguments.has("stats")) printStatistics(figures);
    return ExitStatus::Done;
}

} // namespace cuestack::cli
