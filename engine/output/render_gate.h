#pragma once

#include "engine/output/live_output.h"

#include <algorithm>
#include <atomic>
#include <thread>

namespace cuestack {

/// Lets a device's thread and the null output's share one callback, without either waiting for the other.
class RenderGate {
public:
    explicit RenderGate(RenderCallback render) : render_(std::move(render)) {}

    /// Gives silence while another thread is inside, and once closed.
    void render(std::span<StereoFrame> out) noexcept {
        if (taken_.exchange(true, std::memory_order_acquire)) {
            std::ranges::fill(out, StereoFrame{});
            return;
        }
        render_(out);
        taken_.store(false, std::memory_order_release);
    }

    /// Waits out the block under way, and lets go of the callback.
    void close() {
        while (taken_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
        render_ = nullptr;
    }

private:
    RenderCallback render_;
    std::atomic<bool> taken_ = false;
};

} // namespace cuestack
