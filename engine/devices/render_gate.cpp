#include "engine/devices/render_gate.h"

#include <algorithm>
#include <chrono>
#include <thread>

namespace cuestack {

void RenderGate::render(OutputQuantum& out) noexcept {
    if (taken_.exchange(true, std::memory_order_acquire)) {
        out.fill({});
        return;
    }
    const auto start = std::chrono::steady_clock::now();
    render_(out);
    const double ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();

    constexpr double quantaPerSecond = static_cast<double>(outputRateHz) / quantumFrames;
    const auto quanta = static_cast<double>(++quanta_);
    meanMs_ = meanMs_ + (ms - meanMs_) / quanta;
    recentMs_ = recentMs_ + (ms - recentMs_) / std::min(quanta, quantaPerSecond);
    if (ms > worstMs_) worstMs_ = ms;
    taken_.store(false, std::memory_order_release);
}

void RenderGate::close() {
    while (taken_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
    render_ = nullptr;
}

OutputStatistics RenderGate::statistics() const {
    return {.frames = quanta_ * quantumFrames,
            .renderRecentMs = recentMs_,
            .renderMeanMs = meanMs_,
            .renderWorstMs = worstMs_,
            .underruns = underruns_};
}

} // namespace cuestack
