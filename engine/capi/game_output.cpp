#include "engine/capi/game_output.h"

#include "engine/base/text.h"

#include <utility>

namespace cuestack::library {
namespace {

/// As `OutputChoice` names it. Nothing for one that opens no device.
std::optional<std::string> deviceBackendOf(const std::string& backend) {
    const std::vector<std::string> names = backendNames();
    if (std::ranges::find(names, backend) == names.end())
        throw Refusal(CUESTACK_BAD_ARGUMENT,
                      "there is no back end " + inQuotes(backend) + "; there is " + listedNames(names));
    if (backend == silentBackend || backend == hostBackend) return std::nullopt;
    return backend == automaticBackend ? std::string() : backend;
}

} // namespace

std::vector<std::string> backendNames() {
    std::vector<std::string> names{silentBackend, hostBackend, automaticBackend};
    for (OutputBackend& backend : outputBackends()) names.push_back(std::move(backend.name));
    return names;
}

std::vector<OutputDevice> devicesOf(const std::string& backend) {
    const std::optional<std::string> name = deviceBackendOf(backend);
    return name ? listOutputDevices(*name) : std::vector<OutputDevice>();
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

GameOutput::GameOutput(Renderer& renderer, int hostRateHz, bool isOffline)
    : standIn_([&renderer](std::span<StereoFrame> out) { renderer.render(out); },
               [&renderer](bool isLost) { renderer.setOutputLost(isLost); }),
      hostRateHz_(hostRateHz), hostGate_([this](std::span<StereoFrame> out) { standIn_.pull(out); }),
      // Only the game knows whether its own device ran dry.
      hostFeed_({.rateHz = hostRateHz, .reportsUnderruns = true}, hostGate_, hostHealth_) {
    hostHealth_.isAudible = true;
    if (isOffline) return;
    watcher_.emplace(StallWatch::lookPeriod, [this, lastLook = OutputClock::now()]() mutable {
        const OutputClock::time_point now = OutputClock::now();
        standIn_.look(now - std::exchange(lastLook, now));
    });
}

void GameOutput::choose(const OutputRequest& request) {
    const std::lock_guard lock(mutex_);
    if (request.backend == hostBackend) {
        live_.reset();
        standIn_.setDeviceLost(false);
        if (turn_ == Turn::Backend) turn_ = Turn::Host;
    } else if (live_) {
        live_->choose(request.choice);
    } else {
        for (Turn turn = Turn::Host; !turn_.compare_exchange_weak(turn, Turn::Backend) && turn != Turn::Backend;
             turn = Turn::Host)
            std::this_thread::yield();
        live_.emplace([this](std::span<StereoFrame> out) { standIn_.pull(out); }, request.choice,
                      [this](bool isLost) { standIn_.setDeviceLost(isLost); });
    }
    backend_ = request.backend;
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
    if (live_) return {live_->status(), live_->statistics()};
    LiveStatistics host{
        {.state = OutputStatus::State::Device, .rateHz = hostRateHz_, .converterMs = hostFeed_.converterMs()},
        hostGate_.statistics()};
    host.output.outages = standIn_.outages();
    return host;
}

} // namespace cuestack::library
