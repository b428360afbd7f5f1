#include "bench/failure.h"
#include "engine/media/audio_writer.h"
#include "engine/media/media_cache.h"
#include "engine/playback/engine.h"

#include <QDir>
#include <QTemporaryDir>

#include <chrono>
#include <random>

namespace cuestack::bench {
namespace {

/// One loop on one bus, which is so little work that any cost of the others shows.
class BusMix {
public:
    BusMix(const std::filesystem::path& folder, Bus busy, int idleBuses) {
        Catalog catalog;
        busy.name = "busy";
        catalog.buses.add(busy);
        for (int bus = 0; bus < idleBuses; ++bus) catalog.buses.add({.name = std::to_string(bus)});
        catalog.cues.add({.name = "loop",
                          .bank = catalog.banks.add({.name = "all"}),
                          .clips = {{"noise.wav"}},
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
        for (int poll = 0; poll < polls; ++poll) {
            const auto began = std::chrono::steady_clock::now();
            engine_.renderer->render(block);
            spent += std::chrono::steady_clock::now() - began;
            engine_.controller->poll();
        }
        if (block.back() == StereoFrame()) throw std::runtime_error("the loop is not heard");
        quantumNs_.push_back(spent.count() / (polls * quantaPerPoll));
    }

    double medianNs() {
        std::ranges::sort(quantumNs_);
        return quantumNs_[quantumNs_.size() / 2];
    }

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
    AudioWriter file(folder / "noise.wav", 1, outputRateHz);
    file.write(noise);
    file.finish();

    std::map<std::string, BusMix> mixes;
    mixes.try_emplace("plain", folder, Bus(), 0);
    mixes.try_emplace("plain_again", folder, Bus(), 0);
    mixes.try_emplace("idle_254", folder, Bus(), 254);
    mixes.try_emplace("lowpass", folder, Bus{.lowpassHz = 1000}, 0);
    mixes.try_emplace("reverb", folder, Bus{.reverbDecayMs = 2000}, 0);
    mixes.try_emplace("limiter", folder, Bus{.limiterCeilingDb = -12}, 0);
    while (state.KeepRunning())
        for (auto& [name, mix] : mixes) mix.renderSecond();
    for (auto& [name, mix] : mixes) state.counters[name + "_ns"] = mix.medianNs();
    state.counters["idle_ratio"] = mixes.at("idle_254").medianNs() / mixes.at("plain").medianNs();
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(buses)->Iterations(201)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace cuestack::bench
