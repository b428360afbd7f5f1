#include "tests/bench/failure.h"
#include "tests/bench/mix/mixer.h"
#include "tests/bench/statistics.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <random>
#include <stdexcept>

namespace cuestack::bench {
namespace {

constexpr int voiceCount = 128;
constexpr int clipSeconds = 2;
constexpr int rounds = 45;
constexpr int roundFrames = outputRateHz;
static_assert(roundFrames % quantumFrames == 0);

/// Distinct clips, so that memory is read as it would be in a game.
Workload noiseWorkload(int rateHz, double pitchRangeSt) {
    std::mt19937 random(1); // The same workload on every run.
    std::uniform_real_distribution<float> either(-1, 1);
    Workload workload{.rateHz = rateHz, .voices = std::vector<Workload::Voice>(voiceCount)};
    for (Workload::Voice& voice : workload.voices) {
        voice.clip.resize(static_cast<std::size_t>(clipSeconds) * rateHz);
        std::ranges::generate(voice.clip, [&] { return either(random); });
        voice.gain = 0.02 + 0.01 * either(random);
        voice.pan = either(random);
        voice.pitchSt = pitchRangeSt * either(random);
    }
    return workload;
}

/// Of both sides together. Unrelated clips add in power, and even noise within ±1 has a power of a third.
double expectedPower(const Workload& workload) {
    double power = 0;
    for (const Workload::Voice& voice : workload.voices) power += voice.gain * voice.gain / 3;
    return power;
}

double threadCpuNs() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

struct Contender {
    std::string name;
    std::unique_ptr<Mixer> mixer;
    std::vector<double> costsNs; ///< For each voice and frame, round by round.

    /// Throws unless every voice was heard.
    void playRound(const Workload& workload) {
        std::vector<StereoFrame> out(roundFrames);
        const double startNs = threadCpuNs();
        for (int frame = 0; frame < roundFrames; frame += quantumFrames)
            mixer->render(std::span(out).subspan(frame, quantumFrames));
        costsNs.push_back((threadCpuNs() - startNs) / roundFrames / voiceCount);

        double energy = 0;
        for (const StereoFrame frame : out) energy += frame.left * frame.left + frame.right * frame.right;
        const double levelDb = 10 * std::log10(energy / roundFrames / expectedPower(workload));
        // Pan laws differ, and linear interpolation takes 1.8 dB from white noise.
        const bool levelIsRight = std::abs(levelDb) < 3;
        if (!levelIsRight || mixer->soundingVoices() != voiceCount)
            throw std::runtime_error(name + " played " + std::to_string(mixer->soundingVoices()) + " voices, " +
                                     std::to_string(levelDb) + " dB from the expected level");
    }
};

/// The mixers take turns within each round, so that a busy machine slows them alike.
void mixing(benchmark::State& state, int rateHz, double pitchRangeSt) try {
    const Workload workload = noiseWorkload(rateHz, pitchRangeSt);
    std::array contenders{Contender{"cuestack", startCuestack(workload)},
                          Contender{"openal_linear", startOpenAl(workload, "Linear")},
                          Contender{"openal_bsinc24", startOpenAl(workload, "23rd order Sinc")}};
    while (state.KeepRunning())
        for (Contender& contender : contenders) contender.playRound(workload);

    const double ownNs = median(contenders.front().costsNs);
    for (const Contender& contender : contenders) state.counters[contender.name + "_ns"] = median(contender.costsNs);
    for (const Contender& peer : std::span(contenders).subspan(1))
        state.counters["speedup_over_" + peer.name] = median(peer.costsNs) / ownNs;
} catch (const std::exception& error) {
    fail(state, error.what());
}

/// The same sounding voices, alone and with every other logical voice held by a virtual loop.
void mixingAmongVirtual(benchmark::State& state, int rateHz, double pitchRangeSt) try {
    constexpr int logicalVoices = 2048;
    const Workload workload = noiseWorkload(rateHz, pitchRangeSt);
    Contender alone{"alone", startCuestack(workload)};
    Contender crowded{"crowded", startCuestack(workload, logicalVoices - voiceCount)};
    while (state.KeepRunning())
        for (Contender* contender : {&alone, &crowded}) contender->playRound(workload);
    state.counters["cost_ratio"] = median(crowded.costsNs) / median(alone.costsNs);
} catch (const std::exception& error) {
    fail(state, error.what());
}

/// The same voices, from floats and from 16 bits.
void mixingSixteenBits(benchmark::State& state, int rateHz, double pitchRangeSt) try {
    Workload workload = noiseWorkload(rateHz, pitchRangeSt);
    Contender floats{"floats", startCuestack(workload)};
    workload.isSixteenBit = true;
    Contender sixteen{"sixteen", startCuestack(workload)};
    while (state.KeepRunning())
        for (Contender* contender : {&floats, &sixteen}) contender->playRound(workload);
    for (const Contender* contender : {&floats, &sixteen})
        state.counters[contender->name + "_ns"] = median(contender->costsNs);
    state.counters["cost_ratio"] = median(sixteen.costsNs) / median(floats.costsNs);
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK_CAPTURE(mixingSixteenBits, plain, 48000, 0)->Iterations(rounds)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mixingSixteenBits, pitched, 44100, 2)->Iterations(rounds)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mixingAmongVirtual, plain, 48000, 0)->Iterations(rounds)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mixingAmongVirtual, pitched, 44100, 2)->Iterations(rounds)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mixing, plain, 48000, 0)->Iterations(rounds)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mixing, pitched, 44100, 2)->Iterations(rounds)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace cuestack::bench
