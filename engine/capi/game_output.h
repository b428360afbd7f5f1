#pragma once

#include "engine/capi/options.h"
#include "engine/devices/device_feed.h"
#include "engine/devices/live/device_list.h"
#include "engine/devices/output_driver.h"
#include "engine/devices/stand_in.h"
#include "engine/playback/api/engine.h"

#include <memory>
#include <mutex>

namespace cuestack::library {

inline constexpr const char* silentBackend = "silent";
inline constexpr const char* hostBackend = "host";
inline constexpr const char* automaticBackend = "rtaudio";

/// As `cuestack_backend_name` lists them.
std::vector<std::string> backendNames();
/// None for "silent" and "host". Throws `Refusal` for an unknown name.
std::vector<OutputDevice> devicesOf(const std::string& backend);

/// As `cuestack_register_backend`. Throws `Refusal`.
void addBackend(const cuestack_backend* backend);

struct OutputRequest {
    std::string backend;
    OutputChoice choice;
};

/// Reads `device` and `buffer_ms`. Throws `Refusal` for an unknown back end.
OutputRequest readOutputRequest(const std::string& backend, KeyReader& keys);

/// Hands an engine's rendering to a back end or to the game's own calls, and never to both. For any thread.
class GameOutput {
public:
    /// Offline, only `pull` moves time. A pumped output starts no thread, and a build with no threads has no other
    /// kind.
    GameOutput(Renderer& renderer, int hostRateHz, bool isOffline, bool isPumped = false);

    /// Throws `Refusal` for a device, if it is pumped.
    void choose(const OutputRequest& request);
    /// Does a pumped output's work: it keeps the time of "silent", and stands in for a "host" that has stopped pulling.
    /// It may render, and does nothing for other outputs.
    void pump();
    /// Interleaved stereo, with no heap, locks or files. False, with nothing written, unless it is the game's turn.
    bool pull(std::span<float> samples) noexcept;
    /// As `StandIn::noteCommand`.
    void noteCommand() noexcept { standIn_.noteCommand(); }

    std::string backend() const;
    LiveStatistics statistics() const;

private:
    enum class Turn : std::uint8_t { Backend, Host, HostPulling };

    StandIn standIn_;
    const int hostRateHz_;
    std::atomic<Turn> turn_ = Turn::Backend;
    RenderGate hostGate_;
    DeviceHealth hostHealth_;
    DeviceFeed hostFeed_;
    const bool isPumped_;

    mutable std::mutex mutex_; ///< Guards the rest.
    std::string backend_;
    std::unique_ptr<OutputDriver> driver_; ///< None when offline.
};

} // namespace cuestack::library
