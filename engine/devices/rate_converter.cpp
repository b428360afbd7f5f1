#include "engine/devices/rate_converter.h"

#include <soxr.h>

#include <algorithm>
#include <stdexcept>

namespace cuestack {

void RateConverter::Delete::operator()(soxr* converter) const {
    soxr_delete(converter);
}

RateConverter::RateConverter(int rateHz) {
    // Flat to 19 kHz at 44.1 kHz. This halves the 19 ms that soxr's default filter holds back.
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_16_BITQ, 0);
    quality.passband_end = 0.86;
    soxr_runtime_spec_t runtime = soxr_runtime_spec(1);
    runtime.log2_min_dft_size = 8;
    soxr_error_t error = nullptr;
    soxr_.reset(soxr_create(outputRateHz, rateHz, 2, &error, nullptr, &quality, &runtime));
    if (!soxr_) throw std::runtime_error(soxr_strerror(error));

    // soxr's queues grow on demand and never shrink. One long block of silence takes each past all that quanta need.
    constexpr std::size_t primingFrames = 65536;
    const std::vector<StereoFrame> silence(primingFrames);
    std::vector<StereoFrame> primed(primingFrames * rateHz / outputRateHz + 1);
    process(silence, primed);

    converted_.resize(rateHz / 4);
    for (int frame = 0; frame < outputRateHz; frame += quantumFrames) {
        convert({});
        delayMs_ = std::max(delayMs_, 1000 * soxr_delay(soxr_.get()) / rateHz);
    }
}

std::span<const StereoFrame> RateConverter::convert(const OutputQuantum& quantum) noexcept {
    return {converted_.data(), process(quantum, converted_)};
}

std::size_t RateConverter::process(std::span<const StereoFrame> in, std::span<StereoFrame> out) noexcept {
    std::size_t frames = 0;
    // It fails only for want of memory. Silence then keeps the device's thread from asking for ever.
    if (!soxr_process(soxr_.get(), in.data(), in.size(), nullptr, out.data(), out.size(), &frames)) return frames;
    frames = std::min(in.size(), out.size());
    std::fill_n(out.begin(), frames, StereoFrame{});
    return frames;
}

} // namespace cuestack
