#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "tests/bench/failure.h"
#include "tests/bench/sound_file.h"
#include "tests/bench/statistics.h"

#include <QDir>
#include <QTemporaryDir>

#include <chrono>
#include <random>

namespace cuestack::bench {
namespace {

/// One loop on one bus, which is so little work that any cost of the others shows.
class BusMix {
public:
    BusMix(const std::filesystem::path& folder, Bus busy, int idleBuses, const std::string& file = "noise.wav") {
        Catalog catalog;
        busy.name = "busy";
        catalog.buses.add(busy);
        for (int bus = 0; bus < idleBuses; ++bus) catalog.buses.add({.name = std::to_string(bus)});
        catalog.cues.add({.name = "loop",
                          .bank = catalog.banks.add({.name = "all"}),
                          .clips = {{file}},
                          .loop = true,
                          .bus = "busy"});
        engine_ = makeEngine(catalog, folder, media_, {.waitsForMedia = true});
        engine_.controller->play({"loop"});
    }

    /// Polls 60 times a second, as a game would, and times only the audio thread's part.
    void renderSecond() {
        constexpr int quantaPerPoll = 6;
        constexpr int polls = 60;
        std::array<StereoFrame, std::size_t{quantaPerPoll} * quantumFrames> block;
        std::chrono::duration<double, std::nano> spent{};
        bool isHeard = false;
        for (int poll = 0; poll < polls; ++poll) {
            const auto began = std::chrono::steady_clock::now();
            engine_.renderer->render(block);
            spent += std::chrono::steady_clock::now() - began;
            engine_.controller->poll();
            isHeard = isHeard || block.back() != StereoFrame();
        }
        expect(isHeard, "the loop is not heard");
        quantumNs_.push_back(spent.count() / (polls * quantaPerPoll));
    }

    double medianNs() const { return median(quantumNs_); }

private:
    MediaCache media_;
    Engine engine_;
    std::vector<double> quantumNs_;
};

void buses(benchmark::State& state) try {
    const QTemporaryDir scratch;
    const std::filesystem::path folder = QDir(scratch.path()).filesystemPath();
    std::mt19937 random(1);
    std::vector<float> noise(outputRateHz);
    std::ranges::generate(noise, [&] { return std::uniform_real_distribution<float>(-1, 1)(random); });
    writeMono(folder / "noise.wav", noise);
    // From 1e-30 to 1e-45: floats are denormal below 1e-38.
    for (int frame = 0; frame < outputRateHz; ++frame)
        noise[frame] = static_cast<float>(noise[frame] * std::pow(10, -30 - 15.0 * frame / outputRateHz));
    writeMono(folder / "tail.wav", noise);

    std::map<std::string, BusMix> mixes;
    mixes.try_emplace("plain", folder, Bus(), 0);
    mixes.try_emplace("plain_again", folder, Bus(), 0);
    mixes.try_emplace("idle_254", folder, Bus(), 254);
    mixes.try_emplace("lowpass", folder, Bus{.lowpassHz = 1000}, 0);
    mixes.try_emplace("reverb", folder, Bus{.reverbDecayMs = 2000}, 0);
    mixes.try_emplace("limiter", folder, Bus{.limiterCeilingDb = -12}, 0);
    const Bus effects{.lowpassHz = 1000, .reverbDecayMs = 100, .reverbDryDb = 0};
    mixes.try_emplace("loud", folder, effects, 0);
    mixes.try_emplace("denormal", folder, effects, 0, "tail.wav");
    while (state.KeepRunning())
        for (auto& [name, mix] : mixes) mix.renderSecond();
    for (auto& [name, mix] : mixes) state.counters[name + "_ns"] = mix.medianNs();
    state.counters["idle_ratio"] = mixes.at("idle_254").medianNs() / mixes.at("plain").medianNs();
    state.counters["denormal_ratio"] = mixes.at("denormal").medianNs() / mixes.at("loud").medianNs();
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(buses)->Iterations(201)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace cuestack::bench
