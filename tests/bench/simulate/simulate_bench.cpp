#include "engine/catalog/files/project_reader.h"
#include "models/scenarios/replay/sweep.h"
#include "tests/bench/failure.h"
#include "tests/bench/statistics.h"

#include <QThread>

#include <chrono>

namespace cuestack::bench {
namespace {

using BattleClock = std::chrono::steady_clock;

double secondsTaken(const std::function<void()>& work) {
    const BattleClock::time_point began = BattleClock::now();
    work();
    return std::chrono::duration<double>(BattleClock::now() - began).count();
}

Replay demoBattle() {
    const std::filesystem::path folder = CUESTACK_SOURCE_DIR "/resources/demo";
    Replay replay{.catalog = readProject(folder / "demo.cuestack.json").catalog.value(), .folder = folder};
    Problems problems;
    replay.scenario =
        readScenario(readJsonFile(folder / "scenarios/battle.json"), {}, replay.catalog, problems).value();
    return replay;
}

/// Every soldier is heard.
Replay withNoLimits(Replay replay) {
    for (const StackId id : replay.catalog.stacks.ids())
        replay.catalog.stacks.update(id, [](Stack& stack) {
            stack.limit.reset();
            stack.mergeMs = 0;
        });
    return replay;
}

void battle(benchmark::State& state) try {
    const std::map<std::string, Replay> replays{{"as_shipped", demoBattle()},
                                                {"no_limits", withNoLimits(demoBattle())}};
    std::map<std::string, std::vector<double>> speeds;
    while (state.KeepRunning())
        for (const auto& named : replays) {
            MixFigures mix;
            // A new cache, so that decoding counts.
            const double seconds = secondsTaken([&] {
                MediaCache media;
                mix = measureMix(named.second, media, {.wants = {false, false}}, {});
            });
            expect(mix.frames == 60 * outputRateHz && mix.missing == 0 && mix.peakDb > -10,
                   "the battle is not heard whole");
            speeds[named.first].push_back(60 / seconds);
            state.counters[named.first + "_voices"] = mix.voices;
        }
    for (const auto& [name, all] : speeds) state.counters[name + "_times_real"] = median(all);
} catch (const std::exception& error) {
    fail(state, error.what());
}

void sweeping(benchmark::State& state) try {
    const Replay replay = demoBattle();
    const Setting limit = Setting::numberAt("stacks.unit_actions.limit", replay.catalog);
    const std::vector<double> values = sweepValues(*limit.field, 1, 16, usualSweepValues);
    while (state.KeepRunning()) {
        const auto sweepOn = [&](int threads) {
            return secondsTaken(
                [&] { expect(sweep(replay, limit, values, {.threads = threads}).size() == 16, "values are missing"); });
        };
        const double oneCore = sweepOn(1);
        state.counters["seconds"] = sweepOn(0);
        state.counters["speed_up"] = oneCore / state.counters["seconds"];
        state.counters["cores"] = QThread::idealThreadCount();

        const BattleClock::time_point cancelled =
            BattleClock::now() + std::chrono::milliseconds(static_cast<int>(300 * state.counters["seconds"]));
        expect(sweep(replay, limit, values,
                     {.progress = Progress().until([&] { return BattleClock::now() >= cancelled; })})
                   .empty(),
               "the sweep was over before it was cancelled");
        state.counters["cancel_ms"] = std::chrono::duration<double, std::milli>(BattleClock::now() - cancelled).count();
    }
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(battle)->Iterations(9)->Unit(benchmark::kMillisecond);
BENCHMARK(sweeping)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace cuestack::bench
