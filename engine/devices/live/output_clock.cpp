#include "engine/devices/live/output_hub.h"

#include <utility>

namespace cuestack {
namespace {

void watchDevice(OutputHub& hub, OutputMs sinceLastLook) {
    OutputHub::Device& device = *hub.device;
    const DeviceHealth& health = *device.health;
    const OutputMs taken = health.taken;
    const OutputMs buffer = health.buffer;
    if (hub.status.state == OutputStatus::State::Device) hub.status.bufferMs = buffer.count();
    if (health.isLost) {
        hub.fallSilent("\"" + device.opened.device.name + "\" was lost.");
    } else if (health.isFilling) {
        // A slow callback is our own fault, and counts as an underrun.
    } else if (device.watch.looksStalled(taken, buffer, sinceLastLook)) {
        hub.isFrozen = true;
        hub.fallSilent("\"" + device.opened.device.name + "\" has stopped answering.");
    } else if (!health.isAudible && StallWatch::isRunning(taken, buffer)) {
        hub.beginPlaying();
    }
}

void watchOpening(OutputHub& hub) {
    if (++hub.openingLooks * StallWatch::lookPeriod < StallWatch::wakingPatience) return;
    hub.isFrozen = true;
    hub.fallSilent("The sound system does not answer.");
}

void keepTime(OutputHub& hub, std::unique_lock<std::mutex>& lock) {
    const std::int64_t quanta = hub.nullOutput.takeDue(OutputClock::now());
    lock.unlock();
    NullOutput::render(hub.gate, quanta);
    lock.lock();
}

} // namespace

void runOutputClock(OutputHub& hub) {
    // The steady clock stands still through a suspend on some systems, so only the wall clock shows one.
    auto lastWallTime = std::chrono::system_clock::now();
    auto lastLook = OutputClock::now();
    std::unique_lock lock(hub.mutex);
    while (!hub.changed.wait_for(lock, StallWatch::lookPeriod, [&] { return hub.isClosing; })) {
        const auto wallTime = std::chrono::system_clock::now();
        const auto now = OutputClock::now();
        hub.nullOutput.forgiveGap(std::exchange(lastLook, now), now);

        if (hub.device) watchDevice(hub, wallTime - lastWallTime);
        if (hub.status.state == OutputStatus::State::Opening) watchOpening(hub);
        if (hub.status.state == OutputStatus::State::Silent) keepTime(hub, lock);
        lastWallTime = wallTime;
    }
}

} // namespace cuestack
