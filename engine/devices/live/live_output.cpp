#include "engine/devices/live/live_output.h"

#include "engine/devices/live/output_hub.h"

namespace cuestack {

LiveOutput::LiveOutput(RenderCallback render, OutputChoice choice, OutageCallback onOutage)
    : hub_(std::make_shared<OutputHub>(std::move(render), std::move(onOutage))) {
    const std::lock_guard lock(hub_->mutex);
    hub_->adopt(std::move(choice));
    startDeviceKeeper(hub_);
    clockThread_ = std::thread(runOutputClock, std::ref(*hub_));
}

LiveOutput::~LiveOutput() {
    constexpr std::chrono::milliseconds longestClose(250);
    OutputHub& hub = *hub_;
    hub.gate.close();
    std::unique_lock lock(hub.mutex);
    hub.isClosing = true;
    hub.onOutage = nullptr;
    hub.changed.notify_all();
    // A thread that is still inside a back end as the program ends would meet its globals being destroyed.
    hub.changed.wait_for(lock, longestClose, [&] { return hub.keepers + hub.closers == 0 || hub.isFrozen; });
    lock.unlock();
    clockThread_.join();
}

void LiveOutput::choose(OutputChoice choice) {
    const std::lock_guard lock(hub_->mutex);
    if (choice == hub_->choice && hub_->status.problem.empty()) return;
    hub_->adopt(std::move(choice));
    startDeviceKeeper(hub_);
}

void LiveOutput::refreshDevices() {
    const std::lock_guard lock(hub_->mutex);
    hub_->wantsListing = true;
    hub_->changed.notify_all();
}

OutputStatus LiveOutput::status() const {
    const std::lock_guard lock(hub_->mutex);
    return hub_->status;
}

OutputStatistics LiveOutput::statistics() const {
    OutputStatistics statistics = hub_->gate.statistics();
    const std::lock_guard lock(hub_->mutex);
    statistics.outages = hub_->outages;
    statistics.reopens = hub_->reopens;
    return statistics;
}

} // namespace cuestack
