#include "engine/devices/linux/linux_systems.h"
#include "engine/devices/linux/system_library.h"

#include <pulse/pulseaudio.h>

#include <thread>
#include <utility>

namespace cuestack {
namespace {

constexpr const char* pulseLabel = "Pulse";

// NOLINTBEGIN(readability-identifier-naming)
struct PulseCalls {
    SystemLibrary library{"PulseAudio", "libpulse.so.0"};
    CUESTACK_LOADED(pa_bytes_per_second);
    CUESTACK_LOADED(pa_context_connect);
    CUESTACK_LOADED(pa_context_disconnect);
    CUESTACK_LOADED(pa_context_errno);
    CUESTACK_LOADED(pa_context_get_server_info);
    CUESTACK_LOADED(pa_context_get_sink_info_list);
    CUESTACK_LOADED(pa_context_get_state);
    CUESTACK_LOADED(pa_context_new);
    CUESTACK_LOADED(pa_context_unref);
    CUESTACK_LOADED(pa_frame_size);
    CUESTACK_LOADED(pa_mainloop_dispatch);
    CUESTACK_LOADED(pa_mainloop_free);
    CUESTACK_LOADED(pa_mainloop_get_api);
    CUESTACK_LOADED(pa_mainloop_new);
    CUESTACK_LOADED(pa_mainloop_poll);
    CUESTACK_LOADED(pa_mainloop_prepare);
    CUESTACK_LOADED(pa_mainloop_wakeup);
    CUESTACK_LOADED(pa_operation_get_state);
    CUESTACK_LOADED(pa_operation_unref);
    CUESTACK_LOADED(pa_stream_connect_playback);
    CUESTACK_LOADED(pa_stream_get_buffer_attr);
    CUESTACK_LOADED(pa_stream_get_state);
    CUESTACK_LOADED(pa_stream_new);
    CUESTACK_LOADED(pa_stream_set_underflow_callback);
    CUESTACK_LOADED(pa_stream_unref);
    CUESTACK_LOADED(pa_stream_writable_size);
    CUESTACK_LOADED(pa_stream_write);
    CUESTACK_LOADED(pa_strerror);
};
// NOLINTEND(readability-identifier-naming)

const PulseCalls& pulse() {
    static const PulseCalls calls;
    return calls;
}

template <auto Release>
struct ReleaseWith {
    void operator()(auto* handle) const { (pulse().*Release)(handle); }
};

/// To PulseAudio, or to PipeWire through the same socket. For one thread at a time, apart from `wake`.
class PulseConnection {
public:
    /// Throws `std::runtime_error`.
    PulseConnection() : loop_(pulse().pa_mainloop_new()) {
        if (loop_) context_.reset(pulse().pa_context_new(pulse().pa_mainloop_get_api(loop_.get()), "Cuestack"));
        if (!context_) throw std::runtime_error("the sound server cannot be reached.");
        if (pulse().pa_context_connect(context(), nullptr, PA_CONTEXT_NOFLAGS, nullptr) < 0) fail();
        waitUntil([this] { return pulse().pa_context_get_state(context()) == PA_CONTEXT_READY; });
    }
    ~PulseConnection() { pulse().pa_context_disconnect(context()); }

    pa_context* context() const { return context_.get(); }
    [[noreturn]] void fail() const {
        throw std::runtime_error(pulse().pa_strerror(pulse().pa_context_errno(context())));
    }

    /// Waits for news from the server, and acts on it. False once the connection is lost.
    bool step() {
        // libpulse can miss a `wake` that comes just before it sleeps.
        constexpr int longestSleepUs = 100'000;
        return pulse().pa_mainloop_prepare(loop_.get(), longestSleepUs) >= 0 &&
               pulse().pa_mainloop_poll(loop_.get()) >= 0 && pulse().pa_mainloop_dispatch(loop_.get()) >= 0 &&
               PA_CONTEXT_IS_GOOD(pulse().pa_context_get_state(context()));
    }
    void wake() { pulse().pa_mainloop_wakeup(loop_.get()); }

    void waitUntil(const std::function<bool()>& isDone) {
        while (!isDone())
            if (!step()) fail();
    }

