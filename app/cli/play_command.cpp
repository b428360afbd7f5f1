#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/output_options.h"
#include "app/cli/performance.h"
#include "engine/catalog/text.h"
#include "engine/media/media_cache.h"
#include "engine/output/live_statistics.h"
#include "engine/playback/bus_delay.h"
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

/// Returns the statistics as they stand at the end.
LiveStatistics playToTheEnd(ScenarioRun& run, Performance& performance, const OutputChoice& choice,
                            std::optional<PendingLog>& statisticsLog) {
    Fader fader(run);
    const LiveOutput output([&](std::span<StereoFrame> out) { fader.render(out); }, choice,
                            [&](bool isLost) { run.setOutputLost(isLost); });
    const auto statistics = [&] {
        return LiveStatistics{output.status(), output.statistics(), delayFramesOf(performance.catalog(), masterBusId),
                              performance.droppedLogLines() + (statisticsLog ? statisticsLog->droppedLines() : 0)};
    };
    OutputStatus announced;
    Frames recordedSeconds = 0;
    while (!isInterrupted() && (!run.isOver() || announced.state == OutputState::Opening)) {
        std::this_thread::sleep_for(pollPeriod);
        run.feed(run.status().frame);
        for (const Decision& decision : run.poll()) performance.note(decision);
        if (const OutputStatus status = output.status();
            status.state != announced.state || status.device != announced.device)
            announce(announced = status);
        if (const Frames seconds = run.status().frame / outputRateHz;
            statisticsLog && std::exchange(recordedSeconds, seconds) != seconds)
            statisticsLog->write(toJsonLine(statistics().figures(run.status())));
    }
    fader.fadeOut();
    const Frames heard = fader.frames() + framesFromMs(statistics().latencyMs() + systemQueueMs);
    while (fader.frames() < heard && output.status().state == OutputState::Device)
        std::this_thread::sleep_for(pollPeriod);
    return statistics();
}

} // namespace

ExitStatus runPlay(Arguments& arguments) {
    QList<QCommandLineOption> options = Performance::options() + outputOptions();
    options << QCommandLineOption("stats", "Print render time, underruns, voices and cache use at the end.")
            << QCommandLineOption("stats-log", "Write the same to this file, one JSON object a second.", "FILE");
    if (!arguments.parse(options, "Plays what render would write. With neither --cue nor --scenario it starts\n"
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
    MediaCache media;
    ScenarioRun run(performance.scenario(), performance.catalog(), performance.projectFolder(), media);
    performance.mentionDelay();
    const LiveStatistics statistics = playToTheEnd(run, performance, choice, statisticsLog);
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
