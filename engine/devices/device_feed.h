#pragma once

#include "engine/devices/output_timing.h"
#include "engine/devices/rate_converter.h"
#include "engine/devices/render_gate.h"

#include <optional>

namespace cuestack {

struct DeviceFormat {
    int rateHz = outputRateHz;
    int channels = 2; ///< 1 or 2.
    bool takesFloat = true;
    OutputMs buffer{};
    bool reportsUnderruns = false; ///< Otherwise they are worked out from timing, and so is a longer buffer.
};

/// What a device's thread shows of itself, and is told.
struct DeviceHealth {
    std::atomic<OutputMs> taken{};
    std::atomic<OutputMs> buffer{}; ///< As granted, which can change while it plays.
    std::atomic<OutputClock::time_point> lastBlockAt = OutputClock::now();
    std::atomic<bool> isFilling = false;
    std::atomic<bool> isAudible = false; ///< Until it is set the device gets silence, and the gate is left alone.
    std::atomic<bool> isLost = false;    ///< Once it is set the stream only idles.
};

/// All that happens in a device's callback: no heap, locks or files.
class DeviceFeed {
public:
    DeviceFeed(const DeviceFormat& format, RenderGate& gate, DeviceHealth& health);

    /// Interleaved, in the device's channels. `isReportedLate` is the back end's own word of an underrun.
    void fill(std::span<float> samples, bool isReportedLate = false) noexcept;
    /// For a device that tells its buffer only once it runs. From the thread that fills.
    void noteBuffer(long frames) noexcept {
        meter_.holdsAtLeast(OutputMs(1000.0 * static_cast<double>(frames) / format_.rateHz));
    }
    double converterMs() const { return converter_ ? converter_->delayMs() : 0; }

private:
    StereoFrame nextFrame() noexcept;
    void render(std::span<float> samples) noexcept;

    DeviceFormat format_;
    RenderGate& gate_;
    DeviceHealth& health_;
    UnderrunMeter meter_;
    std::optional<RateConverter> converter_;
    OutputQuantum quantum_;
    std::span<const StereoFrame> ready_;
};

} // namespace cuestack
