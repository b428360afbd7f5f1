#include "tests/bench/calls/called_engine.h"
#include "tests/bench/failure.h"
#include "tests/bench/statistics.h"

#include <benchmark/benchmark.h>

#include <array>
#include <chrono>
#include <cmath>
#include <functional>
#include <semaphore>
#include <thread>

namespace cuestack::bench {
namespace {

constexpr int callRounds = 60;
constexpr int gameFramesPerRound = 8;
/// 16 ms, which outlasts the clip and every ramp.
constexpr std::size_t gameFrameFrames = 6 * quantumFrames;
constexpr std::size_t calledClipFrames = 4 * quantumFrames;

double nanosecondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// On one thread, all that a call touches is in the cache. With two, as with a device, some is in the other core's.
enum class Threads { One, Two };

/// The game's thread waits for it, as it would for its next frame.
class MixingThread {
public:
    explicit MixingThread(Threads threads) : threads_(threads) {}
    MixingThread(const MixingThread&) = delete;
    MixingThread& operator=(const MixingThread&) = delete;
    ~MixingThread() {
        work_ = nullptr;
        asked_.release();
        thread_.join();
    }

    double time(std::function<void()> work) {
        if (threads_ == Threads::One) return nanosecondsOf(work);
        work_ = std::move(work);
        asked_.release();
        done_.acquire();
        return tookNs_;
    }

private:
    Threads threads_;
    std::function<void()> work_;
    double tookNs_ = 0;
    std::binary_semaphore asked_{0};
    std::binary_semaphore done_{0};
    std::thread thread_{[this] {
        for (asked_.acquire(); work_; asked_.acquire()) {
            tookNs_ = nanosecondsOf(work_);
            done_.release();
        }
    }};
};

struct Callee {
    std::unique_ptr<CalledEngine> engine;
    // Frame by frame.
    std::vector<double> callsNs;
    std::vector<double> mixingNs;
    std::vector<double> idleMixingNs; ///< Of a frame with no calls.

    /// Throws unless the calls of every frame were heard.
    void playRound(MixingThread& mixer, std::size_t heardAtFrame) {
        std::array<StereoFrame, gameFrameFrames> out;
        const auto mix = [&] {
            for (std::size_t frame = 0; frame < out.size(); frame += quantumFrames)
                engine->render(std::span(out).subspan(frame, quantumFrames));
        };
        float nearLevel = 0;
        for (int frame = 0; frame < gameFramesPerRound; ++frame) {
            const bool isNear = frame % 2 == 0;
            callsNs.push_back(nanosecondsOf([&] { engine->call(isNear); }));
            mixingNs.push_back(mixer.time(mix));
            const float level = out[heardAtFrame].left;
            expect(level > 0 && (isNear || level < nearLevel / 2), "a frame's calls were not heard");
            nearLevel = level;
            engine->check();
        }
        idleMixingNs.push_back(mixer.time(mix));
    }

    double callNs() const { return median(callsNs) / callsPerFrame; }
    double mixerNs() const { return (median(mixingNs) - median(idleMixingNs)) / callsPerFrame; }
};

/// The two take turns within each round, so that a busy machine slows them alike.
void calls(benchmark::State& state, Call call, Threads threads) try {
    const std::vector<float> clip(calledClipFrames, 0.5F / callsPerFrame);
    Callee own{callCuestack(call, clip)};
    Callee peer{callOpenAl(call, clip)};
    MixingThread mixer(threads);
    while (state.KeepRunning())
        for (Callee* callee : {&own, &peer})
            callee->playRound(mixer, call == Call::Play ? calledClipFrames / 2 : gameFrameFrames - 1);
    state.counters["call_ns"] = own.callNs();
    state.counters["mixer_ns"] = own.mixerNs();
    state.counters["openal_call_ns"] = peer.callNs();
    state.counters["openal_mixer_ns"] = peer.mixerNs();
    state.counters["call_ratio"] = own.callNs() / peer.callNs();
} catch (const std::exception& error) {
    fail(state, error.what());
}

void inRounds(benchmark::internal::Benchmark* runs) {
    runs->Iterations(callRounds)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(calls, play_one_thread, Call::Play, Threads::One)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_play_one_thread, Call::SetPlay, Threads::One)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_play_gain_one_thread, Call::SetPlayGain, Threads::One)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_emitter_one_thread, Call::SetEmitter, Threads::One)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, move_plays_one_thread, Call::MovePlays, Threads::One)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_parameter_one_thread, Call::SetParameter, Threads::One)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_listener_one_thread, Call::SetListener, Threads::One)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, play_two_threads, Call::Play, Threads::Two)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_play_two_threads, Call::SetPlay, Threads::Two)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_play_gain_two_threads, Call::SetPlayGain, Threads::Two)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_emitter_two_threads, Call::SetEmitter, Threads::Two)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, move_plays_two_threads, Call::MovePlays, Threads::Two)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_parameter_two_threads, Call::SetParameter, Threads::Two)->Apply(inRounds);
BENCHMARK_CAPTURE(calls, set_listener_two_threads, Call::SetListener, Threads::Two)->Apply(inRounds);

} // namespace
} // namespace cuestack::bench
