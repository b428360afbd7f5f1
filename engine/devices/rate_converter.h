#pragma once

#include "engine/devices/render_gate.h"

struct soxr;

namespace cuestack {

/// Turns 48 kHz into a device's rate, with soxr.
class RateConverter {
public:
    /// Throws `std::runtime_error`.
    explicit RateConverter(int rateHz);

    /// What is ready so far, which comes in bursts and is often nothing. Valid until the next call. Never allocates.
    std::span<const StereoFrame> convert(const OutputQuantum& quantum) noexcept;
    /// The most that it holds back.
    double delayMs() const { return delayMs_; }

private:
    struct Delete {
        void operator()(soxr* converter) const;
    };

    std::size_t process(std::span<const StereoFrame> in, std::span<StereoFrame> out) noexcept;

    std::unique_ptr<soxr, Delete> soxr_;
    std::vector<StereoFrame> converted_;
    double delayMs_ = 0;
};

} // namespace cuestack
