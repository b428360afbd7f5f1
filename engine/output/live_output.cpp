#include "engine/output/live_output.h"

#include "engine/output/device_stream.h"

#include <array>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

namespace cuestack {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using QuantumTime = std::chrono::duration<std::int64_t, std::ratio<quantumFrames, outputRateHz>>;

constexpr auto nullPeriod = 10ms;
/// After a longer gap, such as a suspend, the null output carries on from where it was.
constexpr auto longestCatchUp = 500ms;
constexpr auto watchPeriod = 50ms;
/// Two seconds, which a wireless headset can take to wake. Counted in looks, so that a suspend is no stall.
constexpr int looksToStall = 40;
constexpr auto retryPeriod = 2s;
constexpr auto longestClose = 250ms;

} // namespace

// Two threads serve it. The device thread opens and closes, and may hang with a frozen server; the clock thread
// never does, so it both watches the device and stands in for it.
struct LiveOutput::State {
    explicit State(RenderCallback render) : gate(std::move(render)) {}

    RenderGate gate;
    DeviceHealth health;
    std::thread clockThread;
    std::thread deviceThread;

    std::mutex mutex; ///< Guards the rest, and is never held while rendering or calling RtAudio.
    std::condition_variable changed;
    OutputChoice choice;
    OutputStatus status;
    bool reopen = false;
    bool relist = false;
    bool closing = false;
    bool deviceThreadEnded = false;
    int idleLooks = 0;

    void enter(OutputStatus next) {
        next.devices = std::move(status.devices);
        status = std::move(next);
        idleLooks = 0;
        changed.notify_all();
    }

    void fallSilent(std::string problem) {
        enter({.state = OutputStatus::State::Silent, .problem = std::move(problem)});
    }

    void adopt(OutputChoice next) {
        choice = std::move(next);
        reopen = true;
        enter({.state = choice.silent ? OutputStatus::State::Silent : OutputStatus::State::Opening});
    }

    void keepTime(std::unique_lock<std::mutex>& lock) {
        std::array<StereoFrame, quantumFrames> discarded;
        auto rendered = Clock::now() + QuantumTime(0);
        while (!changed.wait_for(lock, nullPeriod,
                                 [&] { return closing || status.state != OutputStatus::State::Silent; })) {
            lock.unlock();
            const auto now = Clock::now();
            if (now - rendered > longestCatchUp) rendered = now - longestCatchUp;
            for (; rendered < now; rendered += QuantumTime(1)) gate.render(discarded);
            lock.lock();
        }
    }

    void watchDevice(std::unique_lock<std::mutex>& lock) {
        const std::uint64_t blocks = health.blocks;
        if (changed.wait_for(lock, watchPeriod, [&] { return closing || status.state == OutputStatus::State::Silent; }))
            return;
        idleLooks = health.blocks == blocks ? idleLooks + 1 : 0;
        const bool playing = status.state == OutputStatus::State::Device;
        if (playing && (health.lost || idleLooks >= looksToStall)) {
            const bool gone = health.lost.exchange(true);
            fallSilent("\"" + status.device + (gone ? "\" was lost." : "\" has stopped answering."));
        } else if (idleLooks >= looksToStall) {
            fallSilent("The sound system does not answer.");
        }
    }

    void runClock() {
        std::unique_lock lock(mutex);
        while (!closing) {
            if (status.state == OutputStatus::State::Silent)
                keepTime(lock);
            else
                watchDevice(lock);
        }
    }

    void list(std::unique_lock<std::mutex>& lock) {
        relist = false;
        lock.unlock();
        std::vector<std::string> devices = listOutputDevices();
        lock.lock();
        status.devices = std::move(devices);
    }

    void open(std::unique_lock<std::mutex>& lock, std::optional<DeviceStream>& stream) {
        list(lock);
        if (closing || reopen) return;
        const std::string name = choice.device;
        std::string problem;
        lock.unlock();
        try {
            health.lost = false;
            stream.emplace(name, gate, health);
        } catch (const DeviceError& error) {
            problem = error.what();
        }
        lock.lock();
        if (reopen) return;
        if (stream)
            enter({.state = OutputStatus::State::Device, .device = stream->name(), .bufferMs = stream->bufferMs()});
        else
            fallSilent(problem);
    }

    void runDevice() {
        std::optional<DeviceStream> stream;
        std::unique_lock lock(mutex);
        const auto mustClose = [&] {
            return stream && (closing || reopen || status.state != OutputStatus::State::Device);
        };
        const auto hasWork = [&] { return closing || reopen || relist || mustClose(); };
        while (stream || !closing) {
            if (mustClose()) {
                lock.unlock();
                stream.reset();
                lock.lock();
            } else if (std::exchange(reopen, false)) {
                if (!choice.silent) open(lock, stream);
            } else if (relist) {
                list(lock);
            } else if (stream || choice.silent) {
                changed.wait(lock, hasWork);
            } else if (!changed.wait_for(lock, retryPeriod, hasWork)) {
                reopen = true;
            }
        }
        deviceThreadEnded = true;
        changed.notify_all();
    }
};

LiveOutput::LiveOutput(RenderCallback render, OutputChoice choice)
    : state_(std::make_shared<State>(std::move(render))) {
    const std::lock_guard lock(state_->mutex);
    state_->adopt(std::move(choice));
    state_->clockThread = std::thread(&State::runClock, state_.get());
    // This one shares the state, since it may have to be left behind.
    state_->deviceThread = std::thread([state = state_] { state->runDevice(); });
}

LiveOutput::~LiveOutput() {
    State& state = *state_;
    state.gate.close();
    std::unique_lock lock(state.mutex);
    state.closing = true;
    state.changed.notify_all();
    const bool ended = state.changed.wait_for(lock, longestClose, [&] { return state.deviceThreadEnded; });
    lock.unlock();
    state.clockThread.join();
    if (ended)
        state.deviceThread.join();
    else
        state.deviceThread.detach();
}

void LiveOutput::choose(OutputChoice choice) {
    const std::lock_guard lock(state_->mutex);
    if (choice == state_->choice && state_->status.problem.empty()) return;
    state_->adopt(std::move(choice));
}

void LiveOutput::refreshDevices() {
    const std::lock_guard lock(state_->mutex);
    state_->relist = true;
    state_->changed.notify_all();
}

OutputStatus LiveOutput::status() const {
    const std::lock_guard lock(state_->mutex);
    return state_->status;
}

} // namespace cuestack
