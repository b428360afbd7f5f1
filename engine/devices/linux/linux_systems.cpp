#include "engine/devices/linux/linux_systems.h"

#include "engine/devices/jack/jack_system.h"

#include <atomic>
#include <cstdlib>

namespace cuestack {

std::vector<SoundSystem> builtInSystems() {
    return {
#ifdef CUESTACK_JACK
        jackSystem(),
#endif
        pulseSystem(), alsaSystem()};
}

SoundSystem automaticSystem() {
    // Going past a server that was asked for would play in the wrong place, and taking the card while one
    // restarts would lock it out.
    static std::atomic<bool> isServerExpected = std::getenv("PULSE_SERVER") != nullptr;
    std::string problem = noDeviceProblem;
    try {
        loadPulseLibrary();
        if (!isServerExpected && !pulseSystem().devices().empty()) isServerExpected = true;
        if (isServerExpected) return pulseSystem();
    } catch (const DeviceError& error) {
        (problem += ' ') += error.what();
    }
    try {
        if (!alsaSystem().devices().empty()) return alsaSystem();
    } catch (const DeviceError& error) {
        (problem += ' ') += error.what();
    }
    throw DeviceError(problem);
}

} // namespace cuestack
