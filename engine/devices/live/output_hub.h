#pragma once

#include "engine/devices/live/device_stream.h"
#include "engine/devices/null_output.h"

#include <condition_variable>
#include <mutex>

namespace cuestack {

/// What a `LiveOutput` shares with its threads. A keeper opens and closes devices, and may hang with a frozen server;
/// the clock never does, so it both watches the device and stands in for it.
struct OutputHub {
    struct Device {
        OpenDevice opened;
        std::shared_ptr<DeviceHealth> health;
        StallWatch watch;
    };

    OutputHub(RenderCallback render, OutageCallback outageCallback)
        : gate(std::move(render)), onOutage(std::move(outageCallback)) {}

    RenderGate gate;

    /// Guards the rest, functions too. Never held while rendering or calling a back end.
    std::mutex mutex;
    std::condition_variable changed;
    OutageCallback onOutage;
    OutputChoice choice;
    std::uint64_t choiceNumber = 0; ///< Each choice has a keeper of its own, so one that hangs holds up no other.
    int keepers = 0;
    int closers = 0; ///< Threads that are closing a stream, which some back ends never finish.
    OutputStatus status;
    std::optional<Device> device; ///< Open and not given up on. It may still be waking.
    std::string lastPlayed;       ///< The device that played under this choice, if one has.
    NullOutput nullOutput;
    int openingLooks = 0;
    bool wantsListing = false;
    bool isFrozen = false; ///< The keeper is thought to hang.
    bool isClosing = false;
    std::uint64_t outages = 0;
    std::uint64_t reopens = 0;

    void adopt(OutputChoice next);
    /// Lets go of the device, and holds time for the moment that it takes to open another.
    void beginOpening();
    /// Gives `device` the gate.
    void beginPlaying();
    /// Lets go of the device, and runs the null output from where the device stopped.
    void fallSilent(std::string problem);
    void dropDevice();

private:
    void enter(OutputStatus next);
};

/// Keeps a device open for the hub's present choice, on a new thread that ends when the choice does.
/// Needs the hub's mutex.
void startDeviceKeeper(const std::shared_ptr<OutputHub>& hub);

/// Watches the device and runs the null output, until the hub closes.
void runOutputClock(OutputHub& hub);

} // namespace cuestack
