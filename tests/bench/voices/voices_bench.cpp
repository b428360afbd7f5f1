#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "tests/bench/failure.h"
#include "tests/bench/sound_file.h"
#include "tests/bench/statistics.h"

#include <QDir>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

#include <chrono>
#include <random>

namespace cuestack::bench {
namespace {

constexpr int commandsPerSecond = 10'000;
constexpr int battleSeconds = 30;
constexpr int soundsOfEachKind = 16;
constexpr int emitterCount = 512;
constexpr double quarterQuantumUs = 1e6 * quantumFrames / outputRateHz / 4;

/// Loops and one-shots of 44.1 kHz noise, all pitched and placed, and half of them behind a low-pass.
Catalog battleCatalog(const std::filesystem::path& folder, std::mt19937& random) {
    Catalog catalog;
    const BankId bank = catalog.banks.add({.name = "battle"});
    catalog.parameters.add({.name = "zoom"});
    catalog.buses.add({.name = "sfx", .curves = {{"zoom", CurveTarget::GainDb, {{0, 0}, {1, -12}}}}});
    catalog.stacks.add(
        {.name = "shots", .limit = 48, .whenFull = WhenFull::StealQuietest, .mergeMs = 2, .startJitterMs = 5});
    catalog.stacks.add({.name = "map", .emitterLimit = 8});
    std::uniform_real_distribution<float> either(-1, 1);
    for (const std::string kind : {"loop", "shot"})
        for (int number = 0; number < soundsOfEachKind; ++number) {
            const bool loops = kind == "loop";
            Cue cue{.name = kind + std::to_string(number),
                    .bank = bank,
                    .gainDb = -30,
                    .loop = loops,
                    .pitchRandomSt = 2,
                    .bus = "sfx",
                    .falloff = {{0, 1}, {400, 0}}};
            cue.clips = {{.file = cue.name + ".wav"}};
            if (!loops) cue.stack = "shots";
            if (number % 2 == 0) cue.curves = {{"zoom", CurveTarget::LowpassHz, {{0, 12'000}, {1, 800}}}};
            std::vector<float> noise(loops ? 88'200 : 13'230);
            std::ranges::generate(noise, [&] { return either(random); });
            writeMono(folder / cue.clips[0].file, noise, 44'100);
            catalog.cues.add(std::move(cue));
        }
    return catalog;
}

/// A game that keeps every logical voice busy, and sends each command for a frame of its own.
class Battle {
public:
    Battle(Controller& engine, std::mt19937& random) : engine_(engine), random_(random) {
        for (int emitter = 0; emitter < emitterCount; ++emitter) moveEmitter(emitter, 0);
        // The rest is left to the one-shots, which would fill it and more.
        while (loops_.size() < 2048 - emitterCount - 48) loops_.push_back(startLoop(0));
    }

    /// The listener and the zoom move 60 times a second. Of the rest, 20% play, 5% stop a loop, 5% start one, 20%
    /// restate an emitter and half move a play.
    void sendUntil(Frames end) {
        for (; sent_ * outputRateHz / commandsPerSecond < end; ++sent_) {
            const Frames at = sent_ * outputRateHz / commandsPerSecond;
            const double seconds = static_cast<double>(at) / outputRateHz;
            const Frames turn = sent_ % 20;
            if (sent_ % 167 == 0)
                engine_.send(SetListener{.position = Position{50 * std::sin(seconds), 0}}, at);
            else if (sent_ % 167 == 80)
                engine_.send(SetParameter{"zoom", 0.5 + 0.5 * std::sin(seconds)}, at);
            else if (turn < 4)
                engine_.play({.cue = "shot" + std::to_string(below(soundsOfEachKind)),
                              .priority = below(100),
                              .position = anywhere(),
                              .owner = "unit" + std::to_string(below(200)),
                              .identity = sent_},
                             at);
            else if (turn == 4 || turn == 5)
                replaceLoop(at);
            else if (turn < 10)
                moveEmitter(below(emitterCount), at);
            else
                engine_.send(SetPlay{.play = loops_[below(static_cast<int>(loops_.size()))], .position = anywhere()},
                             at);
        }
    }

private:
    int below(int count) { return static_cast<int>(random_() % count); }
    Position anywhere() { return {below(400) - 200.0, below(400) - 200.0}; }

    PlayHandle startLoop(Frames at) {
        return engine_.play({.cue = "loop" + std::to_string(below(soundsOfEachKind)),
                             .priority = 50 + below(100),
                             .position = anywhere()},
                            at);
    }

    /// Takes two calls: one stops it, and the next starts another.
    void replaceLoop(Frames at) {
        if (stopped_) {
            loops_[*std::exchange(stopped_, std::nullopt)] = startLoop(at);
        } else {
            stopped_ = below(static_cast<int>(loops_.size()));
            engine_.send(Stop{loops_[*stopped_]}, at);
        }
    }

    void moveEmitter(int number, Frames at) {
        engine_.send(SetEmitter{.emitter = "map" + std::to_string(number),
                                .play = {.cue = "loop" + std::to_string(number % soundsOfEachKind),
                                         .stack = "map",
                                         .priority = 10,
                                         .position = anywhere()}},
                     at);
    }

    Controller& engine_;
    std::mt19937& random_;
    std::vector<PlayHandle> loops_;
    std::optional<int> stopped_;
    Frames sent_ = 0;
};

void reportTimes(benchmark::State& state, const std::string& prefix, std::vector<double> timesUs) {
    std::ranges::sort(timesUs);
    state.counters[prefix + "_median_us"] = median(timesUs);
    state.counters[prefix + "_p99.9_us"] = quantile(timesUs, 0.999);
    state.counters[prefix + "_worst_us"] = timesUs.back();
    state.counters[prefix + "_percent_within_quarter"] =
        100.0 * static_cast<double>(std::ranges::lower_bound(timesUs, quarterQuantumUs) - timesUs.begin()) /
        static_cast<double>(timesUs.size());
}

/// The time that each quantum took, by the wall clock.
std::vector<double> runBattle(const Catalog& catalog, const std::filesystem::path& folder, MediaCache& media) {
    const Engine engine = makeEngine(catalog, folder, media, {.waitsForMedia = true});
    std::mt19937 random(1); // The same battle on every run.
    Battle battle(*engine.controller, random);
    const EngineStatus& status = engine.controller->status();
    std::vector<double> timesUs;
    std::array<StereoFrame, quantumFrames> block;
    for (Frames frame = 0; frame < Frames{battleSeconds} * outputRateHz; frame += quantumFrames) {
        battle.sendUntil(frame + quantumFrames);
        const auto began = std::chrono::steady_clock::now();
        engine.renderer->render(block);
        timesUs.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count());
        if (frame / quantumFrames % 6 == 0) engine.controller->poll();
        if (frame > outputRateHz && (status.plays < 2000 || status.voices.size() != 128 || status.lostDecisions > 0))
            throw std::runtime_error("the engine was not kept full, or its log was not whole");
    }
    return timesUs;
}

/// Every run does the same work in the same quantum, so the least of a quantum's times leaves out what other programs
/// took from it.
void voices(benchmark::State& state) try {
    const QTemporaryDir scratch;
    if (!scratch.isValid()) throw std::runtime_error(scratch.errorString().toStdString());
    const std::filesystem::path folder = QDir(scratch.path()).filesystemPath();
    std::mt19937 random(1);
    const Catalog catalog = battleCatalog(folder, random);
    MediaCache media;
    std::vector<double> all;
    std::vector<double> least;
    while (state.KeepRunning()) {
        const std::vector<double> timesUs = runBattle(catalog, folder, media);
        all.insert(all.end(), timesUs.begin(), timesUs.end());
        least.resize(timesUs.size(), HUGE_VAL);
        std::ranges::transform(least, timesUs, least.begin(), std::ranges::min);
    }
    reportTimes(state, "all", std::move(all));
    reportTimes(state, "least", std::move(least));
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(voices)->Iterations(3)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace cuestack::bench
