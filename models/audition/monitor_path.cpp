#include "models/audition/monitor_path.h"

#include <thread>

namespace cuestack {

void MonitorPath::attach(Renderer* renderer) {
    renderer_ = renderer;
    while (isRendering_) std::this_thread::yield();
}

void MonitorPath::set(const MonitorSettings& settings) {
    constexpr double dimDb = -20;
    wantedGain_ = static_cast<float>(std::pow(10.0, (settings.volumeDb + (settings.dim ? dimDb : 0)) / 20));
    wantedWidth_ = settings.mono ? 0 : 1;
}

void MonitorPath::render(std::span<StereoFrame> out) noexcept {
    isRendering_ = true;
    if (Renderer* renderer = renderer_) {
        renderer->setOutputLost(isOutputLost_);
        renderer->render(out);
    } else {
        std::ranges::fill(out, StereoFrame());
    }
    isRendering_ = false;
    loudness_.hear(out);

    constexpr float stepPerFrame = 1.0F / 480; // The whole range in 10 ms.
    const float wantedGain = wantedGain_;
    const float wantedWidth = wantedWidth_;
    for (StereoFrame& frame : out) {
        gain_ = std::clamp(wantedGain, gain_ - stepPerFrame, gain_ + stepPerFrame);
        width_ = std::clamp(wantedWidth, width_ - stepPerFrame, width_ + stepPerFrame);
        const float towardRight = (frame.right - frame.left) * (1 - width_) / 2;
        frame = {(frame.left + towardRight) * gain_, (frame.right - towardRight) * gain_};
    }
    if (tap_) tap_(out);
}

} // namespace cuestack
