#include "engine/devices/live/output_hub.h"

namespace cuestack {

void OutputHub::enter(OutputStatus next) {
    if (next.isLost != status.isLost) {
        outages += next.isLost ? 1 : 0;
        if (onOutage) onOutage(next.isLost);
    }
    next.devices = std::move(status.devices);
    status = std::move(next);
    changed.notify_all();
}

void OutputHub::dropDevice() {
    if (device) device->health->isLost = true;
    device.reset();
}

void OutputHub::adopt(OutputChoice next) {
    if (next.backend != choice.backend) {
        status.devices.clear();
        wantsListing = true;
    }
    choice = std::move(next);
    ++choiceNumber;
    dropDevice();
    changed.notify_all();
    // An outage lasts until some device plays.
    if (status.isLost && !choice.silent) return;
    lastPlayed.clear();
    if (choice.silent)
        fallSilent({});
    else
        beginOpening();
}

void OutputHub::beginOpening() {
    dropDevice();
    openingLooks = 0;
    enter({.state = OutputStatus::State::Opening});
}

void OutputHub::beginPlaying() {
    const OpenDevice& opened = device->opened;
    reopens += lastPlayed.empty() ? 0 : 1;
    lastPlayed = opened.device.name;
    enter({.state = OutputStatus::State::Device,
           .device = opened.device.name,
           .backend = opened.backendLabel,
           .rateHz = opened.device.rateHz,
           .bufferMs = device->health->buffer.load().count(),
           .converterMs = opened.converterMs});
    device->health->isAudible = true;
}

void OutputHub::fallSilent(std::string problem) {
    constexpr std::chrono::seconds longestMadeUp(3);
    if (status.state != OutputStatus::State::Silent) {
        const OutputClock::time_point now = OutputClock::now();
        nullOutput.startAt(device ? std::max(device->health->lastBlockAt.load(), now - longestMadeUp) : now);
    }
    dropDevice();
    enter({.state = OutputStatus::State::Silent,
           .isLost = !lastPlayed.empty(),
           .device = lastPlayed,
           .problem = std::move(problem)});
}

} // namespace cuestack
