#ifndef CUESTACK_NO_THREADS

#include "engine/capi/threaded_output.h"

#include "engine/capi/ticker.h"
#include "engine/devices/live/live_output.h"

#include <utility>

namespace cuestack::library {
namespace {

class ThreadedOutput final : public OutputDriver {
public:
    explicit ThreadedOutput(StandIn& standIn)
        : standIn_(standIn), watcher_(StallWatch::lookPeriod, [&standIn, lastLook = OutputClock::now()]() mutable {
              const OutputClock::time_point now = OutputClock::now();
              standIn.look(now - std::exchange(lastLook, now));
          }) {}

    void choose(const std::optional<OutputChoice>& choice) override {
        if (!choice) {
            live_.reset();
            standIn_.setDeviceLost(false);
        } else if (live_) {
            live_->choose(*choice);
        } else {
            live_.emplace([this](std::span<StereoFrame> out) { standIn_.pull(out); }, *choice,
                          [this](bool isLost) { standIn_.setDeviceLost(isLost); });
        }
    }

    std::optional<LiveStatistics> statistics() const override {
        if (!live_) return std::nullopt;
        return LiveStatistics{live_->status(), live_->statistics()};
    }

private:
    StandIn& standIn_;
    Ticker watcher_;
    std::optional<LiveOutput> live_;
};

} // namespace

std::unique_ptr<OutputDriver> makeThreadedOutput(StandIn& standIn) {
    return std::make_unique<ThreadedOutput>(standIn);
}

} // namespace cuestack::library

#endif
