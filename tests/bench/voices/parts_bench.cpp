#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "tests/bench/failure.h"
#include "tests/bench/sound_file.h"

#include <QDir>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

#include <chrono>
#include <random>

namespace cuestack::bench {
namespace {

constexpr int partCount = 4;
constexpr int soundsAtOnce = 24;
constexpr int shotCount = 480;

/// Four plain cues of 44.1 kHz noise, and one that has the same files as its parts.
Catalog gunCatalog(const std::filesystem::path& folder, Frames shotFrames) {
    Catalog catalog;
    const BankId bank = catalog.banks.add({.name = "guns"});
    const Cue settings{.bank = bank, .gainDb = -30, .pitchRandomSt = 1, .falloff = {{0, 1}, {400, 0}}};
    Cue whole = settings;
    whole.name = "whole";
    whole.mode = ClipMode::Together;
    std::mt19937 random(1);
    std::uniform_real_distribution<float> either(-1, 1);
    for (int number = 0; number < partCount; ++number) {
        Cue plain = settings;
        plain.name = std::to_string(number);
        plain.clips = {{.file = plain.name + ".wav"}};
        std::vector<float> noise(shotFrames * 44'100 / outputRateHz);
        std::ranges::generate(noise, [&] { return either(random); });
        writeMono(folder / plain.clips[0].file, noise, 44'100);
        whole.parts.push_back({.clips = plain.clips});
        catalog.cues.add(plain);
    }
    catalog.cues.add(whole);
    return catalog;
}

/// The seconds that all of it takes: the calls, the mixing and the log.
double timeShots(const Catalog& catalog, const std::filesystem::path& folder, MediaCache& media, Frames shotFrames,
                 const std::vector<std::string>& cues) {
    const Engine engine = makeEngine(catalog, folder, media);
    for (const std::string& cue : cues) engine.controller->preloadName(cue);
    engine.controller->waitForMedia();
    std::vector<StereoFrame> block(shotFrames / soundsAtOnce);
    std::int64_t heard = 0;
    const auto began = std::chrono::steady_clock::now();
    for (int shot = 0; shot < shotCount; ++shot) {
        for (const std::string& cue : cues)
            engine.controller->play({.cue = cue, .position = Position{1.0 * (shot % 100), 20}});
        engine.renderer->render(block);
        heard += std::ranges::count_if(engine.controller->poll(), [](const Decision& line) {
            return line.event == Event::Start && !line.file.empty();
        });
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    if (heard != std::int64_t{shotCount} * partCount) throw std::runtime_error("not every shot was heard");
    return taken.count();
}

/// The two take turns, and the least time of each leaves out what other programs took.
void parts(benchmark::State& state) try {
    const QTemporaryDir scratch;
    if (!scratch.isValid()) throw std::runtime_error(scratch.errorString().toStdString());
    const std::filesystem::path folder = QDir(scratch.path()).filesystemPath();
    const Frames shotFrames = framesFromMs(static_cast<double>(state.range(0)));
    const Catalog catalog = gunCatalog(folder, shotFrames);
    MediaCache media;
    double plain = HUGE_VAL;
    double whole = HUGE_VAL;
    while (state.KeepRunning()) {
        plain = std::min(plain, timeShots(catalog, folder, media, shotFrames, {"0", "1", "2", "3"}));
        whole = std::min(whole, timeShots(catalog, folder, media, shotFrames, {"whole"}));
    }
    state.counters["four_plays_us"] = 1e6 * plain / shotCount;
    state.counters["four_parts_us"] = 1e6 * whole / shotCount;
    state.counters["ratio"] = whole / plain;
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(parts)->ArgName("shot_ms")->Arg(64)->Arg(512)->Iterations(15)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace cuestack::bench
