#include "engine/devices/jack/jack_system.h"

#include <jack/jack.h>

#include <csignal>
#include <mutex>

namespace cuestack {
namespace {

constexpr const char* jackLabel = "Jack";

/// Held round every call that reaches the server. JACK 1 writes to the socket of one that has gone, so SIGPIPE is
/// blocked on this thread, and on those that JACK starts from it. The host's handlers are left alone.
class JackCalls {
public:
    JackCalls() {
        sigemptyset(&pipe_);
        sigaddset(&pipe_, SIGPIPE);
        pthread_sigmask(SIG_BLOCK, &pipe_, &before_);
    }
    ~JackCalls() {
        const timespec noWait{};
        while (sigismember(&before_, SIGPIPE) == 0 && sigtimedwait(&pipe_, nullptr, &noWait) == SIGPIPE) {
        }
        pthread_sigmask(SIG_SETMASK, &before_, nullptr);
    }

private:
    /// JACK 1 keeps its shared memory in unlocked globals.
    static inline std::mutex mutex;
    std::lock_guard<std::mutex> lock_{mutex};
    sigset_t pipe_{};
    sigset_t before_{};
};

struct CloseJackClient {
    void operator()(jack_client_t* client) const {
        const JackCalls calls;
        jack_client_close(client);
    }
};
using JackClient = std::unique_ptr<jack_client_t, CloseJackClient>;

/// Null with no server.
JackClient joinJack(const char* name) {
    const JackCalls calls;
    jack_set_error_function([](const char*) {});
    return JackClient(jack_client_open(name, JackNoStartServer, nullptr));
}

struct JackDevice {
    std::string name;
    std::vector<std::string> ports;
};

/// Each client that takes sound is a device. The server lists the hardware first.
std::vector<JackDevice> jackDevicesOf(jack_client_t* client) {
    std::vector<JackDevice> devices;
    const std::unique_ptr<const char*[], void (*)(void*)> ports(
        jack_get_ports(client, nullptr, JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput), jack_free);
    for (std::size_t at = 0; ports && ports[at]; ++at) {
        const std::string port = ports[at];
        const std::string owner = port.substr(0, port.find(':'));
        const auto known = std::ranges::find(devices, owner, &JackDevice::name);
        (known == devices.end() ? devices.emplace_back(JackDevice{owner}) : *known).ports.push_back(port);
    }
    return devices;
}

std::vector<OutputDevice> jackOutputs() {
    std::vector<OutputDevice> outputs;
    if (const JackClient client = joinJack("Cuestack listing"))
        for (const JackDevice& device : jackDevicesOf(client.get()))
            outputs.push_back(
                {device.name, static_cast<int>(jack_get_sample_rate(client.get())), device.ports.size() == 1 ? 1 : 2});
    return outputs;
}

class JackStream final : public DeviceStream {
public:
    JackStream(const OutputDevice& device, const StreamWish& wish)
        : health_(wish.health), feed_({device.rateHz, device.channels, true, {}, true}, wish.gate, wish.health),
          client_(joinJack("Cuestack")) {
        if (!client_) throw std::runtime_error("the JACK server has gone.");
        const JackCalls calls;
        jack_client_t* client = client_.get();
        // Listing joins the graph, which can be heard.
        opened = {device, jackLabel, feed_.converterMs(), false};
        notePeriod(jack_get_buffer_size(client));
        for (int channel = 0; channel < device.channels; ++channel) {
            ports_.push_back(jack_port_register(client, ("outport " + std::to_string(channel)).c_str(),
                                                JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0));
            if (!ports_.back()) throw std::runtime_error("JACK has no port to spare.");
        }
        jack_set_process_callback(client, process, this);
        jack_set_xrun_callback(client, noteXrun, this);
        jack_on_shutdown(client, noteShutdown, this);
        if (jack_activate(client) != 0 || !connectTo(device.name))
            throw std::runtime_error("JACK would not connect to it.");
        isConnected_ = true;
    }

private:
    bool connectTo(const std::string& name) {
        const std::vector<JackDevice> devices = jackDevicesOf(client_.get());
        const auto device = std::ranges::find(devices, name, &JackDevice::name);
        if (device == devices.end() || device->ports.size() < ports_.size()) return false;
        for (std::size_t at = 0; at < ports_.size(); ++at)
            if (jack_connect(client_.get(), jack_port_name(ports_[at]), device->ports[at].c_str()) != 0) return false;
        return true;
    }

    /// One period plays while the next is filled.
    void notePeriod(jack_nframes_t frames) { health_.buffer = OutputMs(2000.0 * frames / opened.device.rateHz); }

    void fill(jack_nframes_t frames) {
        notePeriod(frames);
        const std::size_t channels = ports_.size();
        std::array<float, 2 * quantumFrames> mixed{};
        const bool isConnected = isConnected_;
        for (std::size_t done = 0; done < frames; done += quantumFrames) {
            const std::size_t count = std::min<std::size_t>(frames - done, quantumFrames);
            if (isConnected) feed_.fill({mixed.data(), count * channels}, ranDry_.exchange(false));
            for (std::size_t channel = 0; channel < channels; ++channel) {
                float* out = static_cast<float*>(jack_port_get_buffer(ports_[channel], frames)) + done;
                for (std::size_t frame = 0; frame < count; ++frame) out[frame] = mixed[frame * channels + channel];
            }
        }
    }

    static int process(jack_nframes_t frames, void* stream) {
        static_cast<JackStream*>(stream)->fill(frames);
        return 0;
    }
    static int noteXrun(void* stream) {
        static_cast<JackStream*>(stream)->ranDry_ = true;
        return 0;
    }
    static void noteShutdown(void* stream) { static_cast<JackStream*>(stream)->health_.isLost = true; }

    DeviceHealth& health_;
    DeviceFeed feed_;
    std::vector<jack_port_t*> ports_;
    std::atomic<bool> isConnected_ = false;
    std::atomic<bool> ranDry_ = false;
    JackClient client_; ///< Last, so that its thread ends before the rest goes.
};

} // namespace

SoundSystem jackSystem() {
    return {{"jack", jackLabel}, jackOutputs, [](const OutputDevice& device, const StreamWish& wish) {
                return std::make_unique<JackStream>(device, wish);
            }};
}

} // namespace cuestack
