#include "models/audio/measuring/loudness_meter.h"

#include <ebur128.h>

#include <algorithm>
#include <new>

namespace cuestack {

double decibelsOf(double level) {
    return level > 0 ? 20 * std::log10(level) : -HUGE_VAL;
}

struct LoudnessMeter::State {
    ebur128_state* meter = nullptr;
    Frames frames = 0;
};

LoudnessMeter::LoudnessMeter(int channels, int rateHz, Wants wants) : state_(std::make_unique<State>()) {
    const int mode = EBUR128_MODE_I | EBUR128_MODE_S | (wants.truePeak ? EBUR128_MODE_TRUE_PEAK : 0) |
                     (wants.isEndless ? EBUR128_MODE_HISTOGRAM : 0);
    state_->meter = ebur128_init(channels, rateHz, mode);
    if (!state_->meter) throw std::bad_alloc();
}

LoudnessMeter::~LoudnessMeter() {
    ebur128_destroy(&state_->meter);
}

void LoudnessMeter::add(std::span<const float> interleaved) {
    const std::size_t frames = interleaved.size() / state_->meter->channels;
    if (ebur128_add_frames_float(state_->meter, interleaved.data(), frames) != EBUR128_SUCCESS) throw std::bad_alloc();
    state_->frames += static_cast<Frames>(frames);
}

void LoudnessMeter::add(std::span<const StereoFrame> frames) {
    static_assert(sizeof(StereoFrame) == 2 * sizeof(float));
    add(std::span(reinterpret_cast<const float*>(frames.data()), 2 * frames.size()));
}

Loudness LoudnessMeter::integrated() const {
    constexpr double gateLufs = -70;
    const auto rateHz = static_cast<Frames>(state_->meter->samplerate);
    // The library rounds its step of 100 ms in this way.
    Loudness loudness{.isShort = state_->frames < 4 * ((rateHz + 5) / 10)};
    if (!loudness.isShort)
        ebur128_loudness_global(state_->meter, &loudness.lufs);
    else if (state_->frames > 0)
        ebur128_loudness_window(state_->meter, (1000 * state_->frames + rateHz - 1) / rateHz, &loudness.lufs);
    if (loudness.lufs < gateLufs) loudness.lufs = -HUGE_VAL;
    return loudness;
}

double LoudnessMeter::shortTermLufs() const {
    double lufs = -HUGE_VAL;
    ebur128_loudness_shortterm(state_->meter, &lufs);
    return lufs;
}

double LoudnessMeter::truePeakDb() const {
    double highest = 0;
    for (unsigned channel = 0; channel < state_->meter->channels; ++channel)
        if (double peak = 0; ebur128_true_peak(state_->meter, channel, &peak) == EBUR128_SUCCESS)
            highest = std::max(highest, peak);
    return decibelsOf(highest);
}

} // namespace cuestack
