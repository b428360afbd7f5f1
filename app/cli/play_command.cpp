#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/performance.h"
#include "engine/catalog/text.h"
#include "engine/media/media_cache.h"
#include "engine/output/device_stream.h"
#include "engine/scenario/scenario_run.h"

#include <future>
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

/// Gives up on a frozen sound server, where the listing would never return.
std::vector<std::string> outputDeviceNames() {
    std::packaged_task listing(listOutputDevices);
    std::future names = listing.get_future();
    std::thread(std::move(listing)).detach();
    if (names.wait_for(std::chrono::seconds(5)) == std::future_status::timeout)
        throw std::runtime_error("the sound system does not answer");
    return names.get();
}

void checkDeviceName(const std::string& name) {
    const std::vector<std::string> devices = outputDeviceNames();
    if (std::ranges::find(devices, name) != devices.end()) return;
    std::string message = "there is no output device called " + inQuotes(name);
    for (const std::string& device : devices)
        message += (&device == devices.data() ? "; there is " : ", ") + inQuotes(device);
    throw std::runtime_error(message);
}

void announce(const OutputStatus& status) {
    if (status.state == OutputState::Device)
        std::cerr << "Playing on " << inQuotes(status.device) << ". Ctrl+C stops.\n";
    else
        printWarning(status.problem + " Time runs on, with no sound.");
}

void playToTheEnd(ScenarioRun& run, Performance& performance, const std::string& device) {
    Fader fader(run);
    const LiveOutput output([&](std::span<StereoFrame> out) { fader.render(out); }, {.device = device});
    OutputState announced = OutputState::Opening;
    while (!isInterrupted() && (!run.isOver() || announced == OutputState::Opening)) {
        std::this_thread::sleep_for(pollPeriod);
        run.feed(run.status().frame);
        for (const Decision& decision : run.poll()) performance.note(decision);
        if (const OutputStatus status = output.status(); std::exchange(announced, status.state) != status.state)
            announce(status);
    }
    fader.fadeOut();
    const Frames heard = fader.frames() + framesFromMs(output.status().bufferMs + systemQueueMs);
    while (fader.frames() < heard && output.status().state == OutputState::Device)
        std::this_thread::sleep_for(pollPeriod);
}

} // namespace

ExitStatus runPlay(Arguments& arguments) {
    QList<QCommandLineOption> options = Performance::options();
    options << QCommandLineOption("device", "Play on this output, instead of the system's default.", "NAME")
            << QCommandLineOption("list-devices", "List the outputs, the default first, and play nothing.");
    if (!arguments.parse(options, "Plays what render would write. With neither --cue nor --scenario it starts\n"
                                  "every stack. A loop that nothing stops plays until Ctrl+C.\n"
                                  "With no device it says so, and runs silently in real time."))
        return ExitStatus::Done;
    if (arguments.has("list-devices")) {
        const std::vector<std::string> devices = outputDeviceNames();
        for (const std::string& device : devices) std::cout << device << '\n';
        if (devices.empty()) printWarning("No output device was found.");
        return ExitStatus::Done;
    }
    const std::string device = arguments.text("device").value_or("").toStdString();

    catchInterrupts();
    Performance performance(arguments);
    if (!device.empty()) checkDeviceName(device);
    MediaCache media;
    ScenarioRun run(performance.scenario(), performance.catalog(), performance.projectFolder(), media);
    playToTheEnd(run, performance, device);
    printProblems(run.warnings());
    performance.commitLog();
    std::cout << performance.tally() << '\n';
    return ExitStatus::Done;
}

} // namespace cuestack::cli
