#include "engine/devices/live/output_hub.h"

#include <thread>

namespace cuestack {
namespace {

/// A back end tells nobody of a new default or rate, so the devices are listed this often while one plays.
constexpr std::chrono::seconds listingPeriod(1);
/// A device that fails sooner than this goes on backing off.
constexpr std::chrono::seconds steadyTime(3);
/// For the device before to close, which may be the same one, and exclusive.
constexpr std::chrono::milliseconds longestHandOver(250);
/// Each holds a thread, so a back end that never finishes closing is not tried for ever.
constexpr int mostClosers = 16;

class DeviceKeeper {
public:
    DeviceKeeper(const std::shared_ptr<OutputHub>& hub, std::uint64_t choiceNumber)
        : sharedHub_(hub), hub_(*hub), lock_(hub->mutex), choice_(hub->choice), choiceNumber_(choiceNumber) {}

    void run() {
        hub_.changed.wait_for(lock_, longestHandOver, [this] { return hub_.keepers == 1 || !isWanted(); });
        while (isWanted() && choice_.silent) rest(std::chrono::hours(1));
        for (int failures = 0; isWanted();) {
            const OutputClock::time_point start = OutputClock::now();
            playUntilItEnds();
            if (OutputClock::now() - start > steadyTime) failures = 0;
            if (hub_.status.state == OutputStatus::State::Silent) rest(retryDelayAfter(failures++));
        }
        --hub_.keepers;
        hub_.changed.notify_all();
    }

private:
    bool isWanted() const { return !hub_.isClosing && hub_.choiceNumber == choiceNumber_; }

    template <class Work>
    void unlocked(const Work& work) {
        lock_.unlock();
        work();
        lock_.lock();
    }

    std::vector<OutputDevice> list() {
        hub_.wantsListing = false;
        std::vector<OutputDevice> devices;
        unlocked([&] { devices = listOutputDevices(choice_.backend); });
        if (!isWanted()) return {};
        hub_.isFrozen = false;
        hub_.status.devices.clear();
        for (const OutputDevice& device : devices) hub_.status.devices.push_back(device.name);
        return devices;
    }

    void rest(OutputClock::duration time) {
        const OutputClock::time_point end = OutputClock::now() + time;
        while (hub_.changed.wait_until(lock_, end, [this] { return hub_.wantsListing || !isWanted(); }) && isWanted())
            list();
    }

    void playUntilItEnds() {
        list();
        if (!isWanted()) return;
        const auto health = std::make_shared<DeviceHealth>();
        // With time held, the device gets every frame. Otherwise the null output goes on until it is seen to run.
        health->isAudible = hub_.status.state == OutputStatus::State::Opening;
        std::unique_ptr<DeviceStream> stream;
        std::string problem;
        unlocked([&] {
            try {
                stream = openDeviceStream(choice_, hub_.gate, *health);
            } catch (const DeviceError& error) {
                problem = error.what();
            }
        });
        if (isWanted() && stream) {
            hub_.device = {stream->opened, health};
            if (health->isAudible) hub_.beginPlaying();
            tend(stream->opened);
        } else if (isWanted()) {
            hub_.fallSilent(problem);
        }
        health->isLost = true;
        if (stream) close(std::move(stream), health);
    }

    /// On a thread of its own, so that a close which hangs keeps no other device from being tried.
    void close(std::unique_ptr<DeviceStream> stream, const std::shared_ptr<DeviceHealth>& health) {
        const int closersBefore = hub_.closers++;
        std::thread([hub = sharedHub_, health, stream = std::move(stream)]() mutable {
            stream.reset();
            const std::lock_guard lock(hub->mutex);
            --hub->closers;
            hub->changed.notify_all();
        }).detach();
        hub_.changed.wait_for(lock_, longestHandOver, [&] { return hub_.closers <= closersBefore; });
        hub_.changed.wait(lock_, [this] { return hub_.closers < mostClosers || !isWanted(); });
    }

    /// Returns once the hub has let go of the device.
    void tend(const OpenDevice& opened) {
        const auto isKept = [this] { return isWanted() && hub_.device; };
        while (isKept()) {
            hub_.changed.wait_for(lock_, listingPeriod, [&] { return hub_.wantsListing || !isKept(); });
            if (!isKept() || !(opened.canBeListed || hub_.wantsListing)) continue;
            // A dead server lists nothing, or what it last had: only the stream can tell of that.
            if (const std::vector<OutputDevice> devices = list(); isKept() && opened.canBeListed && !devices.empty())
                follow(opened.device, devices);
        }
    }

    void follow(const OutputDevice& open, const std::vector<OutputDevice>& devices) {
        const OutputDevice* wanted = findDevice(devices, choice_.device);
        // PulseAudio moves the stream of an unplugged headset to the speakers, without a word.
        if (!wanted)
            hub_.fallSilent("\"" + open.name + "\" was lost.");
        else if (*wanted != open && hub_.status.state == OutputStatus::State::Device)
            hub_.beginOpening();
        else if (*wanted != open)
            hub_.dropDevice();
    }

    std::shared_ptr<OutputHub> sharedHub_;
    OutputHub& hub_;
    std::unique_lock<std::mutex> lock_;
    OutputChoice choice_;
    std::uint64_t choiceNumber_;
};

} // namespace

void startDeviceKeeper(const std::shared_ptr<OutputHub>& hub) {
    // It shares the hub, since it may have to be left behind.
    std::thread([hub, choiceNumber = hub->choiceNumber] { DeviceKeeper(hub, choiceNumber).run(); }).detach();
    ++hub->keepers;
}

} // namespace cuestack