    void finish(pa_operation* started) {
        const std::unique_ptr<pa_operation, ReleaseWith<&PulseCalls::pa_operation_unref>> operation(started);
        if (!operation) fail();
        waitUntil([&] { return pulse().pa_operation_get_state(started) != PA_OPERATION_RUNNING; });
    }

private:
    std::unique_ptr<pa_mainloop, ReleaseWith<&PulseCalls::pa_mainloop_free>> loop_;
    std::unique_ptr<pa_context, ReleaseWith<&PulseCalls::pa_context_unref>> context_;
};

void noteDefaultSink(pa_context* /*context*/, const pa_server_info* server, void* name) {
    if (server && server->default_sink_name) *static_cast<std::string*>(name) = server->default_sink_name;
}

void noteSink(pa_context* /*context*/, const pa_sink_info* sink, int /*isEnd*/, void* devices) {
    if (!sink || !sink->name) return;
    static_cast<std::vector<OutputDevice>*>(devices)->push_back({sink->description ? sink->description : sink->name,
                                                                 static_cast<int>(sink->sample_spec.rate),
                                                                 sink->sample_spec.channels == 1 ? 1 : 2, sink->name});
}

std::vector<OutputDevice> pulseSinks() {
    loadPulseLibrary();
    std::string defaultSink;
    std::vector<OutputDevice> devices;
    try {
        PulseConnection server;
        server.finish(pulse().pa_context_get_server_info(server.context(), noteDefaultSink, &defaultSink));
        server.finish(pulse().pa_context_get_sink_info_list(server.context(), noteSink, &devices));
    } catch (const std::runtime_error&) {
        return {};
    }
    tellTwinsApart(devices);
    std::ranges::stable_partition(devices, [&](const OutputDevice& device) { return device.id == defaultSink; });
    return devices;
}

class PulseStream final : public DeviceStream {
public:
    PulseStream(const OutputDevice& device, const StreamWish& wish)
        : health_(wish.health), format_{PA_SAMPLE_FLOAT32NE, static_cast<std::uint32_t>(device.rateHz),
                                        static_cast<std::uint8_t>(device.channels)},
          askedBytes_(std::max(wish.quantaAt(device.rateHz), 2U) * quantumFrames * pulse().pa_frame_size(&format_)),
          feed_({device.rateHz, device.channels, true, durationOf(askedBytes_), true}, wish.gate, wish.health),
          stream_(pulse().pa_stream_new(server_.context(), "Playback", &format_, nullptr)) {
        constexpr std::uint32_t any = UINT32_MAX;
        const pa_buffer_attr buffer{any, askedBytes_, any, any, any};
        if (!stream_ || pulse().pa_stream_connect_playback(stream_.get(), device.id.c_str(), &buffer,
                                                           PA_STREAM_ADJUST_LATENCY, nullptr, nullptr) < 0)
            server_.fail();
        pulse().pa_stream_set_underflow_callback(
            stream_.get(), [](pa_stream*, void* ranDry) { *static_cast<bool*>(ranDry) = true; }, &ranDry_);
        server_.waitUntil([this] { return pulse().pa_stream_get_state(stream_.get()) != PA_STREAM_CREATING; });
        if (pulse().pa_stream_get_state(stream_.get()) != PA_STREAM_READY) server_.fail();
        opened = {device, pulseLabel, feed_.converterMs(), true};
        thread_ = std::thread([this] {
            while (!isClosing_ && topUp() && server_.step()) {
            }
            health_.isLost = true;
        });
    }

    ~PulseStream() override {
        isClosing_ = true;
        server_.wake();
        thread_.join();
    }

private:
    OutputMs durationOf(std::uint32_t bytes) const {
        return OutputMs(1000.0 * bytes / static_cast<double>(pulse().pa_bytes_per_second(&format_)));
    }

    bool topUp() {
        if (pulse().pa_stream_get_state(stream_.get()) != PA_STREAM_READY) return false;
        // What was asked for is shared between the stream and the sink. PipeWire may grant more at any time.
        health_.buffer = durationOf(std::max(askedBytes_, pulse().pa_stream_get_buffer_attr(stream_.get())->tlength));
        const std::size_t frames = pulse().pa_stream_writable_size(stream_.get()) / pulse().pa_frame_size(&format_);
        for (std::size_t room = frames * format_.channels; room > 0;) {
            const std::span block(samples_.data(), std::min(room, samples_.size()));
            feed_.fill(block, std::exchange(ranDry_, false));
            if (pulse().pa_stream_write(stream_.get(), block.data(), block.size_bytes(), nullptr, 0, PA_SEEK_RELATIVE) <
                0)
                return false;
            room -= block.size();
        }
        return true;
    }

    DeviceHealth& health_;
    pa_sample_spec format_;
    std::uint32_t askedBytes_;
    DeviceFeed feed_;
    bool ranDry_ = false;
    PulseConnection server_;
    std::unique_ptr<pa_stream, ReleaseWith<&PulseCalls::pa_stream_unref>> stream_;
    std::array<float, 2048> samples_{};
    std::atomic<bool> isClosing_ = false;
    std::thread thread_;
};

} // namespace

void loadPulseLibrary() {
    pulse();
}

SoundSystem pulseSystem() {
    return {{"pulse", pulseLabel}, pulseSinks, [](const OutputDevice& device, const StreamWish& wish) {
                return std::make_unique<PulseStream>(device, wish);
            }};
}

} // namespace cuestack
