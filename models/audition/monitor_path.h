#pragma once

#include "engine/devices/live/live_output.h"
#include "engine/playback/api/engine.h"
#include "models/audition/master_loudness.h"

#include <atomic>

namespace cuestack {

/// Changes what the designer hears, never the project.
struct MonitorSettings {
    double volumeDb = 0;
    bool dim = false;
    bool mono = false;

    bool operator==(const MonitorSettings&) const = default;
};

/// Stands between the output and whichever renderer is current, so that a project can be replaced without closing
/// the device.
class MonitorPath {
public:
    /// `tap` is given every block as the device gets it, on the audio thread.
    explicit MonitorPath(RenderCallback tap) : tap_(std::move(tap)) {}

    /// On return the audio thread has left the renderer that was there before.
    void attach(Renderer* renderer);
    void set(const MonitorSettings& settings);
    /// From any thread. Whichever renderer is current hears of it before its next block.
    void setOutputLost(bool isLost) noexcept { isOutputLost_ = isLost; }

    void render(std::span<StereoFrame> out) noexcept;
    /// Before the monitor's settings.
    MasterLoudness& loudness() { return loudness_; }

private:
    MasterLoudness loudness_;
    RenderCallback tap_;
    std::atomic<Renderer*> renderer_ = nullptr;
    std::atomic<bool> isRendering_ = false;
    std::atomic<bool> isOutputLost_ = false;
    std::atomic<float> wantedGain_ = 1;
    std::atomic<float> wantedWidth_ = 1;
    float gain_ = 1;
    float width_ = 1;
};

} // namespace cuestack
