#include "engine/capi/game_output.h"

#include "engine/base/text.h"
#include "engine/base/thread.h"
#include "engine/capi/results.h"
#include "engine/capi/threaded_output.h"
#include "engine/devices/pumped_output.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace cuestack::library {
namespace {

[[noreturn]] void refuseWithoutThreads(const std::string& backend) {
    throw Refusal(CUESTACK_BAD_ARGUMENT, "the back end " + inQuotes(backend) +
                                             R"( needs threads; with none, there is only "silent" and "host")");
}

/// As `OutputChoice` names it. Nothing for one that opens no device.
std::optional<std::string> deviceBackendOf(const std::string& backend) {
    if (backend == silentBackend || backend == hostBackend) return std::nullopt;
    if (!hasThreads) refuseWithoutThreads(backend);
    const std::vector<std::string> names = backendNames();
    if (std::ranges::find(names, backend) == names.end())
        throw Refusal(CUESTACK_BAD_ARGUMENT,
                      "there is no back end " + inQuotes(backend) + "; there is " + listedNames(names));
    return backend == automaticBackend ? std::string() : backend;
}

} // namespace

std::vector<std::string> backendNames() {
    std::vector<std::string> names{silentBackend, hostBackend};
    if constexpr (hasThreads) {
        names.emplace_back(automaticBackend);
        for (OutputBackend& backend : outputBackends()) names.push_back(std::move(backend.name));
    }
    return names;
}

std::vector<OutputDevice> devicesOf(const std::string& backend) {
    if (const std::optional<std::string> name = deviceBackendOf(backend)) {
        if constexpr (hasThreads) return listOutputDevices(*name);
    }
    return {};
}

void addBackend(const cuestack_backend* backend) {
    if (!backend || !backend->name || (backend->start ? !backend->stop : backend->user != CUESTACK_BUILT_IN_OUTPUT))
        throw Refusal(CUESTACK_BAD_ARGUMENT, "a back end needs a name, a start and a stop");
    const std::string name = backend->name;
    const auto refuse = [&] { throw Refusal(CUESTACK_BAD_ARGUMENT, "the name " + inQuotes(name) + " is taken"); };
    if (name == silentBackend || name == hostBackend || name == automaticBackend) refuse();
    if constexpr (hasThreads) {
        try {
            registerOutputBackend(*backend);
        } catch (const DeviceError&) {
            refuse();
        }
    } else {
        refuseWithoutThreads(name);
    }
}

OutputRequest readOutputRequest(const std::string& backend, KeyReader& keys) {
    const std::optional<std::string> name = deviceBackendOf(backend);
    // Empty is the default device, as a game's settings may well hold it.
    const Option* option = keys.member("device");
    const auto* device = option ? std::get_if<std::string_view>(&option->value) : nullptr;
    if (option && !device) keys.fail("device", "must be text");
    const std::optional<int> bufferMs = keys.read<int>(
        {.key = "buffer_ms", .min = OutputChoice::shortestBufferMs, .max = OutputChoice::longestBufferMs});
    return {backend,
            {std::string(device ? *device : ""), !name, name.value_or(""),
             bufferMs.value_or(OutputChoice::defaultBufferMs)}};
}

GameOutput::GameOutput(Renderer& renderer, int hostRateHz, bool isOffline, bool isPumped)
    : standIn_([&renderer](std::span<StereoFrame> out) { renderer.render(out); },
               [&renderer](bool isLost) { renderer.setOutputLost(isLost); }),
      hostRateHz_(hostRateHz), hostGate_([this](std::span<StereoFrame> out) { standIn_.pull(out); }),
      // Only the game knows whether its own device ran dry.
      hostFeed_({.rateHz = hostRateHz, .reportsUnderruns = true}, hostGate_, hostHealth_),
      isPumped_(isPumped || !hasThreads) {
    hostHealth_.isAudible = true;
    if (isOffline) return;
    if (isPumped_)
        driver_ = std::make_unique<PumpedOutput>(standIn_);
    else if constexpr (hasThreads)
        driver_ = makeThreadedOutput(standIn_);
}

void GameOutput::choose(const OutputRequest& request) {
    if (isPumped_ && !request.choice.silent) refuseWithoutThreads(request.backend);
    const std::lock_guard lock(mutex_);
    if (request.backend == hostBackend) {
        if (driver_) driver_->choose(std::nullopt);
        if (turn_ == Turn::Backend) turn_ = Turn::Host;
    } else {
        for (Turn turn = Turn::Host; !turn_.compare_exchange_weak(turn, Turn::Backend) && turn != Turn::Backend;
             turn = Turn::Host)
            std::this_thread::yield();
        if (driver_) driver_->choose(request.choice);
    }
    backend_ = request.backend;
}

void GameOutput::pump() {
    const std::lock_guard lock(mutex_);
    if (driver_) driver_->pump(OutputClock::now());
}

bool GameOutput::pull(std::span<float> samples) noexcept {
    if (Turn turn = Turn::Host; !turn_.compare_exchange_strong(turn, Turn::HostPulling)) return false;
    hostFeed_.fill(samples);
    turn_ = Turn::Host;
    return true;
}

std::string GameOutput::backend() const {
    const std::lock_guard lock(mutex_);
    return backend_;
}

LiveStatistics GameOutput::statistics() const {
    const std::lock_guard lock(mutex_);
    if (std::optional<LiveStatistics> driven = driver_ ? driver_->statistics() : std::nullopt)
        return std::move(*driven);
    LiveStatistics host{
        {.state = OutputStatus::State::Device, .rateHz = hostRateHz_, .converterMs = hostFeed_.converterMs()},
        hostGate_.statistics()};
    host.output.outages = standIn_.outages();
    return host;
}

} // namespace cuestack::library
