#pragma once

#include "engine/devices/live/live_output.h"
#include "tests/support/sound_server.h"

#include <QTest>

#include <atomic>

namespace cuestack::test {

using OutputState = OutputStatus::State;
inline constexpr int patienceMs = 30'000;

/// A source whose frame n is `signal(n)`.
struct Source {
    std::function<StereoFrame(Frames)> signal = [](Frames) { return StereoFrame{0.5F, 0.25F}; };
    std::atomic<Frames> frames = 0;
    std::atomic<std::size_t> blockFrames = 0;
    std::atomic<bool> isLost = false;
    std::atomic<Frames> framesWhileLost = 0;

    RenderCallback callback() {
        return [this](std::span<StereoFrame> out) {
            blockFrames = out.size();
            if (isLost) framesWhileLost += std::ssize(out);
            for (StereoFrame& frame : out) frame = signal(frames++);
        };
    }

    OutageCallback outageCallback() {
        return [this](bool lost) { isLost = lost; };
    }

    bool runsOn(Frames more = 4800) {
        const Frames goal = frames + more;
        return QTest::qWaitFor([&] { return frames > goal; }, patienceMs);
    }
};

inline bool reaches(const LiveOutput& output, OutputState state) {
    return QTest::qWaitFor([&] { return output.status().state == state; }, patienceMs);
}

/// A busy machine makes real underruns, so any one second will do. False ones are counted many times in each.
inline bool playsASecondWithNoUnderrun(const LiveOutput& output, Source& source) {
    return QTest::qWaitFor(
        [&] {
            const std::uint64_t before = output.statistics().underruns;
            return source.runsOn(outputRateHz) && output.statistics().underruns == before &&
                   output.status().state == OutputState::Device;
        },
        patienceMs);
}

/// The first frames of the recording that are not silent.
inline std::vector<StereoFrame> hear(SoundServer& server, std::size_t frames) {
    std::vector<StereoFrame> heard;
    std::ignore =
        QTest::qWaitFor([&] { return (heard = withoutSilence(server.recording())).size() >= frames; }, patienceMs);
    heard.resize(frames);
    return heard;
}

} // namespace cuestack::test
