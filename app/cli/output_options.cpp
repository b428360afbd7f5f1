#include "app/cli/output_options.h"

#include "app/cli/console.h"
#include "engine/base/text.h"
#include "engine/devices/live/device_list.h"
#include "models/base/qt_text.h"

#include <future>
#include <iostream>

namespace cuestack::cli {
namespace {

QStringList backendNames() {
    QStringList names{"auto"};
    for (const OutputBackend& backend : outputBackends()) names += toQt(backend.name);
    return names;
}

/// Gives up on a frozen sound server, where the listing would never return.
std::vector<OutputDevice> devicesOf(const std::string& backend) {
    std::packaged_task listing(listOutputDevices);
    std::future devices = listing.get_future();
    std::thread(std::move(listing), backend).detach();
    if (devices.wait_for(std::chrono::seconds(5)) == std::future_status::timeout)
        throw std::runtime_error("the sound system does not answer");
    return devices.get();
}

} // namespace

QList<QCommandLineOption> outputOptions() {
    return {
        {"backend", "Play through this sound system: " + backendNames().join(", ") + ".", "NAME"},
        {"device", "Play on this output, instead of the system's default.", "NAME"},
        {"buffer-ms",
         QString("Queue this much sound for the device, from %1 to %2. The default is %3.")
             .arg(OutputChoice::shortestBufferMs)
             .arg(OutputChoice::longestBufferMs)
             .arg(OutputChoice::defaultBufferMs),
         "N"},
        {"list-devices", "List the outputs, the default first, and play nothing."},
    };
}

OutputChoice outputChoiceOf(const Arguments& arguments) {
    const QString backend = arguments.text("backend").value_or("auto");
    if (!backendNames().contains(backend))
        throw UsageError(QString("--backend must be one of %1, not \"%2\"").arg(backendNames().join(", "), backend));
    const std::optional<quint64> bufferMs =
        arguments.wholeNumber("buffer-ms", OutputChoice::shortestBufferMs, OutputChoice::longestBufferMs);
    return {.device = arguments.text("device").value_or("").toStdString(),
            .backend = backend == "auto" ? "" : backend.toStdString(),
            .bufferMs = static_cast<int>(bufferMs.value_or(OutputChoice::defaultBufferMs))};
}

void printDevices(const OutputChoice& choice) {
    const std::vector<OutputDevice> devices = devicesOf(choice.backend);
    for (const OutputDevice& device : devices) std::cout << device.name << '\n';
    if (devices.empty()) printWarning("No output device was found.");
}

void checkDeviceName(const OutputChoice& choice) {
    if (choice.device.empty()) return;
    const std::vector<OutputDevice> devices = devicesOf(choice.backend);
    if (findDevice(devices, choice.device)) return;
    std::string message = "there is no output device called " + inQuotes(choice.device);
    for (const OutputDevice& device : devices)
        message += (&device == devices.data() ? "; there is " : ", ") + inQuotes(device.name);
    throw std::runtime_error(message);
}

} // namespace cuestack::cli
